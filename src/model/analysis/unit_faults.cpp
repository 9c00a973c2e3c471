#include "model/analysis/unit_faults.hpp"

#include <algorithm>
#include <cmath>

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
  const auto is_as_first = [&](const CountedSize& one) { return one.bytes == sizes.front().bytes; };
  const bool has_one_size_for_all = std::all_of(sizes.begin(), sizes.end(), is_as_first);
  for (const CountedSize& one : sizes) {
    // One size alone may be all that is asked for. Several without the largest are another GPU's
    // formula.
    const bool is_missed =
        &one == &sizes.front() && std::count_if(sizes.begin(), sizes.end(), is_right) > 1;
    // AMD's own formulas take a rare size for a larger one.
    const bool is_harmless = one.size.is_rare && !has_one_size_for_all &&
                             one.bytes > one.size.bytes && is_right(sizes.front());
    if (is_right(one) || (one.bytes == 0 && !is_missed) || is_harmless) {
      continue;
    }
    return UnitFault{UnitFaultKind::WrongRequestSize, node, one.bytes, {&kind, one.size.bytes, 0}};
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
    if (left.is_level && right.powers) return UnitFault{UnitFaultKind::PlainLevel, node.left};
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

}  // namespace

double percent_at_full_load(const Measure& value, double meant, std::uint32_t records) {
  const Range full = value.share == Measure::Share::None ? Range{} : value.full;
  return nearest_to(100, full * Range{100 / meant, 100 / meant * records});
}

bool is_meant_as_percent(const Symbol& symbol, const Measure& value) {
  if (symbol.unit.empty()) return value.hundreds > 0;
  return symbol.unit == "percent" || symbol.unit == "%";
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
  add(fault_of_bytes(nodes[root], root, architecture));
  return faults;
}

}  // namespace countercheck
