// Seeded, so a failure repeats.
#include <random>

#include "base/text.hpp"
#include "check/query.hpp"
#include "model/analysis/expansion.hpp"
#include "model/evaluate/bindings.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

class Generator {
 public:
  std::size_t below(std::size_t limit) { return chance_() % limit; }

  std::string pick(std::string_view words) {
    const auto all = split(words);
    return std::string(all[below(all.size())]);
  }

  std::string formula(int depth) {
    if (depth == 0) return pick("TCC_HIT TCC_MISS SQ_WAVES GRBM_COUNT TA_TA_BUSY simd_count 2 0.5");
    std::string inner = formula(depth - 1);
    const std::string dimension = "DIMENSION_" + pick("XCC INSTANCE SHADER_ENGINE");
    const std::size_t kind = below(6);
    if (kind == 0) return "reduce(" + inner + "," + pick("sum max") + ")";
    if (kind == 1) return "reduce(" + inner + ",sum,[" + dimension + "])";
    if (kind == 2) return "select(" + inner + ",[" + dimension + "=[" + pick("0 1 9") + "]])";
    inner += " " + pick("+ - * /") + " ";
    inner += formula(static_cast<int>(below(static_cast<std::size_t>(depth))));
    return kind == 3 ? inner : "(" + inner + ")";
  }

 private:
  std::minstd_rand chance_{8};
};

// The nodes in their order, which fixes the tree.
std::string tree_of(const std::string& text) {
  std::string tree;
  for (const Node& node : parse_expression(text).nodes) {
    tree.append(std::to_string(static_cast<int>(node.kind)))
        .append(slice(text, has_operand(node.kind) ? node.word : node.span));
    for (const Axis& axis : node.axes) {
      tree.append(slice(text, axis.name)).append(slice(text, axis.indices));
    }
    tree += ' ';
  }
  return tree;
}

std::string messages_of(const std::string& text) {
  std::string messages;
  for (const Diagnostic& diagnostic : diagnose(text, "gpu=MI300X")) {
    messages += full_message(diagnostic);
  }
  return messages;
}

}  // namespace

TEST_CASE("printing and parsing keep the tree, and inferred dimensions are the evaluator's") {
  Generator generator;

  int compared = 0;
  for (int i = 0; i < 1000; ++i) {
    const std::string text = generator.formula(1 + i % 4);
    INFO(text);
    const ResolvedQuery subject = query_of(text, "gpu=MI300X");
    REQUIRE(tree_of(expand(*subject.symbol).value()) == tree_of(text));
    const ShapeInfo inferred = subject.context->shapes.shape_of(*subject.symbol);
    if (has_errors(diagnose(formula_file(text), "gpu=MI300X"))) continue;
    const Program program = compile(*subject.symbol, bindings_for(*subject.context));
    REQUIRE(describe(program.shape) == describe(inferred.shape));
    REQUIRE(program.result.count == inferred.shape.records);
    ++compared;
  }
  CHECK(compared > 200);
}

TEST_CASE("every style of YAML gives the same findings") {
  Generator generator;
  for (int i = 0; i < 200; ++i) {
    const std::string text = generator.formula(3);
    const std::string expected = messages_of(formula_file(text));
    INFO(text);
    REQUIRE(messages_of(formula_file("'" + text + "'")) == expected);
    REQUIRE(messages_of(formula_file(">-\r\n        " + join(split(text), "\r\n        "))) ==
            expected);
    REQUIRE(messages_of(
                R"({"rocprofiler-sdk": {"counters": [{"definitions": [{"expression": ")" + text +
                R"(", "architectures": ["gfx942"]}], "description": "d", "name": "T"}]}})") ==
            expected);
  }
}

TEST_CASE("every span lies inside the source") {
  Generator generator;
  for (int i = 0; i < 2000; ++i) {
    std::string text =
        file_of(derived("A", generator.formula(2)) + counter("A", "block: SQ; event: 0x4"));
    for (int slip = 0; slip <= i % 3; ++slip) {
      text.replace(generator.below(text.size()), generator.below(4),
                   generator.pick("\" ' [ ] { } : , - # &a *a | > ! é \n \t \\"));
    }
    INFO(text);
    for (const Diagnostic& diagnostic : diagnose(text)) {
      REQUIRE(diagnostic.span.begin <= diagnostic.span.end);
      REQUIRE(diagnostic.span.end <= text.size());
    }
  }
}
