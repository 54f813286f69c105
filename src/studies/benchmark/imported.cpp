#include "studies/benchmark/imported.h"

#include <algorithm>
#include <set>

#include "studies/benchmark/imported_file.h"

namespace memeplex {
namespace {

std::vector<Option> imported_options() {
  Option of = Option::choice("of", {"errors", "values"},
                             "what a table of means gives; by default errors in a suite");
  Option decimal = Option::choice("decimal", {"point", "comma"},
                                  "the file's decimal mark, where its numbers leave doubt");
  of.fallback = decimal.fallback = Option::kAbsent;
  return {Option::text("file", Option::kRequired,
                       "a CSV file with a row for each run, or each mean of a paper's table"),
          Option::text("algorithm", Option::kAbsent, "which of the file's algorithms to take"),
          Option::text("suite", Option::kAbsent, "whose functions the file's numbers mean"),
          Option::whole("runs", Option::kAbsent, 1, kMostRuns, "the runs behind each mean"),
          of,
          decimal};
}

bool is_import(const Entry& entry) { return same_name(entry.name.text, "imported"); }

class WithImports final : public Study {
 public:
  WithImports(std::unique_ptr<Study> study, const BenchmarkSettings& settings,
              const fs::path& folder)
      : study_(std::move(study)),
        settings_(settings),
        own_(settings.problems.size() * settings.algorithms.size()) {
    for (const AlgorithmEntry& entry : settings.algorithms) order_.push_back(entry.label);
    for (const ImportEntry& one : settings.imports) add(one, folder);
  }

  Manifest manifest() const override {
    Manifest manifest = study_->manifest();
    for (const ImportedSeries& imported : series_) manifest.series.push_back(described(imported));
    manifest.texts.push_back({"algorithms", order_});
    if (!notes_.empty()) manifest.texts.push_back({"notes", notes_});
    return manifest;
  }

  Workload workload(std::size_t series) const override {
    return series < own_ ? study_->workload(series)
                         : Workload{.seconds = kCopySeconds, .record_bytes = 400};
  }
  const Setting& size_setting() const override { return study_->size_setting(); }
  double measure_seconds(std::size_t series, const Stop& stop) override {
    return series < own_ ? study_->measure_seconds(series, stop) : kCopySeconds;
  }
  bool is_outdated(std::size_t series, const Record& record) const override {
    return series < own_ && study_->is_outdated(series, record);
  }
  bool goes_on_from(std::size_t series, const Series& saved, const Record& record) const override {
    return series < own_ && study_->goes_on_from(series, saved, record);
  }
  void look_ahead(Task& task) override {
    if (task.series < own_) study_->look_ahead(task);
  }
  Bytes answer(std::size_t series, const Bytes& request, const Stop& stop) override {
    return study_->answer(series, request, stop);
  }

  std::optional<Record> run(Task& task) override {
    if (task.series < own_) return study_->run(task);
    const ImportedSeries& imported = series_[task.series - own_];
    const ImportedSeries::Run& given = imported.runs[task.run];
    BenchmarkRun run{.best = given.best,
                     .evaluations = count_in(given.evaluations),
                     .violation = given.violation};
    if (meets_target(imported, given)) run.hits = {run.evaluations};
    return Record::of(run);
  }

 private:
  static constexpr double kCopySeconds = 1e-6;

  void add(const ImportEntry& one, const fs::path& folder) {
    const std::size_t first = series_.size();
    std::ranges::move(read_imported(one.entry, one.options, folder, settings_.problems, notes_),
                      std::back_inserter(series_));
    for (auto begin = series_.begin() + static_cast<std::ptrdiff_t>(first);
         begin != series_.end();) {
      const std::string& label = begin->label;
      const auto end = std::find_if(
          begin, series_.end(), [&](const ImportedSeries& next) { return next.label != label; });
      if (std::ranges::count(order_, label) > 0)
        one.options.all().refuse("another entry is also called \"{}\"; give it its own label",
                                 label);
      const std::size_t place = one.after + order_.size() - settings_.algorithms.size();
      order_.insert(order_.begin() + static_cast<std::ptrdiff_t>(place), label);
      add_notes({begin, end});
      begin = end;
    }
  }

  // On what makes the comparison partial or unfair.
  void add_notes(std::span<const ImportedSeries> all) {
    const auto name_of = [](const ProblemCase& one) {
      return fmt::format("{} at D={}", one.label, one.problem.space.dimension());
    };
    std::set<std::string> lacking;
    for (const ProblemCase& one : settings_.problems) lacking.insert(name_of(one));
    std::string excess;
    for (const ImportedSeries& series : all) {
      const ProblemCase& one = settings_.problems[series.problem];
      lacking.erase(name_of(one));
      const Budget budget = one.budget.at(one.problem.space.dimension());
      const double most =
          std::ranges::max(series.runs, {}, &ImportedSeries::Run::evaluations).evaluations;
      if (excess.empty() && budget.unit == Budget::kEvaluations &&
          most > 1.01 * static_cast<double>(budget.amount)) {
        excess = fmt::format("{} made {} on {}, where this study allows {}", series.label,
                             counted(count_in(most), "evaluation"), name_of(one), budget.amount);
      }
    }
    if (!excess.empty()) notes_.push_back(excess);
    if (lacking.empty()) return;
    notes_.push_back(fmt::format("{} has no result on {}, such as {}; mean ranks leave those out",
                                 all[0].label, counted(lacking.size(), "problem"),
                                 *lacking.begin()));
  }

  bool meets_target(const ImportedSeries& imported, const ImportedSeries::Run& run) const {
    const Problem& problem = settings_.problems[imported.problem].problem;
    return TargetError{problem.least(), settings_.target.value_or(NAN)}.is_met_by(
               problem.maximize ? -run.best : run.best) &&
           imported.is_timed;
  }

  Series described(const ImportedSeries& imported) const {
    const ProblemCase& one = settings_.problems[imported.problem];
    auto facts = benchmark_facts(one.problem, {}).as<BenchmarkSeries>();
    if (imported.is_timed && settings_.target) facts.targets = {*settings_.target};
    facts.imported = true;
    facts.of_errors = imported.of_errors;
    facts.digits = imported.digits;
    facts.decimals = imported.decimals;
    facts.published = imported.published;
    Series series{.runs = imported.runs.size(),
                  .name = series_name(imported.label, one),
                  .labels = {imported.label, one.label},
                  .facts = Record::of(facts)};
    Setting identity = settings_.identity(one);
    identity.put("imported", imported.source);
    identity.put("label", Setting::of(one.label));
    Setting files = identity.at("files");
    files.items.push_back(imported.file.items[0]);
    identity.put("files", files);
    series.identify(identity);
    return series;
  }

  std::unique_ptr<Study> study_;
  const BenchmarkSettings& settings_;
  std::size_t own_;  // the series that are run
  std::vector<ImportedSeries> series_;
  std::vector<std::string> order_, notes_;
};

}  // namespace

Topic imported_topic() {
  return {"setting", "imported", "under algorithms: others' results, to compare with",
          options_beside_name(imported_options())};
}

std::vector<ImportEntry> take_imports(Setting& list) {
  std::vector<ImportEntry> imports;
  if (std::ranges::none_of(read_entries(list), is_import)) return imports;
  std::vector<Setting> others;
  std::size_t after = 0;
  for (const Setting& item : list.as_list()) {
    const std::vector<Entry> entries = read_entries(item);
    if (!is_import(entries[0])) {
      others.push_back(item);
      after += entries.size();
      continue;
    }
    for (const Entry& entry : entries)
      imports.push_back({entry, check_entry(entry, imported_options(), "imported"), after});
  }
  list.kind = Setting::Kind::kList;
  list.items = std::move(others);
  return imports;
}

std::unique_ptr<Study> with_imports(std::unique_ptr<Study> study, const BenchmarkSettings& settings,
                                    const fs::path& folder) {
  if (settings.imports.empty()) return study;
  return std::make_unique<WithImports>(std::move(study), settings, folder);
}

}  // namespace memeplex
