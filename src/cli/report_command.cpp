#include "base/text.h"
#include "cli/commands.h"
#include "memeplex/jobs.h"
#include "render/drawing.h"
#include "runtime/console.h"
#include "runtime/resume.h"
#include "simd/processor.h"
#include "studies/page.h"

namespace memeplex {
namespace {

bool wants_paper(const ReportOptions& options) {
  return options.layout.empty() ? options.format == "markdown" || options.format == "latex" ||
                                      !options.statistics.empty()
                                : options.layout == "paper";
}

std::vector<PrintLayout> chosen_layouts(const Report& report, const std::vector<std::string>& names,
                                        const ReportOptions& options) {
  const bool paper = wants_paper(options);
  if (paper && options.table.empty()) return report.manuscript();
  std::vector<PrintLayout> layouts;
  layouts.reserve(names.size());
  for (const std::string& name : names)
    layouts.push_back(paper ? report.paper_layout(name) : report.row_layout(name));
  return layouts;
}

void print_tables(const Report& report, std::vector<std::string> names,
                  const ReportOptions& options) {
  if (!options.table.empty()) names = {options.table};
  const char* gap = "";
  if (options.format == "csv") {
    // A CSV file holds one table.
    const PrintLayout layout =
        wants_paper(options) ? report.paper_layout(names.front()) : PrintLayout();
    write_csv(wants_paper(options) ? as_table(layout) : report.table(names.front()), stdout);
  } else if (options.format == "latex") {
    fmt::print("{}",
               to_latex(chosen_layouts(report, names, options),
                        options.label.empty() ? options.results.stem().string() : options.label));
  } else if (options.format == "markdown" || wants_paper(options)) {
    for (const PrintLayout& layout : chosen_layouts(report, names, options))
      fmt::print("{}{}", std::exchange(gap, "\n"),
                 (options.format == "text" ? to_text : to_markdown)(layout));
  } else {
    for (const std::string& name : names) {
      std::fputs(std::exchange(gap, "\n"), stdout);
      write_text(report.table(name), stdout);
    }
  }
  std::fflush(stdout);
}

void write_figures_and_page(const Report& report, const Manifest& whole,
                            const std::vector<std::string>& warnings,
                            const ReportOptions& options) {
  use_vector_target_from_environment();
  std::vector<Figure> figures = report.figures();
  if (options.figures.empty())
    std::erase_if(figures, [](const Figure& one) { return one.place == Figure::kFilesOnly; });
  OutputFiles files = options.figures.empty() ? figure_scripts(figures) : figure_sources(figures);
  std::vector<std::string> formats = {"svg"};
  if (!options.figures.empty()) formats.insert(formats.end(), {"png", "pdf"});
  const auto [pictures, trouble] = draw_figures(figures, files, formats);
  if (!trouble.empty()) warn(trouble);
  if (!options.figures.empty()) {
    files.insert(pictures.begin(), pictures.end());
    for (const auto& file : files) whole.require_no_input(options.figures / file.first);
    write_output_files(options.figures, files, options.fresh);
    say(fmt::format("wrote {}{} to {}", pictures.empty() ? "the data and scripts of " : "",
                    counted(figures.size(), "figure"), options.figures.string()));
  }
  if (!options.html.empty()) {
    whole.require_no_input(options.html);
    write_signed_file(options.html,
                      html_page(report, {options.results.stem(), warnings, figures, pictures}),
                      kPageSignature, options.fresh);
    say("wrote " + options.html.string());
  }
}

// `whole` is the study before any selection.
Overview report_on(const Results& results, const Manifest& whole, const ReportOptions& options) {
  const Report report(results, options.control, options.most_panels, options.statistics);
  const IohExport ioh = options.ioh.empty() ? IohExport() : report.export_runs();
  Overview overview = study_kind_of(results.manifest()).overview(results);
  std::vector<std::string> warnings = {overview.warning, describe_missing(results)};
  std::erase(warnings, "");

  print_tables(report, overview.tables, options);
  for (const std::string& warning : warnings) warn(warning);
  if (!options.figures.empty() || !options.html.empty())
    write_figures_and_page(report, whole, warnings, options);
  if (!options.ioh.empty()) {
    for (const std::string& warning : ioh.warnings) warn(warning);
    write_output_files(options.ioh, ioh.files, options.fresh);
    say(fmt::format("wrote {} for IOHanalyzer to {}", counted(ioh.files.size(), "file"),
                    options.ioh.string()));
  }
  return overview;
}

}  // namespace

int show_results(const Results& results) {
  if (!report_on(results, results.manifest(), {}).all_failed) return kSuccess;
  say("error: every run failed");
  return kFailure;
}

int report_command(const ReportOptions& options) {
  std::error_code absent;
  if (fs::equivalent(options.results, options.html, absent))
    fail("--html: {} is the results file; name another", options.html.string());
  if (options.fresh && fs::is_regular_file(options.html) &&
      !lower_case(options.html.extension().string()).starts_with(".htm") &&
      !read_file(options.html).starts_with(kPageSignature)) {
    fail("--html: {} is no page, so it is never replaced; name another", options.html.string());
  }
  const bool reads_all = !options.html.empty() || !options.figures.empty() ||
                         !options.ioh.empty() || (options.table.empty() && wants_paper(options));
  Results results = load(options.results, reads_all ? nullptr : fields_of_table(options.table));
  const Manifest whole = results.manifest();
  report_on(selected(std::move(results), options.selection), whole, options);
  return kSuccess;
}

}  // namespace memeplex
