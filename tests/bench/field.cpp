// Joining a field's files, and matching cores to logs, on synthetic data.

#include "base/text.h"
#include "bench/benchmarks.h"
#include "support/cores.h"
#include "support/sandbox.h"

namespace memeplex {
namespace {

// 900 rows of raw logs, or of the interpreted curves on another grid.
std::string file_of_well(std::size_t well, bool is_raw) {
  constexpr std::size_t kRows = 900;
  std::string text = fmt::format(
      "~V\nVERS. 2.0 :\nWRAP. NO :\n~W\nNULL. -999.25 :\nWELL. W-{} :\n~C\nDEPT.M :\n{}~A\n", well,
      is_raw ? "GR.GAPI :\nRHOB.G/C3 :\nNPHI.V/V :\nILD.OHMM :\nDT.US/F :\n"
             : "POR.V/V :\nSW.V/V :\n");
  std::vector<double> u(5 * kRows);
  Random(Key(well).with(is_raw ? "raw" : "interpreted")).uniforms(u);
  for (std::size_t row = 0; row < kRows; ++row) {
    const double depth = (is_raw ? 1000 : 1000.05) + 0.1524 * static_cast<double>(row);
    const double* x = &u[5 * row];
    text += is_raw ? fmt::format("{:10.4f} {:9.4f} {:9.4f} {:9.4f} {:9.4f} {:9.4f}\n", depth,
                                 20 + 100 * x[0], 2 + 0.6 * x[1], 0.4 * x[2], 1 + 50 * x[3],
                                 55 + 50 * x[4])
                   : fmt::format("{:10.4f} {:9.4f} {:9.4f}\n", depth, 0.3 * x[0], x[1]);
  }
  return text;
}

}  // namespace

void bench_field() {
  for (const std::size_t files : {500, 2000, 8000}) {
    const Sandbox sandbox;
    for (std::size_t f = 0; f < files; ++f)
      sandbox.write(fmt::format("field/{}.las", f), file_of_well(f / 2, f % 2 == 0));
    sandbox.write("fit.yaml",
                  "{study: regression, data: {files: field, target: POR}, models: ridge, "
                  "validation: random}");
    fmt::print("{}, two to a well:", counted(files, "file"));
    for (const Words& command :
         {Words{"run", "fit.yaml", "--check"}, Words{"join", "field", "-o", "out"}}) {
      const Outcome outcome = sandbox.succeed(command);
      fmt::print(" {} {:.2f} s ({:.2f} s of CPU) and {};", command[0], outcome.seconds,
                 outcome.cpu_seconds, format_size(outcome.peak_bytes));
    }
    fmt::print("\n");
  }
}

void bench_logs() {
  for (const std::size_t wells : {1, 2000}) {
    const std::size_t rows = wells == 1 ? 1'000'000 : 200;
    std::vector<double> u(4 * wells * rows);
    Random(Key(wells)).uniforms(u);
    std::string table = "WELL,DEPTH (m),GR,RHOB,NPHI,POR\n";
    for (std::size_t row = 0; row < wells * rows; ++row) {
      const double* x = &u[4 * row];
      const double porosity = 0.05 + 0.25 * x[0];
      table += fmt::format("W{},{:.3f},{:.2f},{:.3f},{:.3f},{:.4f}\n", row / rows,
                           1000 + 0.005 * static_cast<double>(row % rows), 20 + 100 * x[1],
                           2.6 - 1.65 * porosity + 0.1 * x[2], porosity + 0.05 * x[3], porosity);
    }
    const Sandbox sandbox;
    sandbox.write("wells.csv", table);
    sandbox.write("fit.yaml",
                  "{study: regression, data: {files: wells.csv, target: POR}, models: ridge}");
    sandbox.succeed({"run", "fit.yaml"});
    const Outcome outcome = sandbox.succeed({"report", "fit.h5", "--html", "page.html"});
    fmt::print("{} of {}: {:.2f} s of CPU and {}, for a page of {}\n", counted(wells, "well"),
               counted(rows, "depth"), outcome.cpu_seconds, format_size(outcome.peak_bytes),
               format_size(static_cast<double>(sandbox.read("page.html").size())));
  }
}

void bench_shifts() {
  constexpr std::uint64_t kCores = 1000;
  for (const double scatter : {0.015, 0.03}) {
    for (const std::size_t plugs : {30, 60, 120}) {
      std::uint64_t found = 0, unmoved = 0, spoilt = 0;
      for (std::uint64_t k = 0; k < kCores; ++k) {
        const SyntheticCore core(1'000'000 + k, plugs, scatter);
        const double error = -3 + 6 * static_cast<double>(k) / (kCores - 1);
        const double shift = core.shift_found(error);
        const bool is_near = std::abs(shift + error) <= SyntheticCore::kStep;
        found += is_near ? 1 : 0;
        unmoved += !is_near && shift == 0 ? 1 : 0;
        spoilt += core.shift_found(0) != 0 ? 1 : 0;
      }
      fmt::print(
          "{} plugs, scatter {}: of {} moved cores, {} end within a step, and {} others stay "
          "unshifted; {} right ones are shifted\n",
          plugs, scatter, kCores, found, unmoved, spoilt);
    }
  }
}

}  // namespace memeplex
