#pragma once

#include "optimize/algorithms/auto/part.h"

namespace memeplex::portfolio {

// A few points, and others that differ from one of them in one coordinate. They go out a few at a
// time, since D whole points would take memory of D squared.
class Stencil {
 public:
  explicit Stencil(const Task& task) : task_(task), batch_(0, task.dimension()) {}

  void clear();
  // A point for `add_move` to start from.
  void add_base(Vector point) { bases_.push_back(std::move(point)); }
  // The same, which is also evaluated.
  void add_point(Vector point);
  // The last base, with coordinate j at x.
  void add_move(std::size_t j, double x) { moves_.push_back({bases_.size() - 1, j, x}); }

  Batch ask();
  // True once all have their responses.
  bool tell(const Outcomes& outcomes);

  struct Move {
    std::size_t base, coordinate;
    double x;

    void serialize(Archive& archive) { archive(base, coordinate, x); }
  };

  std::size_t size() const { return moves_.size(); }
  const Move& move(std::size_t i) const { return moves_[i]; }
  const Vector& base(std::size_t i) const { return bases_[moves_[i].base]; }
  // The value and the constraints of point i.
  std::span<const double> response(std::size_t i) const {
    return std::span(responses_).subspan(i * outputs(), outputs());
  }
  double value(std::size_t i) const { return response(i).front(); }
  bool failed(std::size_t i) const;
  // Of a point that was added whole.
  Site site(std::size_t i) const { return {base(i), {response(i).begin(), response(i).end()}}; }

  void serialize(Archive& archive);

 private:
  std::size_t outputs() const { return 1 + task_.constraints(); }
  void heed_repair(std::size_t i, std::span<const double> evaluated);

  const Task& task_;
  Matrix bases_;
  std::vector<Move> moves_;
  Vector responses_;
  Points batch_;
};

// The most points that a stencil sends at once.
inline std::size_t most_stencil_batch(std::size_t width) { return rounded_up(128, width); }

}  // namespace memeplex::portfolio
