#pragma once

#include "base/options.h"
#include "base/registry.h"
#include "render/figure.h"
#include "render/layout.h"
#include "render/output_files.h"
#include "render/table.h"
#include "runtime/study.h"
#include "store/results_check.h"

namespace memeplex {

class FinalModel;
class Report;

// A table refers to what it was made from.
struct TableKind {
  // `bulky` names the bulky fields of the runs that it reads.
  TableKind(std::string called, std::string about, Table (*from_results)(const Results&),
            std::vector<FieldPlace> bulky = {});
  // For one that compares with the control, or builds on other tables.
  TableKind(std::string called, std::string about, Table (*from_report)(const Report&));

  std::string name;
  std::string help;
  std::function<Table(const Report&)> make;
  std::vector<FieldPlace> bulky_fields;
};

// A table of a paper.
struct PaperTable {
  std::string name;
  PrintLayout (*lay_out)(const Report&) = nullptr;  // null if it is set row by row
  bool (*belongs)(const Manifest&) = nullptr;       // null if it always does
};

// What `run` and `report` say of the results besides their tables.
struct Overview {
  std::vector<std::string> tables;  // to show by default
  std::string warning;
  bool all_failed = false;
};

// Something with options, as `memeplex list` shows it.
struct Topic {
  std::string group;
  std::string name;
  std::string help;
  std::vector<Option> options;
};

struct IohExport {
  OutputFiles files;
  std::vector<std::string> warnings;
};

struct TargetResults {
  std::string target;
  Results results;
};

// All that the program knows of one kind of study. What follows `overview` may be left out.
struct StudyKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
  // Paths in the settings are relative to `folder`.
  std::unique_ptr<Study> (*make)(const Options&, const fs::path& folder);
  StoredLayout layout;
  std::vector<TableKind> tables;
  Overview (*overview)(const Results&);

  // Refuses stored results whose parts do not fit one another.
  void (*check)(const ResultsCheck&) = nullptr;
  // What its settings may name, such as algorithms.
  std::vector<Topic> (*topics)() = nullptr;
  // The labels that are compared, of which one is the control.
  std::vector<std::string> (*competitors)(const Results&) = nullptr;
  std::vector<PaperTable> paper = {};  // in the manuscript's order
  std::vector<std::string> (*findings)(const Report&) = nullptr;
  std::vector<Figure> (*figures)(const Report&) = nullptr;
  // In IOHprofiler's layout.
  IohExport (*export_runs)(const Report&) = nullptr;
  // What `predict` applies.
  std::unique_ptr<FinalModel> (*final_model)(const Results&, const Series&) = nullptr;
  // For `merge`: the study with the series of both. It fails with what keeps them apart.
  Manifest (*join)(const Manifest&, const Manifest&) = nullptr;
  // The results with the scores that depend on all runs together; null if there are none.
  std::shared_ptr<const Results> (*scored)(const Results&) = nullptr;
  // The results of each target, if there are several. Then all of the above that reads results,
  // but `overview` and `competitors`, is given those of one at a time.
  std::vector<TargetResults> (*by_target)(const Results&) = nullptr;
};

Registry<StudyKind>& study_kinds();
const StudyKind& study_kind_of(const Manifest& manifest);

std::unique_ptr<Study> make_study(const Setting& settings, const fs::path& folder);

Manifest join_studies(const Manifest& first, const Manifest& second);

// Brings stored results to the fields that their study declares, and refuses them if they are
// unsound. `needed` says which fields of the runs were read.
void admit_results(Results& results, const FieldFilter& needed);

// A topic for each of some kinds, whose entries also take the options `shared`.
template <class Kinds>
void add_topics(std::vector<Topic>& topics, const char* group, const Kinds& kinds,
                const std::vector<Option>& shared) {
  for (const auto& kind : kinds) {
    Topic& topic = topics.emplace_back(Topic{group, kind.name, kind.help, kind.options});
    topic.options.insert(topic.options.end(), shared.begin(), shared.end());
  }
}

}  // namespace memeplex
