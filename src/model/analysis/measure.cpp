#include "model/analysis/measure.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace countercheck {
namespace {

// Past this, a formula is no physics, and a long chain would overflow.
constexpr int highest_power = 4;

bool is_power_of_two(double value) {
  int exponent = 0;
  return std::frexp(value, &exponent) == 0.5;
}

Measure without_unit(Quantity quantity) {
  Measure measure;
  measure.quantity = quantity;
  return measure;
}

// Its factor, apart from what makes a percentage.
double scale_without_percent(const Measure& measure) {
  return std::abs(measure.scale) / std::pow(100.0, measure.hundreds);
}

bool is_simple(const Powers& powers) {
  return std::count(powers.begin(), powers.end(), 1) == 1 &&
         std::count(powers.begin(), powers.end(), 0) == base_unit_count - 1;
}

void scale_requests(Measure& measure, double factor) {
  for (RequestWeight& one : measure.requests) one.weight *= factor;
}

void add_requests(std::vector<RequestWeight>& sum, const std::vector<RequestWeight>& more,
                  double sign) {
  for (const RequestWeight& one : more) {
    const auto is_alike = [&](const RequestWeight& other) {
      // Two counters of one row count different requests, such as reads and writes.
      return other.bytes == one.bytes && other.kind->requests == one.kind->requests &&
             (other.kind != one.kind || other.counter == one.counter);
    };
    auto known = std::find_if(sum.begin(), sum.end(), is_alike);
    if (known == sum.end()) known = sum.insert(known, {one.kind, one.counter, one.bytes, 0});
    known->weight += sign * one.weight;
  }
}

// The unit that a factor turns a count into. 128 times the mean of 128 channels is their total.
std::optional<BaseUnit> converted_by(double factor, const Measure& count, double wave_width) {
  const bool makes_total = count.covers != Instances::Total && factor == count.instances;
  if (is_of(count, BaseUnit::Requests) && !count.requests.empty()) {
    const bool is_its_size = count.requests.size() == 1 && count.requests.front().bytes == factor &&
                             count.requests.front().kind->holds == SizeHolds::ForEach;
    const bool is_size = factor == 96 || (factor >= 32 && factor <= 256 && is_power_of_two(factor));
    if (is_size && (!makes_total || is_its_size)) {
      return BaseUnit::Bytes;
    }
  }
  if (makes_total) return std::nullopt;
  const bool is_width = factor == wave_width || factor == 64;
  // A fused multiply-add is two operations for each thread.
  if (is_of(count, BaseUnit::Instructions) && (is_width || factor == 2 * wave_width)) {
    return BaseUnit::Operations;
  }
  if (is_of(count, BaseUnit::Waves) && is_width) return BaseUnit::Threads;
  return std::nullopt;
}

// Such as 100 for a percentage, or 4 for quad-cycles, which no block has as few instances as.
bool has_only_unit_factors(const Measure& number) {
  const double factor = scale_without_percent(number);
  return !counts_units(number) && factor >= 0.25 && factor <= 4;
}

// The time of one unit is as good as a clock, and a counter over itself counts its instances.
double excess_of_quotient(const Measure& above, const Measure& below) {
  if (above.is_rescaled || below.is_rescaled || above.counter == below.counter) return 1;
  if (is_clock(below.time)) return above.excess;
  if (above.instances != below.instances || is_clock(above.time)) return 1;
  if (above.covers == Instances::Mean && below.covers == Instances::Total) {
    return 1.0 / above.instances;
  }
  const bool is_total_over_mean =
      above.covers == Instances::Total && below.covers == Instances::Mean;
  return is_total_over_mean && !is_of(below, BaseUnit::Cycles) ? above.instances : 1;
}

Measure times_number(Measure value, const Measure& number, double wave_width) {
  const double factor = scale_without_percent(number);
  value.scale *= number.scale;
  value.hundreds += number.hundreds;
  value.own_factor *= number.own_factor;
  value.full = value.full * number.full;
  if (std::exchange(value.is_stock, false) && is_ratio(value) && number.hundreds == 0 &&
      number.scale != 1) {
    value.full = {};
  }
  scale_requests(value, number.scale);
  if (const auto base = converted_by(factor, value, wave_width)) {
    value.powers = powers_of(*base);
    value.named = nullptr;
    value.scale /= factor;
    value.full = value.full / Range{factor, factor};
  } else if (!has_only_unit_factors(number)) {
    value.is_rescaled = true;
    value.excess = 1;
  }
  return value;
}

Measure inverse_of(Measure value) {
  if (value.powers) {
    for (std::int8_t& power : *value.powers) power = static_cast<std::int8_t>(-power);
  }
  value.scale = 1 / value.scale;
  value.hundreds = -value.hundreds;
  value.own_factor = 1 / value.own_factor;
  value.full = Range{1, 1} / value.full;
  value.share = Measure::Share::None;
  value.is_level = false;
  value.excess = 1;
  value.requests.clear();
  return value;
}

// Only a clock, or the whole that a part belongs to, cannot be small while the part is large.
bool bounds(const Measure& whole, const Measure& part) {
  if (whole.is_difference) return false;
  if (is_clock(whole.time)) return true;
  const auto is_even = [](const Measure& one) { return one.covers != Instances::Some; };
  return part.time == whole.time && is_even(part) && is_even(whole);
}

Measure product_of_measures(const Measure& left, const Measure& right, NodeKind operation) {
  const bool divides = operation == NodeKind::Divide;
  const Measure factor = divides ? inverse_of(right) : right;
  if (!left.powers || !factor.powers) return {};
  Measure product;
  Powers& powers = product.powers.emplace();
  for (std::size_t i = 0; i < base_unit_count; ++i) {
    powers[i] = static_cast<std::int8_t>((*left.powers)[i] + (*factor.powers)[i]);
    if (std::abs(powers[i]) > highest_power) return {};
  }
  product.scale = left.scale * factor.scale;
  product.hundreds = left.hundreds + factor.hundreds;
  product.own_factor = left.own_factor * factor.own_factor;
  product.named = left.named;
  product.counter = left.counter;
  product.covers = Instances::Some;
  if (!divides) return product;
  product.excess = excess_of_quotient(left, right);
  product.requests = left.requests;
  scale_requests(product, factor.scale);
  if (is_ratio(product) && is_simple(*left.powers)) {
    product.share =
        is_of(left, BaseUnit::Cycles) ? Measure::Share::OfTime : Measure::Share::OfCounts;
    product.full = left.full * factor.full;
    product.filled = left.filled;
    product.has_ceiling = bounds(right, left);
    product.divisor = right.counter;
    product.time = left.time;
  }
  return product;
}

Measure sum_with_number(const Measure& left, const Measure& right, NodeKind operation) {
  const double sign = operation == NodeKind::Add ? 1 : -1;
  if (left.is_number && right.is_number) {
    return measure_of_number(left.full.low + sign * right.full.low,
                             counts_units(left) || counts_units(right));
  }
  Measure sum = left.is_number ? right : left;
  if (!is_ratio(sum)) return sum;
  // What is left of a whole is a share of it, as in 100-100*MISSES/ALL.
  const bool is_rest = left.is_number && sign < 0 && (left.full.low == 1 || left.full.low == 100);
  sum.full = is_rest ? left.full : Range{};
  sum.filled = {1, 1};
  if (is_rest) {
    sum.scale = left.scale;
    sum.hundreds = left.hundreds;
  }
  return sum;
}

}  // namespace

Powers powers_of(BaseUnit base) {
  Powers powers{};
  powers[static_cast<std::size_t>(base)] = 1;
  return powers;
}

Range operator*(Range a, Range b) { return {a.low * b.low, a.high * b.high}; }
Range operator/(Range a, Range b) { return {a.low / b.high, a.high / b.low}; }

double nearest_to(double wanted, Range range) {
  if (wanted <= range.high) return std::max(wanted, range.low);
  return range.high;
}

bool is_near(double a, double b) { return std::abs(a - b) <= 1e-9 * std::abs(b); }

Measure measure_of_number(double value, bool is_count_of_units) {
  Measure number = without_unit(Quantity::Fixed);
  number.is_number = true;
  number.full = {value, value};
  if (is_count_of_units) return number;
  number.scale = value;
  // 400 is 100 times 4, but 2100 is a clock rate.
  if (value >= 100 && is_power_of_two(value / 100)) number.hundreds = 1;
  if (value == 0.01) number.hundreds = -1;
  if (number.hundreds == 0 && !is_power_of_two(value)) number.own_factor = value;
  return number;
}

bool counts_units(const Measure& number) { return number.scale != number.full.low; }

bool is_number_of_waves(const Measure& measure) {
  return measure.share == Measure::Share::OfTime && measure.time.least == Population::Wave &&
         measure.scale == 1 && measure.full.low > 2;
}

bool is_of(const Measure& measure, BaseUnit base) { return measure.powers == powers_of(base); }
bool is_ratio(const Measure& measure) { return measure.powers == Powers{}; }

bool has_plain_unit(const Measure& measure) {
  if (!measure.powers) return false;
  const double scale = scale_without_percent(measure);
  // Quad-cycles over cycles are as plain as cycles over cycles.
  if (is_ratio(measure)) return scale >= 0.25 && scale <= 4 && is_power_of_two(scale);
  if (measure.hundreds != 0) return false;
  for (std::size_t base = 0; base < base_unit_count; ++base) {
    if ((*measure.powers)[base] == 0) continue;
    for (const NamedUnit* unit : units_of(static_cast<BaseUnit>(base))) {
      if (is_near(scale * std::pow(unit->size, (*measure.powers)[base]), 1)) return true;
    }
  }
  return false;
}

bool have_unlike_units(const Measure& left, const Measure& right) {
  if (!left.powers || !right.powers || is_number_of_waves(left) || is_number_of_waves(right)) {
    return false;
  }
  const bool same_scale = is_near(std::abs(left.scale), std::abs(right.scale));
  if (left.powers == right.powers && same_scale) return false;
  // An unexplained factor may be a conversion that we do not know, as in 2*INSTRUCTIONS+CYCLES.
  if (!same_scale && !(has_plain_unit(left) && has_plain_unit(right))) return false;
  if (left.powers != right.powers) return true;
  if (is_ratio(left)) return left.hundreds != right.hundreds;
  // The quad-cycles of a compute unit's four SIMDs compare with its own cycles.
  return !is_near(left.full.high, right.full.high) || !is_of(left, BaseUnit::Cycles);
}

bool have_unlike_scopes(const Measure& left, const Measure& right, NodeKind operation) {
  constexpr double far = 3;
  if (!left.powers || left.powers != right.powers) return false;
  const auto exceeds = [&](const Measure& a, const Measure& b) {
    return a.full.low > far * b.full.high;
  };
  if (operation == NodeKind::Subtract && is_clock(left.time)) return exceeds(right, left);
  const auto is_total_beside_mean = [&](const Measure& total, const Measure& mean) {
    return total.covers == Instances::Total && mean.covers == Instances::Mean &&
           total.time == mean.time && total.counter != mean.counter && exceeds(total, mean);
  };
  return is_total_beside_mean(left, right) || is_total_beside_mean(right, left);
}

Measure measure_of_sum(const Measure& left, const Measure& right, NodeKind operation) {
  const Quantity quantity = quantity_of_sum(left.quantity, right.quantity);
  if (left.is_number || right.is_number) {
    Measure sum = sum_with_number(left, right, operation);
    sum.quantity = quantity;
    return sum;
  }
  if (left.is_level && right.is_level) return left;
  if (!left.powers || left.powers != right.powers || have_unlike_units(left, right)) {
    return without_unit(quantity);
  }
  // In 2*FMA+ADD, the 2 is a weight.
  const bool same_scale = is_near(left.scale, right.scale);
  Measure sum = same_scale || has_plain_unit(left) ? left : right;
  sum.quantity = quantity;
  sum.counter = left.counter;
  const bool adds = operation == NodeKind::Add;
  // Times and shares may be parts of one whole, or of two. Counts make a new total.
  const bool is_count = !is_of(left, BaseUnit::Cycles) && !is_ratio(left);
  const double most =
      is_count ? std::max(left.full.high, right.full.high) : left.full.high + right.full.high;
  sum.full = adds ? Range{std::min(left.full.low, right.full.low), most} : left.full;
  if (std::isnan(left.full.high + (adds ? right.full.high : 0)) ||
      have_unlike_scopes(left, right, operation)) {
    sum.full = {};
  }
  sum.is_difference = !adds || left.is_difference || right.is_difference;
  sum.is_rescaled = left.is_rescaled || right.is_rescaled;
  if (left.covers != right.covers) sum.covers = Instances::Some;
  if (!(left.time == right.time)) sum.time = {};
  sum.has_ceiling = left.has_ceiling && right.has_ceiling;
  sum.requests.clear();
  if (same_scale || is_of(sum, BaseUnit::Requests)) {
    sum.requests = left.requests;
    add_requests(sum.requests, right.requests, adds ? 1 : -1);
  }
  return sum;
}

Measure measure_of_product(const Measure& left, const Measure& right, NodeKind operation,
                           double wave_width) {
  const bool divides = operation == NodeKind::Divide;
  const auto is_zero = [](const Measure& one) { return one.is_number && one.full.high == 0; };
  // "X*0" only gives its shape to another value.
  if (!divides && (is_zero(left) || is_zero(right))) return measure_of_number(0);
  Measure product;
  if (right.is_number) {
    product = times_number(left, divides ? inverse_of(right) : right, wave_width);
  } else if (left.is_number) {
    product = times_number(divides ? inverse_of(right) : right, left, wave_width);
  } else {
    product = product_of_measures(left, right, operation);
  }
  product.quantity = quantity_of_product(left.quantity, right.quantity, operation);
  return product;
}

Measure measure_of_reduce(Measure operand, const Node& node, double combined) {
  if (!node.reduction) return without_unit(operand.quantity);
  operand.quantity = quantity_of_reduce(operand.quantity, node);
  const bool sums = node.reduction == Reduction::Sum;
  if (!sums && node.reduction != Reduction::Average) {
    operand.covers = Instances::Some;
    operand.filled = {1, 1};
    return operand;
  }
  const double factor = sums ? combined : 1;
  operand.full = operand.full * operand.filled * Range{factor, factor};
  operand.filled = {1, 1};
  if (operand.covers == Instances::Each && node.axes.empty()) {
    operand.covers = sums ? Instances::Total : Instances::Mean;
  }
  return operand;
}

}  // namespace countercheck
