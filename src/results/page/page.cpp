#include "results/page/page.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "check/output/text.hpp"
#include "results/page/report_data.hpp"
#include "results/show/kernel_tables.hpp"

namespace countercheck {
namespace {

constexpr std::string_view page_frame =
#include "page_html.inc"
    ;
constexpr std::string_view page_style =
#include "page_css.inc"
    ;
constexpr std::string_view page_scripts[] = {
#include "elements_js.inc"
    ,
#include "charts_js.inc"
    ,
#include "kernel_view_js.inc"
    ,
#include "kernel_list_js.inc"
    ,
#include "report_js.inc"
};

// With the frame, the page then has under 4 MB, which mail accepts.
constexpr std::size_t most_bytes_of_data = 3'800'000;

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '<' || c == '>' || c == '&') {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

}  // namespace

void write_page(const ResultsOutcome& outcome, const View& view, const Sink& sink) {
  std::string_view rest = page_frame;
  const auto go_to = [&](std::string_view slot) {
    const std::size_t place = rest.find(slot);
    sink(rest.substr(0, place));
    rest.remove_prefix(place + slot.size());
  };
  go_to("/* style */");
  sink(page_style);
  // The preview of a mail program runs no script.
  go_to("<!-- text -->");
  View brief = view;
  brief.kernels = std::min(view.kernels.value_or(usual_kernels), usual_kernels);
  sink(html_text(describe_selection(outcome.choice) + "\n"));
  for (const std::string& warning : outcome.warnings) sink(html_text("warning: " + warning + "\n"));
  sink(html_text(render_findings(outcome.report, Colour::Off)));
  write_kernel_tables(outcome, brief, [&](std::string_view text) { sink(html_text(text)); });
  go_to("/* data */");
  sink(as_script_text(report_data(outcome, view, most_bytes_of_data)));
  go_to("/* script */");
  for (const std::string_view script : page_scripts) sink(script);
  sink(rest);
}

}  // namespace countercheck
