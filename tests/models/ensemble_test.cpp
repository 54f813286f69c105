#include "models/ensemble/ensemble.h"

#include <numeric>

#include "models/ensemble/prediction_interval.h"
#include "models/ensemble/stacking.h"
#include "models/well_check.h"
#include "support/learning.h"

namespace memeplex {
namespace {

Point normals(std::size_t count, std::uint64_t seed) {
  Point values(count);
  Random{Key(seed)}.normals(values);
  return values;
}

RowList blocks_of(std::size_t rows, std::size_t blocks) {
  RowList block(rows);
  for (std::size_t row = 0; row < rows; ++row) block[row] = row * blocks / rows;
  return block;
}

TEST_CASE("L-BFGS reaches the floor of Rosenbrock's valley") {
  const Smooth valley = [](std::span<const double> x, std::span<double> gradient) {
    const double across = x[1] - x[0] * x[0];
    gradient[0] = -400 * x[0] * across - 2 * (1 - x[0]);
    gradient[1] = 200 * across;
    return 100 * across * across + (1 - x[0]) * (1 - x[0]);
  };
  for (const double coordinate : minimize_lbfgs(valley, {-1.2, 1}, 1000, 1e-9))
    CHECK(coordinate == Approx(1).margin(1e-5));
}

TEST_CASE("the Huber loss and its gradient are those of the plain formula") {
  const std::size_t units = GENERATE(0, 3, 7);
  const Samples samples = random_samples(2, 101);
  const auto plain = [&](const Point& w) {
    double loss = 0;
    for (std::size_t row = 0; row < samples.rows(); ++row) {
      const double a = samples.x[0][row];
      const double b = samples.x[1][row];
      double error = w[3 * units] + w[4 * units + 1] * a + w[4 * units + 2] * b - samples.y[row];
      for (std::size_t u = 0; u < units; ++u)
        error += w[3 * units + 1 + u] * std::tanh(w[3 * u] + w[3 * u + 1] * a + w[3 * u + 2] * b);
      loss += a * (std::abs(error) < 0.7 ? error * error / 2 : 0.7 * (std::abs(error) - 0.35));
    }
    return loss / 101;
  };
  const Point weights = normals(4 * units + 3, 1);
  Point gradient(weights.size());
  CHECK(make_huber_loss(samples, samples.x[0], units, 0.7)(weights, gradient) ==
        Approx(plain(weights)).margin(1e-5));
  for (std::size_t w = 0; w < weights.size(); ++w) {
    Point moved = weights;
    moved[w] += 1e-7;
    CHECK(gradient[w] == Approx((plain(moved) - plain(weights)) / 1e-7).margin(1e-4));
  }
}

TEST_CASE("a sum of networks predicts the sum of their predictions") {
  Samples samples = random_samples(3, 70);
  const BypassNetwork wide = train_member({true, 2, 1e-3, 1}, samples, {}, Key(1));
  const Columns all = samples.x;
  samples.x.resize(1);
  const BypassNetwork narrow = train_member({false, 3, 1e-3, 1}, samples, {}, Key(2));
  BypassNetwork sum(3);
  sum.add(narrow, 0.25);
  sum.add(wide, 2);
  const Point together = sum.predict(all, 70);
  for (std::size_t row = 0; row < 70; row += 23)
    CHECK(together[row] ==
          Approx(0.25 * narrow.predict(samples.x, 70)[row] + 2 * wide.predict(all, 70)[row]));
}

TEST_CASE("two models with independent errors share alike and a poor one gets nothing") {
  Columns errors = {normals(4000, 1), normals(4000, 2), normals(4000, 3), normals(4000, 4)};
  for (double& error : errors[2]) error *= 2;
  for (double& error : errors[3]) error *= 3;
  const Stacking stacking(errors, blocks_of(4000, 8), Point(4000, 1));
  const Point shares = stacking.shares(Key(1));
  CHECK(shares[0] == Approx(0.5).margin(0.05));
  CHECK(shares[0] + shares[1] == Approx(1));
  CHECK(stacking.skill(Key(1)) == Approx(1 - 0.5 / 9).margin(0.005));
}

TEST_CASE("the band of normal errors has their percentiles at each level") {
  const Point noise = normals(20'000, 1);
  Point predicted(noise.size());
  Point measured(noise.size());
  for (std::size_t row = 0; row < noise.size(); ++row) {
    predicted[row] = static_cast<double>(row % 5 + 1);
    measured[row] = predicted[row] * (1 + 0.1 * noise[row]);
  }
  const PredictionInterval band =
      PredictionInterval::calibrate(predicted, measured, blocks_of(noise.size(), 10));
  for (const double level : {1.0, 2.5, 5.0}) {
    CHECK(level - band.p10(level) == Approx(0.12816 * level).epsilon(0.06));
    CHECK(band.p90(level) - level == Approx(0.12816 * level).epsilon(0.06));
  }
}

TEST_CASE("an ensemble resumes and finds which input matters") {
  EnsembleRows rows{{{normals(200, 1), normals(200, 2)}, normals(200, 3)},
                    {0, 1},
                    blocks_of(200, 3),
                    blocks_of(200, 3),
                    Point(200, 1)};
  for (std::size_t row = 0; row < 200; ++row)
    rows.samples.y[row] = 0.1 * rows.samples.y[row] + std::abs(rows.samples.x[1][row]);
  check_resumes([&](Pausable& job, std::string_view state) -> std::optional<BypassNetwork> {
    const std::optional<Ensemble> ensemble = Ensemble::train(rows, Key(1), job, state);
    return ensemble ? std::optional(ensemble->network) : std::nullopt;
  });
  Unpausable never;
  const Point errors = Ensemble::train(rows, Key(1), never, "")->permuted_errors(rows, Key(2));
  CHECK(errors[0] < 0.03);
  CHECK(errors[1] > 0.5);
}

TEST_CASE("the check names the well and the curve that were spoilt and no other") {
  const Point rock = normals(1200, 9);
  const RowList wells = blocks_of(1200, 6);
  Columns curves;
  for (std::uint64_t c = 0; c < 4; ++c) {
    Point& curve = curves.emplace_back(normals(1200, c));
    for (std::size_t row = 0; row < 1200; ++row)
      curve[row] = 0.15 * curve[row] + (c % 2 == 0 ? rock[row] : 5 - rock[row]);
  }
  const auto faults = [&] {
    std::string text;
    for (const Misfit& one : check_wells(curves, wells))
      text += one.at_fault ? fmt::format("{}:{} ", one.well, one.curve) : "";
    return text;
  };
  CHECK(faults().empty());
  const std::size_t spoilt = GENERATE(0, 1, 2);
  const std::span<double> log = std::span(curves[spoilt]).subspan(400, 200);
  SECTION("shifted") {
    for (double& value : log) value += 1.5;
  }
  SECTION("scaled") {
    for (double& value : log) value *= 2;
  }
  SECTION("upside down") { std::ranges::reverse(log); }
  SECTION("stuck") { std::ranges::fill(log, spoilt % 2 == 0 ? 0 : 5); }
  CHECK(faults() == fmt::format("2:{} ", spoilt));
  CHECK(check_wells(curves, blocks_of(1200, 2)).empty());
}

TEST_CASE("the check blames no healthy well for a lognormal target") {
  const std::uint64_t seed = GENERATE(range(0, 10));
  const RowList wells = blocks_of(900, 6);
  const Point rock = normals(900, 100 + seed);
  Columns curves;
  for (std::uint64_t c = 0; c < 4; ++c) {
    Point& curve = curves.emplace_back(normals(900, 10 * seed + c));
    for (std::size_t row = 0; row < 900; ++row) curve[row] = 0.15 * curve[row] + rock[row];
  }
  for (double& value : curves[3]) value = std::exp(3 * value);
  CHECK(std::ranges::none_of(check_wells(curves, wells), &Misfit::at_fault));
  for (double& value : std::span(curves[3]).first(150)) value *= 1e4;
  CHECK(check_wells(curves, wells)[3].at_fault);
}

}  // namespace
}  // namespace memeplex
