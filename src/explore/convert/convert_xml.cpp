#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "explore/convert/convert.hpp"
#include "explore/convert/name_clashes.hpp"
#include "explore/convert/old_formulas.hpp"
#include "explore/convert/xml.hpp"
#include "model/catalog/architecture.hpp"
#include "model/catalog/constants.hpp"
#include "model/expression/expression.hpp"

namespace countercheck {
namespace {

constexpr std::size_t max_files = 32;
constexpr std::size_t max_copies = 1'000'000;  // Each 'base' copies a whole element.

struct Metric {
  XmlMetric xml;
  std::size_t file;
  std::size_t order;
  bool reached = false;
  /// Why it is left out or differs, with the architectures concerned.
  std::map<std::string, std::vector<std::string>> problems{};
};
using Metrics = std::map<std::string, Metric*, std::less<>>;

class XmlConverter {
 public:
  explicit XmlConverter(const Target& target) : target_(target) {}

  Conversion run(std::shared_ptr<const Source> source) {
    load(std::move(source));
    is_all_current_ = has_current_formulas();
    std::vector<std::string> architectures = target_.architectures;
    for (const auto& [name, metrics] : sections_) {
      const bool family = starts_with(name, "gfx") && parse_decimal(name.substr(3));
      if (target_.architectures.empty() && (family || looks_like_architecture(name))) {
        architectures.push_back(name);
      }
    }
    sort_architectures(architectures);
    for (const std::string& architecture : architectures) convert_for(architecture);
    for (auto& [order, draft] : drafts_) {
      add_draft(result_.counters, draft.name, draft.description,
                std::move(draft.definitions.front()));
    }
    report(architectures);
    return std::move(result_);
  }

 private:
  Diagnostic& warn(std::size_t file, Span span, std::string message, std::string help = {}) {
    return add(result_.files[file].diagnostics, Rule::NotConvertible, span, std::move(message),
               std::move(help));
  }

  // The recursion is bounded by max_files.
  void load(std::shared_ptr<const Source> source) {
    const std::size_t file = result_.files.size();
    loaded_.insert(real_path(source->name));

    result_.files.push_back({std::move(source), {}});
    warn_of_comments(file);
    for (XmlSection& section :
         parse_xml(*result_.files[file].source, result_.files[file].diagnostics)) {
      if (section.is_include) {
        include(file, section);
      } else {
        define(file, section);
      }
    }
  }

  void warn_of_comments(std::size_t file) {
    const std::string_view text = result_.files[file].source->text;
    for (auto line : split(text, "\r\n")) {
      line = trim(line);
      if (!contains(line, "<!--") && (!starts_with(line, "#") || starts_with(line, "#include"))) {
        continue;
      }
      const auto start = static_cast<std::size_t>(line.data() - text.data());
      warn(file, make_span(start, start + line.size()), "comments are not carried over");
      return;
    }
  }

  // Each stands alone, unless many metrics have the same problem on the same architectures.
  void report_problems() {
    constexpr std::size_t most_apart = 3;
    std::map<std::pair<std::vector<std::string>, std::string_view>, std::vector<const Metric*>>
        alike;
    for (const Metric& metric : metrics_) {
      for (const auto& [problem, where] : metric.problems) {
        alike[{where, std::string_view(problem).substr(0, problem.find(':'))}].push_back(&metric);
      }
    }
    for (const auto& [key, metrics] : alike) {
      const bool is_folded = metrics.size() > most_apart;
      for (const Metric* metric : metrics) {
        const auto is_it = [&kind = key.second, &where = key.first](const auto& one) {
          return starts_with(one.first, kind) && one.second == where;
        };
        const std::string& problem =
            std::find_if(metric->problems.begin(), metric->problems.end(), is_it)->first;
        Diagnostic& warning = warn(
            metric->file, metric->xml.span,
            fmt::format("on {}, {} {}", in_prose(key.first), quote(metric->xml.name), problem));
        warning.architectures = key.first;
        if (!is_folded) continue;
        std::vector<std::string> names;
        for (auto other = metrics.begin() + 1; other != metrics.end(); ++other) {
          names.push_back(truncated((*other)->xml.name));
        }
        warning.notes.push_back(fmt::format("likewise {} more: {}", names.size(), join(names)));
        break;
      }
    }
  }

  void include(std::size_t file, const XmlSection& line) {
    const std::string path = path_in(parent_folder(result_.files[file].source->name), line.name);
    try {
      if (result_.files.size() >= max_files) throw Error("more than 32 files are included");
      std::string text = read_regular_file(path);
      if (loaded_.count(real_path(path)) == 0) {
        load(std::make_shared<Source>(make_source(path, std::move(text))));
      }
    } catch (const Error& error) {
      warn(file, line.span, fmt::format("{}, so its metrics are left out", error.what()),
           "put it beside this file");
    }
  }

  void define(std::size_t file, XmlSection& section) {
    Metrics& metrics = sections_[section.name];
    for (XmlMetric& xml : section.metrics) {
      const std::size_t order = orders_.emplace(xml.name, orders_.size()).first->second;
      Metric& metric = metrics_.emplace_back(Metric{std::move(xml), file, order});
      Metric*& slot = metrics[metric.xml.name];
      if (slot != nullptr) slot->reached = true;  // Replaced on purpose.
      slot = &metric;
    }
    const auto base = sections_.find(section.base);
    if (base != sections_.end() && (copies_ += base->second.size()) > max_copies) {
      add(result_.files[file].diagnostics, Rule::LimitExceeded, section.span,
          "the bases copy over a million metrics");
    } else if (base != sections_.end() && &base->second != &metrics) {
      for (const auto& [name, metric] : base->second) {
        metric->reached |= !metrics.emplace(name, metric).second;
      }
    } else if (base == sections_.end() && !section.base.empty()) {
      warn(file, section.span,
           fmt::format("its base {} is no earlier element, so nothing is inherited",
                       quote(section.base)));
    }
  }

  // ROCm 6.2's XML has today's formulas already. In a file that is ported in part, those that show
  // neither dialect are still the older rocprof's.
  bool has_current_formulas() const {
    std::set<Dialect> dialects;
    for (const Metric& metric : metrics_) dialects.insert(dialect_of(metric.xml.expression));
    return dialects.count(Dialect::Current) > 0 && dialects.count(Dialect::Older) == 0;
  }

  // rocprof falls back to the family for a GPU that has no element, and adds <global> to all
  // (rocprofiler, src/core/metrics.h: the constructor of MetricsDict).
  Metrics metrics_for(const std::string& architecture) {
    Metrics metrics = sections_[architecture];
    if (metrics.empty() && looks_like_architecture(architecture)) {
      metrics = sections_[architecture.substr(0, architecture.size() - 2)];
    }
    metrics.insert(sections_["global"].begin(), sections_["global"].end());
    return metrics;
  }

  void convert_for(const std::string& architecture) {
    const Metrics metrics = metrics_for(architecture);
    const Hardware hardware = hardware_of(architecture, target_.release);
    const Gpu gpu = gpus_for(target_, architecture).front();
    const auto defines = [&](std::string_view name) { return metrics.count(name) > 0; };
    const auto block_of = [&](std::string_view name) -> std::string_view {
      if (defines(name)) return metrics.find(name)->second->xml.block;
      const TableRow* row = target_.table.find(name, architecture);
      return row != nullptr ? row->block : "";
    };
    std::map<std::string_view, std::string> formulas;
    for (const auto& [name, metric] : metrics) {
      metric->reached = true;
      const Translation translation =
          is_all_current_ || dialect_of(metric->xml.expression) == Dialect::Current
              ? Translation{metric->xml.expression, {}}
              : translate_formula(metric->xml.expression, {hardware, gpu, block_of, defines});
      formulas[name] = translation.formula;
      if (!translation.caveat.empty()) {
        metric->problems["changes: " + translation.caveat].push_back(architecture);
      }
    }
    drop_unusable(formulas, metrics, architecture);
    std::map<std::string_view, DefinitionDraft> definitions;
    for (const auto& [name, formula] : formulas) {
      const XmlMetric& xml = metrics.find(name)->second->xml;
      definitions[name] = {{architecture},
                           formula,
                           formula.empty() ? xml.block : "",
                           formula.empty() ? *parse_decimal(xml.event) : 0};
    }
    const NameClashes clashes =
        target_.standalone ? NameClashes{}
                           : resolve_name_clashes(definitions, target_.table, architecture);
    built_in_.insert(clashes.left_out.begin(), clashes.left_out.end());
    for (auto& [name, definition] : definitions) {
      Metric& metric = *metrics.find(name)->second;
      const auto renamed = clashes.renamed.find(name);
      const bool is_renamed = renamed != clashes.renamed.end();
      if (is_renamed) {
        metric
            .problems["is renamed: a built-in counter of that name differs, so it becomes " +
                      quote(renamed->second)]
            .push_back(architecture);
      }
      drafts_.emplace(metric.order, CounterDraft{is_renamed ? renamed->second : metric.xml.name,
                                                 metric.xml.description,
                                                 {std::move(definition)}});
    }
  }

  // One formula that does not resolve would stop the profiler on every GPU.
  void drop_unusable(std::map<std::string_view, std::string>& formulas, const Metrics& metrics,
                     const std::string& architecture) {
    std::multimap<std::string, std::string_view> users;
    std::vector<std::pair<std::string_view, std::string>> unusable;
    for (const auto& [name, text] : formulas) {
      if (text.empty()) continue;
      const Expression formula = parse_expression(text);
      if (!formula.complete) unusable.emplace_back(name, formula.faults.back().message);
      for (const Node& node : formula.nodes) {
        const auto used = slice(text, node.name);
        if (!refers_to_counter(node.kind) || find_constant(used) ||
            target_.table.find(used, architecture)) {
          continue;
        }
        users.emplace(used, name);
        if (formulas.count(used) == 0) unusable.emplace_back(name, quote(used) + " does not exist");
      }
    }
    for (std::size_t i = 0; i < unusable.size(); ++i) {
      const auto [name, reason] = unusable[i];
      if (formulas.erase(name) == 0) continue;
      metrics.find(name)->second->problems["is left out: " + reason].push_back(architecture);
      const auto [first, last] = users.equal_range(std::string(name));
      for (auto user = first; user != last; ++user) {
        unusable.emplace_back(user->second, "so is " + quote(name));
      }
    }
  }

  void report(const std::vector<std::string>& architectures) {
    for (const Metric& metric : metrics_) {
      const std::string name = quote(metric.xml.name);
      if (!metric.reached && target_.architectures.empty()) {
        warn(metric.file, metric.xml.span, name + " is left out: no architecture's element has it",
             "name one with --arch");
      }
    }
    report_problems();
    result_.built_in = built_in_.size();
    if (!built_in_.empty()) {
      warn(0, {},
           fmt::format("left out, since the {} has the same and -E stops on a repeat: {}",
                       describe_table(target_), in_prose({built_in_.begin(), built_in_.end()}, 4)),
           "name your release with --rocm, or pass --standalone for a whole table")
          .severity = Severity::Note;
    }
    if (!architectures.empty() &&
        std::all_of(architectures.begin(), architectures.end(), is_family)) {
      warn(0, {},
           fmt::format("rocprofv3 has no families, so {} matches no GPU", in_prose(architectures)),
           "name your architecture with --arch");
    }
    for (FileReport& file : result_.files) sort_and_deduplicate(file.diagnostics);
  }

  const Target& target_;
  Conversion result_;
  std::set<std::string> loaded_;
  std::set<std::string> built_in_;

  bool is_all_current_ = false;
  std::size_t copies_ = 0;
  std::deque<Metric> metrics_;
  std::map<std::string, std::size_t> orders_;
  std::map<std::string, Metrics> sections_;
  std::multimap<std::size_t, CounterDraft> drafts_;
};

}  // namespace

Conversion convert_xml(const DocumentPtr& document, const Target& target) {
  return XmlConverter(target).run({document, &document->source});
}

}  // namespace countercheck
