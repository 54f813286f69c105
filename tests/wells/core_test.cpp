// Core as laboratories report it: at drillers' depths, and with limits.

#include "base/text.h"
#include "support/cores.h"
#include "support/wells.h"

namespace memeplex {
namespace {

TEST_CASE("core: a shift of up to 3 m is found within a step and a right core stays") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    const SyntheticCore core(seed, 60, 0.015);
    const double error = -3 + 6 * static_cast<double>(seed) / 39;
    const double shift = core.shift_found(error);
    // An error of under two steps cannot always be told from none.
    const bool is_left = shift == 0 && std::abs(error) < 2 * SyntheticCore::kStep;
    CHECK((is_left || std::abs(shift + error) <= SyntheticCore::kStep));
    CHECK(core.shift_found(0) == 0);
    // Nor is one moved that has nothing to do with the logs.
    CHECK(
        match_core(SyntheticCore(seed + 100, 60, 1).plugs, core.depths, {{"RHOB", core.density}}, 1)
            .shift == 0);
  }
}

TEST_CASE("core: shift auto moves each core by itself and reports it") {
  const Sandbox sandbox;
  const SyntheticCore core(1, 120, 0.01);
  sandbox.write("a.las", las_text_of({"DEPT.FT", "RHOB.G/C3"}, rows_of(400, [&](double i) {
                                       const auto row = static_cast<std::size_t>(i);
                                       return fmt::format("{} {}", core.depths[row] / 0.3048,
                                                          core.density[row]);
                                     })));
  const bool is_numbered = GENERATE(true, false);
  std::string table = is_numbered ? "Core No.,Depth (m),K (mD)\n" : "Box,Depth (m),K (mD)\n";
  Values true_depths;
  for (std::size_t p = 0; p < core.plugs.size(); ++p) {
    if (!is_numbered && p >= 55 && p < 65) continue;
    true_depths.push_back(core.plugs[p].depth);
    table += fmt::format("{},{},{}\n", p < 60 ? 1 : 2, core.plugs[p].depth + (p < 60 ? 0 : 2.13),
                         std::pow(10, 20 * core.plugs[p].value - 2));
  }
  sandbox.write("core.csv", table);
  const Dataset dataset =
      dataset_in(sandbox, "{files: a.las, target: K, core: {file: core.csv, shift: auto}}");
  REQUIRE(dataset.rows() == true_depths.size());
  for (std::size_t row = 0; row < dataset.rows(); ++row)
    CHECK(dataset.depth[row] * 0.3048 ==
          Approx(true_depths[row]).epsilon(0).margin(row < 55 ? 1e-9 : 0.1));
  CHECK_SAYS(all_of(dataset.notes), "3454.336 FT is shifted by -7");
  CHECK_SAYS(all_of(dataset.notes), "FT is not shifted, since no shift clearly betters");
}

TEST_CASE("core: a value below a limit counts as half of it and one above as the limit") {
  const Sandbox sandbox;
  sandbox.write("a.las", las_text_of({"DEPT.M", "GR.GAPI"}, rows_of(20, [](double i) {
                                       return fmt::format("{0} 1{0}", i);
                                     })));
  sandbox.write("core.csv", "Depth,Perm (mD)\n0,<0.01\n1,>10000\n" + rows_of(12, [](double i) {
                              return fmt::format("{},{}", i + 2, 0.5 + i);
                            }));
  const Dataset dataset =
      dataset_in(sandbox, "{files: a.las, target: Perm, scale: linear, core: {file: core.csv}}");
  REQUIRE(dataset.rows() == 14);
  CHECK(Values{dataset.target[0], dataset.target[1], dataset.target[2]} ==
        Values{0.005, 10000, 0.5});
  CHECK_SAYS(all_of(dataset.notes), "half of that limit");
}

}  // namespace
}  // namespace memeplex
