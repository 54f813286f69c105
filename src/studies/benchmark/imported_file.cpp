#include "studies/benchmark/imported_file.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "base/hash.h"
#include "tabular/readers.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostImportedBytes = 100'000'000;
constexpr std::size_t kMostImportedAlgorithms = 1000;
constexpr std::size_t kMostImportedSeries = 100'000;

// How finely one result was printed: to so many significant digits, and perhaps decimals.
struct TypedPrecision {
  TypedPrecision(std::string_view cell, bool is_optimum) {
    const std::string_view mantissa = cell.substr(0, cell.find_first_of("eE"));
    const auto digits_from = [&](std::size_t first) {
      return static_cast<double>(
          std::ranges::count_if(mantissa.substr(std::min(first, mantissa.size())), is_digit));
    };
    digits = digits_from(mantissa.find_first_of("123456789"));
    const double places = digits_from(mantissa.find_last_of(".,"));
    if (mantissa.size() < cell.size() && digits > 0) return;
    may_be_exact = is_optimum || places == 0;
    // Programs write an exact zero as 0, 0.0 or 0.00E+00.
    if (mantissa.size() == cell.size() && places > (digits == 0 ? 1 : 0)) decimals = places;
    digits = std::max(digits, 3.0);
  }

  double digits;
  double decimals = HUGE_VAL;
  bool may_be_exact = false;  // and then short, however finely the others are printed
};

// The runs on one problem are ranked together, at the precision of their median cell.
void set_precision(ImportedSeries& series, std::vector<TypedPrecision> cells) {
  if (!std::ranges::all_of(cells, &TypedPrecision::may_be_exact))
    std::erase_if(cells, [](const TypedPrecision& cell) { return cell.may_be_exact; });
  if (cells.empty()) return;
  const auto median = [&](double TypedPrecision::*member) {
    std::ranges::sort(cells, {}, member);
    return cells[(cells.size() - 1) / 2].*member;
  };
  series.digits = median(&TypedPrecision::digits);
  if (const double decimals = median(&TypedPrecision::decimals); std::isfinite(decimals))
    series.decimals = decimals;
}

// Without case, punctuation and leading zeros, so that "CEC2022_F02" is "cec2022 f2".
std::string plain_name(std::string_view name) {
  std::string plain;
  bool in_number = false;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto c = static_cast<unsigned char>(name[i]);
    if (c == '0' && !in_number && i + 1 < name.size() && is_digit(name[i + 1])) continue;
    if (is_digit(name[i]) && !in_number && !plain.empty() && is_digit(plain.back())) plain += ' ';
    in_number = is_digit(name[i]);
    if (c >= 0x80 || std::isalnum(c) != 0) plain += name[i];
  }
  return lower_case(plain);
}

// For a note: each name once, in quotes.
std::string quoted_names(const std::string& noun, const std::vector<std::string>& names) {
  constexpr std::size_t kMostNamed = 50;
  std::set<std::string_view> seen;
  std::vector<std::string> shown;
  for (const std::string& name : names) {
    if (seen.insert(name).second && shown.size() < kMostNamed)
      shown.push_back('"' + printable(name.substr(0, 60)) + '"');
  }
  if (seen.size() > kMostNamed) shown.push_back(fmt::format("{} more", seen.size() - kMostNamed));
  return noun + (seen.size() > 1 ? "s " : " ") + join(shown, "and");
}

class ImportReader {
 public:
  ImportReader(const Entry& entry, const Options& options, const fs::path& folder,
               const std::vector<ProblemCase>& problems, std::vector<std::string>& notes)
      : entry_(entry), options_(options), problems_(problems), notes_(notes) {
    const fs::path path = options["file"].as_path(folder);
    try {
      sheet_ = parse_sheet(
          read_file(path, kMostImportedBytes), path.string(),
          {.decimal = options.has("decimal") ? decimal_mark_named(options.text("decimal")) : '\0'});
    } catch (const Error& error) {
      options["file"].refuse("{}", error.what());
    }
    if (!sheet_.table) options["file"].refuse("{} is no table; save it as CSV", sheet_.file);
    notes.insert(notes.end(), sheet_.notes.begin(), sheet_.notes.end());
    find_columns();
    for (std::size_t p = 0; p < problems.size(); ++p) {
      const std::string name = plain_name(problems[p].label);
      named_[lower_case(problems[p].label)].push_back(p);
      for (const char* end : {"", "design", "problem", "function"}) spelt_[name + end].push_back(p);
      const std::uint64_t function = problems[p].problem.member.function;
      if (function == 0 || (options.has("suite") && !is_of_suite(problems[p]))) continue;
      for (const char* start : {"", "f", "fun", "func", "function"}) {
        for (auto* names : {&named_, &spelt_})
          (*names)[fmt::format("{}{}", start, function)].push_back(p);
      }
    }
    if (options.has("suite") &&
        std::ranges::none_of(problems, [&](const ProblemCase& one) { return is_of_suite(one); }))
      options["suite"].refuse("the study has no such suite among its problems");
  }

  std::vector<ImportedSeries> read() {
    std::vector<ImportedSeries> all;
    for (const auto& [label, rows] : rows_by_label()) {
      std::ranges::move(read_algorithm(label, rows), std::back_inserter(all));
      if (all.size() > kMostImportedSeries)
        refuse_beyond(counted(kMostImportedSeries, "pair") + " of algorithm and problem");
    }
    note_columns();
    return all;
  }

 private:
  using RowList = std::vector<std::size_t>;

  [[noreturn]] void refuse_beyond(const std::string& limit) const {
    options_["file"].refuse("{} has more than the limit of {}; choose one under algorithm",
                            sheet_.file, limit);
  }

  // The first of these that the file has. It then counts as used.
  const Curve* column(std::initializer_list<const char*> names) const {
    for (const char* name : names) {
      const auto found = columns_.find(std::string_view(name));
      if (found != columns_.end()) return *used_.insert(found->second).first;
    }
    return nullptr;
  }

  void note_columns() {
    std::vector<std::string> unused;
    for (const Curve& curve : sheet_.curves) {
      if (!curve.name.empty() && !used_.contains(&curve)) unused.push_back(curve.name);
    }
    if (!unused.empty()) {
      notes_.push_back(
          fmt::format("{}: no use is made of the {}", sheet_.file, quoted_names("column", unused)));
    }
    if (mean_ != nullptr && deviation_ == nullptr)
      notes_.push_back(sheet_.file + " has no column std, so its means get no Welch's test");
  }

  // Empty if there is no such column.
  std::vector<std::string> texts_of(const Curve* curve) const {
    if (curve == nullptr) return {};
    return column_texts(sheet_, static_cast<std::size_t>(curve - sheet_.curves.data()));
  }

  void find_columns() {
    for (const Curve& curve : sheet_.curves) columns_.emplace(plain_name(curve.name), &curve);
    mean_ = column({"mean", "average", "avg", "ave"});
    result_ = mean_ != nullptr ? mean_ : column({"best", "error"});
    if (mean_ != nullptr) {
      deviation_ = column({"std", "sd", "stdev", "stddev", "stdv", "deviation", "stddeviation",
                           "standarddev", "standarddeviation"});
      if (!options_.has("runs"))
        runs_ = column({"runs", "nruns", "numberofruns", "trials", "count", "n"});
    }
    const Curve* problem = column({"problem", "function", "func", "fun"});
    if (problem == nullptr || result_ == nullptr) {
      options_["file"].refuse(
          "{} needs the column problem, and error or best for runs, or mean and std for a paper's "
          "table; it has {}",
          sheet_.file, join(names_of(sheet_.curves), "and"));
    }
    if (mean_ != nullptr && runs_ == nullptr && !options_.has("runs"))
      options_.all().refuse("needs \"runs\", the number behind each mean, here or as a column");
    for (const char* key : {"runs", "of"}) {
      if (mean_ == nullptr && options_.has(key))
        options_[key].refuse("is for a table of means, and {} lists runs", sheet_.file);
    }
    problem_names_ = texts_of(problem);
    typed_ = texts_of(result_);
    kinds_ = texts_of(column({"of"}));
  }

  bool is_of_suite(const ProblemCase& one) const {
    return same_name(one.label,
                     fmt::format("{} f{}", options_.text("suite"), one.problem.member.function));
  }

  // NaN if the cell is empty, or there is no such column.
  double number(const Curve* curve, std::size_t row) const {
    if (curve == nullptr) return NAN;
    if (const std::string* word = curve->words.at(row)) {
      fail("{}: {} is \"{}\"; write a number, or leave it empty", sheet_.where(row), curve->name,
           printable(word->substr(0, 40)));
    }
    return std::isfinite(curve->values[row]) ? curve->values[row] : NAN;
  }

  double amount(const Curve* curve, std::size_t row) const {
    const double value = number(curve, row);
    if (value < 0) fail("{}: {} cannot be negative", sheet_.where(row), curve->name);
    return value;
  }

  double count(const Curve* curve, std::size_t row) const {
    const double value = std::round(amount(curve, row));
    if (value > 0x1p53) fail("{}: {} is too large", sheet_.where(row), curve->name);
    return value;
  }

  std::vector<std::pair<std::string, RowList>> rows_by_label() const {
    const bool has_label = entry_.label != "imported";
    std::vector<std::string> names = texts_of(column({"algorithm"}));
    if (names.empty()) names.assign(sheet_.rows(), fs::path(sheet_.file).stem().string());
    std::vector<std::pair<std::string, RowList>> groups;
    std::map<std::string, std::size_t> places;
    for (std::size_t row = 0; row < names.size(); ++row) {
      if (trim(names[row]).empty() || printable(names[row]) != names[row])
        fail("{}: the algorithm needs a name, in one line of text", sheet_.where(row));
      const auto [place, is_new] = places.try_emplace(names[row], groups.size());
      if (is_new) groups.emplace_back(names[row], RowList());
      groups[place->second].second.push_back(row);
    }
    if (groups.empty()) options_["file"].refuse("{} has no rows", sheet_.file);
    if (options_.has("algorithm") || (has_label && groups.size() > 1)) {
      const std::string& wanted =
          options_.has("algorithm") ? options_.text("algorithm") : entry_.label;
      std::vector<std::string> known;
      known.reserve(groups.size());
      for (const auto& group : groups) known.push_back(group.first);
      std::erase_if(groups, [&](const auto& group) { return !same_name(group.first, wanted); });
      if (groups.empty()) {
        options_.all().refuse("{} has no algorithm \"{}\"; for the key algorithm, {}", sheet_.file,
                              wanted, suggest(wanted, known));
      }
    }
    if (groups.size() > kMostImportedAlgorithms)
      refuse_beyond(counted(kMostImportedAlgorithms, "algorithm"));
    if (has_label) groups[0].first = entry_.label;
    return groups;
  }

  // Rows with no instance go with the first, since a report pools them.
  std::optional<std::size_t> problem_of(std::size_t row) const {
    auto named = named_.find(lower_case(problem_names_[row]));
    if (named == named_.end()) {
      named = spelt_.find(plain_name(problem_names_[row]));
      if (named == spelt_.end()) return std::nullopt;
    }
    const double dimension = number(column({"dimension", "dimensions", "dim", "d"}), row);
    const double instance = number(column({"instance"}), row);
    const auto differs = [](double given, std::uint64_t own) {
      return !std::isnan(given) && given != static_cast<double>(own);
    };
    std::optional<std::size_t> found;
    for (const std::size_t p : named->second) {
      const ProblemCase& one = problems_[p];
      if (differs(dimension, one.problem.space.dimension()) ||
          differs(instance, one.problem.member.instance))
        continue;
      const ProblemCase& first = problems_[found.emplace(found.value_or(p))];
      if (first.label != one.label) {
        fail("{}: {} may be {} or {}; write that, or give the entry a suite", sheet_.where(row),
             problem_names_[row], first.label, one.label);
      }
      if (first.problem.space.dimension() != one.problem.space.dimension()) {
        fail("{}: the study has {} in several dimensions, so the row needs a dimension",
             sheet_.where(row), one.label);
      }
    }
    return found;
  }

  bool gives_errors(std::size_t row, const Problem& problem) const {
    if (mean_ == nullptr) return same_name(result_->name, "error");
    const std::string of = options_.has("of") ? options_.text("of")
                           : kinds_.empty()   ? ""
                                              : lower_case(kinds_[row]);
    if (of.empty()) return problem.member.function != 0;
    if (of != "errors" && of != "values")
      fail("{}: of is \"{}\"; write errors or values", sheet_.where(row), printable(of));
    return of == "errors";
  }

  // A rounded value may be just better than the optimum, and must not beat the runs that reach it.
  double value_of(double given, std::size_t row, bool is_error, const ProblemCase& one) const {
    const Problem& problem = one.problem;
    if (!problem.optimum) {
      if (!is_error) return given;
      fail("{}: an error is measured from the best possible value; give \"{}\" an optimum",
           sheet_.where(row), one.label);
    }
    const double sign = problem.maximize ? -1 : 1;
    const double error = is_error ? given : sign * (given - *problem.optimum);
    if (-error > 0.005 * std::abs(*problem.optimum) + 1e-9) {
      fail("{}: {} is better than the optimum of {}, which is {}; {}", sheet_.where(row),
           is_error ? fmt::format("an error of {}", given) : fmt::format("{}", given), one.label,
           *problem.optimum,
           fmt::format("{}leave out what is infeasible or of another problem",
                       is_error           ? ""
                       : mean_ != nullptr ? "if these are errors, say of: errors; else "
                                          : "if these are errors, call the column error; else "));
    }
    return error < 0 ? *problem.optimum : is_error ? *problem.optimum + sign * error : given;
  }

  BenchmarkSeries::Published published_in(std::size_t row) const {
    const double runs = options_.has("runs") ? options_.number("runs") : count(runs_, row);
    const double failed = std::fmax(0, count(column({"failed"}), row));
    if (!(runs > failed))
      fail("{}: a mean needs its number of runs, which is more than failed", sheet_.where(row));
    return {number(mean_, row),
            amount(deviation_, row),
            number(column({"best"}), row),
            number(column({"median"}), row),
            number(column({"worst"}), row),
            runs,
            failed};
  }

  void add_row(std::size_t row, ImportedSeries& series) const {
    const ProblemCase& one = problems_[series.problem];
    series.of_errors = gives_errors(row, one.problem);
    const double violation = amount(column({"violation"}), row);
    const bool counts = !(violation > 0) && number(column({"feasible"}), row) != 0;
    const double best = value_of(counts ? number(result_, row) : NAN, row, series.of_errors, one);
    series.runs.push_back({best, std::fmax(0, count(column({"evaluations"}), row)),
                           violation > 0      ? violation
                           : std::isnan(best) ? NAN
                                              : 0});
    if (mean_ != nullptr) series.published = {published_in(row)};
  }

  // Papers give a suite's values as often as its errors.
  void require_stated_kind(const std::vector<ImportedSeries>& all) const {
    if (mean_ == nullptr || options_.has("of") || !kinds_.empty()) return;
    bool has_errors = false;
    for (const ImportedSeries& series : all) {
      const double optimum = problems_[series.problem].problem.optimum.value_or(0);
      if (!series.of_errors || optimum == 0) continue;
      if (series.published[0].mean < optimum - 0.005 * std::abs(optimum) && optimum > 0) return;
      has_errors = true;
    }
    if (has_errors) {
      options_.all().refuse("the means of {} may be errors or values; say of: errors or of: values",
                            all[0].label);
    }
  }

  std::vector<ImportedSeries> read_algorithm(const std::string& label, const RowList& rows) const {
    Setting source = options_.all();
    source.erase("file");
    source.put("name", Setting::of("imported"));
    source.put("label", Setting::of(label));
    Setting file = Setting::map();
    file.put(fs::path(sheet_.file).filename().string(), Setting::of(to_hex(sheet_.hash)));

    std::map<std::size_t, ImportedSeries> by_problem;
    std::map<std::pair<std::size_t, double>, std::size_t> first_rows;
    std::map<std::size_t, std::vector<TypedPrecision>> precisions;
    RowList strangers;
    for (const std::size_t row : rows) {
      if (mean_ != nullptr && std::isnan(number(mean_, row))) continue;
      const std::optional<std::size_t> problem = problem_of(row);
      if (!problem) {
        strangers.push_back(row);
        continue;
      }
      const double run = mean_ != nullptr ? 1 : number(column({"run"}), row);
      if (!std::isnan(run) && !first_rows.try_emplace({*problem, run}, row).second) {
        fail("{}: repeats the {} of line {}; keep one", sheet_.where(row),
             mean_ != nullptr ? "problem" : "run", sheet_.lines[first_rows.at({*problem, run})]);
      }
      if (!by_problem.contains(*problem)) by_problem[*problem] = {label, *problem, source, file};
      add_row(row, by_problem[*problem]);
      if (const double best = by_problem[*problem].runs.back().best; !std::isnan(best))
        precisions[*problem].emplace_back(typed_[row], best == problems_[*problem].problem.optimum);
    }
    if (by_problem.empty()) {
      options_["file"].refuse(
          "no row of {} gives {} a result on a problem of this study; write problems as its tables "
          "do, such as \"{}\" with dimension {}",
          sheet_.file, label, problems_[0].label, problems_[0].problem.space.dimension());
    }
    if (!strangers.empty()) {
      std::vector<std::string> names;
      for (const std::size_t row : strangers) names.push_back(problem_names_[row]);
      notes_.push_back(fmt::format(
          "{}: the study does not have the {}, or not in that dimension or instance; "
          "{} of {} left out",
          sheet_.where(strangers[0]), quoted_names("problem", names),
          counted(strangers.size(), "such row"), label + (strangers.size() > 1 ? " are" : " is")));
    }
    std::vector<ImportedSeries> all;
    const bool stops_early = std::ranges::any_of(by_problem, [](const auto& one) {
      const auto [least, most] =
          std::ranges::minmax(one.second.runs, {}, &ImportedSeries::Run::evaluations);
      return least.evaluations < 0.9 * most.evaluations;
    });
    for (auto& [problem, series] : by_problem) {
      series.is_timed =
          stops_early && std::ranges::count(series.runs, 0, &ImportedSeries::Run::evaluations) == 0;
      set_precision(series, std::move(precisions[problem]));
      all.push_back(std::move(series));
    }
    require_stated_kind(all);
    return all;
  }

  const Entry& entry_;
  const Options& options_;
  const std::vector<ProblemCase>& problems_;
  std::vector<std::string>& notes_;
  Sheet sheet_;
  const Curve* mean_ = nullptr;    // null in a table of runs
  const Curve* result_ = nullptr;  // that, or each run's
  const Curve *deviation_ = nullptr, *runs_ = nullptr;
  std::map<std::string, const Curve*, std::less<>> columns_;  // by plain name
  mutable std::set<const Curve*> used_;
  std::vector<std::string> problem_names_, typed_, kinds_;
  // The problems that a name may mean, as it is typed, and else as a plain name.
  std::map<std::string, std::vector<std::size_t>> named_, spelt_;
};

}  // namespace

std::vector<ImportedSeries> read_imported(const Entry& entry, const Options& options,
                                          const fs::path& folder,
                                          const std::vector<ProblemCase>& problems,
                                          std::vector<std::string>& notes) {
  return ImportReader(entry, options, folder, problems, notes).read();
}

}  // namespace memeplex
