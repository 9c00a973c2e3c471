// Counters in any text, by words alone, as a spelling checker finds them.
#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "jobs/lists/readers.hpp"

namespace countercheck {
namespace {

// SQ_WAVES or VALUBusy, but not Wavefronts, which is a word too.
bool has_form_of_counter(std::string_view word) {
  constexpr std::size_t shortest = 6;
  constexpr std::size_t longest = 64;
  if (word.size() < shortest || word.size() > longest || !is_upper_case(word.front()) ||
      word.back() == '_') {
    return false;
  }
  return std::count_if(word.begin(), word.end(), is_upper_case) > 1 &&
         (contains(word, "_") || std::any_of(word.begin(), word.end(), is_lower_case));
}

// As in TCC_EA0_RDREQ* or "SQ_INSTS_VALU" + kind.
bool is_fragment(std::string_view before, std::string_view after) {
  return (!before.empty() && contains("}/.", before.substr(before.size() - 1))) ||
         (ends_with(before, "*") && !ends_with(before, "**")) ||
         (!after.empty() && contains("{$%<", after.substr(0, 1))) ||
         (starts_with(after, "*") && !starts_with(after, "**")) || starts_with(after, ".*");
}

// A variable, a function, or a counter that the text defines.
bool is_own_name(std::string_view before, std::string_view after) {
  const auto blanks = [](std::string_view text) {
    return std::min(text.find_first_not_of(' '), text.size());
  };
  before = trim(before.substr(before.size() - std::min<std::size_t>(before.size(), 16)));
  for (const char* mark : {"$", "${", "name:", "#define", "class", "import"}) {
    if (ends_with(before, mark)) return true;
  }
  const std::string_view next = after.substr(blanks(after.substr(0, 16)));
  return starts_with(after, "(") || (starts_with(next, "=") && !starts_with(next, "==")) ||
         starts_with(next, ":=") || starts_with(next, "?=");
}

}  // namespace

std::vector<Span> find_mentions(const CounterList& list) {
  const std::string_view text = list.input->source.text;
  std::set<std::string_view> left_out;
  for (const Job& job : list.jobs) {
    for (const Group& group : job.groups) {
      for (const Request& request : group.requests) {
        for (const RequestedName& name : request.names) left_out.insert(name.counter);
      }
    }
    for (const Request& request : job.thread_trace_counters) {
      left_out.insert(request.names.front().counter);
    }
  }
  const auto is_in_written_file = [&](std::size_t at) {
    return std::any_of(list.jobs.begin(), list.jobs.end(), [&](const Job& job) {
      const auto has_it = [&](const auto& file) {
        return file && std::count(file->origins.begin(), file->origins.end(), at) > 0;
      };
      return has_it(job.written_list) || has_it(job.written_definitions);
    });
  };
  std::map<std::string_view, Span> first_places;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t begin = at;
    while (at < text.size() && is_name_character(text[at])) ++at;
    const std::string_view word = text.substr(begin, at - begin);
    if (!has_form_of_counter(word)) continue;
    if (is_own_name(text.substr(0, begin), text.substr(at))) left_out.insert(word);
    if (!is_fragment(text.substr(0, begin), text.substr(at))) {
      first_places.try_emplace(word, make_span(begin, at));
    }
  }
  std::vector<Span> mentions;
  for (const auto& [word, span] : first_places) {
    if (left_out.count(word) == 0 && !is_in_written_file(span.begin)) mentions.push_back(span);
  }
  return mentions;
}

void read_other_text(CounterList& list) {
  list.mentions = find_mentions(list);
  const std::string& text = list.input->source.text;
  const auto option = text.find("--pmc");
  const std::string ending = lower_case(list.input->extension.value_or(""));
  const bool starts_programs =
      !is_prose_ending(ending) &&
      !is_one_of(ending, {".c", ".cc", ".cpp", ".h", ".hpp", ".hip", ".cu"});
  if (option == std::string::npos || !contains(text, "rocprofv3") || !starts_programs) return;
  add(list.diagnostics, Rule::UncheckedArgument,
      make_span(option, option + std::string_view("--pmc").size()),
      "commands are read only in shell scripts: here only the spelling of counters is checked, and "
      "not the passes",
      "check a pass with 'countercheck check --pmc NAMES'");
}

}  // namespace countercheck
