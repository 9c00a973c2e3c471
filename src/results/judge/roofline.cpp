#include "results/judge/roofline.hpp"

#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"

namespace countercheck {

std::optional<RooflinePoint> roofline_point(const KernelFigures& figures, const Peaks& peaks) {
  RooflinePoint point{
      figures.clues[Clue::Intensity].value, figures.clues[Clue::OperationRate].value, nullptr, {}};
  if (!(point.intensity > 0 && point.gigaflops > 0) ||
      std::isinf(point.intensity * point.gigaflops)) {
    return std::nullopt;
  }
  double longest = 0;
  for (const PeakRate& rate : peaks.rates) {
    const double time = figures.clues.values.at(place_of_clue(rate.metric)).value / rate.gigaflops;
    if (!(time > longest)) continue;
    longest = time;
    point.kind = &rate;
  }
  if (point.kind == nullptr) return point;
  const double by_memory = point.intensity * peaks.gigabytes_per_second;
  const double roof = std::min(by_memory, point.kind->gigaflops);
  point.text = fmt::format("The {} roof applies, and it reaches {:.0f}% of that.",
                           roof == by_memory ? "memory" : name_of_roof(*point.kind),
                           100 * point.gigaflops / roof);
  return point;
}

std::string name_of_roof(const PeakRate& rate) {
  const auto words = split(rate.metric, "_");
  return fmt::format("{} {}", words[0],
                     upper_case(words[2]) + (words.size() > 3 ? "/" + upper_case(words[3]) : ""));
}

}  // namespace countercheck
