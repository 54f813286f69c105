#pragma once

#include "base/options.h"
#include "wells/dataset.h"
#include "wells/rows.h"

namespace memeplex {

struct ValidationKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
};

const std::vector<ValidationKind>& validation_kinds();

enum class Subset : std::uint8_t { kTrain, kTest, kValidation, kBlind };

std::string_view name_of(Subset subset);

std::vector<std::size_t> all_inputs(const Dataset& dataset);
RowList all_rows(const Dataset& dataset);
RowList rows_in(const std::vector<Subset>& subsets, Subset wanted);

// The fold of each of `rows`, counted from 0: by well, in at most `most_folds` groups, or in up to
// 5 contiguous blocks if they are all of one well.
std::vector<std::uint32_t> blind_folds(const Dataset& dataset, const RowList& rows,
                                       std::size_t most_folds);

// The same for choosing a model's settings. They are blocks too if one fold would leave less than a
// third of the rows to train on.
std::vector<std::uint32_t> inner_folds(const Dataset& dataset, const RowList& rows,
                                       std::size_t most_folds);

// A way of holding rows out.
class Validation {
 public:
  Validation(const std::string& kind, const Options& options, const Dataset& dataset);

  std::size_t folds() const { return folds_; }
  // Where each row goes. `repeat` names the repeat, and is the same for every model.
  std::vector<Subset> subsets(std::size_t fold, Key repeat) const;

 private:
  void hold_out_wells(const Setting& names, const Dataset& dataset);
  void share_at_random(const Options& options, const Dataset& dataset);

  std::size_t folds_ = 1;
  std::vector<std::uint32_t> fold_of_row_;
  std::size_t test_rows_ = 0;  // of a random split, in which fold 0 is the blind wells
  std::size_t validation_rows_ = 0;
};

}  // namespace memeplex
