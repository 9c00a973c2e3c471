// The older rocprof's XML and its formulas.
#include "explore/convert/convert.hpp"

#include <map>

#include "base/text.hpp"
#include "explore/convert/old_formulas.hpp"
#include "explore/convert/xml.hpp"
#include "testing.hpp"

using namespace countercheck;
using namespace countercheck::testing;

namespace {

// "element:base(name|block|event|expression|description)", with a bracket for each metric.
std::string text_of(const std::vector<XmlSection>& sections) {
  std::vector<std::string> items;
  for (const XmlSection& section : sections) {
    std::string& item = items.emplace_back((section.is_include ? "#" : "") + section.name);
    if (!section.base.empty()) item += ":" + section.base;
    for (const XmlMetric& one : section.metrics) {
      const std::vector fields{one.name, one.block, one.event, one.expression, one.description};
      item += "(" + join(fields, "|") + ")";
    }
  }
  return join(items, " ");
}

// For a file that defines SE_NUM itself.
Translation translate(const std::string& formula, const std::string& gpu_name) {
  const Gpu gpu = require_known_gpu(gpu_name);
  const Hardware hardware = hardware_of(gpu.architecture, require_release("7.0"));
  std::map<std::string_view, std::string_view> blocks{
      {"TCC_HIT", "TCC"}, {"SQ_WAVES", "SQ"}, {"GRBM_COUNT", "GRBM"}, {"TA_TA_BUSY", "TA"}};
  const auto block_of = [&](std::string_view name) { return blocks[name]; };
  const auto defines = [](std::string_view name) { return name == "SE_NUM"; };
  return translate_formula(formula, {hardware, gpu, block_of, defines});
}

}  // namespace

TEST_CASE("rocprof's XML is read, with its unquoted values, several roots and '#' lines") {
  const struct {
    std::string text, sections, findings;
  } cases[] = {
      {"<a><metric name=A block=SQ event=4></metric></a><b base=\"a\"></b>", "a(A|SQ|4||) b:a", ""},
      {"<a><metric name=A expr=B / 2 + C descr='d'/></a>", "a(A|||B / 2 + C|d)", ""},
      {"<a><metric name=A expr=1 descr=\"a \"b\"\n  &lt; c > d\"/>", "a(A|||1|a \"b\" < c > d)",
       ""},
      {"<?xml version=\"1.0\"?>\n#include \"b.xml\"\n# <x>\n<!-- <y> --><a/>", "#b.xml a", ""},
      {"<a><metric name=A expr=1 unit=ms/>", "a(A|||1|)", "not-convertible<ms>"},
      {"<a><metric name=A block=SQ event=0x4/>", "a", "not-convertible<A>"},
      {"<metric name=A expr=1/>", "", "not-convertible<A>"},
      {"<a><metric name=\"A", "a", "error not-convertible<<metric>"},
  };
  for (const auto& one : cases) {
    INFO(one.text);
    Diagnostics diagnostics;
    CHECK(text_of(parse_xml(make_source("a.xml", one.text), diagnostics)) == one.sections);
    CHECK(marked(diagnostics, one.text) == one.findings);
  }
}

TEST_CASE("a formula's dialect shows in its calls and indices") {
  const std::pair<const char*, Dialect> cases[] = {
      {"A/2", Dialect::Either},
      {"A_sum*(max+reduce)", Dialect::Either},
      {"sum(A,16)", Dialect::Older},
      {"1+A[3]", Dialect::Older},
      {"reduce(A,max)", Dialect::Current},
      {"select(A,[DIMENSION_XCC=[0]])", Dialect::Current},
      {"A[0]+accumulate(B,HIGH_RES)", Dialect::Current},
  };
  for (const auto& [formula, dialect] : cases) {
    INFO(formula);
    CHECK(dialect_of(formula) == dialect);
  }
}

TEST_CASE("an older formula keeps its meaning in today's language") {
  const struct {
    std::string gpu, older, current;
  } cases[] = {
      {"MI210", "sum(TCC_HIT,32) / 2", "reduce(TCC_HIT,sum)/2"},
      {"MI210", "avr(TA_TA_BUSY,16)", "reduce(TA_TA_BUSY,avr)"},
      {"MI210", "SQ_WAVES/Derived", "reduce(SQ_WAVES,sum)/Derived"},
      {"MI210", "GRBM_COUNT*XCC_NUM", "GRBM_COUNT*1"},
      {"MI300X", "GRBM_COUNT*XCC_NUM", "reduce(GRBM_COUNT,max)*1"},
      {"MI300X", "2*XCC_NUM", "2*reduce(GRBM_COUNT*0+1,sum)"},
      {"MI210", "TCC_HIT[19]", "select(TCC_HIT,[DIMENSION_INSTANCE=[19]])"},
      {"MI300X", "TCC_HIT[19]", "select(TCC_HIT,[DIMENSION_XCC=[1],DIMENSION_INSTANCE=[3]])"},
      {"MI210", "TA_TA_BUSY[1]", "reduce(select(TA_TA_BUSY,[DIMENSION_INSTANCE=[1]]),sum)"},
      {"MI210", "MAX_WAVE_SIZE/CU_NUM/SE_NUM", "wave_front_size/(simd_count/simd_per_cu)/SE_NUM"},
  };
  for (const auto& one : cases) {
    INFO(one.older << " on " << one.gpu);
    const Translation translation = translate(one.older, one.gpu);
    CHECK(translation.formula == one.current);
    CHECK(translation.caveat.empty());
  }
  CHECK(translate("sum(TCC_HIT,4)", "MI210").caveat ==
        "it took only the first 4 instances of TCC_HIT, and now takes all");
}

TEST_CASE("only its formulas decide a file's dialect") {
  const auto converted = [](const std::string& other) {
    const std::string text = "<gfx90a><metric name=A expr=SQ_WAVES/2 />" + other + "</gfx90a>";
    const Conversion conversion = convert(read_document("a.xml", text), target_of(""));
    return conversion.counters.at(0).definitions.at(0).expression;
  };
  CHECK(converted("<!-- port to reduce() -->") == "reduce(SQ_WAVES,sum)/2");
  CHECK(converted("<metric name=B expr=1 descr=\"as reduce(A,sum)\"/>") ==
        "reduce(SQ_WAVES,sum)/2");
  CHECK(converted("<metric name=B expr=\"reduce(A,sum)\"/>") == "SQ_WAVES/2");
}
