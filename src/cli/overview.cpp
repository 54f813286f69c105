#include "cli/overview.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "cli/commands.h"
#include "render/table.h"
#include "runtime/console.h"
#include "tabular/file_patterns.h"
#include "tabular/units.h"
#include "wells/across_wells.h"
#include "wells/dataset.h"

namespace memeplex {
namespace {

// Also those that cannot be read, so that none is passed over in silence.
std::vector<fs::path> data_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const char* pattern : {"*.las", "*.csv", "*.tsv", "*.xls*", "*.ods", "*.dlis", "*.lis"})
    std::ranges::move(files_matching(folder / pattern), std::back_inserter(files));
  if (files.empty()) fail("{}: has no LAS files, CSV files or workbooks", folder.string());
  return files;
}

// What the wells have of one raw log, or of one other curve.
struct CurveCensus {
  std::string name;
  std::set<const JoinedWell*> wells;
  std::set<std::string> mnemonics, units;
};

std::string listed(const std::set<std::string>& items) {
  std::string text;
  for (const std::string& item : items) text += (text.empty() ? "" : ", ") + item;
  return text;
}

class FieldOverview {
 public:
  FieldOverview(const fs::path& folder, const ReadOptions& options, const FileHints& hints)
      : files_(data_files_in(folder)), reader_{hints, notes_, refusals_} {
    Sheets sheets = read_files(files_, options, refusals_);
    for (const auto& sheet : sheets)
      notes_.insert(notes_.end(), sheet->notes.begin(), sheet->notes.end());
    for (const auto& table : take_interval_tables(sheets))
      notes_.push_back(table->file + ": is a table of intervals, such as tops or facies");
    join_wells(sheets);
    for (const LogKind& kind : log_kinds()) measure_coverage(kind);
  }

  void print_heading(const fs::path& folder) const {
    const bool synthetic = std::ranges::any_of(
        wells_, [](const JoinedWell& well) { return well.lead().sheet->synthetic(); });
    fmt::print(
        "{}: {} in {}{}\nUnder each log is the percentage of the well's rows that have it.\n\n",
        printable(folder.string()), counted(wells_.size(), "well"), counted(files_.size(), "file"),
        synthetic ? " (synthetic)" : "");
  }

  Table wells_table() const {
    Table table{{"well", "files", "rows", "top", "base", "unit"},
                [this](const Table::Sink& sink) {
                  for (std::size_t w = 0; w < wells_.size(); ++w) sink(row_of(w));
                },
                7};
    for (const Coverage& log : coverage_) table.columns.push_back(log.name);
    return table;
  }

  Table curves_table() const {
    return {{"curve", "raw_log", "wells", "units", "called"}, [this](const Table::Sink& sink) {
              for (const auto& [key, one] : census()) {
                const bool is_raw = key.first < log_kinds().size();
                const std::string units = listed(one.units);
                const std::string names = is_raw ? listed(one.mnemonics) : "";
                sink({one.name, std::string_view(is_raw ? "yes" : "no"), one.wells.size(), units,
                      names});
              }
            }};
  }

  int say_problems() const {
    for (const std::string& note : condense_notes(notes_)) say("note: " + note);
    for (const std::string& message : refusals_.messages()) say_error(message);
    return refusals_.messages().empty() ? kSuccess : kFailure;
  }

 private:
  struct Coverage {
    std::string name;
    std::vector<double> percent;  // by well
  };

  void join_wells(const Sheets& sheets) {
    FieldFiles field(
        sheets, [&](const Sheet&) { return reader_.hints; }, notes_, refusals_);
    std::vector<WellFile> parts = reader_.with_depths(std::move(field.parts), depth_);
    for (const std::vector<std::size_t>& places : field.wells) {
      std::vector<WellFile> own;
      own.reserve(places.size());
      for (const std::size_t place : places) own.push_back(std::move(parts[place]));
      wells_.emplace_back(std::move(own));
    }
  }

  // The log is read as a study would read it, so that the same problems come to light.
  void measure_coverage(const LogKind& kind) {
    WellPointers wells;
    for (const JoinedWell& well : wells_) wells.push_back(&well);
    Variable log{kind.names[0]};
    const ByWell values = reader_.numbers(wells, log);
    if (std::ranges::none_of(values, [](const auto& one) { return one.has_value(); })) return;
    Coverage coverage{log.name, std::vector<double>(wells.size(), NAN)};
    for (std::size_t w = 0; w < wells.size(); ++w) {
      if (!values[w]) continue;
      const auto count = std::ranges::count_if(*values[w], [](double v) { return !std::isnan(v); });
      const double percent =
          100 * static_cast<double>(count) / static_cast<double>(values[w]->size());
      // 0 is for none at all, and 100 for every row.
      coverage.percent[w] = count == 0 ? 0 : std::max(1.0, std::floor(percent));
    }
    coverage_.push_back(std::move(coverage));
  }

  Row row_of(std::size_t w) const {
    const JoinedWell& well = wells_[w];
    const auto end = std::ranges::find_if(well.depths, [](double v) { return std::isnan(v); });
    const bool has_depths = end != well.depths.begin();
    Row row = {well.name,
               well.files.size(),
               well.rows(),
               has_depths ? well.depths.front() : NAN,
               has_depths ? end[-1] : NAN,
               has_depths ? depth_.unit : std::string_view()};
    for (const Coverage& log : coverage_) row.emplace_back(log.percent[w]);
    return row;
  }

  // The raw logs in their usual order, and then the other curves by name.
  std::map<std::pair<std::size_t, std::string>, CurveCensus> census() const {
    std::map<std::pair<std::size_t, std::string>, CurveCensus> all;
    for (const JoinedWell& well : wells_) {
      for (const WellFile& file : well.files) {
        for (const Curve& curve : file.well.sheet->curves) {
          if (&curve == file.well.depth || &curve == file.well.well_column || curve.name.empty())
            continue;
          const LogKind* kind = file.well.curves->kind_of(curve);
          CurveCensus& one = kind != nullptr ? all[{kind - log_kinds().data(), ""}]
                                             : all[{log_kinds().size(), bare_name(curve.name)}];
          one.name = kind != nullptr ? kind->names[0] : curve.name;
          one.wells.insert(&well);
          one.mnemonics.insert(curve.name);
          one.units.insert(says_no_unit(curve.unit) ? "none" : curve.unit);
        }
      }
    }
    return all;
  }

  std::vector<fs::path> files_;
  std::vector<std::string> notes_;
  Refusals refusals_;
  CurveReader reader_;
  Variable depth_{"depth", {}, Variable::kDepth};
  std::vector<JoinedWell> wells_;
  std::vector<Coverage> coverage_;
};

}  // namespace

int show_overview(const fs::path& folder, const ReadOptions& options, const FileHints& hints,
                  bool as_csv) {
  const FieldOverview overview(folder, options, hints);
  if (as_csv) {
    write_csv(overview.wells_table(), stdout);
  } else {
    overview.print_heading(folder);
    write_text(overview.wells_table(), stdout);
    fmt::print("\n");
    write_text(overview.curves_table(), stdout);
  }
  std::fflush(stdout);
  return overview.say_problems();
}

}  // namespace memeplex
