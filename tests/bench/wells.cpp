// Networks and well files, on synthetic data.

#include <charconv>
#include <cmath>
#include <fstream>

#include "base/text.h"
#include "bench/benchmarks.h"
#include "bench/peers.h"
#include "models/least_squares.h"
#include "models/networks/output_layer.h"
#include "simd/processor.h"
#include "simd/random.h"
#include "support/sandbox.h"
#include "tabular/readers.h"
#include "tabular/writers.h"

namespace memeplex {
namespace {

constexpr int kUnits = 5;
const Architecture kPapersNetwork{5, {kUnits}};

Samples wavy_samples(std::size_t rows, std::size_t inputs = 5) {
  Random random(Key(1));
  Samples samples{Columns(inputs, std::vector<double>(rows)), std::vector<double>(rows)};
  for (std::vector<double>& column : samples.x) random.uniforms(column);
  random.normals(samples.y);
  const Columns& x = samples.x;
  for (std::size_t i = 0; i < rows; ++i) {
    samples.y[i] = 0.02 * samples.y[i] + 0.3 * std::sin(4 * x[0][i]) + x[1][i] * x[2][i] -
                   0.4 * x[3][i] * x[3][i] + 0.1 * x[4][i];
  }
  return samples;
}

// The median of five.
template <class Measure>
PeerTiming typical(Measure measure) {
  std::vector<PeerTiming> timings(5);
  for (PeerTiming& timing : timings) timing = measure();
  std::ranges::sort(timings, {}, &PeerTiming::seconds);
  return timings[2];
}

PeerTiming own_steps(const Samples& samples, const std::vector<double>& weights,
                     std::uint64_t steps) {
  const std::unique_ptr<NetworkErrors> errors = make_network_errors(kPapersNetwork, samples);
  const Stopwatch timer;
  LevenbergMarquardt descent(weights, 1e-4, *errors);
  while (descent.epochs < steps && !descent.converged) descent.step(*errors);
  return {timer.seconds() / static_cast<double>(descent.epochs), descent.mean_square};
}

PeerTiming own_fitness(const std::unique_ptr<Objective>& fitness,
                       const std::vector<double>& weights, std::size_t calls) {
  Points points(calls, weights.size());
  for (std::size_t i = 0; i < calls; ++i) std::ranges::copy(weights, points[i]);
  std::vector<double> values(calls);
  const Stopwatch timer;
  fitness->evaluate(points.batch(), values);
  return {timer.seconds() / static_cast<double>(calls), values[0]};
}

std::vector<double> normal_weights() {
  std::vector<double> weights(kPapersNetwork.weight_count());
  Random(Key(2)).normals(weights);
  return weights;
}

Sheet wavy_well(std::size_t rows) {
  Samples samples = wavy_samples(rows);
  samples.x.push_back(samples.y);
  Sheet sheet{.curves = {Curve{{"DEPT", "m"}}}, .lines = std::vector<std::uint32_t>(rows)};
  for (std::size_t row = 0; row < rows; ++row)
    sheet.curves[0].values.push_back(std::round(1e4 + 1524 * static_cast<double>(row)) / 1e4);
  const char* names[] = {"GR", "SP", "CALI", "PEF", "RT", "CORE"};
  for (std::size_t c = 0; c < samples.x.size(); ++c) {
    for (double& value : samples.x[c]) value = std::round(1e6 * value + 1e4) / 1e4;
    sheet.curves.push_back({{names[c]}, samples.x[c]});
  }
  return sheet;
}

}  // namespace

void bench_network() {
  const Samples samples = wavy_samples(1194);
  const std::vector<double> weights = normal_weights();
  const auto show = [](const std::string& title, const char* peer, PeerTiming own,
                       PeerTiming theirs) {
    fmt::print(
        "{}: {:.3g} us, against {:.3g} us for {}: {:.1f} times as fast (MSE {:.5g} and {:.5g})\n",
        title, 1e6 * own.seconds, 1e6 * theirs.seconds, peer, theirs.seconds / own.seconds,
        own.mean_square, theirs.mean_square);
  };
  const Architecture melm{12, std::vector<std::size_t>(5, 15)};
  const Samples melm_samples = wavy_samples(1463, 12);
  std::vector<double> hidden(melm.weight_count() - 16);
  Random(Key(3)).uniforms(hidden);
  for (double& weight : hidden) weight = 2 * weight - 1;
  for (const VectorTarget& target : vector_targets()) {
    if (!target.fused) continue;
    use_vector_target(target.name);
    show("A step, " + target.name, "Ceres",
         typical([&] { return own_steps(samples, weights, 500); }),
         typical([&] { return ceres_steps(samples, kUnits, weights, 500); }));
    show("A fitness, " + target.name, "Eigen", typical([&] {
           return own_fitness(make_network_fitness(kPapersNetwork, samples), weights, 20'000);
         }),
         typical([&] { return eigen_fitness(samples, kUnits, weights, 20'000); }));
    show("A MELM fitness, " + target.name, "Eigen", typical([&] {
           return own_fitness(make_melm_fitness(melm, melm_samples, 1e-4), hidden, 1000);
         }),
         typical([&] { return eigen_melm(melm_samples, melm, hidden, 1e-4, 1000); }));
  }
  use_vector_target(vector_targets().front().name);
  for (const std::size_t rows : {1'000, 10'000, 100'000, 1'000'000}) {
    const Samples many = wavy_samples(rows);
    const auto count = static_cast<double>(rows);
    fmt::print("{}: {:.1f} ns a row for a step, {:.2f} ns for a fitness\n", counted(rows, "row"),
               1e9 * own_steps(many, weights, 40).seconds / count,
               1e9 * own_fitness(make_network_fitness(kPapersNetwork, many), weights, 200).seconds /
                   count);
  }
}

void bench_las() {
  for (const std::size_t rows : {30'000, 1'000'000}) {
    const std::string text = to_las(wavy_well(rows));
    const Sandbox sandbox;
    sandbox.write("well.las", text);
    const PeerTiming own = typical([&] {
      const Stopwatch timer;
      const Sheet sheet = read_sheet(sandbox / "well.las");
      return PeerTiming{timer.seconds(), sheet.curves[1].values.back()};
    });
    const PeerTiming bare = typical([&] {
      const Stopwatch timer;
      double total = 0;
      const char* end = text.data() + text.size();
      for (const char* at = text.data() + text.find("~ASCII") + 6; at < end; ++at) {
        double value = 0;
        if (*at > ' ') at = std::from_chars(at, end, value).ptr;
        total += value;
      }
      return PeerTiming{timer.seconds(), total};
    });
    const double megabytes = 1e-6 * static_cast<double>(text.size());
    fmt::print(
        "{} of LAS, from the file: {:.0f} MB/s, against {:.0f} MB/s for from_chars in memory: "
        "{:.2f} of its speed\n",
        counted(rows, "row"), megabytes / own.seconds, megabytes / bare.seconds,
        bare.seconds / own.seconds);
  }
}

void bench_tables() {
  constexpr std::size_t kRows = 1'000'000;
  constexpr std::size_t kColumns = 21;
  const Sandbox sandbox;
  {
    // Row by row, since a child's peak memory starts from this process's.
    std::ofstream table(sandbox / "table.csv");
    table << "Well,Depth";
    for (std::size_t c = 2; c < kColumns; ++c) table << ",C" << c;
    for (std::size_t row = 0; row < kRows; ++row) {
      table << fmt::format("\nW{},{}", row / 10'000, row);
      for (std::size_t c = 2; c < kColumns; ++c)
        table << fmt::format(",{:.4f}", 1e-4 * static_cast<double>(scramble(row * c) % 900'000));
    }
  }
  const Outcome outcome = sandbox.succeed({"inspect", "table.csv"});
  fmt::print("inspect on {} of {}: {:.2f} s, and {:.2f} times its size as doubles\n",
             counted(kRows, "row"), counted(kColumns, "column"), outcome.cpu_seconds,
             outcome.peak_bytes / (sizeof(double) * kRows * kColumns));
}

void bench_wells() {
  for (const std::size_t rows : {10'000, 100'000, 1'000'000}) {
    const Sandbox sandbox;
    sandbox.write("well.las", to_las(wavy_well(rows)));
    sandbox.write("fit.yaml",
                  "{study: regression, data: {files: well.las, target: CORE}, validation: random,"
                  " models: {name: isfla-bp, decay: 0, epochs: 50, budget: {evaluations: 2000}}}");
    fmt::print("{}:", counted(rows, "row"));
    for (const Words& command : {Words{"inspect", "well.las"}, Words{"run", "fit.yaml"},
                                 Words{"predict", "fit.h5", "well.las", "-o", "out"}}) {
      const Outcome outcome = sandbox.succeed(command);
      fmt::print(" {} {:.2f} s and {};", command[0], outcome.seconds,
                 format_size(outcome.peak_bytes));
    }
    fmt::print("\n");
  }
}

}  // namespace memeplex
