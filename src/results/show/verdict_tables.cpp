#include "results/show/verdict_tables.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "results/judge/verdict.hpp"
#include "results/show/figures.hpp"

namespace countercheck {
namespace {

std::string share_bar(double share) {
  constexpr const char* eighths[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  constexpr long cells = 4;
  std::string bar;
  for (long cell = 0; cell < cells; ++cell) {
    bar += eighths[std::clamp(std::lround(share * 8 * cells) - 8 * cell, 0L, 8L)];
  }
  return fmt::format("{:3.0f}% {}", 100 * share, bar);
}

// A table whose rows each have sentences beneath. Columns with nothing to tell are left out.
std::string with_sentences(TableRows rows, const std::vector<std::vector<std::string>>& sentences,
                           std::size_t width) {
  for (std::size_t column = rows.front().size(); column-- > 1;) {
    const auto is_blank = [&](const auto& row) {
      return row[column].empty() || row[column] == "-";
    };
    if (!std::all_of(rows.begin() + 1, rows.end(), is_blank)) continue;
    for (auto& row : rows) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
  }
  const std::string table = aligned(rows, {}, 1);
  const auto lines = split(table, "\n");
  std::string out = "\n";
  for (std::size_t i = 0; i < lines.size(); ++i) {
    out.append(lines[i]).append("\n");
    if (i == 0) continue;
    for (const std::string& sentence : sentences[i - 1]) out += wrapped(sentence, "    ", width);
  }
  return out;
}

// Takes out the sentences that all of several rows have, so that they can be said once.
std::vector<std::string> take_common(std::vector<std::vector<std::string>>& sentences) {
  std::vector<std::string> common;
  if (sentences.size() < 2) return common;
  for (const std::string& sentence : sentences.front()) {
    const auto has_it = [&](const auto& own) {
      return std::find(own.begin(), own.end(), sentence) != own.end();
    };
    if (std::all_of(sentences.begin(), sentences.end(), has_it)) common.push_back(sentence);
  }
  for (const std::string& sentence : common) {
    for (auto& own : sentences) own.erase(std::find(own.begin(), own.end(), sentence));
  }
  return common;
}

std::string cap_text(const Footprint& footprint) {
  return footprint.cap ? fmt::format("{}/{}", footprint.cap->waves, footprint.cap->slots) : "-";
}

std::string call_text(const CallTimes& times) {
  return times.count > 0 ? short_duration(times.median) : "-";
}

std::string gone_kernels(const RunSummary& run, const View& view,
                         const std::vector<std::string>& names) {
  const std::vector<KernelSummary>& gone = run.only_in_baseline;
  if (gone.empty()) return {};
  TableRows rows{{"ONLY IN THE BASELINE", "CALLS", "TIME"}};
  const std::size_t count = kernels_shown(view, gone.size());
  for (std::size_t k = 0; k < count; ++k) {
    const KernelFigures& figures = gone[k].figures;
    rows.push_back(
        {names[run.kernels.size() + k], std::to_string(figures.dispatches), time_text(figures)});
  }
  if (count < gone.size()) rows.push_back({fmt::format("and {} more", gone.size() - count)});
  const bool has_new = std::any_of(run.kernels.begin(), run.kernels.end(),
                                   [](const KernelSummary& one) { return !one.baseline; });
  return "\n" + aligned(rows, {}, 1) +
         (has_new ? "If one was renamed, pair it with --rename OLD=NEW.\n" : "");
}

}  // namespace

std::string verdict_table(const RunSummary& run, const View& view,
                          const std::vector<std::string>& names) {
  const std::size_t count = kernels_shown(view, run.kernels.size());
  if (count == 0) return {};
  // What keeps several kernels from a verdict is said once.
  std::map<std::string, std::size_t> unknown;
  std::set<std::string> on_caps;
  for (std::size_t k = 0; k < count; ++k) {
    const KernelVerdict& verdict = run.kernels[k].verdict;
    if (verdict.limit == Limit::Unknown) ++unknown[verdict.text];
    if (!verdict.footprint.cap && !verdict.footprint.text.empty()) {
      on_caps.insert(verdict.footprint.text);
    }
  }
  const auto most =
      std::max_element(unknown.begin(), unknown.end(),
                       [](const auto& a, const auto& b) { return a.second < b.second; });
  const std::string common = most != unknown.end() && most->second > 1 ? most->first : "";

  const auto total = static_cast<double>(total_of(run).duration_ns);
  TableRows rows{
      {"KERNEL", "SHARE    ", "TIME", "CALLS", "A CALL", "MEMORY", "VECTOR", "MATRIX", "WAVES"}};
  std::vector<std::vector<std::string>> sentences;
  for (std::size_t k = 0; k < count; ++k) {
    const KernelFigures& figures = run.kernels[k].figures;
    const KernelVerdict& verdict = run.kernels[k].verdict;
    rows.push_back(
        {names[k], total > 0 ? share_bar(static_cast<double>(figures.duration_ns) / total) : "",
         time_text(figures), std::to_string(figures.dispatches), call_text(figures.calls.times),
         share_text(verdict.memory, verdict.has_part_of_memory), share_text(verdict.vector),
         share_text(verdict.matrix), cap_text(verdict.footprint)});
    std::vector<std::string>& own = sentences.emplace_back(verdict.facts);
    if (verdict.text != common) own.insert(own.begin(), verdict.text);
  }
  std::string out = with_sentences(std::move(rows), sentences, view.width);
  if (!common.empty()) {
    const std::string text = most->second == count
                                 ? common
                                 : fmt::format("For the {} kernels without a verdict above: {}",
                                               most->second, common.substr(no_verdict.size()));
    out += "\n" + wrapped(text, "", view.width);
  }
  for (const std::string& text : on_caps) out += wrapped(text, "", view.width);
  return out;
}

std::string comparison_table(const RunSummary& run, const View& view,
                             const std::vector<std::string>& names) {
  if (!run.baseline) return {};
  TableRows rows{{"KERNEL", "CHANGE", "A CALL", "LEAST TO MOST", "BASELINE", "LEAST TO MOST"}};
  std::vector<std::vector<std::string>> sentences;
  for (std::size_t k = 0; k < kernels_shown(view, run.kernels.size()); ++k) {
    const KernelSummary& kernel = run.kernels[k];
    const CallTimes& now = kernel.figures.calls.times;
    const CallTimes before = kernel.baseline ? kernel.baseline->calls.times : CallTimes();
    rows.push_back({names[k], time_change(kernel, run).text, call_text(now), range_text(now),
                    call_text(before), range_text(before)});
    sentences.push_back(kernel.comparison ? kernel.comparison->remarks
                                          : std::vector<std::string>());
  }
  const std::string common = join(take_common(sentences), " ");
  return (rows.size() > 1 ? with_sentences(std::move(rows), sentences, view.width) : "") +
         (common.empty() ? "" : wrapped("For each kernel: " + common, "", view.width)) +
         gone_kernels(run, view, names);
}

std::string wrapped(std::string_view text, std::string_view indent, std::size_t width) {
  std::string lines;
  std::string line;
  for (const auto word : split(text)) {
    // A command stays on one line, to be copied.
    const std::size_t needed = word == "countercheck" || word == "sudo"
                                   ? static_cast<std::size_t>(text.end() - word.begin())
                                   : display_width(word);
    if (!line.empty() && indent.size() + display_width(line) + 1 + needed > width) {
      lines.append(indent).append(std::exchange(line, {})).append("\n");
    }
    line.append(line.empty() ? "" : " ").append(word);
  }
  return lines.append(indent).append(line).append("\n");
}

}  // namespace countercheck
