#include "results/page/charts.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/show/figures.hpp"

namespace countercheck {
namespace {

std::string svg(double width, double height, std::string_view label, std::string_view body) {
  return fmt::format(
      "<svg viewBox='0 0 {0:.0f} {1:.0f}' width='{0:.0f}' role='img' "
      "aria-label='{2}'>\n{3}</svg>\n",
      width, height, label, body);
}

std::string svg_text(double x, double y, std::string_view style, std::string_view text) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' class='{}'>{}</text>\n", x, y, style,
                     html_text(text));
}

std::string svg_line(double x1, double y1, double x2, double y2, std::string_view style) {
  return fmt::format("<line x1='{:.1f}' y1='{:.1f}' x2='{:.1f}' y2='{:.1f}' class='{}'/>\n", x1, y1,
                     x2, y2, style);
}

/// Whole powers of ten, from one place in the picture to another.
struct LogAxis {
  int low;
  int high;
  double from;
  double to;

  double at(double value) const {
    return from + (to - from) * (std::log10(value) - low) / (high - low);
  }
};

LogAxis axis_for(const std::vector<double>& values, double from, double to) {
  const auto [least, most] = std::minmax_element(values.begin(), values.end());
  return {static_cast<int>(std::floor(std::log10(*least) - 0.1)),
          static_cast<int>(std::ceil(std::log10(*most) + 0.1)), from, to};
}

std::string grid_of(const LogAxis& x, const LogAxis& y) {
  std::string grid;
  for (int power = x.low; power <= x.high; ++power) {
    const double value = std::pow(10, power);
    grid += svg_line(x.at(value), y.from, x.at(value), y.to, "grid") +
            svg_text(x.at(value), y.from + 18, "faint middle", short_number(value));
  }
  for (int power = y.low; power <= y.high; ++power) {
    const double value = std::pow(10, power);
    grid +=
        svg_line(x.from, y.at(value), x.to, y.at(value), "grid") +
        svg_text(x.from - 8, y.at(value) + 4, "faint end",
                 value >= 1e3 ? fmt::format("{:g}T", value / 1e3) : fmt::format("{:g}G", value));
  }
  return grid +
         svg_text((x.from + x.to) / 2, y.from + 40, "middle", "FLOP per byte of memory traffic") +
         svg_text(x.from, y.to - 10, "middle", "FLOP/s");
}

// By rate: the kinds of operation that ran, or all kinds if the columns do not tell.
std::map<double, std::vector<std::string>> roofs_of(const RunSummary& run, const Peaks& peaks) {
  std::map<double, std::vector<std::string>> roofs;
  for (const auto& [metric, gigaflops] : peaks.rates) {
    const auto column = find_column(run, metric);
    const auto has_run = [&](const KernelSummary& kernel) {
      return kernel.figures.values[*column].value > 0;
    };
    if (column && std::none_of(run.kernels.begin(), run.kernels.end(), has_run)) continue;
    const auto words = split(metric, "_");
    roofs[gigaflops].push_back(fmt::format("{} {}", words[0], upper_case(words[2])));
  }
  if (roofs.empty() && !peaks.rates.empty()) {
    roofs[peaks.rates.front().gigaflops].emplace_back("vector FP64");
  }
  return roofs;
}

}  // namespace

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (contains("<>&\"'", {&c, 1})) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string time_chart(const RunSummary& run, std::size_t count,
                       const std::vector<std::string>& labels) {
  constexpr double left = 390;
  constexpr double longest_bar = 440;
  const double row_height = run.baseline ? 32 : 24;
  const auto total = static_cast<double>(total_of(run).duration_ns);
  std::uint64_t longest = 1;
  for (std::size_t k = 0; k < count; ++k) {
    const KernelSummary& kernel = run.kernels[k];
    longest = std::max(
        {longest, kernel.figures.duration_ns, kernel.baseline ? kernel.baseline->duration_ns : 0});
  }
  const auto length_of = [&](const KernelFigures& figures) {
    return std::max(
        1.0, longest_bar * static_cast<double>(figures.duration_ns) / static_cast<double>(longest));
  };
  const auto bar = [&](const KernelFigures& figures, double y, int height, const char* style) {
    return fmt::format("<rect x='{}' y='{}' width='{:.1f}' height='{}' class='{}'/>", left, y,
                       length_of(figures), height, style);
  };
  std::string body;
  for (std::size_t k = 0; k < count; ++k) {
    const KernelSummary& kernel = run.kernels[k];
    const double top = row_height * static_cast<double>(k);
    const std::string change = time_change(kernel, run).text;
    const std::string figure = fmt::format(
        "{} · {}", short_duration(kernel.figures.duration_ns),
        change.empty()
            ? fmt::format("{:.1f}%", 100 * static_cast<double>(kernel.figures.duration_ns) / total)
            : change);
    body += fmt::format("<g><title>{}</title>{}{}{}{}</g>\n", html_text(kernel.name),
                        svg_text(left - 10, top + 16, "code end", labels[k]),
                        bar(kernel.figures, top + 4, 16, "now"),
                        kernel.baseline ? bar(*kernel.baseline, top + 21, 6, "before") : "",
                        svg_text(left + length_of(kernel.figures) + 8, top + 16, "faint", figure));
  }
  return svg(980, row_height * static_cast<double>(count), "Time by kernel", body);
}

std::string roofline_chart(const RunSummary& run, const Peaks& peaks, std::size_t count,
                           const std::vector<std::string>& labels) {
  struct Point {
    std::size_t kernel;
    double intensity;
    double rate;
  };
  const auto intensity = find_column(run, "arithmetic_intensity");
  const auto rate = find_column(run, "flop_rate");
  if (!intensity || !rate || peaks.rates.empty()) return {};
  const auto roofs = roofs_of(run, peaks);
  const double bandwidth = peaks.gigabytes_per_second;
  const double highest = roofs.rbegin()->first;
  std::vector<Point> points;
  std::vector<double> xs{highest / bandwidth, 1};
  std::vector<double> ys{highest, bandwidth};
  for (std::size_t k = 0; k < count; ++k) {
    const auto& values = run.kernels[k].figures.values;
    const Point point{k, values[*intensity].value, values[*rate].value};
    if (!(point.intensity > 0 && point.rate > 0)) continue;
    points.push_back(point);
    xs.push_back(point.intensity);
    ys.push_back(point.rate);
  }
  if (points.empty()) return {};

  const LogAxis x = axis_for(xs, 70, 700);
  const LogAxis y = axis_for(ys, 400, 30);
  const double first = std::max(std::pow(10, x.low), std::pow(10, y.low) / bandwidth);
  std::string body = grid_of(x, y) + svg_line(x.at(first), y.at(first * bandwidth),
                                              x.at(highest / bandwidth), y.at(highest), "roof");
  for (const auto& [gigaflops, kinds] : roofs) {
    body += svg_line(x.at(gigaflops / bandwidth), y.at(gigaflops), x.to, y.at(gigaflops), "roof") +
            svg_text(x.to + 8, y.at(gigaflops) + 4, "faint", join(kinds));
  }
  std::string key;
  for (const Point& point : points) {
    const std::string figures = fmt::format("{} GFLOP/s at {} FLOP/byte", short_number(point.rate),
                                            short_number(point.intensity));
    body += fmt::format(
        "<circle cx='{:.1f}' cy='{:.1f}' r='5' class='now'><title>{}: {}</title></circle>",
        x.at(point.intensity), y.at(point.rate), html_text(labels[point.kernel]), figures);
    body += svg_text(x.at(point.intensity) + 8, y.at(point.rate) + 4, "",
                     std::to_string(point.kernel + 1));
    key += fmt::format("<li value='{}'><code>{}</code> <span class='faint'>{}</span></li>\n",
                       point.kernel + 1, html_text(labels[point.kernel]), figures);
  }
  return svg(980, 450, "Roofline", body) + "<ol class='key'>\n" + key + "</ol>\n";
}

std::string heat_map(const InstanceTotals& instances) {
  constexpr double left = 46;
  constexpr double cell_height = 14;
  const auto& [shape, totals] = instances;
  const bool has_coordinates = shape.records == product_of_sizes(shape);
  const std::size_t rows = has_coordinates ? std::max(shape[Dimension::Xcc], 1U) : 1;
  const std::size_t columns = totals.size() / rows;
  const double cell_width = std::min(60.0, 400.0 / static_cast<double>(columns));
  const double most = *std::max_element(totals.begin(), totals.end());
  const std::vector<Dimension> axes = dimensions_of(shape);
  std::string body;
  for (std::size_t row = 0; row < rows; ++row) {
    const double top = cell_height * static_cast<double>(row);
    if (rows > 1) body += svg_text(0, top + 11, "faint", fmt::format("XCC {}", row));
    for (std::size_t column = 0; column < columns; ++column) {
      const std::size_t record = row * columns + column;
      std::vector<std::string> place;
      for (const Dimension axis : axes) {
        if (has_coordinates && shape[axis] > 1) {
          place.push_back(
              fmt::format("{} {}", short_name_of(axis), coordinate_of(shape, axes, record, axis)));
        }
      }
      body += fmt::format(
          "<rect x='{:.1f}' y='{}' width='{:.1f}' height='{}' class='now' "
          "opacity='{:.2f}'><title>{}: {}</title></rect>\n",
          left + cell_width * static_cast<double>(column), top, cell_width * 0.94, cell_height - 1,
          0.06 + (most > 0 ? 0.94 * std::max(totals[record], 0.0) / most : 0),
          place.empty() ? std::to_string(record) : join(place), short_number(totals[record]));
    }
  }
  return svg(left + 400, cell_height * static_cast<double>(rows), "Heat map", body);
}

}  // namespace countercheck
