#include "results/show/kernel_names.hpp"

#include <set>

#include "base/text.hpp"
#include "testing.hpp"

using namespace countercheck;

TEST_CASE("a kernel's name loses its parameters and namespaces before anything else") {
  const std::vector<std::string> expected{"ns::add", "tile<Gemm<float>, 4>", "scale(float*)",
                                          "scale(double*)"};
  CHECK(short_kernel_names({"void ns::add(float*, int)",
                            "void (anonymous namespace)::tile<ck::ops::Gemm<float>, 4>(int)",
                            "scale(float*)", "scale(double*)"},
                           24) == expected);
}

TEST_CASE("names that differ only far inside show that place") {
  const std::string start = "void elementwise_kernel<128, 2, " + std::string(200, 'x') + ", ";
  const auto labels = short_kernel_names({start + "AddFunctor>()", start + "MulFunctor>()"}, 32);
  CHECK(labels ==
        std::vector<std::string>{"elementwise_ker…AddFunctor>", "elementwise_ker…MulFunctor>"});
}

TEST_CASE("short names fit, and stay distinct") {
  std::vector<std::string> names{"", "\x1b[0m", "\\x1b[0m", "a::k", "b::k", "k", "k()", "void k()"};
  for (int bits = 0; bits < 256; ++bits) {
    std::string& name = names.emplace_back("核<");
    for (int bit = 0; bit < 8; ++bit) {
      name += (bits >> bit & 1) != 0 ? "長い長い長い長い型, true" : "長い長い長い長い型, false";
    }
  }
  for (const std::size_t width : {16U, 25U, 60U}) {
    const auto labels = short_kernel_names({names.begin(), names.end()}, width);
    CHECK(std::set(labels.begin(), labels.end()).size() == names.size());
    for (const std::string& label : labels) {
      CHECK((display_width(label) <= width && printable(label) == label));
    }
  }
}
