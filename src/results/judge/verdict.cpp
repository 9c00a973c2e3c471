// What limits a kernel. docs/verdicts.md has the rules in their order.
#include "results/judge/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "base/format.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"
#include "model/catalog/peaks.hpp"
#include "model/catalog/thresholds.hpp"
#include "results/judge/facts.hpp"
#include "results/judge/footprint.hpp"

namespace countercheck {
namespace {

constexpr const char* how_to_collect = "Collect with: countercheck run -- APPLICATION";

struct Answer {
  Limit limit;
  std::string text;
};

Answer unknown_since(std::string_view reason) {
  return {Limit::Unknown, std::string(no_verdict).append(reason)};
}

// Nobody can rewrite the kernels of HIP and RCCL.
std::string_view advice_for(const Readings& readings, std::string_view if_it_is_the_users) {
  const std::string& name = readings.kernel.name;
  if (starts_with(name, "__amd_rocclr_")) {
    return "This is a copy or fill by the runtime; ask for fewer of them.";
  }
  if (contains(name, "ncclDevKernel") || contains(name, "rccl_main_kernel")) {
    return "This is RCCL's kernel, whose time goes to the links and to waiting for other ranks.";
  }
  return if_it_is_the_users;
}

// NaN if none was measured.
double highest_share(const Readings& readings) {
  return std::fmax(readings.memory, std::fmax(readings.vector, readings.matrix));
}

std::string memory_figure(const Readings& readings) {
  const char* part = std::isnan(readings.of(Clue::WriteRate))  ? ", by its reads alone"
                     : std::isnan(readings.of(Clue::ReadRate)) ? ", by its writes alone"
                                                               : "";
  return fmt::format("{} of {} GB/s{}", percent_text(readings.memory),
                     figure_text(readings.against.bandwidth), part);
}

std::string busiest_figure(const Readings& readings) {
  const double share = highest_share(readings);
  if (share == readings.memory) return "memory, at " + memory_figure(readings);
  return fmt::format("the {} units, at {}", share == readings.matrix ? "matrix" : "vector",
                     percent_text(share));
}

std::optional<Answer> doubt_on_rates(const Readings& readings) {
  // Two vector instructions can issue together, and an Infinity Cache gives over 300%.
  constexpr double most_of_units = 200;
  const double most_of_memory = may_have_infinity_cache(readings.against.architecture) ? 500 : 110;
  const KernelSummary& kernel = readings.kernel;
  if (readings.against.architecture.empty()) {
    return unknown_since("the results do not say which GPU they are from. Name it with --gpu.");
  }
  if (kernel.figures.calls.times.count == 0) {
    return unknown_since(fmt::format("the results have no usable times. {}", how_to_collect));
  }
  if (kernel.figures.calls.share_of_short > 0.5) {
    return unknown_since(fmt::format(
        "calls of under {:.0f} us are too short to judge by their rates. If they matter, do more "
        "work in each.",
        value_of(Threshold::ShortestCallMicroseconds)));
  }
  if (100 * (kernel.slowest_over_fastest_pass - 1) > value_of(Threshold::UnsteadyPercent)) {
    return unknown_since(fmt::format(
        "it took {} times as long in one pass as in another. Collect again while nothing else "
        "uses the GPU, or leave out warm-up calls with --skip.",
        figure_text(kernel.slowest_over_fastest_pass)));
  }
  if (readings.memory > most_of_memory || readings.vector > most_of_units ||
      readings.matrix > most_of_units || readings.memory < 0) {
    return unknown_since(
        "a share of peak cannot be true. Check the GPU's name, and collect again while nothing "
        "else uses it.");
  }
  return std::nullopt;
}

// " The vector units are busy too: 82%."
std::string other_busy_units(const Readings& readings, Limit limit) {
  std::string text;
  for (const auto& [unit, share, subject] :
       {std::tuple{Limit::Memory, readings.memory, "Memory is"},
        {Limit::Vector, readings.vector, "The vector units are"},
        {Limit::Matrix, readings.matrix, "The matrix units are"}}) {
    if (unit != limit && share >= value_of(Threshold::BusyPercent)) {
      text += fmt::format(" {} busy too: {}.", subject, percent_text(share));
    }
  }
  return text;
}

std::optional<Answer> busiest_unit(const Readings& readings) {
  const double share = highest_share(readings);
  if (!(share >= value_of(Threshold::BusyPercent))) return std::nullopt;
  const char* degree =
      share >= value_of(Threshold::SaturatedPercent) ? ", which is at the limit" : "";
  Answer answer;
  if (share == readings.memory) {
    if (share > 100 && may_have_infinity_cache(readings.against.architecture)) {
      degree = ", since hits in the Infinity Cache count too";
    }
    answer = {Limit::Memory,
              fmt::format("Bound by memory: {}{}. It moves {} in a call. {}",
                          memory_figure(readings), degree, bytes_in_words(readings.bytes_in_a_call),
                          advice_for(readings, "Move less: reuse data, or use smaller types."))};
  } else if (share == readings.matrix) {
    answer = {Limit::Matrix,
              fmt::format("Bound by the matrix units: busy {} of the time{}. Try a smaller type, "
                          "or less padding.",
                          percent_text(share), degree)};
  } else {
    answer = {Limit::Vector,
              fmt::format("Bound by the vector units: busy {} of the time{}. {}",
                          percent_text(share), degree,
                          advice_for(readings,
                                     "Run fewer instructions; look at divisions and index "
                                     "arithmetic first."))};
  }
  answer.text += other_busy_units(readings, answer.limit);
  return answer;
}

std::optional<Answer> too_few_workgroups(const Readings& readings) {
  const auto& workgroups = readings.footprint.workgroups;
  const Yardstick& against = readings.against;
  if (!workgroups || *workgroups >= against.places) return std::nullopt;
  return Answer{
      Limit::Workgroups,
      fmt::format("Too few workgroups: {} for {} {}compute units, which leaves {} without work. {}",
                  *workgroups, against.places, against.has_paired_units ? "pairs of " : "",
                  against.places - *workgroups,
                  advice_for(readings, "Split the work into more workgroups."))};
}

std::optional<Answer> missing_measurement(const Readings& readings) {
  const Yardstick& against = readings.against;
  // Every kernel fetches instructions and runs some.
  if (readings.of(Clue::Vector) == 0 ||
      (readings.of(Clue::ReadRate) == 0 && !(readings.of(Clue::WriteRate) > 0))) {
    return unknown_since(against.has_paired_units
                             ? "a counter reads 0 that no kernel leaves at 0. First set the power "
                               "level: sudo amd-smi set -g N -l stable_std"
                             : "a counter reads 0 that no kernel leaves at 0. Collect again while "
                               "no other profiler or monitor uses the GPU.");
  }
  if (!against.can_count(Clue::ReadRate) && !against.can_count(Clue::Vector)) {
    return unknown_since(fmt::format("no formulas are known for the units of {}.", against.gpu));
  }
  if (against.places == 0) {
    return unknown_since("the architecture does not tell the peaks. Name the GPU with --gpu.");
  }
  std::vector<std::string> missing;
  for (const auto& [clue, words] : {std::pair{Clue::ReadRate, "the reads"},
                                    {Clue::WriteRate, "the writes"},
                                    {Clue::Vector, "the vector units"},
                                    {Clue::Matrix, "the matrix units"}}) {
    if (std::isnan(readings.of(clue)) && against.can_count(clue)) missing.emplace_back(words);
  }
  if (!missing.empty()) {
    return unknown_since(
        fmt::format("{} were not measured. {}", in_prose(missing), how_to_collect));
  }
  if (std::isnan(readings.memory) && !std::isnan(readings.bandwidth)) {
    return unknown_since(fmt::format("it moves {} GB/s, but the peak of this {} is not known. {}",
                                     figure_text(readings.bandwidth), against.gpu,
                                     against.could_have_peaks
                                         ? "Name its model with --gpu."
                                         : "Compare that with what a plain copy reaches on it."));
  }
  return std::nullopt;
}

std::optional<Answer> low_cap(const Readings& readings) {
  const Footprint& footprint = readings.footprint;
  if (!footprint.cap || footprint.cap->raised == 0 || !has_low_cap(footprint)) return std::nullopt;
  return Answer{
      Limit::Occupancy,
      fmt::format("Occupancy is capped, and no unit reaches {} of its peak: the busiest is {}. {}",
                  percent_text(value_of(Threshold::BusyPercent)), busiest_figure(readings),
                  footprint.text)};
}

Answer no_limit(const Readings& readings) {
  const std::string busy = percent_text(value_of(Threshold::BusyPercent));
  if (highest_share(readings) >= value_of(Threshold::ClosePercent)) {
    return {Limit::None,
            fmt::format("No unit reaches {} of its peak, but one is close: {}. Start there.", busy,
                        busiest_figure(readings))};
  }
  const Calls& calls = readings.kernel.figures.calls;
  if (calls.warm_up > calls.times.total / 2) {
    return {Limit::None,
            "Most of its time is warm-up: a slow first call, with which no unit is near its limit. "
            "Judge it without that call."};
  }
  const char* advice = readings.of(Clue::LdsConflicts) >= value_of(Threshold::LdsConflictPercent)
                           ? "Look at its LDS bank conflicts first."
                           : "A thread trace shows what its waves wait for.";
  return {Limit::None,
          fmt::format("No unit is near its limit: the busiest is {}, and the threshold is {}. {}",
                      busiest_figure(readings), busy, advice_for(readings, advice))};
}

Answer answer_on(const Readings& readings, const std::optional<Answer>& doubt) {
  if (auto answer = doubt ? std::nullopt : busiest_unit(readings)) return *answer;
  if (auto answer = too_few_workgroups(readings)) return *answer;
  if (doubt) return *doubt;
  if (auto answer = missing_measurement(readings)) return *answer;
  if (auto answer = low_cap(readings)) return *answer;
  return no_limit(readings);
}

KernelVerdict verdict_on_kernel(const Readings& readings) {
  const std::optional<Answer> doubt = doubt_on_rates(readings);
  const auto [limit, text] = answer_on(readings, doubt);
  return {limit,
          text,
          readings.memory,
          readings.vector,
          readings.matrix,
          std::isnan(readings.of(Clue::ReadRate)) != std::isnan(readings.of(Clue::WriteRate)),
          facts_beside(limit, readings, !doubt),
          readings.footprint};
}

}  // namespace

std::string percent_text(double share) {
  const double busy = value_of(Threshold::BusyPercent);
  return fmt::format("{:.0f}%", share < busy ? std::min(share, busy - 1) : share);
}

void judge_kernels(RunSummary& run, const Release& stated) {
  const Yardstick yardstick = yardstick_for(run, stated);
  for (KernelSummary& kernel : run.kernels) {
    kernel.verdict = verdict_on_kernel(readings_of(kernel, yardstick));
  }
}

}  // namespace countercheck
