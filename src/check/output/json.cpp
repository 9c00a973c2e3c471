#include "check/output/json.hpp"

#include "base/json.hpp"
#include "check/output/json_parts.hpp"
#include "check/output/rule_page.hpp"

namespace countercheck {

namespace {

template <typename Items, typename Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

std::string report_with(const Report& report, const char* key, Json value) {
  Json json = report_as_json(report);
  json[key] = std::move(value);
  return json_document(json);
}

Json gpu_name(const Gpu& gpu) { return gpu.topology ? Json(gpu.name) : Json(); }

// From dimension names to sizes, which are null where they are not known.
Json shape_as_json(const Shape& shape) {
  Json json = Json::object();
  for (const Dimension dimension : dimensions_of(shape)) {
    json[std::string(name_of(dimension))] = shape.sized ? Json(shape[dimension]) : Json();
  }
  return json;
}

Json slots_as_json(const std::vector<SlotUse>& slots) {
  Json json = Json::object();
  for (const SlotUse& use : slots) {
    json[std::string(use.block)] = {{"used", use.used},
                                    {"limit", use.limit > 0 ? Json(use.limit) : Json()}};
  }
  return json;
}

Json event_as_json(EventUse use) {
  return {{"name", use.counter->name},
          {"block", use.counter->block},
          {"event", event_number(*use.counter)},
          {"accumulate", name_of(use.mode)}};
}

Json erratum_as_json(const KnownFault& fault) {
  return {{"counter", fault.counter->name},
          {"effect", fault.erratum->effect},
          {"certainty", describe(fault.erratum->certainty)},
          {"advice", json_text_or_null(advice_on(*fault.erratum))},
          {"source", fault.erratum->source}};
}

Json explained_as_json(const Explained& explained) {
  const Explanation& explanation = explained.explanation;
  const Derivation& derivation = explanation.derivation;
  const Symbol& symbol = *derivation.symbol;
  Json constants = Json::object();
  for (const ConstantUse& constant : derivation.constants) {
    constants[std::string(constant.name)] = constant.value ? Json(*constant.value) : Json();
  }
  std::optional<Shape> shape = derivation.shape;
  if (shape) shape->sized = has_known_count(*shape);
  Json json = {{"name", explanation.title},
               {"architecture", explained.query.context->scope.architecture()},
               {"gpu", gpu_name(explained.query.context->gpu)},
               {"kind", kind_name(symbol.kind, symbol.is_metric)},
               {"meaning", json_text_or_null(text_of(derivation.meaning))},
               {"unit", json_text_or_null(derivation.meaning.unit)},
               {"errata", array_of(derivation.errata, erratum_as_json)},
               {"description", json_text_or_null(symbol.description)},
               {"expression", json_text_or_null(symbol.expression)},
               {"expanded", json_text_or_null(derivation.expanded.value_or(""))},
               {"events", array_of(derivation.events, event_as_json)},
               {"constants", std::move(constants)},
               {"dimensions", shape ? shape_as_json(*shape) : Json()},
               {"records", shape && shape->sized ? Json(shape->records) : Json()},
               {"slots", slots_as_json(derivation.slots)},
               {"architectures", explanation.architectures}};
  if (explanation.users) json["used_by"] = *explanation.users;
  return json;
}

Json side_as_json(const ArchitectureContext& side) {
  return {{"rocm", side.target.release.name},
          {"architecture", side.scope.architecture()},
          {"gpu", gpu_name(side.gpu)}};
}

Json change_as_json(const Change& change) {
  const auto name = [](const Symbol* counter) { return Json(counter->name); };
  const auto rename = [](const CounterPair& pair) -> Json {
    return {{"from", pair.before->name}, {"to", pair.after->name}};
  };
  const auto redefinition = [](const CounterPair& pair) -> Json {
    return {{"name", pair.before->name},
            {"from", describe_body(*pair.before)},
            {"to", describe_body(*pair.after)}};
  };
  const auto effect = [](const AffectedCounter& one) -> Json {
    return {{"name", one.counter->name}, {"through", one.cause->name}};
  };
  const auto redescription = [](const CounterPair& pair) -> Json {
    return {{"name", pair.before->name},
            {"from", pair.before->description},
            {"to", pair.after->description}};
  };
  const auto new_shape = [](const ShapeChange& one) -> Json {
    return {{"block", one.block},
            {"from", shape_as_json(one.before)},
            {"to", shape_as_json(one.after)}};
  };
  const Comparison& comparison = change.comparison;
  return {{"from", side_as_json(*change.before)},
          {"to", side_as_json(*change.after)},
          {"added", array_of(comparison.added, name)},
          {"removed", array_of(comparison.removed, name)},
          {"renamed", array_of(comparison.renamed, rename)},
          {"redefined", array_of(comparison.redefined, redefinition)},
          {"affected", array_of(comparison.affected, effect)},
          {"descriptions", array_of(comparison.redescribed, redescription)},
          {"dimensions", array_of(comparison.reshaped, new_shape)}};
}

Json pass_as_json(const Pass& pass) {
  return {{"counters", pass.counters}, {"slots", slots_as_json(pass.slots)}};
}

Json job_as_json(const PlannedJob& job) {
  Pass all;
  for (const Pass& group : job.groups) {
    all.counters.insert(all.counters.end(), group.counters.begin(), group.counters.end());
  }
  Json json = pass_as_json(job.groups.size() == 1 ? job.groups.front() : all);
  if (job.multiplexed) json["groups"] = array_of(job.groups, pass_as_json);
  return json;
}

Json rule_as_json(const RuleInfo& rule) {
  return {{"id", rule.id}, {"severity", name_of(rule.severity)}, {"summary", rule.summary}};
}

}  // namespace

std::string render_json(const Report& report, const CheckAdditions& additions) {
  Json json = report_as_json(report);
  if (additions.statistics) {
    json["statistics"] = array_of(tally_rules(report), [](const RuleTally& tally) -> Json {
      return {{"rule", info(tally.rule).id},
              {"severity", name_of(tally.severity)},
              {"count", tally.count},
              {"fixable", tally.fixable}};
    });
  }
  if (additions.diff) json["diff"] = *additions.diff;
  return json_document(json);
}

std::string render_json(const ExplainOutcome& outcome) {
  return report_with(outcome.report, "counters", array_of(outcome.counters, explained_as_json));
}

std::string render_json(const DiffOutcome& outcome) {
  return report_with(outcome.report, "changes", array_of(outcome.changes, change_as_json));
}

std::string render_json(const EventsOutcome& outcome) {
  const auto convert = [](const JudgedEvent& event) -> Json {
    return {{"name", event.name},
            {"status", name_of(event.status)},
            {"reason", json_text_or_null(event.reason)}};
  };
  return report_with(outcome.report, "events", array_of(outcome.events, convert));
}

std::string render_json(const ConvertOutcome& outcome) {
  return report_with(outcome.report, "text", json_text_or_null(outcome.text));
}

std::string render_json(const PlanOutcome& outcome) {
  Json json = report_as_json(outcome.report);
  if (const auto& plan = outcome.plan) {
    json["passes"] = array_of(plan->jobs, job_as_json);
    json["lower_bound"] = plan->lower_bound;
    json["minimal"] = plan->lower_bound == plan->jobs.size();
  }
  return json_document(json);
}

std::string render_json(const ValuesOutcome& outcome) {
  Json json = report_as_json(outcome.report);
  if (const auto& result = outcome.result) {
    json["dims"] = Json::object();
    for (const Dimension axis : result->axes) {
      json["dims"][std::string(name_of(axis))] = result->shape[axis];
    }
    json["values"] = array_of(result->values, json_number);
  }
  return json_document(json);
}

std::string render_json(const Report& report, const std::vector<RuleInfo>& rules) {
  return report_with(report, "rules", array_of(rules, rule_as_json));
}

std::string render_json(const Report& report, const std::vector<ListedGpu>& gpus) {
  const auto convert = [](const ListedGpu& gpu) -> Json {
    return {{"name", gpu.known.name},
            {"architecture", gpu.known.architecture},
            {"compute_units", gpu.topology.compute_units},
            {"xccs", gpu.topology.xccs},
            {"shader_engines", gpu.topology.engines},
            {"partitions", gpu.partition_modes}};
  };
  return report_with(report, "gpus", array_of(gpus, convert));
}

std::string render_json(const Report& report, const std::vector<ListedBlock>& blocks) {
  const auto convert = [](const ListedBlock& listed) -> Json {
    return {{"name", listed.block->name},
            {"architecture", listed.gpu.architecture},
            {"gpu", gpu_name(listed.gpu)},
            {"slots", listed.block->slots},
            {"max_event", listed.block->max_event},
            {"dimensions", listed.shape ? shape_as_json(*listed.shape) : Json()}};
  };
  return report_with(report, "blocks", array_of(blocks, convert));
}

std::string render_json(const Report& report, const std::vector<ListedCounter>& counters) {
  const auto convert = [](const ListedCounter& counter) -> Json {
    return {{"name", counter.name},
            {"kind", kind_name(counter.kind, counter.is_metric)},
            {"block", json_text_or_null(counter.block)},
            {"event", counter.kind == SymbolKind::Hardware ? Json(counter.event) : Json()},
            {"expression", json_text_or_null(counter.expression)},
            {"meaning", json_text_or_null(text_of(counter.meaning))},
            {"unit", json_text_or_null(counter.meaning.unit)},
            {"description", json_text_or_null(counter.description)},
            {"architectures", counter.architectures}};
  };
  // Whatever is among the counters can be asked of rocprofv3.
  Json json = report_as_json(report);
  json["counters"] = Json::array();
  json["metrics"] = Json::array();
  for (const ListedCounter& one : counters) {
    json[one.is_metric ? "metrics" : "counters"].push_back(convert(one));
  }
  return json_document(json);
}

std::string render_json(const Report& report, const Coverage& coverage) {
  const auto convert = [](const CounterCoverage& counter) -> Json {
    return {
        {"name", counter.name}, {"architectures", counter.architectures}, {"gaps", counter.gaps}};
  };
  return report_with(report, "coverage", array_of(coverage, convert));
}

std::string render_rule_json(const RuleInfo& rule) {
  Json json = rule_as_json(rule);
  json["page"] = page_of(rule);
  return report_with(start_report(Target{}), "rule", std::move(json));
}

}  // namespace countercheck
