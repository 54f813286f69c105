#pragma once

#include "wells/wells.h"

namespace memeplex {

// Curves whose values are names: classes, and columns of text. Letter case does not count, and a
// number among them is a name like any other.

struct LabelledCurve {
  const Well* well;
  const Curve* curve;
};

bool is_mostly_text(const Curve& curve);

// By which labels are sorted: numbers in order, and then words.
double label_rank(const std::string& label);

// Every label of these curves: numbers in order, then words in order.
std::vector<std::string> find_labels(const std::vector<LabelledCurve>& curves,
                                     std::vector<std::string>& notes);

class LabelCodes {
 public:
  explicit LabelCodes(const std::vector<std::string>& labels);

  // The place of each row's label; one past the last if it is not there, and NaN if the cell is
  // missing.
  std::vector<double> read(LabelledCurve curve) const;

 private:
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace memeplex
