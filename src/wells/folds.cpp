#include "wells/folds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/text.h"
#include "simd/ranking.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

constexpr std::size_t kBlocks = 5;

// Cuts some places among the rows into contiguous blocks, starting with fold `first`.
void cut_blocks(const RowList& places, std::size_t first, std::vector<std::uint32_t>& folds) {
  for (std::size_t part = 0; part < kBlocks; ++part) {
    const Block block(places.size(), kBlocks, part);
    for (std::size_t i = block.first; i < block.end(); ++i)
      folds[places[i]] = (first + part) % kBlocks;
  }
}

// A decision table that is more or less sorted by class is cut class by class, or its blocks would
// hold whole classes out.
std::vector<std::uint32_t> contiguous_blocks(const Dataset& dataset, const RowList& rows) {
  std::vector<std::uint32_t> folds(rows.size());
  RowList all(rows.size());
  std::iota(all.begin(), all.end(), 0);
  cut_blocks(all, 0, folds);
  std::vector<RowList> by_class(dataset.target_variable.labels.size());
  if (by_class.empty() || dataset.has_depths()) return folds;
  for (const std::uint32_t i : all)
    by_class[static_cast<std::size_t>(dataset.target[rows[i]])].push_back(i);
  std::size_t changes = 0;
  for (std::size_t i = 1; i < rows.size(); ++i)
    changes += dataset.target[rows[i]] != dataset.target[rows[i - 1]] ? 1 : 0;
  // Were the rows in no order, each class would lie in all blocks alike.
  std::size_t surplus = 0;
  for (const RowList& places : by_class) {
    std::array<std::size_t, kBlocks> counts{};
    for (const std::uint32_t i : places) ++counts[folds[i]];
    surplus += std::ranges::max(counts) - places.size() / kBlocks;
    surplus += places.size() / kBlocks - std::ranges::min(counts);
  }
  if (3 * surplus < rows.size() || 3 * changes > rows.size()) return folds;
  // Each class starts in the fold after the last one's remainder, so that none stays empty.
  for (std::size_t done = 0; const RowList& places : by_class) {
    cut_blocks(places, done, folds);
    done += places.size();
  }
  return folds;
}

}  // namespace

std::vector<std::size_t> all_inputs(const Dataset& dataset) {
  std::vector<std::size_t> inputs(dataset.input_count);
  std::iota(inputs.begin(), inputs.end(), 0);
  return inputs;
}

RowList all_rows(const Dataset& dataset) {
  RowList rows(dataset.rows());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

RowList rows_in(const std::vector<Subset>& subsets, Subset wanted) {
  RowList rows;
  for (std::uint32_t row = 0; row < subsets.size(); ++row) {
    if (subsets[row] == wanted) rows.push_back(row);
  }
  return rows;
}

std::vector<std::uint32_t> blind_folds(const Dataset& dataset, const RowList& rows,
                                       std::size_t most_folds) {
  if (dataset.well[rows.front()] == dataset.well[rows.back()])
    return contiguous_blocks(dataset, rows);
  std::vector<std::uint32_t> folds(rows.size());
  for (std::size_t i = 1; i < rows.size(); ++i)
    folds[i] =
        (folds[i - 1] + (dataset.well[rows[i]] != dataset.well[rows[i - 1]] ? 1 : 0)) % most_folds;
  return folds;
}

std::vector<std::uint32_t> inner_folds(const Dataset& dataset, const RowList& rows,
                                       std::size_t most_folds) {
  std::vector<std::uint32_t> folds = blind_folds(dataset, rows, most_folds);
  std::vector<std::size_t> sizes(std::ranges::max(folds) + 1);
  for (const std::uint32_t fold : folds) ++sizes[fold];
  return 3 * std::ranges::max(sizes) > 2 * rows.size() ? contiguous_blocks(dataset, rows) : folds;
}

const std::vector<ValidationKind>& validation_kinds() {
  static const std::vector<ValidationKind> kinds = {
      {"blind",
       "leaves out each well in turn, or each fifth of a lone well",
       {Option::whole("folds", "20", 2, 10'000,
                      "more wells than this are left out in as many groups")}},
      {"random",
       "holds out rows at random, as the papers do; it flatters, since neighbours are alike",
       {Option::number("test", "0.2", 0.001, 0.9, "the share of rows held out for testing"),
        Option::number("validation", "0", 0, 0.9,
                       "a further share that is held out and scored on its own"),
        Option::structured("blind", Option::kAbsent, "a list",
                           "wells that are left out of the split, and scored on their own")}},
      {"wells",
       "holds out the wells that you name",
       {Option::structured("test", Option::kRequired, "a list", "the wells held out")}}};
  return kinds;
}

Validation::Validation(const std::string& kind, const Options& options, const Dataset& dataset)
    : fold_of_row_(dataset.rows()) {
  if (kind == "random") {
    share_at_random(options, dataset);
  } else if (kind == "wells") {
    hold_out_wells(options["test"], dataset);
  } else {
    fold_of_row_ = blind_folds(dataset, all_rows(dataset), options.whole("folds"));
    folds_ = std::ranges::max(fold_of_row_) + 1;
  }
}

void Validation::hold_out_wells(const Setting& names, const Dataset& dataset) {
  std::vector<bool> tested(dataset.wells.size());
  for (const Setting& name : names.as_list()) {
    const auto well = std::ranges::find_if(dataset.wells, [&](const std::string& one) {
      return same_curve_name(one, name.as_text());
    });
    if (well == dataset.wells.end())
      name.refuse("no well with usable rows is called \"{}\"; {}", name.text,
                  suggest(name.text, dataset.wells));
    tested[well - dataset.wells.begin()] = true;
  }
  if (std::ranges::count(tested, false) == 0) names.refuse("leaves no well to train on");
  for (std::size_t row = 0; row < dataset.rows(); ++row)
    fold_of_row_[row] = tested[dataset.well[row]] ? 0 : 1;
}

void Validation::share_at_random(const Options& options, const Dataset& dataset) {
  std::ranges::fill(fold_of_row_, 1);
  if (options.has("blind")) hold_out_wells(options["blind"], dataset);
  const auto rows = static_cast<std::size_t>(std::ranges::count(fold_of_row_, 1));
  const auto share = [&](const char* name) {
    return static_cast<std::size_t>(
        std::ceil(options.number(name) * static_cast<double>(rows) - 1e-9));
  };
  test_rows_ = share("test");
  validation_rows_ = share("validation");
  if (test_rows_ + validation_rows_ >= rows)
    options.all().refuse("leaves no row to train on; hold out smaller shares");
}

std::vector<Subset> Validation::subsets(std::size_t fold, Key repeat) const {
  std::vector<Subset> subsets(fold_of_row_.size(), Subset::kTrain);
  for (std::size_t row = 0; row < subsets.size(); ++row) {
    if (fold_of_row_[row] == fold) subsets[row] = test_rows_ > 0 ? Subset::kBlind : Subset::kTest;
  }
  if (test_rows_ == 0) return subsets;
  std::size_t drawn = 0;
  for (const std::uint32_t row : shuffled(subsets.size(), repeat)) {
    if (subsets[row] != Subset::kTrain) continue;
    subsets[row] = drawn < test_rows_ ? Subset::kTest : Subset::kValidation;
    if (++drawn == test_rows_ + validation_rows_) break;
  }
  return subsets;
}

std::string_view name_of(Subset subset) {
  return std::array{"train", "test", "validation", "blind"}.at(static_cast<std::size_t>(subset));
}

}  // namespace memeplex
