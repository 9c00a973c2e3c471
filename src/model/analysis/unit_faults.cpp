#include "model/analysis/unit_faults.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace countercheck {
namespace {

// Counts may have weights, as a fused multiply-add counts twice. No block has so few instances.
constexpr double most_weight = 6;
// Two GPUs of one architecture, or two sources, may disagree by less.
constexpr double most_doubt = 1.5;

std::optional<UnitFault> fault_of_share(const Measure& value, std::uint32_t node, double meant,
                                        std::uint32_t records) {
  const double percent = percent_at_full_load(value, meant, records);
  const double far = value.share == Measure::Share::OfTime ? most_doubt : most_weight;
  // A right share with a factor of the author's own is one of some other whole, as in
  // 100*occupancy/50.
  const double hundreds = std::log10(percent / value.own_factor) / 2;
  if (value.own_factor != 1 && std::abs(hundreds - std::round(hundreds)) < 0.01) {
    return std::nullopt;
  }
  if (percent > 100 * far || (percent < 100 / far && percent > 0 && value.has_ceiling)) {
    return UnitFault{UnitFaultKind::MisscaledShare, node, percent};
  }
  return std::nullopt;
}

/// The bytes that a value counts for each request of one size.
struct CountedSize {
  RequestSize size;
  double bytes;
};

// The largest size first. If all are subtracted from other bytes, their signs do not matter.
std::vector<CountedSize> counted_sizes(const Measure& value, const RequestKind& kind,
                                       std::string_view architecture) {
  std::vector<CountedSize> sizes;
  for (const RequestSize size : all_sizes_of(kind, architecture)) {
    CountedSize& counted = *sizes.insert(sizes.begin(), {size, 0});
    for (const RequestWeight& one : value.requests) {
      if (one.bytes == size.bytes && one.kind->requests == kind.requests) {
        counted.bytes = one.weight / value.scale;
      }
    }
  }
  if (std::none_of(sizes.begin(), sizes.end(),
                   [](const CountedSize& one) { return one.bytes > 0; })) {
    for (CountedSize& one : sizes) one.bytes = std::abs(one.bytes);
  }
  return sizes;
}

// The largest size of these requests that the value counts for other bytes than it has.
std::optional<UnitFault> fault_of_sizes(const Measure& value, std::uint32_t node,
                                        const RequestKind& kind, std::string_view architecture) {
  const std::vector<CountedSize> sizes = counted_sizes(value, kind, architecture);
  const auto is_right = [&](const CountedSize& one) {
    // The second as in 2*32*REQUESTS_64B.
    return is_near(one.bytes, one.size.bytes) || is_near(one.bytes * value.scale, one.size.bytes) ||
           (kind.holds == SizeHolds::AtMost && one.bytes < one.size.bytes);
  };
  for (const CountedSize& one : sizes) {
    // One size alone may be all that is asked for. Several without the largest are another GPU's
    // formula.
    const bool is_missed =
        &one == &sizes.front() && std::count_if(sizes.begin(), sizes.end(), is_right) > 1;
    // AMD's own formulas take a rare size for a larger one.
    const bool is_harmless =
        one.size.is_rare && one.bytes > one.size.bytes && is_right(sizes.front());
    if (is_right(one) || (one.bytes == 0 && !is_missed) || is_harmless) {
      continue;
    }
    return UnitFault{
        UnitFaultKind::WrongRequestSize, node, one.bytes, {&kind, {}, one.size.bytes, 0}};
  }
  return std::nullopt;
}

std::optional<UnitFault> fault_of_bytes(const Measure& value, std::uint32_t node,
                                        std::string_view architecture) {
  // Only a share of bytes has lost its unit; one of requests was never converted.
  if (!value.powers || (*value.powers)[static_cast<std::size_t>(BaseUnit::Bytes)] != 1) {
    return std::nullopt;
  }
  for (const RequestWeight& one : value.requests) {
    if (auto fault = fault_of_sizes(value, node, *one.kind, architecture)) return fault;
  }
  return std::nullopt;
}

std::optional<UnitFault> fault_of_operator(const Node& node, std::uint32_t index,
                                           const std::vector<Measure>& nodes,
                                           std::string_view architecture) {
  const Measure& left = nodes[node.left];
  const Measure& right = nodes[node.right];
  if (node.kind == NodeKind::Divide) {
    if (left.is_level && (right.powers || (right.is_number && counts_units(right)))) {
      return UnitFault{UnitFaultKind::PlainLevel, node.left};
    }
    if (right.is_level && left.powers) return UnitFault{UnitFaultKind::PlainLevel, node.right};
    if (auto fault = fault_of_bytes(right, node.right, architecture)) return fault;
  }
  if (node.kind == NodeKind::Divide || node.kind == NodeKind::Multiply) {
    // A product of measures, or a share of bytes, is as far as the requests can be followed.
    if (!nodes[index].requests.empty() && !is_ratio(nodes[index])) return std::nullopt;
    if (nodes[index].is_number) return std::nullopt;
    return fault_of_bytes(left, node.left, architecture);
  }
  if (have_unlike_units(left, right)) return UnitFault{UnitFaultKind::UnlikeUnits, index};
  if (have_unlike_scopes(left, right, node.kind)) {
    return UnitFault{UnitFaultKind::UnlikeScopes, index};
  }
  const double whole = left.full.low;
  if (node.kind == NodeKind::Subtract && left.is_number && (whole == 1 || whole == 100)) {
    return fault_of_share(right, node.right, whole, 1);
  }
  return std::nullopt;
}

// A metric's `unit` of the form "bytes" or "GB/s", against what its formula gives.
std::optional<UnitFault> fault_of_stated_unit(const Measure& value, std::uint32_t node,
                                              std::string_view stated) {
  const auto words = split(stated, "/ ");
  const NamedUnit* above = words.empty() || words.size() > 2 ? nullptr : find_unit(words.front());
  const NamedUnit* below = words.size() == 2 ? find_unit(words.back()) : nullptr;
  if (above == nullptr || (words.size() == 2 && below == nullptr) || !has_plain_unit(value)) {
    return std::nullopt;
  }
  Powers wanted = powers_of(above->base);
  if (below != nullptr) --wanted[static_cast<std::size_t>(below->base)];
  // A latency is in "cycles", and not in "cycles/request".
  Powers given = *value.powers;
  for (const BaseUnit base :
       {BaseUnit::Requests, BaseUnit::Instructions, BaseUnit::Waves, BaseUnit::Workgroups}) {
    const auto at = static_cast<std::size_t>(base);
    if (given[at] < 0 && wanted[at] == 0) given[at] = 0;
  }
  const double factor = (below != nullptr ? below->size : 1) / above->size / std::abs(value.scale);
  if (given == wanted && !is_near(factor, 1)) {
    return UnitFault{UnitFaultKind::NotAsStated, node, factor};
  }
  const bool lacks_size =
      above->base == BaseUnit::Bytes && given[static_cast<std::size_t>(BaseUnit::Requests)] == 1;
  return lacks_size ? std::optional(UnitFault{UnitFaultKind::NotAsStated, node}) : std::nullopt;
}

bool is_meant_as_percent(const Symbol& symbol, const Measure& value) {
  if (symbol.unit.empty()) return value.hundreds > 0;
  return symbol.unit == "percent" || symbol.unit == "%";
}

}  // namespace

double percent_at_full_load(const Measure& value, double meant, std::uint32_t records) {
  const Range full = value.share == Measure::Share::None ? Range{} : value.full;
  return nearest_to(100, full * Range{100 / meant, 100 / meant * records});
}

std::vector<UnitFault> find_unit_faults(const Symbol& symbol, const std::vector<Measure>& nodes,
                                        std::uint32_t records, std::string_view architecture) {
  std::vector<UnitFault> faults;
  const auto add = [&](const std::optional<UnitFault>& fault) {
    if (fault) faults.push_back(*fault);
  };
  const auto root = static_cast<std::uint32_t>(nodes.size() - 1);
  for (std::uint32_t i = 0; i <= root; ++i) {
    const Node& node = symbol.formula->nodes[i];
    if (is_binary(node.kind)) add(fault_of_operator(node, i, nodes, architecture));
  }
  // A later factor or term may make up for a part, so only the whole is judged.
  if (is_meant_as_percent(symbol, nodes[root])) {
    add(fault_of_share(nodes[root], root, 100, records));
  }
  const auto is_of_share = [](const UnitFault& fault) {
    return fault.kind == UnitFaultKind::MisscaledShare;
  };
  if (nodes[root].excess != 1 && std::none_of(faults.begin(), faults.end(), is_of_share)) {
    faults.push_back({UnitFaultKind::MisscaledShare, root, 100 * nodes[root].excess});
  }
  add(fault_of_stated_unit(nodes[root], root, symbol.unit));
  add(fault_of_bytes(nodes[root], root, architecture));
  return faults;
}

}  // namespace countercheck
