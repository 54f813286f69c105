#include "support/optimizing.h"

namespace memeplex {
namespace {

double formula_at(const std::string& formula, const Point& x) {
  return value_at(
      *problem_from("expression", fmt::format("{{formula: '{}', bounds: [-9, 9]}}", formula),
                    x.size())
           .make(Stop::never()),
      x);
}

TEST_CASE("formulas have their hand-worked values") {
  const Point x = {1, -2, 4};
  CHECK(formula_at("x1^2 + abs(x2)", x) == 3);
  CHECK(formula_at("-x3^2 + pow(x2, 3)", x) == -24);
  CHECK(formula_at("x1 <= x2 ? 5 : floor(x3 / 3)", x) == 1);
  CHECK(formula_at("pi + _pi + log(e) + D", x) == Approx(2 * std::numbers::pi + 4).epsilon(1e-15));
  CHECK(formula_at("sum(i * x^2)", x) == 57);
  CHECK(formula_at("sum(abs(x)) + prod(x)", x) == -1);
  CHECK(formula_at("sum(x_next - 2 * x)", x) == 4);
  CHECK(formula_at("sum(x * x_prev)", x) == -10);
  CHECK(formula_at("sum((x - sum(x) / D)^2) * x3", x) == 72);
  CHECK(formula_at("sum(x1, x3, 10)", x) == 15);
  CHECK(formula_at("sum(x)", Point(20000, 2)) == 40000);
}

TEST_CASE("constants and coordinates give a formula the same value") {
  const Point x = {0.5, 5, -1e9};
  for (const char* formula :
       {"0.5 && 1", "x1 && 1", "0.5 || 0", "x1 || 0", "1e10 && -0.1", "sum(x * 0 + (0.5 && 1)) / D",
        "(x2 + 1) / 3 >= 2", "0 < x1 && x1 < 1", "(0 < x1) < 2", "x1 < 0 ? x1 < 1 : x2 > 1"}) {
    INFO(formula);
    CHECK(formula_at(formula, x) == 1);
  }
  CHECK(formula_at("0.5 && 0", x) == 0);
  CHECK(formula_at("floor((x2 + 1) / 3)", x) == 2);
  CHECK(formula_at("ceil(log2(2^29))", x) == 29);
  CHECK(formula_at("asinh(x3)", x) == Approx(-std::log(2e9)));
  CHECK(formula_at("acosh(1e200)", x) == Approx(std::log(2e200)));
  CHECK(formula_at("atanh(1e-20)", x) == 1e-20);
}

TEST_CASE("bad formulas are refused on loading") {
  const auto why = [](const char* formula) {
    return refusal([&] { formula_at(formula, {1, 2}); });
  };
  CHECK_SAYS(why("x1 + x3"), "test.yaml:1: formula: \"x3\" is unknown; the variables are x1 to x2");
  CHECK_SAYS(why("x0"), "\"x0\" is unknown");
  CHECK_SAYS(why("x^2"), "only inside sum");
  CHECK_SAYS(why("1,5 * x1"), "write decimals with a point");
  CHECK_SAYS(why("x1 ** 2"), "write a power as x^2");
  CHECK_SAYS(why("x1 = 2"), "right-hand side");
  CHECK_SAYS(why("0 < abs(x1) <= 1"), "comparisons do not chain");
  CHECK_SAYS(why("sum(x"), "no closing bracket");
  CHECK_SAYS(why("x1 +* 2"), "formula: ");
  CHECK_SAYS(why(""), "formula: ");
}

}  // namespace
}  // namespace memeplex
