#include <numbers>

#include "support/script.h"

namespace memeplex {
namespace {

TEST_CASE("the generators match their reference outputs") {
  // The test vectors of the rand_xoshiro crate, from its authors' C programs.
  PlainXoshiro generator{{1, 2, 3, 4}};
  for (const std::uint64_t expected :
       {5ULL, 211106232532999ULL, 211106635186183ULL, 9223759065350669058ULL}) {
    CHECK(generator.next() == expected);
  }
  CHECK(scramble(1234567 + kGoldenGamma) == 6457827717110365317ULL);
  CHECK(hash_bytes("") == 0xef46db3751d8e999ULL);
}

TEST_CASE("every vector target draws what eight plain generators draw") {
  for (const VectorTarget& target : vector_targets()) {
    use_vector_target(target.name);
    Script plain(Key(3));
    Script vector(Key(3));
    for (int step = 0; step < 20; ++step)
      CHECK(vector.draw(&Random::uniforms, 8) == plain.step(1, 52)[0]);
    const std::vector<Point> halves = plain.step(2, 32);
    const std::vector<std::uint32_t> indices = vector.indices(16, 1000);
    for (std::size_t i = 0; i < 16; ++i)
      CHECK(indices[i] == std::floor(1000 * halves[i / 8][i % 8]));
  }
  use_vector_target(vector_targets().front().name);
}

TEST_CASE("exponentials and normals are their textbook transforms of uniforms") {
  on_fused_targets([] {
    Script plain(Key(4));
    Script vector(Key(4));
    double worst = 0;
    for (int block = 0; block < 500; ++block) {
      const Point u = plain.step(1, 52)[0];
      const Point v = plain.step(1, 52)[0];
      const Point w = plain.step(1, 52)[0];
      const Point exponentials = vector.draw(&Random::exponentials, 8);
      const Point normals = vector.draw(&Random::normals, 16);
      for (std::size_t i = 0; i < 8; ++i) {
        const long double radius = std::sqrt(-2 * std::log(1.0L - v[i]));
        const long double angle = 2 * std::numbers::pi_v<long double> * w[i];
        for (const long double error :
             {exponentials[i] / -std::log(1.0L - u[i]) - 1, normals[i] / radius - std::cos(angle),
              normals[8 + i] / radius - std::sin(angle)}) {
          worst = std::max(worst, std::abs(static_cast<double>(error)));
        }
      }
    }
    CHECK(worst < 6 * 0x1p-52);
  });
}

TEST_CASE("keys along different paths differ") {
  CHECK(Key(1).with(2).value() != Key(2).with(1).value());
  CHECK(Key(1).with(2).with(3).value() != Key(1).with(3).with(2).value());
  CHECK(Key(1).with("ab").with("c").value() != Key(1).with("a").with("bc").value());
}

TEST_CASE("Cauchy numbers are the tangents of uniform angles") {
  std::vector<double> uniforms(1000);
  std::vector<double> cauchys(1000);
  Random(Key(3)).uniforms(uniforms);
  Random(Key(3)).cauchys(cauchys);
  for (std::size_t i = 0; i < cauchys.size(); ++i) {
    CHECK(cauchys[i] == Approx(std::tan(std::numbers::pi * (uniforms[i] - 0.5))).epsilon(1e-10));
  }
}

}  // namespace
}  // namespace memeplex
