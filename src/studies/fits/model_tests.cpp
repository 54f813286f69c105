#include "studies/fits/model_tests.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "stats/prediction_errors.h"
#include "stats/round_off.h"
#include "stats/significance.h"
#include "stats/summary.h"
#include "studies/fits/layouts.h"
#include "studies/fits/record.h"
#include "studies/outcomes.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostBlocks = 10;
constexpr std::size_t kLeastBlockRows = 5;

template <class Visit>
void each_test_row(const Results& results, const Series& series, Visit visit) {
  each_repeat(results, series, [&](std::uint64_t repeat, std::span<const Record> records) {
    for (const Record& record : records) {
      for (const HeldOutRow& row : record[&FitRun::predictions]) {
        if (row.subset() == Subset::kTest && !std::isnan(row.predicted)) visit(repeat, row);
      }
    }
  });
}

// The wells, or the contiguous blocks that share a lone well's test rows equally.
class Parts {
 public:
  Parts(const Results& results, const Series& control)
      : by_well_(has_several_wells(results.manifest())) {
    if (by_well_) return;
    std::set<double> distinct;
    each_test_row(results, control, [&](std::uint64_t, const HeldOutRow& row) {
      if (!std::isnan(row.depth)) distinct.insert(row.depth);
    });
    const std::vector<double> depths(distinct.begin(), distinct.end());
    const std::size_t blocks = std::min(kMostBlocks, depths.size() / kLeastBlockRows);
    for (std::size_t block = 1; block < blocks; ++block)
      tops_.push_back(depths[block * depths.size() / blocks]);
  }

  std::string_view name() const { return by_well_ ? "well" : "block"; }
  std::size_t of(const HeldOutRow& row) const {
    return by_well_ ? row.well() : std::ranges::upper_bound(tops_, row.depth) - tops_.begin();
  }

 private:
  bool by_well_;
  std::vector<double> tops_;  // of the blocks after the first
};

// By part, and then by repeat.
using PartErrors = std::map<std::size_t, std::map<std::uint64_t, Errors>>;

// A wrong class is an error of 1, so that the mean square is the share of those.
PartErrors errors_by_part(const Results& results, const Series& series, const Parts& parts,
                          ModelLoss loss) {
  PartErrors errors;
  each_test_row(results, series, [&](std::uint64_t repeat, const HeldOutRow& row) {
    Errors& own = errors[parts.of(row)][repeat];
    if (loss == ModelLoss::kRmse) {
      own.add(row.measured, row.predicted);
    } else {
      own.add(0, row.predicted == row.measured ? 0 : 1);
    }
  });
  return errors;
}

struct PairedLosses {
  std::vector<double> rival, control;
  std::set<std::uint64_t> repeats;
};

// A part's loss is the mean over the repeats that both models have finished.
PairedLosses pair_up(const PartErrors& rival, const PartErrors& control, ModelLoss loss) {
  const auto loss_of = [&](const Errors& errors) {
    return loss == ModelLoss::kRmse ? errors.rmse() : errors.mse();
  };
  PairedLosses pairs;
  for (const auto& [part, repeats] : rival) {
    if (!control.contains(part)) continue;
    std::vector<double> own, other;
    double size = 0;  // of the measured values
    for (const auto& [repeat, errors] : repeats) {
      if (!control.at(part).contains(repeat)) continue;
      own.push_back(loss_of(errors));
      other.push_back(loss_of(control.at(part).at(repeat)));
      size = std::max(size, std::abs(errors.mean) + std::sqrt(errors.spread / errors.count));
      pairs.repeats.insert(repeat);
    }
    const double first = summarize(own).mean;
    const double second = summarize(other).mean;
    if (std::isnan(first) || std::isnan(second)) continue;
    // A rank test sees only signs, and a slight change to a model can have one sign in every well.
    const bool ties = std::abs(first - second) <=
                      std::max(kNegligibleShare * std::min(first, second), kRoundOff * size);
    pairs.rival.push_back(ties ? second : first);
    pairs.control.push_back(second);
  }
  return pairs;
}

void add_tests(const Report& report, const Series& control, ModelLoss loss,
               const Table::Sink& sink) {
  const Results& results = report.results();
  const std::string& validation = control.labels[kValidationLabel];
  const Parts parts(results, control);
  const PartErrors control_errors = errors_by_part(results, control, parts, loss);
  struct Rival {
    std::string_view label;
    double advantage;
    std::uint64_t repeats, pairs;
  };
  std::vector<Rival> rivals;
  std::vector<double> p;
  for (const Series& series : report.manifest().series) {
    if (&series == &control || is_selection(series) ||
        series.labels[kValidationLabel] != validation)
      continue;
    const PartErrors errors = errors_by_part(results, series, parts, loss);
    if (errors.empty()) continue;
    const PairedLosses pairs = pair_up(errors, control_errors, loss);
    const SignedRank test = signed_rank_test(pairs.rival, pairs.control);
    p.push_back(test.p);
    rivals.push_back({series.labels[kModelLabel], test.first_lower - test.first_higher,
                      pairs.repeats.size(), pairs.rival.size()});
  }
  const std::vector<double> adjusted = holm(p);
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    sink({validation, rivals[i].label, report.control(), p[i], adjusted[i],
          name_of(standing_of(adjusted[i], rivals[i].advantage)), rivals[i].repeats,
          rivals[i].pairs, parts.name()});
  }
}

std::uint64_t most_pairs(const Frame& tests) {
  return tests.empty() ? 0 : count_in(std::ranges::max(tests.numbers("pairs")));
}

}  // namespace

Table model_tests(const Report& report, ModelLoss loss) {
  return {
      {"validation", "model", "control", "p", "p_holm", "outcome", "repeats", "pairs", "paired_by"},
      [&report, loss](const Table::Sink& sink) {
        for (const Series& series : report.manifest().series) {
          if (!is_final(series) && !is_selection(series) &&
              series.labels[kModelLabel] == report.control())
            add_tests(report, series, loss, sink);
        }
      },
      3};
}

bool can_tell_apart(const Frame& tests) { return most_pairs(tests) >= pairs_needed(tests.size()); }

std::string describe_model_tests(const Report& report, const std::string& validation) {
  const Frame tests = report.frame("tests").where("validation", validation);
  if (most_pairs(tests) == 0) return "";
  const std::string part = tests.text("paired_by");
  if (!can_tell_apart(tests)) {
    return fmt::format(" A test of these differences needs at least {} with test rows, not {}.",
                       counted(pairs_needed(tests.size()), part), most_pairs(tests));
  }
  std::vector<std::string> clauses;
  for (const auto& [outcome, verb] : {std::pair("worse", "beats"), {"better", "loses to"}}) {
    std::vector<std::string> models;
    for (const Frame& row : tests.where("outcome", outcome).rows())
      models.push_back(row.text("model"));
    if (!models.empty()) clauses.push_back(fmt::format("{} {}", verb, join(models, "and")));
  }
  return fmt::format(
      " Over {}{}, {} {} (signed-rank test with Holm's correction, 5%).",
      counted(most_pairs(tests), part), part == "block" ? " of neighbouring rows" : "",
      report.control(),
      clauses.empty() ? "cannot be told from any other model" : join(clauses, "but"));
}

}  // namespace memeplex
