// A reader for each format. Each fills in the list's jobs and diagnostics.
#pragma once

#include <vector>

#include "jobs/lists/counter_list.hpp"
#include "jobs/lists/request.hpp"
#include "model/catalog/release.hpp"

namespace countercheck {

void read_text_list(CounterList& list);
void read_job_list(CounterList& list);
void read_script(CounterList& list, ReferencedFiles& referenced);

void read_other_text(CounterList& list);

/// The first place of each word that could be a counter's name, unless it is part of a request or
/// the text gives it a meaning of its own.
std::vector<Span> find_mentions(const CounterList& list);

inline void add_requests(Group& group, std::vector<Request> requests) {
  for (Request& request : requests) group.requests.push_back(std::move(request));
}

}  // namespace countercheck
