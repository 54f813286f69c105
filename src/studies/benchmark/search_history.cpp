// Fig. 4 of Liu et al. 2022.

#include <algorithm>

#include "base/yaml.h"
#include "studies/benchmark/parts.h"
#include "studies/benchmark/settings.h"

namespace memeplex {
namespace {

// The stored settings, less the problems that would read a file or run anything of the user's.
std::vector<ProblemCase> harmless_problems(const Manifest& manifest) {
  Setting settings = parse_yaml(manifest.settings, "the stored settings");
  const Setting* listed = settings.find("problems");
  Setting problems = listed != nullptr ? *listed : Setting::list();
  std::erase_if(problems.items, [](const Setting& entry) {
    const auto has = [&](const char* key) { return entry.find(key) != nullptr; };
    return has("library") || has("function") || has("run") || has("data") || has("sweep") ||
           has("variables") || has("constraints") || has("objectives") || !has("dimension") ||
           entry.find("dimension")->text != "2";
  });
  if (problems.items.empty()) return {};
  settings.put("problems", problems);
  settings.erase("study");
  settings.erase("algorithms");
  try {
    return BenchmarkSettings(Options(settings, BenchmarkSettings::options(), "a benchmark"), {})
        .problems;
  } catch (const Error&) {
    return {};  // a formula that an earlier version accepted, or a problem of another program's own
  }
}

Layer landscape_of(const Problem& problem) {
  // A power of 2 and one: the steps then fall in with Ackley's ripples, and invent no larger ones.
  constexpr std::size_t kSide = 65;
  const auto along = [&](std::size_t axis, std::size_t step) {
    return std::lerp(problem.space.box().low[axis], problem.space.box().high[axis],
                     static_cast<double>(step) / (kSide - 1));
  };
  Points grid(kSide * kSide, 2);
  for (std::size_t i = 0; i < grid.size(); ++i) {
    grid[i][0] = along(0, i % kSide);
    grid[i][1] = along(1, i / kSide);
  }
  std::vector<double> values(padded(grid.size()));
  problem.make(Stop::never())->evaluate(grid.batch(), std::span(values).first(grid.size()));
  Layer contours{Layer::kContours, "", "objective"};
  for (std::size_t i = 0; i < grid.size(); ++i)
    contours.data.push_back({.x = grid[i][0], .y = grid[i][1], .value = values[i]});
  return contours;
}

void draw_search(Panel& panel, const RunResult& trial) {
  constexpr std::size_t kMostDots = 3000;
  const std::span<const double> positions = (*trial.record)[&BenchmarkRun::positions];
  const std::size_t count = positions.size() / 3;
  if (count == 0) return;
  Layer visited{Layer::kShadedDots, "", "visited"};
  Layer path{Layer::kLine, "best so far", "path", 1};
  double best = HUGE_VAL;
  for (std::size_t i = 0; i < count; ++i) {
    const DataPoint point{.x = positions[3 * i + 1],
                          .y = positions[3 * i + 2],
                          .value = static_cast<double>(i + 1) / static_cast<double>(count)};
    if (i % (1 + count / kMostDots) == 0) visited.data.push_back(point);
    if (trial.loss(positions[3 * i]) >= best) continue;
    best = trial.loss(positions[3 * i]);
    path.data.push_back(point);
  }
  panel.layers.insert(panel.layers.end(), {visited, path});
}

void draw_ends(Panel& panel, const ProblemResults& contest, const RunResults& trials) {
  Layer ends{Layer::kMarkers, "end of a run", "best point", 1};
  for (const RunResult& trial : trials) {
    const std::span<const double> point = (*trial.record)[&BenchmarkRun::point];
    if (point.size() >= 2) ends.data.push_back({point[0], point[1]});
  }
  panel.layers.push_back(ends);
  if (const std::span<const double> at = contest.series->facts[&BenchmarkSeries::optimum_point];
      at.size() >= 2)
    panel.layers.push_back({Layer::kRings, "optimum", "optimum", kBlack, {{at[0], at[1]}}});
}

}  // namespace

std::vector<Figure> search_figures(const Report& report,
                                   const std::vector<ProblemResults>& contests) {
  if (std::ranges::count(contests, 2, &ProblemResults::dimension) == 0) return {};
  const std::vector<ProblemCase> problems = harmless_problems(report.manifest());
  std::vector<Figure> figures;
  for (const std::string& algorithm : report.competitors()) {
    figures.push_back(
        {.name = "search " + algorithm,
         .heading = algorithm,
         .caption = "Where the runs of " + algorithm + " ended, over contours of the objective.",
         .panel_width = 200,
         .panel_height = 200});
  }
  for (const ProblemResults& contest : contests) {
    if (contest.dimension != 2) continue;
    Panel ground{contest.title, {"x1"}, {"x2"}};
    const auto known = std::ranges::find(problems, contest.problem, &ProblemCase::label);
    if (known != problems.end()) ground.layers = {landscape_of(known->problem)};
    for (std::size_t a = 0; a < figures.size(); ++a) {
      // Other instances have other landscapes.
      RunResults trials = contest.trials[a];
      std::erase_if(trials, [&](const RunResult& trial) {
        return trial.series->facts[&BenchmarkSeries::instance] !=
               contest.series->facts[&BenchmarkSeries::instance];
      });
      if (trials.empty() || is_imported(*trials.front().series)) continue;
      Panel& panel = figures[a].panels.emplace_back(ground);
      draw_search(panel, trials.front());
      draw_ends(panel, contest, trials);
      if (!(*trials.front().record)[&BenchmarkRun::positions].empty())
        figures[a].shade_label = "share of the run (%)";
    }
  }
  for (Figure& figure : figures) {
    if (!figure.shade_label.empty())
      figure.caption +=
          " The shaded dots are an even sample of the points that its first run visited.";
  }
  return figures;
}

}  // namespace memeplex
