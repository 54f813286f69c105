#include "jobs/results_check.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/text.h"
#include "studies/benchmark/record.h"
#include "studies/classification/record.h"
#include "studies/regression/record.h"
#include "studies/study.h"

namespace memeplex {
namespace {

constexpr double kMostStoredCount = 0x1p63;

// The fields of one group of the file, and which of them were read.
struct StoredGroup {
  const char* name;
  const std::vector<Field>& fields;
  std::vector<bool> read = std::vector<bool>(fields.size(), true);

  void require_fields(const std::vector<Field>& expected) const {
    for (std::size_t f = 0; f < expected.size(); ++f) {
      const Field& field = expected[f];
      if (f == fields.size() || fields[f].name != field.name)
        fail("/{}/{} is missing or out of place", name, field.name);
      if (fields[f].form != field.form || fields[f].whole != field.whole ||
          fields[f].columns != field.columns) {
        fail("/{}/{} has the wrong shape or type", name, field.name);
      }
    }
    if (fields.size() > expected.size())
      fail("/{}/{} is no part of this kind of study", name, fields[expected.size()].name);
  }
};

// One record of a group. A demand on a field that was not read is met.
class RecordCheck {
 public:
  RecordCheck(const StoredGroup& group, const Record& record) : group_(group), record_(record) {
    if (record.fields() != group.fields.size()) fail("a row of /{} lacks fields", group.name);
    for (std::size_t f = 0; f < group.fields.size(); ++f) {
      const Field& field = group.fields[f];
      require_length(f, field.form == Field::kScalar ? size(f) == 1 : size(f) % field.columns == 0);
      if (field.whole) require_counts(f, {0});
    }
  }

  const Record& record() const { return record_; }
  bool has(std::size_t field) const { return group_.read[field]; }
  bool has_all() const { return std::ranges::count(group_.read, false) == 0; }
  std::size_t size(std::size_t field) const { return record_[field].size(); }
  std::size_t rows(std::size_t field) const { return size(field) / group_.fields[field].columns; }

  void require_length(std::size_t field, bool holds) const {
    if (!holds && has(field))
      fail("/{}/{} has the wrong length", group_.name, group_.fields[field].name);
  }

  template <class Number>
  void require_within(std::size_t field, std::size_t column, double least, Number most) const {
    const std::span<const double> numbers = record_[field];
    for (std::size_t i = column; i < numbers.size(); i += group_.fields[field].columns) {
      if (numbers[i] >= least && numbers[i] <= static_cast<double>(most)) continue;
      fail("/{}/{} holds {}, which is not from {} to {}", group_.name, group_.fields[field].name,
           numbers[i], least, most);
    }
  }

  // A low and a high.
  void require_range(std::size_t field) const {
    require_length(field, size(field) == 2);
    if (size(field) == 2 && record_[field][1] < record_[field][0])
      fail("/{}/{} runs backward", group_.name, group_.fields[field].name);
  }

  void require_counts(std::size_t field, std::initializer_list<std::size_t> columns) const {
    for (const std::size_t column : columns) require_within(field, column, 0, kMostStoredCount);
  }

 private:
  const StoredGroup& group_;
  const Record& record_;
};

class ResultsCheck {
 public:
  ResultsCheck(const Results& results, const FieldFilter& needed)
      : results_(results), manifest_(results.manifest()) {
    for (std::size_t f = 0; needed && f < runs_.read.size(); ++f)
      runs_.read[f] = needed(manifest_, manifest_.run_fields[f]);
  }

  void check() const {
    const std::string& study = study_kind_of(manifest_).name;
    if (study != manifest_.study) fail("its study is \"{}\", not \"{}\"", manifest_.study, study);
    Manifest expected;
    if (study == "benchmark") {
      describe_benchmark(expected);
      require_layout(expected);
      check_benchmark();
    } else if (study == "regression") {
      describe_regression({}, {}, expected);
      require_layout(expected);
      check_regression();
    } else if (study == "classification") {
      describe_classification({}, expected);
      require_layout(expected);
      check_classification();
    }
  }

 private:
  std::size_t count(std::string_view texts) const { return manifest_.text(texts).size(); }
  std::size_t input_count() const { return count("variables") - 1; }
  double last_well() const { return static_cast<double>(count("wells")) - 1; }

  void require_count(std::string_view texts, bool holds) const {
    if (!holds) fail("/texts/{} has the wrong length", texts);
  }

  void require_layout(const Manifest& expected) const {
    if (manifest_.label_names != expected.label_names)
      fail("the labels of /series are not {}", join(expected.label_names, "and"));
    facts_.require_fields(expected.fact_fields);
    runs_.require_fields(expected.run_fields);
    data_.require_fields(expected.data_fields);
    for (const TextList& list : expected.texts) {
      if (find_named(manifest_.texts, list.name) == nullptr)
        fail("/texts/{} is missing", list.name);
    }
    for (const Series& series : manifest_.series) {
      if (series.labels.size() != expected.label_names.size())
        fail("a row of /series lacks labels");
      RecordCheck(facts_, series.facts);
    }
  }

  // Calls `visit(series, run)` on each finished run.
  template <class Visit>
  void each_run(Visit visit) const {
    results_.each_finished([&](std::size_t series, std::uint64_t, const Record& record) {
      visit(manifest_.series[series], RecordCheck(runs_, record));
    });
  }

  void check_benchmark() const {
    const auto dimension_of = [](const Series& series) {
      return static_cast<std::size_t>(series.facts[kDimension][0]);
    };
    for (const Series& series : manifest_.series) {
      const RecordCheck facts(facts_, series.facts);
      facts.require_within(kDimension, 0, 1, kMostDimensions);
      facts.require_length(kOptimumPoint, facts.size(kOptimumPoint) == 0 ||
                                              facts.size(kOptimumPoint) == dimension_of(series));
      facts.require_length(kCheckpoints, facts.size(kCheckpoints) > 0);
    }
    each_run([&](const Series& series, const RecordCheck& run) {
      const std::size_t dimension = dimension_of(series);
      const bool failed = !run.has(kBest) || std::isnan(run.record()[kBest][0]);
      run.require_length(kPoint,
                         run.size(kPoint) == dimension || (failed && run.size(kPoint) == 0));
      run.require_length(kHistory, run.size(kHistory) == series.facts[kCheckpoints].size() ||
                                       (failed && run.size(kHistory) == 0));
      run.require_length(kHits, run.size(kHits) <= series.facts[kTargets].size());
      run.require_length(kPositions, run.size(kPositions) % (1 + dimension) == 0);
      run.require_counts(kMigrations, {0, 1, 2});
    });
  }

  // Returns the study's data.
  RecordCheck check_fit_data() const {
    const RecordCheck data(data_, manifest_.data);
    for (const char* list : {"variables", "wells"}) require_count(list, count(list) > 0);
    for (const char* list : {"variable_units", "variable_forms"})
      require_count(list, count(list) == count("variables"));
    for (const char* list : {"depth_unit", "data"}) require_count(list, count(list) == 1);
    require_count("count_wells", count("count_wells") >= data.size(kRowCounts));
    require_count("count_fates", count("count_fates") == count("count_wells"));
    const std::span<const double> labels = manifest_.data[kLabelCounts];
    data.require_length(kLabelCounts, labels.size() <= count("variables"));
    require_count("labels", static_cast<double>(count("labels")) ==
                                std::accumulate(labels.begin(), labels.end(), 0.0));
    data.require_within(kLogStatistics, 0, -1, last_well());
    data.require_within(kLogStatistics, 1, 1, count("variables"));
    data.require_counts(kLogStatistics, {2});
    data.require_length(kLogQuantiles, data.rows(kLogQuantiles) == data.rows(kLogStatistics));
    for (const Series& series : manifest_.series)
      RecordCheck(facts_, series.facts).require_within(kFolds, 0, 1, series.runs);
    return data;
  }

  void check_fit(const RecordCheck& run) const {
    run.require_within(kPredictions, 0, 0, last_well());
    run.require_within(kPredictions, 4, 1, static_cast<int>(Subset::kBlind));
    run.require_within(kInputs, 0, 1, input_count());
  }

  void check_regression() const {
    const RecordCheck data = check_fit_data();
    data.require_within(kWellCheck, 0, 0, last_well());
    data.require_within(kWellCheck, 1, 1, count("variables"));
    each_run([&](const Series& series, const RecordCheck& run) {
      check_fit(run);
      run.require_within(kSubsets, 1, 1, input_count());
      run.require_within(kShapes, 0, 1, kMostStoredCount);
      for (const std::size_t field : {kSwarmCurve, kDescentCurve, kSubsets})
        run.require_counts(field, {0});
      for (const std::size_t field : {kShapes, kRecipes}) run.require_counts(field, {1});
      run.require_counts(kWindows, {0, 1});
      for (const std::size_t field : {kTargetRange, kLimits}) run.require_range(field);
      if (is_selection(series)) return;
      if (run.has(kInputs)) {
        for (const std::size_t field : {kTrends, kShuffledRmse})
          run.require_length(field, run.size(field) <= run.size(kInputs));
      }
      if (run.has(kTraining)) {
        const Errors sums = stored_training_errors(run.record());
        if (!(sums.zeros >= 0 && sums.zeros <= sums.count && sums.count <= UINT32_MAX))
          fail("/runs/training holds an impossible count of rows");
      }
      // It refuses a model whose parts do not fit.
      if (run.has_all() && is_final(series)) stored_model(run.record());
    });
  }

  void check_classification() const {
    check_fit_data();
    const std::size_t classes = stored_variables(manifest_).back().labels.size();
    require_count("labels", classes > 0);
    each_run([&](const Series& series, const RecordCheck& run) {
      check_fit(run);
      for (const std::size_t column : {2, 3}) run.require_within(kPredictions, column, 1, classes);
      run.require_within(kReducts, 1, 1, input_count());
      run.require_counts(kProgress, {1});
      for (const std::size_t field : {kCuts, kSvmCounts}) run.require_counts(field, {0});
      run.require_counts(kFeatures, {0, 1, 2});
      run.require_within(kTraining, 0, 0, UINT32_MAX);
      if (run.has(kLowerBound) && !std::isnan(run.record()[kLowerBound][0])) {
        run.require_counts(kLowerBound, {0});
        // A search that gives a bound always ends with a reduct.
        for (const double full : run.record()[kFullDependency])
          run.require_within(kDependency, 0, full, full);
      }
      if (run.has(kReductCount) && run.has(kReducts)) {
        run.require_within(kReductCount, 0, is_selection(series) ? 1 : 0,
                           std::max<std::size_t>(1, run.rows(kReducts)));
        run.require_within(kReducts, 0, 1, run.record()[kReductCount][0]);
      }
      if (is_selection(series)) return;
      run.require_length(kTraining, run.size(kTraining) == classes * classes);
      if (!run.has_all() || !is_final(series)) return;
      run.require_within(kSvmClasses, 0, 1, classes);
      run.require_within(kKnots, 0, 1, run.rows(kFeatures));
      stored_classifier(run.record());
    });
  }

  const Results& results_;
  const Manifest& manifest_;
  StoredGroup facts_{"series", manifest_.fact_fields};
  StoredGroup runs_{"runs", manifest_.run_fields};
  StoredGroup data_{"data", manifest_.data_fields};
};

}  // namespace

void check_results(const Results& results, const fs::path& file, const FieldFilter& needed) {
  try {
    ResultsCheck(results, needed).check();
  } catch (const Error& error) {
    refuse_results_file(file, error.what());
  }
}

Results load_checked_results(const fs::path& output, const FieldFilter& needed) {
  Results results = load_results(output, needed);
  check_results(results, output, needed);
  return results;
}

}  // namespace memeplex
