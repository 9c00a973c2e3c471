// Holds recorded series against the GPU that they are from.
#pragma once

#include "base/log.hpp"
#include "model/catalog/target.hpp"
#include "results/read/timeline.hpp"

namespace countercheck {

/// With the release that the results name, and the definitions of their run after the stated ones.
Target as_collected(Target stated, const Timeline& timeline, const Run& run, bool is_table_stated);

/// Leaves the timeline one GPU: its own if it has one, else the stated. Returns the target with
/// that GPU. If nothing tells, its architecture is empty.
Target settle_gpu(Timeline& timeline, Target stated, const Log& log);

/// Makes one series of NAME[0], NAME[1] and so on, as rocprofiler-compute records a counter's
/// channels, if none is missing.
void gather_channels(Timeline& timeline, const Target& target);

/// A script or a spreadsheet may have changed the case of the names, which nothing then defines.
void warn_of_changed_case(const Timeline& timeline, const Target& target, const Log& log);

/// Gives a shape to the series whose instances are as many as the GPU has, in a known order.
void fit_instances(Timeline& timeline, const Target& target, const Log& log);

}  // namespace countercheck
