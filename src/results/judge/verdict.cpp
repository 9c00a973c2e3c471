// What limits a kernel. docs/verdicts.md has the rules in their order.
#include "results/judge/verdict.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"
#include "model/catalog/peaks.hpp"
#include "model/catalog/standard_metrics.hpp"
#include "model/catalog/thresholds.hpp"
#include "results/judge/footprint.hpp"

namespace countercheck {
namespace {

constexpr const char* how_to_collect = "Collect with: countercheck run -- APPLICATION";

/// What all kernels of a run are judged against.
struct Yardstick {
  std::string architecture;  ///< Empty if it is not known.
  std::string gpu;
  double bandwidth = no_value;      ///< In GB/s.
  std::uint32_t compute_units = 0;  ///< 0 if they are not known.
  std::optional<Version> release;
  std::array<bool, clue_metrics.size()> countable{};
};

Yardstick yardstick_for(const RunSummary& run, const Release& stated) {
  Yardstick yardstick;
  // An installed ROCm need not be the one that collected the results.
  if (stated.is_stated) yardstick.release = stated.version;
  if (const auto recorded = find_release(run.release)) yardstick.release = recorded->version;
  if (!run.gpu) return yardstick;
  yardstick.architecture = run.gpu->architecture;
  for (std::size_t i = 0; i < clue_metrics.size(); ++i) {
    yardstick.countable[i] =
        definition_on(*find_standard_metric(clue_metrics[i]), run.gpu->architecture) != nullptr;
  }
  yardstick.gpu = name_for_people(*run.gpu);
  if (const auto peaks = peaks_of(*run.gpu)) yardstick.bandwidth = peaks->gigabytes_per_second;
  if (!run.gpu->properties.empty() && run.gpu->topology) {
    yardstick.compute_units = run.gpu->topology->compute_units;
  }
  return yardstick;
}

class KernelJudge {
 public:
  KernelJudge(const KernelSummary& kernel, const Yardstick& against)
      : kernel_(kernel), against_(against) {}

  KernelVerdict judge() {
    out_.footprint = footprint_of(kernel_.figures.calls, against_.architecture, against_.release);
    if (times_.count > 0) measure_shares();
    const std::string doubt = doubt_on_rates();
    if (!(doubt.empty() && names_busiest_unit()) && !names_too_few_workgroups()) {
      out_.text = doubt.empty() ? what_is_missing() : doubt;
      if (out_.text.empty()) tell_that_no_unit_limits();
    }
    add_facts(doubt.empty());
    return std::move(out_);
  }

 private:
  double clue(Clue which) const { return kernel_.clues[which].value; }

  bool can_count(Clue which) const { return against_.countable[static_cast<std::size_t>(which)]; }

  // Every kernel fetches instructions and runs some, so a plain 0 is a counter that did not count.
  bool reads_zero() const {
    return clue(Clue::Vector) == 0 || (clue(Clue::ReadRate) == 0 && clue(Clue::WriteRate) == 0);
  }

  // The reads and the writes, as far as they were measured.
  double both(double reads, double writes) const {
    if (std::isnan(clue(Clue::ReadRate))) return writes;
    return std::isnan(clue(Clue::WriteRate)) ? reads : reads + writes;
  }

  double bandwidth() const { return both(clue(Clue::ReadRate), clue(Clue::WriteRate)); }

  void measure_shares() {
    out_.memory = 100 * bandwidth() / against_.bandwidth;
    out_.has_part_of_memory = std::isnan(clue(Clue::ReadRate)) != std::isnan(clue(Clue::WriteRate));
    out_.vector = clue(Clue::Vector);
    out_.matrix = clue(Clue::Matrix);
  }

  // Empty if the shares of peak can be trusted.
  std::string doubt_on_rates() const {
    constexpr double impossible_share = 200;
    constexpr double impossible_memory_share = 500;  // An Infinity Cache gives over 300.
    if (against_.architecture.empty()) {
      return "No verdict: nothing tells the GPU. Name it with --gpu.";
    }
    if (times_.count == 0) {
      return fmt::format("No verdict: the results have no usable times. {}", how_to_collect);
    }
    if (times_.share_of_short > 0.5) {
      return fmt::format(
          "No verdict: calls of under {:.0f} us are too short to judge by their rates. If they "
          "matter, do more work in each.",
          value_of(Threshold::ShortestCallMicroseconds));
    }
    if (100 * (kernel_.slowest_over_fastest_pass - 1) > value_of(Threshold::UnsteadyPercent)) {
      return fmt::format(
          "No verdict: it took {} times as long in one pass as in another. Collect again while "
          "nothing else uses the GPU, or leave out warm-up calls with --skip.",
          figure_text(kernel_.slowest_over_fastest_pass));
    }
    if (out_.memory > impossible_memory_share || out_.vector > impossible_share ||
        out_.matrix > impossible_share || out_.memory < 0) {
      return "No verdict: a share of peak cannot be true. Check the GPU's name, and collect again "
             "while nothing else uses it.";
    }
    return {};
  }

  std::string memory_figure() const {
    const char* part = !out_.has_part_of_memory            ? ""
                       : std::isnan(clue(Clue::WriteRate)) ? ", by its reads alone"
                                                           : ", by its writes alone";
    return fmt::format("{} of {} GB/s{}", percent_text(out_.memory),
                       figure_text(against_.bandwidth), part);
  }

  std::string bytes_in_a_call() const {
    return bytes_in_words(both(value_in_a_call(kernel_.clues[Clue::ReadBytes]),
                               value_in_a_call(kernel_.clues[Clue::WriteBytes])));
  }

  // Nobody can rewrite the kernels that copy and fill memory for HIP.
  std::string_view advice(std::string_view for_own_kernel) const {
    return starts_with(kernel_.name, "__amd_rocclr_")
               ? "This is a copy or fill by the runtime; ask for fewer of them."
               : for_own_kernel;
  }

  // NaN if none was measured.
  double highest_share() const {
    return std::fmax(out_.memory, std::fmax(out_.vector, out_.matrix));
  }

  bool names_busiest_unit() {
    const double share = highest_share();
    if (!(share >= value_of(Threshold::BusyPercent))) return false;
    const char* degree =
        share >= value_of(Threshold::SaturatedPercent) ? ", which is at the limit" : "";
    if (share == out_.memory) {
      out_.limit = Limit::Memory;
      out_.text =
          fmt::format("Bound by memory: {}{}. It moves {} in a call. {}", memory_figure(),
                      share > 100 ? ", since hits in the Infinity Cache count too" : degree,
                      bytes_in_a_call(), advice("Move less: reuse data, or use smaller types."));
    } else if (share == out_.matrix) {
      out_.limit = Limit::Matrix;
      out_.text = fmt::format(
          "Bound by the matrix units: busy {} of the time{}. Try a smaller type, or less padding.",
          percent_text(share), degree);
    } else {
      out_.limit = Limit::Vector;
      out_.text = fmt::format(
          "Bound by the vector units: busy {} of the time{}. Run fewer instructions; look at "
          "divisions and index arithmetic first.",
          percent_text(share), degree);
    }
    return true;
  }

  bool names_too_few_workgroups() {
    const auto& workgroups = out_.footprint.workgroups;
    if (!workgroups || *workgroups >= against_.compute_units) return false;
    out_.limit = Limit::Workgroups;
    out_.text = fmt::format(
        "Too few workgroups: {} for {} compute units, so the others have no work. {}", *workgroups,
        against_.compute_units, advice("Split the work into more workgroups."));
    return true;
  }

  // Empty if every unit that the GPU can count was measured.
  std::string what_is_missing() const {
    if (reads_zero()) {
      return "No verdict: a counter reads 0 that no kernel leaves at 0. On a Radeon, first set the "
             "power level: sudo amd-smi set -g N -l stable_std";
    }
    if (!can_count(Clue::ReadRate) && !can_count(Clue::Vector)) {
      return fmt::format("No verdict: no formulas are known for the units of {}.", against_.gpu);
    }
    if (against_.compute_units == 0) {
      return "No verdict: the architecture does not tell the peaks. Name the GPU with --gpu.";
    }
    std::vector<std::string> missing;
    for (const auto& [which, words] : {std::pair{Clue::ReadRate, "reads"},
                                       {Clue::WriteRate, "writes"},
                                       {Clue::Vector, "vector units"},
                                       {Clue::Matrix, "matrix units"}}) {
      if (std::isnan(clue(which)) && can_count(which)) {
        missing.push_back(std::string("the ") + words);
      }
    }
    if (!missing.empty()) {
      return fmt::format("No verdict: {} were not measured. {}", in_prose(missing), how_to_collect);
    }
    if (std::isnan(out_.memory) && !std::isnan(bandwidth())) {
      return fmt::format("No verdict: it moves {} GB/s, but the peak of this {} is not known.{}",
                         figure_text(bandwidth()), against_.gpu,
                         find_known_gpu(against_.gpu) == nullptr
                             ? " If it is no partition, name its model with --gpu."
                             : "");
    }
    return {};
  }

  std::string busiest_figure() const {
    const double share = highest_share();
    if (share == out_.memory) return "memory, at " + memory_figure();
    return fmt::format("the {} units, at {}", share == out_.matrix ? "matrix" : "vector",
                       percent_text(share));
  }

  void tell_that_no_unit_limits() {
    const std::string busy = percent_text(value_of(Threshold::BusyPercent));
    if (has_low_cap(out_.footprint)) {
      out_.limit = Limit::Occupancy;
      out_.text = fmt::format("Occupancy is capped, and no unit reaches {} of its peak. {}", busy,
                              out_.footprint.text);
      return;
    }
    out_.limit = Limit::None;
    out_.text =
        highest_share() >= value_of(Threshold::ClosePercent)
            ? fmt::format("No unit reaches {} of its peak, but one is close: {}. Start there.",
                          busy, busiest_figure())
            : fmt::format(
                  "No unit is near its limit: the busiest is {}, and {} would count as busy. {}",
                  busiest_figure(), busy, advice("A thread trace shows what its waves wait for."));
    if (!can_count(Clue::Vector)) {
      out_.facts.emplace_back("The vector units of this GPU cannot be counted.");
    }
    if (!can_count(Clue::Matrix) && !starts_with(against_.architecture, "gfx10")) {
      out_.facts.emplace_back("The matrix units of this GPU cannot be counted.");
    }
  }

  void add_facts(bool are_rates_sound) {
    std::vector<std::string>& facts = out_.facts;
    if (out_.limit == Limit::Unknown && has_low_cap(out_.footprint)) {
      facts.push_back(out_.footprint.text);
    }
    const double lanes = clue(Clue::ActiveLanes);
    if (lanes > 0 && lanes < value_of(Threshold::IdleLanesPercent)) {
      facts.push_back(fmt::format(
          "Idle lanes: {:.0f}% of a wave's threads take part in its vector instructions.", lanes));
    }
    if (are_rates_sound && clue(Clue::LdsConflicts) >= value_of(Threshold::LdsConflictPercent)) {
      facts.push_back(
          fmt::format("LDS bank conflicts take {:.0f}% of the time.", clue(Clue::LdsConflicts)));
    }
    if (out_.footprint.scratch_bytes.value_or(0) > 0) {
      facts.push_back(
          fmt::format("Each thread uses {} bytes of scratch memory: for spilled registers, an "
                      "array or a stack.",
                      figure_text(*out_.footprint.scratch_bytes)));
    }
    const auto first = static_cast<double>(times_.first);
    const double others = static_cast<double>(kernel_.figures.duration_ns) - first;
    // Only a call that outweighs all the others sways the shares.
    if (times_.count > 1 && kernel_.figures.calls.grids.size() < 2 && first > others &&
        first >=
            value_of(Threshold::WarmUpTimes) * others / static_cast<double>(times_.count - 1)) {
      facts.push_back(
          fmt::format("Its first call took {}, and the others {} in all; --skip 1 leaves it out.",
                      short_duration(times_.first),
                      short_duration(kernel_.figures.duration_ns - times_.first)));
    }
  }

  const KernelSummary& kernel_;
  const Yardstick& against_;
  const CallTimes& times_ = kernel_.figures.calls.times;
  KernelVerdict out_;
};

}  // namespace

std::string percent_text(double share) {
  const double busy = value_of(Threshold::BusyPercent);
  return fmt::format("{:.0f}%", share < busy ? std::min(share, busy - 1) : share);
}

void judge_kernels(RunSummary& run, const Release& stated) {
  const Yardstick yardstick = yardstick_for(run, stated);
  for (KernelSummary& kernel : run.kernels) kernel.verdict = KernelJudge(kernel, yardstick).judge();
}

}  // namespace countercheck
