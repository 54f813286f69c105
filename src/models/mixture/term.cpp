#include "models/mixture/term.h"

#include <map>
#include <numeric>

#include "models/ensemble/standard.h"

namespace memeplex {
namespace {

// Makes terms before they are scaled, completing each statistic once.
class TermMaker {
 public:
  TermMaker(const LogReader& reader, const LogTable& table, std::size_t first, std::size_t count)
      : reader_(reader), table_(table), first_(first), count_(count) {}

  std::vector<double> make(const Term& term) {
    const LogReader::Input& input = reader_.inputs()[term.input];
    const auto statistic = [&](std::size_t which) { return read(which)[term.input].data(); };
    const double* value = statistic(kValue);
    const double* own = statistic(term.statistic);
    switch (term.form) {
      case Term::Form::kDespiked:
        return each_row([&](std::size_t r) {
          return std::abs(value[r] - own[r]) > input.spike ? own[r] : value[r];
        });
      case Term::Form::kGradient:
        return each_row([&, below = statistic(term.statistic + 1)](std::size_t r) {
          return below[r] - own[r];
        });
      case Term::Form::kContrast:
        return each_row([&](std::size_t r) { return value[r] - own[r]; });
      case Term::Form::kNormalised: {
        // A log that is nearly flat here is not stretched into noise.
        const double least = 0.2 * (input.usual_levels[2] - input.usual_levels[1]) + 1e-30;
        return each_row([&, shale = statistic(kShaleLine)](std::size_t r) {
          return (value[r] - own[r]) / std::max(shale[r] - own[r], least);
        });
      }
      case Term::Form::kLabel:
        return each_row([&](std::size_t r) { return value[r] == static_cast<double>(term.label); });
      case Term::Form::kMissing:
        return each_row([&](std::size_t r) {
          return std::isnan(table_.inputs[term.input][kValue][first_ + r]);
        });
      default:
        return {own, own + count_};
    }
  }

 private:
  const Columns& read(std::size_t statistic) {
    Columns& columns = completed_[statistic];
    if (columns.empty()) columns = reader_.complete(table_, statistic, first_, count_);
    return columns;
  }

  template <class Figure>
  std::vector<double> each_row(Figure figure) const {
    std::vector<double> values(count_);
    for (std::size_t row = 0; row < count_; ++row) values[row] = static_cast<double>(figure(row));
    return values;
  }

  const LogReader& reader_;
  const LogTable& table_;
  std::size_t first_, count_;
  std::map<std::size_t, Columns> completed_;
};

}  // namespace

bool can_make(const Term& term, const LogReader& reader) {
  if (term.input >= reader.inputs().size()) return false;
  const LogReader::Input& input = reader.inputs()[term.input];
  const std::size_t last = term.form == Term::Form::kNormalised
                               ? std::max<std::size_t>(term.statistic, kShaleLine)
                               : term.statistic + (term.form == Term::Form::kGradient ? 1 : 0);
  return last < (input.is_log ? reader.statistics() : 1) &&
         (!input.has_labels || term.form >= Term::Form::kLabel);
}

Columns learn_terms(std::vector<Term>& terms, const LogReader& reader, const LogTable& table) {
  constexpr std::size_t kRowsForScales = 2000;
  TermMaker maker(reader, table, 0, table.rows);
  RowList all(table.rows);
  std::iota(all.begin(), all.end(), 0);
  const RowList some = thinned(all, kRowsForScales);
  Columns columns;
  columns.reserve(terms.size());
  for (Term& term : terms) {
    std::vector<double>& values = columns.emplace_back(maker.make(term));
    std::vector<double> sample = pick_rows(values, some);
    const Range whole = Range::of(values);
    if (some.size() < all.size()) sample.insert(sample.end(), {whole.low, whole.high});
    term.range = fenced_range(sample);
    const Standard standard(sample, term.range);
    term.mean = standard.mean;
    term.deviation = standard.deviation;
    for (double& value : values) value = term.standardised(term.range.scale(value));
  }
  return columns;
}

Columns make_terms(const std::vector<Term>& terms, const LogReader& reader, const LogTable& table,
                   std::size_t first, std::size_t count, double* beyond) {
  TermMaker maker(reader, table, first, count);
  Columns columns;
  columns.reserve(terms.size());
  for (const Term& term : terms) {
    std::vector<double>& values = columns.emplace_back(maker.make(term));
    const bool goes_on = beyond != nullptr && term.trend != 0;
    for (std::size_t row = 0; row < count; ++row) {
      const double share = term.range.scale(values[row]);
      if (goes_on)
        beyond[row] += term.trend * std::clamp(share - std::clamp(share, 0.0, 1.0), -1.0, 1.0);
      values[row] = term.standardised(share);
    }
  }
  return columns;
}

}  // namespace memeplex
