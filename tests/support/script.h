#pragma once

#include <array>
#include <bit>

#include "support/optimizing.h"

namespace memeplex {

// xoshiro256+ as its authors describe it.
struct PlainXoshiro {
  std::uint64_t next() {
    const std::uint64_t output = s[0] + s[3];
    s = {s[0] ^ s[1] ^ s[3], s[0] ^ s[1] ^ s[2], s[0] ^ s[2] ^ (s[1] << 17),
         std::rotl(s[1] ^ s[3], 45)};
    return output;
  }

  std::array<std::uint64_t, 4> s;
};

// The random numbers that an optimiser will draw, worked out without its vector code.
class Script {
 public:
  explicit Script(Key key) : stream(key) {}

  // One step, cut into `count` uniforms of `bits` bits for each of the eight lanes.
  std::vector<Point> step(int count, int bits) {
    std::vector<Point> uniforms(count, Point(kLanes));
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      PlainXoshiro generator{};
      for (std::size_t w = 0; w < 4; ++w) generator.s[w] = stream.words()[w * kLanes + lane];
      const std::uint64_t output = generator.next();
      for (std::size_t w = 0; w < 4; ++w) stream.words()[w * kLanes + lane] = generator.s[w];
      for (int k = 0; k < count; ++k) {
        uniforms[k][lane] =
            std::ldexp(static_cast<double>((output << (k * bits)) >> (64 - bits)), -bits);
      }
    }
    return uniforms;
  }

  Point point_in(const Box& box) {
    Point point = step(1, 52)[0];
    point.resize(box.dimension);
    for (std::size_t j = 0; j < point.size(); ++j)
      point[j] = box.low[j] + point[j] * (box.high[j] - box.low[j]);
    return point;
  }

  std::vector<Point> points_in(const Box& box, std::size_t count) {
    std::vector<Point> points(count);
    for (Point& point : points) point = point_in(box);
    return points;
  }

  std::vector<std::uint32_t> indices(std::size_t count, std::uint32_t bound) {
    std::vector<std::uint32_t> drawn(count);
    stream.indices(drawn, bound);
    return drawn;
  }

  Point draw(void (Random::*distribution)(std::span<double>), std::size_t count) {
    Point drawn(count);
    (stream.*distribution)(drawn);
    return drawn;
  }

  Random stream;
};

inline void check_asks(Optimizer& optimizer, double progress, const std::vector<Point>& expected) {
  const Batch batch = optimizer.ask(progress);
  REQUIRE(batch.count == expected.size());
  for (std::size_t i = 0; i < batch.count; ++i) {
    for (std::size_t j = 0; j < batch.dimension; ++j) {
      CAPTURE(i, j);
      CHECK(batch[i][j] == Approx(expected[i][j]).epsilon(1e-12).margin(1e-12));
    }
  }
}

// Checks that one iteration asks for these points, in any batches. Returns the values that it told.
inline Point check_iteration(Optimizer& optimizer, double progress,
                             const std::vector<Point>& expected, const Function& function) {
  Point values;
  for (bool over = false; !over;) {
    const Batch batch = optimizer.ask(progress);
    REQUIRE(values.size() + batch.count <= expected.size());
    for (std::size_t i = 0; i < batch.count; ++i) {
      const Point& point = expected[values.size()];
      for (std::size_t j = 0; j < batch.dimension; ++j) {
        CAPTURE(values.size(), j);
        REQUIRE(batch[i][j] == Approx(point[j]).epsilon(1e-12).margin(1e-12));
      }
      values.push_back(function(point));
    }
    over = optimizer.tell(std::span(values).last(batch.count));
  }
  REQUIRE(values.size() == expected.size());
  return values;
}

// An optimiser in a three-dimensional box, told the values of its first population, and its script.
struct Rehearsal {
  Rehearsal(const std::string& entry, const Point& values)
      : algorithm(algorithm_from(entry)),
        optimizer(algorithm.kind->make(algorithm.options, algorithm.shape, box, key)),
        script(key),
        x(script.points_in(box, values.size())) {
    check_asks(*optimizer, 0, x);
    CHECK(optimizer->tell(values));
  }

  Key key{5};
  Box box{3, -4, 6};
  Algorithm algorithm;
  std::unique_ptr<Optimizer> optimizer;
  Script script;
  std::vector<Point> x;
};

}  // namespace memeplex
