#include "models/features.h"

#include "support/catch.h"

namespace memeplex {
namespace {

TEST_CASE("a missing log is not outside its training range") {
  const std::vector<Feature> features = {{.variable = 0, .knots = {10, 90}, .scaled = {-1, 1}},
                                         {.variable = 1, .knots = {2, 3}, .scaled = {-1, 1}}};
  const std::vector<std::vector<double>> logs = {{50, 50, 200, NAN}, {2.5, NAN, NAN, NAN}};
  std::vector<double> flags = unusual_rows(
      features, [&](std::size_t variable, Window) { return logs[variable]; }, 4);
  CHECK(std::isnan(flags.back()));
  flags.pop_back();
  CHECK(flags == std::vector<double>{0, 0, 1});
}

}  // namespace
}  // namespace memeplex
