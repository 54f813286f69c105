#include <algorithm>

#include "cli/commands.h"
#include "core/text.h"
#include "jobs/console.h"
#include "jobs/merge.h"
#include "jobs/resume.h"
#include "studies/study.h"

namespace memeplex {
namespace {

const TableKind& table_named(const StudyKind& study, const std::string& name) {
  const TableKind* table = find_named(study.tables, name);
  if (table == nullptr) {
    fail("--table: a {} study has no table \"{}\"; {}", study.name, name,
         suggest(name, names_of(study.tables)));
  }
  return *table;
}

Verdict write_tables(const Results& results, const std::string& wanted, bool as_csv) {
  const StudyKind& study = study_kind_of(results.manifest());
  Verdict verdict = study.verdict(results);
  if (!wanted.empty()) verdict.tables = {wanted};
  // A CSV file holds one table.
  if (as_csv) verdict.tables.resize(1);
  for (const std::string& name : verdict.tables) {
    if (name != verdict.tables.front()) std::fputs("\n", stdout);
    (as_csv ? write_csv : write_text)(table_named(study, name).make(results), stdout);
  }
  std::fflush(stdout);
  for (const std::string& warning : {verdict.warning, describe_missing(results)}) {
    if (!warning.empty()) warn(warning);
  }
  return verdict;
}

}  // namespace

int show_results(const Results& results) {
  if (!write_tables(results, "", false).all_failed) return kSuccess;
  say("error: every run failed");
  return kFailure;
}

int report_command(const fs::path& file, const std::string& table, const std::string& format) {
  // Histories are most of a file, and few tables need them.
  const auto needed = [&](const Manifest& manifest, const Field& field) {
    const StudyKind& study = study_kind_of(manifest);
    const TableKind* kind = find_named(study.tables, table);
    return std::ranges::count(study.verdict_fields, field.name) > 0 ||
           (kind != nullptr && std::ranges::count(kind->fields, field.name) > 0);
  };
  write_tables(load_results(file, needed), table, format == "csv");
  return kSuccess;
}

int merge_command(const std::vector<fs::path>& parts, const fs::path& output, bool partial,
                  bool fresh) {
  const Results merged = merge_parts(parts, output, partial, fresh);
  say(fmt::format("merged {}; the results are in {}", counted(merged.finished_runs(), "run"),
                  output.string()));
  return show_results(merged);
}

}  // namespace memeplex
