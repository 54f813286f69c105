#pragma once

#include "optimize/algorithms/auto/stencil.h"

namespace memeplex::portfolio {

// The neighbours to which a descent may jump: a stride up or down in one integer coordinate. As in
// a pattern search, a stride doubles when it succeeds and halves when it does not.
class IntegerPoll {
 public:
  explicit IntegerPoll(const Task& task) : task_(task), strides_(task.integers.size(), 1) {}

  // It rests once a few polls in a row, at the least strides, have found nothing, or once
  // it only jumps to and fro.
  bool is_due() const {
    return !strides_.empty() && task_.is_dense() && fruitless_ < 3 && returns_ < 2;
  }
  // The last poll succeeded, or had strides that can still shrink.
  bool is_unsettled() const { return is_due() && fruitless_ == 0; }
  void plan(Stencil& stencil, const Vector& x) const;
  // The poll led from one point to another, or to the same.
  void learn(const Vector& from, const Vector& to);

  void serialize(Archive& archive);

 private:
  const Task& task_;
  Vector strides_;
  std::uint64_t fruitless_ = 0;
  Vector left_;                // the integers before the last jump
  std::uint64_t returns_ = 0;  // jumps in a row that undid the one before
};

}  // namespace memeplex::portfolio
