#include "results/compute/fitting.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/format.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "model/analysis/context.hpp"
#include "model/catalog/peaks.hpp"
#include "results/read/agent_files.hpp"

namespace countercheck {
namespace {

std::size_t count_defined(const Timeline& timeline, const Gpu& gpu, const Target& target) {
  ArchitectureContext context(target, gpu.architecture);
  return static_cast<std::size_t>(std::count_if(
      timeline.series.begin(), timeline.series.end(),
      [&](const Series& series) { return context.scope.find(series.name) != nullptr; }));
}

// The stated GPU decides, or else the names of the counters.
Gpu choose_gpu(const Timeline& timeline, const Target& stated, const Log& log) {
  const Gpu& relative = timeline.possible_gpus.front();
  const Gpu& absolute = timeline.possible_gpus.back();
  const auto is_stated = [&](const Gpu& gpu) {
    const auto is_like = [&](const Gpu& other) { return is_same_kind(gpu, other); };
    return stated.gpus.empty() ? is_targeted(stated, gpu.architecture)
                               : std::any_of(stated.gpus.begin(), stated.gpus.end(), is_like);
  };
  if (is_stated(relative) != is_stated(absolute)) return is_stated(relative) ? relative : absolute;
  const std::size_t if_relative = count_defined(timeline, relative, stated);
  const std::size_t if_absolute = count_defined(timeline, absolute, stated);
  if (if_relative != if_absolute) return if_relative > if_absolute ? relative : absolute;
  log(LogLevel::Warn, fmt::format("{} in '{}' is taken for the {}. If the profiler had '-A "
                                  "absolute', it is the {}: then name that with --gpu",
                                  quote(timeline.agent), printable(timeline.path),
                                  name_for_people(relative), name_for_people(absolute)));
  return relative;
}

// Devices of one size, such as MI300X and MI325X, differ in their peaks. Where the results do not
// tell which one it is, the user does.
void name_after(Gpu& own, const Gpu& named) {
  if (is_same_kind(own, named) && !peaks_of(own) && peaks_of(named)) {
    own.name = name_for_people(named);
  }
}

// Nothing unless the place of a value tells its coordinates.
std::optional<Shape> ordered_shape(std::string_view name, ArchitectureContext& context) {
  const Symbol* symbol = context.scope.resolve(name);
  if (symbol == nullptr || !symbol->resolved) return std::nullopt;
  const ShapeInfo& info = context.shapes.shape_of(*symbol);
  if (!info.known || !info.shape.sized || info.order != 0) return std::nullopt;
  return info.shape;
}

Series series_of_channels(const std::string& name,
                          const std::map<std::uint64_t, Series*>& channels) {
  const Series& first = *channels.begin()->second;
  Series whole{name, first.pass, std::vector<double>(first.values.size()), false,
               static_cast<std::uint32_t>(channels.size())};
  for (std::size_t dispatch = 0; dispatch < whole.values.size(); ++dispatch) {
    for (const auto& [index, channel] : channels) {
      whole.values[dispatch] += channel->values[dispatch];
      whole.instances.push_back(channel->values[dispatch]);
    }
  }
  return whole;
}

}  // namespace

Target as_collected(Target stated, const Timeline& timeline, const Run& run, bool is_table_stated) {
  // A GPU's first results are from builds before the release that has its table.
  const auto release = find_release(timeline.release);
  if (release && (timeline.possible_gpus.empty() ||
                  Table(*release).has_architecture(timeline.possible_gpus.front().architecture))) {
    if (stated.table.file() == nullptr || !is_table_stated) stated.table = Table(*release);
    stated.release = *release;
  }
  for (const DocumentPtr& recorded : run.definitions) {
    const auto is_alike = [&](const DocumentPtr& extra) {
      return extra->source.text == recorded->source.text;
    };
    if (std::none_of(stated.extras.begin(), stated.extras.end(), is_alike)) {
      stated.extras.push_back(recorded);
    }
  }
  return stated;
}

Target settle_gpu(Timeline& timeline, Target stated, const Log& log) {
  if (timeline.possible_gpus.size() > 1) {
    timeline.possible_gpus = {choose_gpu(timeline, stated, log)};
  }
  if (timeline.possible_gpus.empty() && timeline.recorded_gpu && stated.gpus.empty()) {
    timeline.possible_gpus = {*timeline.recorded_gpu};
  }
  if (!timeline.possible_gpus.empty()) {
    Gpu& own = timeline.possible_gpus.front();
    if (timeline.recorded_gpu) name_after(own, *timeline.recorded_gpu);
    for (const Gpu& named : stated.gpus) name_after(own, named);
    stated.architectures = {own.architecture};
    const auto is_other = [&](const Gpu& gpu) {
      return !own.properties.empty() || gpu.architecture != own.architecture;
    };
    stated.gpus.erase(std::remove_if(stated.gpus.begin(), stated.gpus.end(), is_other),
                      stated.gpus.end());
    stated.gpus.push_back(own);
  }
  if (stated.architectures.size() != 1) {
    stated.architectures = {""};
    stated.gpus.clear();
  }
  if (stated.gpus.empty()) stated.gpus = {gpu_without_constants(stated.architectures.front())};
  stated.gpus.resize(1);
  timeline.possible_gpus = stated.gpus;
  return stated;
}

void gather_channels(Timeline& timeline, const Target& target) {
  std::map<std::pair<std::string, std::uint32_t>, std::map<std::uint64_t, Series*>> channels;
  for (Series& series : timeline.series) {
    const auto parts = split(series.name, "[]");
    const auto index = parts.size() == 2 ? parse_decimal(parts[1]) : std::nullopt;
    if (index) channels[{std::string(parts[0]), series.pass}][*index] = &series;
  }
  if (channels.empty()) return;
  ArchitectureContext context(target, only_architecture(target));
  std::vector<Series> kept;
  for (const auto& [key, own] : channels) {
    const auto shape = ordered_shape(key.first, context);
    if (!shape || own.size() != shape->records || own.rbegin()->first >= own.size()) continue;
    kept.push_back(series_of_channels(key.first, own));
    for (const auto& [index, channel] : own) channel->name.clear();
  }
  for (Series& series : timeline.series) {
    if (!series.name.empty()) kept.push_back(std::move(series));
  }
  timeline.series = std::move(kept);
}

void warn_of_changed_case(const Timeline& timeline, const Target& target, const Log& log) {
  ArchitectureContext context(target, only_architecture(target));
  std::map<std::string, std::string_view> undefined;
  for (const Series& series : timeline.series) {
    if (context.scope.find_for_metric(series.name) == nullptr) {
      undefined.emplace(lower_case(series.name), series.name);
    }
  }
  if (undefined.empty()) return;
  for (const auto name : context.scope.counter_names()) {
    const auto found = undefined.find(lower_case(name));
    if (found == undefined.end()) continue;
    return log(
        LogLevel::Warn,
        fmt::format("nothing is computed from {} of '{}', since the case of a name counts: {}",
                    quote(found->second), printable(timeline.path), did_you_mean(name)));
  }
}

void fit_instances(Timeline& timeline, const Target& target, const Log& log) {
  ArchitectureContext context(target, only_architecture(target));
  std::vector<std::string> mismatches;
  for (Series& series : timeline.series) {
    const auto shape = series.width > 0 ? ordered_shape(series.name, context) : std::nullopt;
    if (!shape) continue;
    series.has_other_count = shape->records != series.width;
    if (series.has_other_count) {
      mismatches.push_back(fmt::format("{} has {} and should have {}", quote(series.name),
                                       pluralize(series.width, "instance"), shape->records));
    } else {
      series.shape = shape;
    }
  }
  if (mismatches.empty()) return;
  log(LogLevel::Warn,
      fmt::format("'{}' does not fit the {}: {}. Only sums are used. If it is from an older ROCm, "
                  "name that with --rocm",
                  printable(timeline.path), name_for_people(context.gpu), in_prose(mismatches, 3)));
}

}  // namespace countercheck
