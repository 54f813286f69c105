#pragma once

#include <any>
#include <map>
#include <typeindex>

#include "render/figure.h"
#include "render/frame.h"
#include "render/layout.h"
#include "store/results_file.h"
#include "studies/study_kind.h"

namespace memeplex {

// The study's own tables, and `findings`.
std::vector<TableKind> tables_of(const StudyKind& study);

// The fields of the runs that a table reads, or with no name the main ones. Histories are most of a
// file, and few tables need them.
FieldFilter fields_of_table(const std::string& table);

// The results that are reported on. Its tables refer to it.
class Report {
 public:
  // The control is the first contender unless it is named.
  Report(const Results& results, const std::string& control, std::size_t most_panels,
         std::vector<std::string> statistics = {});

  const Results& results() const { return results_; }
  const Manifest& manifest() const { return results_.manifest(); }
  const std::vector<std::string>& competitors() const { return competitors_; }
  const std::string& control() const { return control_; }
  // The same for a contender in every figure.
  int style_of(const std::string& competitor) const;
  std::size_t most_panels() const { return most_panels_; }
  // The rows that a benchmark's summary gives each problem in print; empty for the usual ones.
  const std::vector<std::string>& statistics() const { return statistics_; }

  Table table(const std::string& name) const;
  // Empty if the study has no such table.
  Frame frame(const std::string& name) const;
  PrintLayout row_layout(const std::string& name) const;
  PrintLayout paper_layout(const std::string& name) const;
  // The paper's tables that have rows.
  std::vector<PrintLayout> manuscript() const;
  std::vector<std::string> findings() const;
  // Refuses a study whose runs have no such layout.
  IohExport export_runs() const;
  std::vector<Figure> figures() const;

  // "synthetic data", "unfinished study", both or nothing.
  std::string stamp() const;

  // What several tables need is made when the first asks for it. It is known by its type.
  template <class Value>
  const Value& shared(Value (*make)(const Report&)) const {
    std::any& kept = shared_[typeid(Value)];
    if (!kept.has_value()) kept = make(*this);
    return std::any_cast<const Value&>(kept);
  }

 private:
  Table table_of_targets(const std::string& name) const;
  PrintLayout layout_of_targets(const std::string& name) const;
  TableKind kind_of(const std::string& name) const;
  PrintLayout stamped(PrintLayout layout, const std::string& name) const;

  const StudyKind& study_;
  std::shared_ptr<const Results> scored_;
  const Results& results_;
  std::vector<std::string> competitors_;
  std::map<std::string, std::size_t> places_;  // in that list
  std::string control_;
  std::size_t most_panels_;
  std::vector<std::string> statistics_;
  // If there are several targets, this report only puts theirs together.
  std::vector<TargetResults> targets_;
  std::vector<std::unique_ptr<Report>> target_reports_;
  mutable std::map<std::type_index, std::any> shared_;
};

// The place of a name in a list, to which it is added if it is new.
std::size_t place_in(std::vector<std::string>& names, const std::string& name);

}  // namespace memeplex
