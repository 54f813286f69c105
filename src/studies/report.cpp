#include "studies/report.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.h"
#include "render/markup.h"

namespace memeplex {

TableKind::TableKind(std::string called, std::string about, Table (*from_results)(const Results&),
                     std::vector<FieldPlace> bulky)
    : name(std::move(called)),
      help(std::move(about)),
      make([from_results](const Report& report) { return from_results(report.results()); }),
      bulky_fields(std::move(bulky)) {}

TableKind::TableKind(std::string called, std::string about, Table (*from_report)(const Report&))
    : name(std::move(called)), help(std::move(about)), make(from_report) {}

std::vector<TableKind> tables_of(const StudyKind& study) {
  std::vector<TableKind> tables = study.tables;
  tables.emplace_back("findings", "what the study shows, in sentences", [](const Report& report) {
    return Table{{"finding"}, [&report](const Table::Sink& sink) {
                   for (const std::string& finding : report.findings()) sink({finding});
                 }};
  });
  return tables;
}

FieldFilter fields_of_table(const std::string& table) {
  return [table](const Manifest& manifest, const Field& field) {
    const StudyKind& study = study_kind_of(manifest);
    const std::vector<Field>& declared = study.layout.runs->fields;
    const Field* own = find_named(declared, field.name);
    if (own == nullptr || !own->options.bulky || same_name(table, "findings")) return true;
    const TableKind* kind = find_named(study.tables, table);
    return kind != nullptr &&
           std::ranges::count(kind->bulky_fields, static_cast<std::size_t>(own - declared.data()),
                              &FieldPlace::index) > 0;
  };
}

std::size_t place_in(std::vector<std::string>& names, const std::string& name) {
  const std::size_t place = std::ranges::find(names, name) - names.begin();
  if (place == names.size()) names.push_back(name);
  return place;
}

Report::Report(const Results& results, const std::string& control, std::size_t most_panels,
               std::vector<std::string> statistics)
    : study_(study_kind_of(results.manifest())),
      scored_(study_.scored != nullptr ? study_.scored(results) : nullptr),
      results_(scored_ ? *scored_ : results),
      competitors_(study_.competitors != nullptr ? study_.competitors(results)
                                                 : std::vector<std::string>()),
      control_(control.empty() && !competitors_.empty() ? competitors_.front() : control),
      most_panels_(most_panels),
      statistics_(std::move(statistics)) {
  for (std::size_t c = 0; c < competitors_.size(); ++c) places_.emplace(competitors_[c], c);
  if (!statistics_.empty() && study_.name != "benchmark")
    fail("--statistics is for benchmarks, and this is a {} study", study_.name);
  if (!control.empty() && std::ranges::count(competitors_, control) == 0) {
    fail("--control: the study has no label \"{}\"; {}", control, suggest(control, competitors_));
  }
  if (study_.by_target != nullptr) targets_ = study_.by_target(results);
  for (const TargetResults& part : targets_) {
    const bool has_control = std::ranges::count(study_.competitors(part.results), control) > 0;
    target_reports_.push_back(
        std::make_unique<Report>(part.results, has_control ? control : "", most_panels));
  }
}

int Report::style_of(const std::string& competitor) const {
  const auto found = places_.find(competitor);
  return static_cast<int>(found != places_.end() ? found->second : competitors_.size());
}

TableKind Report::kind_of(const std::string& name) const {
  const std::vector<TableKind> tables = tables_of(study_);
  const TableKind* kind = find_named(tables, name);
  if (kind == nullptr) {
    fail("--table: a {} study has no table \"{}\"; {}", study_.name, name,
         suggest(name, names_of(tables)));
  }
  return *kind;
}

Table Report::table(const std::string& name) const {
  return targets_.empty() ? kind_of(name).make(*this) : table_of_targets(name);
}

Table Report::table_of_targets(const std::string& name) const {
  std::vector<Table> tables;
  tables.reserve(targets_.size());
  for (const auto& report : target_reports_) tables.push_back(report->table(name));
  Table all = tables[0];
  all.columns.insert(all.columns.begin(), "target");
  all.rows = [this, tables](const Table::Sink& sink) {
    for (std::size_t t = 0; t < tables.size(); ++t) {
      tables[t].rows([&](Row cells) {
        cells.insert(cells.begin(), std::string_view(targets_[t].target));
        sink(cells);
      });
    }
  };
  return all;
}

// With a block for each target, and the columns that any has.
PrintLayout Report::layout_of_targets(const std::string& name) const {
  PrintLayout all = target_reports_[0]->paper_layout(name);
  all.columns.insert(all.columns.begin(), "Target");
  ++all.stub_columns;
  ++all.block_columns;
  all.rows.clear();
  std::vector<std::string> captions;
  for (std::size_t t = 0; t < targets_.size(); ++t) {
    const PrintLayout own = target_reports_[t]->paper_layout(name);
    place_in(captions, own.caption);
    std::vector<std::size_t> places;
    places.reserve(own.columns.size());
    for (const std::string& column : own.columns) places.push_back(place_in(all.columns, column));
    for (const Items& items : own.rows) {
      Items& row = all.rows.emplace_back(all.columns.size(), Item(double{NAN}));
      row[0] = targets_[t].target;
      for (std::size_t c = 0; c < items.size(); ++c) row[places[c]] = items[c];
    }
  }
  for (Items& row : all.rows) row.resize(all.columns.size(), Item(double{NAN}));
  all.caption = fmt::format("{}", fmt::join(captions, " "));
  return all;
}

std::vector<std::string> Report::findings() const {
  std::vector<std::string> of_targets;
  for (std::size_t t = 0; t < targets_.size(); ++t) {
    for (const std::string& finding : target_reports_[t]->findings())
      of_targets.push_back(targets_[t].target + ". " + finding);
  }
  if (!targets_.empty()) return of_targets;
  return study_.findings != nullptr ? study_.findings(*this) : std::vector<std::string>();
}

IohExport Report::export_runs() const {
  if (study_.export_runs == nullptr)
    fail("--ioh: IOHanalyzer reads benchmarks, and this is a {} study", study_.name);
  return study_.export_runs(*this);
}

Frame Report::frame(const std::string& name) const {
  const std::vector<TableKind> tables = tables_of(study_);
  return find_named(tables, name) == nullptr ? Frame() : Frame(table(name));
}

std::string Report::stamp() const {
  std::vector<std::string> words;
  if (std::ranges::count(manifest().text("data"), "synthetic") > 0)
    words.emplace_back("synthetic data");
  if (results_.finished_runs() < manifest().total_runs()) words.emplace_back("unfinished study");
  return join(words, "and");
}

PrintLayout Report::stamped(PrintLayout layout, const std::string& name) const {
  layout.name = lower_case(name);
  if (const std::string words = stamp(); !words.empty()) layout.caption += " (From " + words + ".)";
  // The caption has just said it.
  if (!layout.columns.empty() && layout.columns.back() == "data") {
    layout.columns.pop_back();
    for (Items& row : layout.rows) row.pop_back();
    layout.stub_columns = std::min(layout.stub_columns, layout.columns.size() - 1);
  }
  return layout;
}

PrintLayout Report::row_layout(const std::string& name) const {
  std::string caption = kind_of(name).help + '.';
  caption[0] = static_cast<char>(std::toupper(caption[0]));
  return stamped(plain_layout(table(name), caption), name);
}

PrintLayout Report::paper_layout(const std::string& name) const {
  const PaperTable* paper = find_named(study_.paper, name);
  if (paper == nullptr || paper->lay_out == nullptr) return row_layout(name);
  return targets_.empty() ? stamped(paper->lay_out(*this), name) : layout_of_targets(name);
}

std::vector<PrintLayout> Report::manuscript() const {
  const std::vector<TableKind> tables = tables_of(study_);
  std::vector<PrintLayout> layouts;
  FileNames names;
  for (std::size_t t = 0; t < targets_.size(); ++t) {
    for (PrintLayout& layout : target_reports_[t]->manuscript()) {
      layout.name = names.unique(targets_[t].target + ' ' + layout.name);
      layout.caption.insert(0, targets_[t].target + ". ");
      layouts.push_back(std::move(layout));
    }
  }
  if (!targets_.empty()) return layouts;
  for (const PaperTable& paper : study_.paper) {
    if (find_named(tables, paper.name) == nullptr) continue;
    if (paper.belongs != nullptr && !paper.belongs(manifest())) continue;
    PrintLayout layout = paper_layout(paper.name);
    if (!layout.rows.empty()) layouts.push_back(std::move(layout));
  }
  return layouts;
}

std::vector<Figure> Report::figures() const {
  std::vector<Figure> all;
  if (study_.figures != nullptr && targets_.empty()) all = study_.figures(*this);
  for (std::size_t t = 0; t < targets_.size(); ++t) {
    const std::string& target = targets_[t].target;
    for (Figure& figure : target_reports_[t]->figures()) {
      figure.name.insert(0, target + ' ');
      figure.heading.insert(0, figure.heading.empty() ? target : target + ", ");
      figure.caption.insert(0, target + ". ");
      all.push_back(std::move(figure));
    }
  }
  FileNames names;
  for (Figure& figure : all) {
    figure.name = names.unique(figure.name);
    figure.stamp = stamp();
  }
  return all;
}

}  // namespace memeplex
