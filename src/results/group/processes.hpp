#pragma once

#include "results/group/launches.hpp"
#include "results/read/readers.hpp"

namespace countercheck {

/// Reads the files, which must outlive the processes. One that wrote several formats is there once.
/// Throws Error or CannotCompute.
std::vector<RecordedProcess> read_processes(const std::vector<FoundFile>& files, Reading& reading);

/// Warns of dispatches that only this trace has, if there are any.
void tell_of_trace_alone(std::size_t dispatches, const std::string& path, const Log& log);

}  // namespace countercheck
