#pragma once

#include "core/options.h"
#include "data/dataset.h"

namespace memeplex {

struct ValidationKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
};

const std::vector<ValidationKind>& validation_kinds();

// A way of holding rows out.
class Validation {
 public:
  Validation(const std::string& kind, const Options& options, const Dataset& dataset);

  std::size_t folds() const { return folds_; }
  // Whether each row is held out. `repeat` names the repeat, and is the same for every model.
  std::vector<bool> held_out(std::size_t fold, Key repeat) const;

 private:
  void deal_wells(const Dataset& dataset, std::size_t most_folds);
  void hold_out_wells(const Setting& names, const Dataset& dataset);

  std::size_t folds_ = 1;
  std::vector<std::uint32_t> fold_of_row_;
  std::size_t random_rows_ = 0;
};

}  // namespace memeplex
