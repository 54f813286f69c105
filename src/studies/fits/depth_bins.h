#pragma once

#include <span>
#include <vector>

namespace memeplex {

// Thins a well's curves to what a picture can show. Each method takes a value for each of the
// well's samples, and gives one for each of `depths()`, which is NaN in a gap.
class DepthBins {
 public:
  // Up to twice this many samples are kept as they are.
  static constexpr std::size_t kBins = 750;

  // The depths rise, with any NaN at their end. A step up to `widest_step` is never a gap.
  explicit DepthBins(std::span<const double> depths, double widest_step = 0);

  const std::vector<double>& depths() const { return depths_; }
  // The least and the greatest of each bin in their own order, so that no spike is lost.
  std::vector<double> extremes(std::span<const double> values) const;
  std::vector<double> least(std::span<const double> values) const;
  std::vector<double> greatest(std::span<const double> values) const;
  std::vector<double> means(std::span<const double> values) const;
  std::vector<double> commonest(std::span<const double> values) const;

 private:
  // It has two of `depths_`, unless it has one sample. A gap has no samples.
  struct Bin {
    std::size_t first, end;
  };

  template <class Pick>
  std::vector<double> reduced(std::span<const double> values, Pick pick) const;

  std::vector<Bin> bins_;
  std::vector<double> depths_;
};

}  // namespace memeplex
