#include "stats/confusion.h"

#include <numeric>

namespace memeplex {

double Confusion::rows() const { return std::accumulate(counts.begin(), counts.end(), 0.0); }

double Confusion::accuracy() const {
  double right = 0;
  for (std::size_t c = 0; c < classes; ++c) right += at(c, c);
  return right / rows();
}

double Confusion::balanced_accuracy() const {
  double recalls = 0;
  double present = 0;
  for (std::size_t c = 0; c < classes; ++c) {
    const double measured =
        std::accumulate(&counts[c * classes], &counts[c * classes] + classes, 0.0);
    if (measured == 0) continue;
    recalls += at(c, c) / measured;
    present += 1;
  }
  return recalls / present;
}

}  // namespace memeplex
