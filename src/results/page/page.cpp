#include "results/page/page.hpp"

#include <algorithm>
#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/page/charts.hpp"
#include "results/show/column_choice.hpp"
#include "results/show/figures.hpp"
#include "results/show/kernel_names.hpp"

namespace countercheck {
namespace {

constexpr std::string_view page_frame =
#include "page.inc"
    ;
constexpr std::string_view page_slot = "<!-- report -->\n";

// More would make the pictures unreadable, or the page slow.
constexpr std::size_t most_drawn_kernels = 20;
constexpr std::size_t most_mapped_kernels = 8;

std::string paragraph(std::string_view text) {
  return fmt::format("<p class='faint'>{}</p>\n", html_text(text));
}

std::string plain_table(const TableRows& rows, std::size_t first_number) {
  std::string html = "<div class='scroll'><table>\n";
  for (const auto& row : rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      html += fmt::format("<{0}{1}>{2}</{0}>", &row == rows.data() ? "th" : "td",
                          i < first_number ? " class='words'" : "", html_text(row[i]));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string findings_section(const Report& report) {
  std::string html;
  for (const FileReport& file : report.files) {
    for (const Diagnostic& finding : file.diagnostics) {
      html += fmt::format("<div class='finding'><b>{}: {}</b>", name_of(finding.severity),
                          info(finding.rule).id);
      const std::string message = full_message(finding);
      for (const auto line : split(message, "\n")) {
        html += fmt::format("<div>{}</div>", html_text(line));
      }
      html += "</div>\n";
    }
  }
  return html;
}

std::string heading_cell(std::string_view name, std::string_view unit, std::string_view hint = {}) {
  return fmt::format("<th title='{}'><button>{}</button><small>{}</small></th>", html_text(hint),
                     html_text(name), html_text(unit));
}

// `before` stands under the value.
std::string value_cell(double value, std::string_view text, std::string_view before) {
  return fmt::format("<td data-value='{}'>{}<small>{}</small></td>",
                     std::isnan(value) ? "" : fmt::format("{}", value), html_text(text),
                     html_text(before));
}

std::string kernel_row(const RunSummary& run, const KernelSummary& kernel, const std::string& label,
                       const std::vector<std::size_t>& columns) {
  const KernelFigures& now = kernel.figures;
  const std::optional<KernelFigures>& before = kernel.baseline;
  const auto was = [](const std::string& old, const FigureChange& change) {
    return change.kind == ChangeKind::Relative ? fmt::format("was {} · {}", old, change.text)
                                               : change.text;
  };
  std::string html = fmt::format("<tr><td class='words' title='{}'><code>{}</code></td>",
                                 html_text(kernel.name), html_text(label));
  html += value_cell(static_cast<double>(now.dispatches), std::to_string(now.dispatches),
                     before && before->dispatches != now.dispatches
                         ? fmt::format("was {}", before->dispatches)
                         : "");
  const FigureChange change = time_change(kernel, run);
  html += value_cell(static_cast<double>(now.duration_ns), time_text(now),
                     before ? was(time_text(*before), change) : change.text);
  for (const std::size_t column : columns) {
    html += value_cell(
        now.values[column].value, value_text(run, now, column),
        before ? was(value_text(run, *before, column), value_change(run, kernel, column)) : "");
  }
  return html + "</tr>\n";
}

std::string kernels_section(const RunSummary& run, const View& view,
                            const std::vector<std::string>& labels) {
  std::vector<std::size_t> columns = columns_by_interest(run);
  if (view.keeps_order) std::sort(columns.begin(), columns.end());
  TableRows legends{{"Column", "Unit", "Meaning", "Formula"}};
  std::string html = "<h3>Kernels</h3>\n<div class='scroll'><table class='kernels'>\n<thead><tr>" +
                     heading_cell("Kernel", "") + heading_cell("Calls", "") +
                     heading_cell("Time", "");
  for (const std::size_t column : columns) {
    const Legend& legend = run.columns[column];
    html += heading_cell(legend.name, unit_text(run, column),
                         legend.formula.empty() ? legend.meaning : legend.formula);
    legends.push_back({legend.name, legend.unit, legend.meaning, legend.formula});
  }
  html += "</tr></thead>\n<tbody>\n";
  const std::size_t count = kernels_shown(view, run.kernels.size());
  for (std::size_t k = 0; k < count; ++k) {
    html += kernel_row(run, run.kernels[k], labels[k], columns);
  }
  html += "</tbody></table></div>\n" + paragraph(
                                           "Counts are totals. Ratios and rates come from their "
                                           "summed inputs. Click a heading to sort.");
  if (count < run.kernels.size()) {
    html +=
        paragraph(fmt::format("Left out: {}.", pluralize(run.kernels.size() - count, "kernel")));
  }
  for (const std::string& remark : explain_marks(run.kernels, count, columns)) {
    html += paragraph(remark);
  }
  if (columns.empty()) return html;
  return html +
         "<details class='legends'><summary>Each column's unit, meaning and formula</summary>\n" +
         plain_table(legends, SIZE_MAX) + "</details>\n";
}

std::string gone_section(const RunSummary& run) {
  if (run.only_in_baseline.empty()) return {};
  TableRows rows{{"Kernel", "Calls", "Time"}};
  for (const KernelSummary& kernel : run.only_in_baseline) {
    rows.push_back(
        {kernel.name, std::to_string(kernel.figures.dispatches), time_text(kernel.figures)});
  }
  return "<h3>Only in the baseline</h3>\n" + plain_table(rows, 1);
}

std::string roofline_section(const RunSummary& run, std::size_t count,
                             const std::vector<std::string>& labels) {
  const auto peaks = run.gpu ? peaks_of(*run.gpu) : std::nullopt;
  if (!run.gpu || !peaks) {
    if (!find_column(run, "arithmetic_intensity")) return {};
    return paragraph("There is no roofline, since the peaks of this GPU are not known.");
  }
  const std::string chart = roofline_chart(run, *peaks, count, labels);
  if (chart.empty()) return {};
  return "<h3>Roofline</h3>\n" +
         paragraph(fmt::format("The published peaks of the {}, with {} GB/s of memory bandwidth. A "
                               "kernel can pass that line where the Infinity Cache serves it.",
                               name_for_people(*run.gpu),
                               short_number(peaks->gigabytes_per_second))) +
         chart;
}

std::string instances_section(const RunSummary& run, const std::vector<std::string>& labels) {
  std::string html;
  for (std::size_t k = 0; k < std::min(run.kernels.size(), most_mapped_kernels); ++k) {
    if (run.kernels[k].instances.empty()) continue;
    html += fmt::format("<details{}><summary><code>{}</code></summary><div class='maps'>\n",
                        html.empty() ? " open" : "", html_text(labels[k]));
    for (const auto& [counter, instances] : run.kernels[k].instances) {
      const auto [least, most] =
          std::minmax_element(instances.totals.begin(), instances.totals.end());
      html += fmt::format(
          "<figure><figcaption><code>{}</code> <span class='faint'>{}, from {} to "
          "{}</span></figcaption>\n{}</figure>\n",
          html_text(counter), describe(instances.shape), short_number(*least), short_number(*most),
          heat_map(instances));
    }
    html += "</div></details>\n";
  }
  if (html.empty()) return html;
  return "<h3>Instances</h3>\n" +
         paragraph(
             "Each cell is one instance's total. Its colour goes from none at 0 to full at the "
             "highest, so an even load is one colour.") +
         html;
}

std::string run_section(const RunSummary& run, const View& view) {
  std::string html = fmt::format("<h2>{}</h2>\n", html_text(run.name)) + paragraph(describe(run));
  if (run.baseline) {
    html += paragraph(describe_baseline(run) + " The thin bars are its times.");
  }
  if (run.kernels.empty()) return html + gone_section(run);
  std::vector<std::string_view> names;
  names.reserve(run.kernels.size());
  for (const KernelSummary& kernel : run.kernels) names.push_back(kernel.name);
  const std::vector<std::string> labels = short_kernel_names(names, 52);
  const std::size_t drawn = std::min(kernels_shown(view, names.size()), most_drawn_kernels);
  if (total_of(run).duration_ns > 0) {
    html += "<h3>Time by kernel</h3>\n" + time_chart(run, drawn, labels);
  }
  return html + kernels_section(run, view, labels) + gone_section(run) +
         roofline_section(run, drawn, labels) + instances_section(run, labels);
}

std::string activity_section(const Activity& activity) {
  std::string html;
  if (!activity.sampled.empty()) {
    html += "<h3>Sampled series</h3>\n" + plain_table(sampled_rows(activity), 3);
  }
  if (!activity.calls.empty()) html += "<h3>RCCL</h3>\n" + plain_table(rccl_rows(activity), 1);
  const std::string_view remark = remark_on_sizes(activity);
  return remark.empty() ? html : html + paragraph(fmt::format("Note: {}.", remark));
}

}  // namespace

void write_page(const ResultsOutcome& outcome, const View& view, const Sink& sink) {
  const std::size_t slot = page_frame.find(page_slot);
  sink(page_frame.substr(0, slot));
  sink(findings_section(outcome.report));
  for (std::size_t i = 0; i < outcome.runs.size(); ++i) {
    const RunSummary& run = outcome.runs[i];
    sink(run_section(run, view));
    if (ends_its_run(outcome.runs, i)) {
      sink(activity_section(outcome.results.runs[run.run].activity));
    }
  }
  sink(page_frame.substr(slot + page_slot.size()));
}

}  // namespace countercheck
