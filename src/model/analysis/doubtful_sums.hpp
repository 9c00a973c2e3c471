#pragma once

#include "model/analysis/shape_inference.hpp"
#include "model/analysis/unit_inference.hpp"

namespace countercheck {

/// Shapes alone tell that a formula adds up clocks or ratios, or adds a total to each instance.
/// This drops those of its faults where that is plainly meant:
///
///     reduce(GRBM_TA_BUSY,sum)/reduce(GRBM_COUNT,sum)   both sides are 8 times too large
///     reduce(GRBM_COUNT,sum)/8                          a mean, by hand
///     reduce(GRBM_COUNT,sum)*38                         the cycles of all CUs, 38 in each XCC
///     reduce(TCC_REQ/TCC_CYCLE,sum)                     rates add up
///     reduce(TCC_HIT/TCC_HIT,sum)                       counts the instances that are not 0
///     TCC_HIT*0+TCC_REQ_sum                             gives the total a shape
void drop_intended_sums(const Symbol& symbol, UnitInference& units, FormulaShapes& shapes);

}  // namespace countercheck
