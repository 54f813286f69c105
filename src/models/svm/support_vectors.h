#pragma once

#include <functional>

#include "models/networks/network.h"

namespace memeplex {

// A support vector machine with the kernel exp(-gamma |x - y|^2), one for each pair of classes,
// which vote. Classes are whole numbers.
struct Svm {
  // LIBSVM trains it. With `balanced`, each class weighs the same however many rows it has.
  static Svm train(const Samples& samples, double cost, double gamma, bool balanced);

  std::vector<double> predict(const Columns& x, std::size_t rows) const;
  // Whether its parts fit each other and this many inputs.
  bool is_whole(std::size_t inputs) const;

  double cost = 0;
  double gamma = 0;
  std::vector<double> classes;
  std::vector<double> counts;        // of each class's support vectors
  std::vector<double> vectors;       // one after another, class by class
  std::vector<double> coefficients;  // for each vector, against each other class in turn
  std::vector<double> offsets;       // for each pair of classes, subtracted from its decision value
};

// Trains many machines on parts of the same few thousand rows. It hands LIBSVM their kernel ready
// made, which is several times as fast, at 16 bytes for each pair of rows.
class PrecomputedSvm {
 public:
  virtual ~PrecomputedSvm() = default;
  virtual Svm train(const std::vector<std::uint32_t>& rows, double cost, double gamma,
                    bool balanced) = 0;
};

// The samples must outlive it.
std::unique_ptr<PrecomputedSvm> make_precomputed_svm(const Samples& samples);

// Calls `take(row, kernel)` with the kernel between that row and each row.
void each_kernel_row(const Columns& x, double gamma,
                     const std::function<void(std::size_t, const double*)>& take);

}  // namespace memeplex
