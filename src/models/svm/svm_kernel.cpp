#include "models/svm/support_vectors.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/svm/svm_kernel.cpp"
#include <hwy/foreach_target.h>

#include "models/networks/forward-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The kernel between a point and a tile of rows.
HWY_INLINE void gaussian(const double* point, std::size_t inputs, const double* x, double gamma,
                         Pack (&kernel)[kTilePacks]) {
  for (Pack& one : kernel) one = 0.0;
  for (std::size_t i = 0; i < inputs; ++i) {
    for (std::size_t k = 0; k < kTilePacks; ++k) {
      const Pack difference = load(x + (i * kTilePacks + k) * kLanes) - point[i];
      kernel[k] = fma(difference, difference, kernel[k]);
    }
  }
  // The floor keeps slow subnormal numbers away, also in LIBSVM's single precision.
  for (Pack& one : kernel) one = exp(max(one * -gamma, -80.0));
}

void visit_kernel_rows(const Columns& x, double gamma,
                       const std::function<void(std::size_t, const double*)>& take) {
  const Tiles<Pack> tiles(x, {}, x[0].size());
  Aligned<double> values(tiles.count * Tiles<Pack>::kRows);
  std::vector<double> point(x.size());
  for (std::size_t row = 0; row < tiles.rows; ++row) {
    for (std::size_t i = 0; i < x.size(); ++i) point[i] = x[i][row];
    for (std::size_t tile = 0; tile < tiles.count; ++tile) {
      Pack kernel[kTilePacks];
      gaussian(point.data(), x.size(), tiles.x(tile), gamma, kernel);
      for (std::size_t k = 0; k < kTilePacks; ++k)
        kernel[k].store(&values[(tile * kTilePacks + k) * kLanes]);
    }
    take(row, values.data());
  }
}

// The decisions of an SVM on a tile of rows. Unlike LIBSVM's, they call no libm.
class Ballot {
 public:
  static constexpr std::size_t kRows = Tiles<Pack>::kRows;

  Ballot(const Svm& svm, std::size_t inputs)
      : svm_(svm),
        inputs_(inputs),
        classes_(svm.classes.size()),
        sums_(classes_ * classes_ * kRows) {}

  void weigh(const double* x) {
    std::ranges::fill(sums_, 0.0);
    std::size_t vector = 0;
    for (std::size_t own = 0; own < classes_; ++own) {
      const std::size_t end = vector + static_cast<std::size_t>(svm_.counts[own]);
      for (; vector < end; ++vector) add_vector(vector, x, &sums_[own * classes_ * kRows]);
    }
  }

  double winner(std::size_t row) {
    votes_.assign(classes_, 0);
    const double* offset = svm_.offsets.data();
    for (std::size_t i = 0; i < classes_; ++i) {
      for (std::size_t j = i + 1; j < classes_; ++j) {
        const double decision = sums_[(i * classes_ + j - 1) * kRows + row] +
                                sums_[(j * classes_ + i) * kRows + row] - *offset++;
        ++votes_[decision > 0 ? i : j];
      }
    }
    return svm_.classes[std::ranges::max_element(votes_) - votes_.begin()];
  }

 private:
  HWY_INLINE void add_vector(std::size_t vector, const double* x, double* sums) const {
    Pack kernel[kTilePacks];
    gaussian(&svm_.vectors[vector * inputs_], inputs_, x, svm_.gamma, kernel);
    for (std::size_t other = 0; other + 1 < classes_; ++other) {
      const Pack coefficient = svm_.coefficients[vector * (classes_ - 1) + other];
      for (std::size_t k = 0; k < kTilePacks; ++k) {
        double* sum = sums + other * kRows + k * kLanes;
        fma(coefficient, kernel[k], load(sum)).store(sum);
      }
    }
  }

  const Svm& svm_;
  std::size_t inputs_, classes_;
  Aligned<double> sums_;  // by the class of the vectors, then by the other class
  std::vector<int> votes_;
};

void write_winners(const Svm& svm, const Columns& x, std::span<double> winners) {
  const Tiles<Pack> tiles(x, {}, winners.size());
  Ballot ballot(svm, x.size());
  for (std::size_t row = 0; row < winners.size(); ++row) {
    if (row % Ballot::kRows == 0) ballot.weigh(tiles.x(row / Ballot::kRows));
    winners[row] = ballot.winner(row % Ballot::kRows);
  }
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(write_winners);
HWY_EXPORT(visit_kernel_rows);

void each_kernel_row(const Columns& x, double gamma,
                     const std::function<void(std::size_t, const double*)>& take) {
  HWY_DYNAMIC_DISPATCH(visit_kernel_rows)(x, gamma, take);
}

std::vector<double> Svm::predict(const Columns& x, std::size_t rows) const {
  std::vector<double> winners(rows);
  HWY_DYNAMIC_DISPATCH(write_winners)(*this, x, winners);
  return winners;
}

}  // namespace memeplex
#endif
