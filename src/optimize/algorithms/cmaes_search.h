#pragma once

#include <memory>
#include <span>

#include "simd/points.h"
#include "simd/random.h"

namespace memeplex {

// One search of CMA-ES with negative weights, as in Hansen's tutorial (arXiv 1604.00772). It
// departs in using a Cholesky factor of C for the symmetric root. A sample outside the box is
// evaluated on the wall, and ranked with a penalty. Mirroring it would draw large populations to
// the walls. Sigma and deviations are in halves of each range; points are in the box.
class CmaesSearch {
 public:
  // Of the covariance matrix. See lagged_covariance-inl.h for the last.
  enum Form { kDiagonal, kFull, kLagged };

  static std::unique_ptr<CmaesSearch> make(const Box& box, std::size_t lambda, Form form,
                                           double sigma);
  virtual ~CmaesSearch() = default;

  virtual void start_at(const double* point) = 0;
  virtual void start_anywhere(Random& random) = 0;

  virtual void sample(Random& random, Points& x) = 0;
  // Takes a point for sample k. Its step is cut to a length that sampling might have given.
  virtual void inject(std::size_t k, const double* point) = 0;
  // Learns from the values of the samples. False if the search has no more to gain.
  virtual bool learn(std::span<const double> f) = 0;
  // Of the values just learnt from.
  virtual double median() const = 0;

  // To and from the coordinates in which samples are standard normal. `point` is a padded row.
  virtual void whiten(const double* point, double* z) const = 0;
  virtual void color(std::span<const double> z, double* point) const = 0;
  // Raises the deviation of coordinate j, if it is below `least`.
  virtual void keep_deviation(std::size_t j, double least) = 0;

  virtual void serialize(Archive& archive) = 0;
};

}  // namespace memeplex
