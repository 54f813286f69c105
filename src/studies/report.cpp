#include "studies/report.h"

#include <algorithm>
#include <cctype>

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

bool table_reads(const Manifest& manifest, const std::string& table, const Field& field) {
  const StudyKind& study = study_kind_of(manifest);
  const std::vector<Field>& declared = study.layout.runs->fields;
  const Field* own = find_named(declared, field.name);
  if (own == nullptr || !own->options.bulky || same_name(table, "findings")) return true;
  const TableKind* kind = find_named(study.tables, table);
  return kind != nullptr &&
         std::ranges::count(kind->bulky_fields, static_cast<std::size_t>(own - declared.data()),
                            &FieldPlace::index) > 0;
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

Table Report::table(const std::string& name) const { return kind_of(name).make(*this); }

std::vector<std::string> Report::findings() const {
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
  return paper != nullptr && paper->lay_out != nullptr ? stamped(paper->lay_out(*this), name)
                                                       : row_layout(name);
}

std::vector<PrintLayout> Report::manuscript() const {
  const std::vector<TableKind> tables = tables_of(study_);
  std::vector<PrintLayout> layouts;
  for (const PaperTable& paper : study_.paper) {
    if (find_named(tables, paper.name) == nullptr) continue;
    if (paper.belongs != nullptr && !paper.belongs(manifest())) continue;
    PrintLayout layout = paper_layout(paper.name);
    if (!layout.rows.empty()) layouts.push_back(std::move(layout));
  }
  return layouts;
}

std::vector<Figure> Report::figures() const {
  std::vector<Figure> all =
      study_.figures != nullptr ? study_.figures(*this) : std::vector<Figure>();
  FileNames names;
  for (Figure& figure : all) {
    figure.name = names.unique(figure.name);
    figure.stamp = stamp();
  }
  return all;
}

}  // namespace memeplex
