#include <algorithm>
#include <map>

#include "stats/quantiles.h"
#include "stats/significance.h"
#include "studies/benchmark/parts.h"
#include "studies/outcomes.h"
#include "studies/panels.h"

namespace memeplex {
namespace {

Axis result_axis(const ProblemResults& contest) {
  return {contest.knows_optimum() ? "error" : "best value", true};
}

// The error, or else the value as the user has it.
double plotted(const ProblemResults& contest, double loss) {
  if (!contest.knows_optimum()) return contest.sign() * loss;
  // Rounding can put a value just below the optimum.
  return loss < 0 && loss > -1e-9 * std::abs(contest.series->facts[&BenchmarkSeries::optimum])
             ? 0
             : loss;
}

// `side` is where 0 lies.
std::string explain_zero(const char* side, const std::vector<ProblemResults>& contests) {
  const bool stops =
      std::ranges::any_of(contests, [](const ProblemResults& one) { return one.target > 0; });
  return fmt::format(" {} a dotted line, an axis jumps to {}.", side,
                     stops ? "0, which stands for the target or less" : "exactly 0");
}

Spread convergence_of(const ProblemResults& contest, const RunResults& trials, Spread spread) {
  const std::span<const double> checkpoints =
      trials.front().series->facts[&BenchmarkSeries::checkpoints];
  const double end = std::ranges::max(trials, {}, &RunResult::evaluations).evaluations();
  for (std::size_t i = 0; i < checkpoints.size() && (i == 0 || checkpoints[i - 1] < end); ++i) {
    std::vector<double> values;
    for (const RunResult& trial : trials) {
      const std::span<const double> history = (*trial.record)[&BenchmarkRun::history];
      values.push_back(plotted(contest, trial.counted_loss(i < history.size() ? history[i] : NAN)));
    }
    spread.add(std::min(checkpoints[i], end), values);
  }
  return spread;
}

// The first values may be huge, and would flatten the rest. An error has a logarithmic axis
// instead.
void focus_on_late_values(Panel& panel, double sign) {
  double best = HUGE_VAL;
  double late = -HUGE_VAL;
  for (const Layer& layer : panel.layers) {
    if (layer.kind != Layer::kCurve) continue;
    for (const DataPoint& point : layer.data) {
      if (!std::isfinite(point.y)) continue;
      best = std::min(best, sign * point.y);
      if (10 * point.x >= layer.data.back().x) late = std::max(late, sign * point.y);
    }
  }
  if (late < best || (sign > 0 && best >= 0 && late > 10 * best)) return;
  const double edge = best + std::max(2 * (late - best), 0.1 * std::abs(best));
  if (edge > best) (sign > 0 ? panel.y.most : panel.y.least) = sign * edge;
}

Figure convergence_figure(const Report& report, const std::vector<ProblemResults>& contests) {
  Figure figure{"convergence", "",
                "Convergence: the median of the runs' best results so far, and the band between "
                "their quartiles. A run with no feasible value yet counts as worst, and early "
                "values may be out of view." +
                    explain_zero("Below", contests)};
  for (const ProblemResults& contest : contests) {
    Panel& panel =
        figure.panels.emplace_back(Panel{contest.title,
                                         {.label = "evaluations", .whole = true, .covers = {0}},
                                         result_axis(contest)});
    for (int a = 0; a < std::ssize(contest.trials); ++a) {
      if (contest.trials[a].empty()) continue;
      convergence_of(contest, contest.trials[a], {report.competitors()[a], a}).draw_in(panel);
    }
    if (!contest.knows_optimum()) focus_on_late_values(panel, sign_of(*contest.series));
  }
  return figure;
}

void draw_box(Panel& panel, const std::string& algorithm, int place, const Quantiles& results) {
  const double y = place;
  const double low = results.at(0.05);
  const double high = results.at(0.95);
  Layer outliers{Layer::kDots, algorithm, "outlier", place};
  for (const double x : results.sorted()) {
    if (x < low || x > high) outliers.data.push_back({x, y});
  }
  panel.layers.insert(panel.layers.end(),
                      {{Layer::kRanges, algorithm, "5% to 95%", place, {{NAN, y, low, high}}},
                       {Layer::kBars,
                        algorithm,
                        "quartiles",
                        place,
                        {{NAN, y, results.at(0.25), results.at(0.75)}}},
                       {Layer::kStrokes, algorithm, "median", kBlack, {{results.at(0.5), y}}},
                       outliers});
}

double height_for(std::size_t categories) {
  return std::max(60.0, 19 * static_cast<double>(categories));
}

Figure box_figure(const Report& report, const std::vector<ProblemResults>& contests) {
  Figure figure{.name = "boxes",
                .caption =
                    "Final results: the median (black stroke), the quartiles (box), 5% to 95% of "
                    "the runs (line) and the runs beyond. Failed runs are left out." +
                    explain_zero("Left of", contests),
                .panel_height = height_for(report.competitors().size()),
                .has_legend = false};
  for (const ProblemResults& contest : contests) {
    Panel& panel =
        figure.panels.emplace_back(Panel{contest.title,
                                         result_axis(contest),
                                         {.reversed = true, .categories = report.competitors()}});
    for (int a = 0; a < std::ssize(contest.trials); ++a) {
      std::vector<double> results = final_losses(contest.trials[a]);
      std::erase(results, HUGE_VAL);
      for (double& result : results) result = plotted(contest, result);
      if (!results.empty()) draw_box(panel, report.competitors()[a], a, Quantiles(results));
    }
  }
  return figure;
}

// Each problem weighs the same, however many runs it has.
Layer runtime_curve(const std::vector<const ProblemResults*>& contests, Layer curve) {
  constexpr double kStepsPerDecade = 25;
  std::vector<double> gains;
  double end = 0;
  double problems = 0;
  for (const ProblemResults* contest : contests) {
    const RunResults& trials = contest->trials[curve.style];
    problems += trials.empty() ? 0 : 1;
    for (const RunResult& trial : trials) {
      end = std::max(end, trial.evaluations());
      const auto chances = static_cast<double>(
          trials.size() * trial.series->facts[&BenchmarkSeries::targets].size());
      for (const double hit : (*trial.record)[&BenchmarkRun::hits]) {
        if (!(hit > 0)) continue;
        const auto step = static_cast<std::size_t>(std::ceil(kStepsPerDecade * std::log10(hit)));
        gains.resize(std::max(gains.size(), step + 1));
        gains[step] += 100 / chances;
      }
    }
  }
  double reached = 0;
  for (std::size_t step = 0; end > 0; ++step) {
    const double evaluations = std::pow(10, static_cast<double>(step) / kStepsPerDecade);
    if (step < gains.size()) reached += gains[step];
    curve.data.push_back({std::min(evaluations, end), reached / problems});
    if (evaluations >= end) break;
  }
  return curve;
}

Figure runtime_figure(const Report& report, const std::vector<ProblemResults>& contests) {
  Figure figure{
      "runtime", "",
      "Runtime distribution: the share of all pairs of a run and a target error that were reached "
      "within a number of evaluations, over the problems whose optimum is known."};
  std::map<std::uint64_t, std::vector<const ProblemResults*>> by_dimension;
  for (const ProblemResults& contest : contests) {
    if (contest.knows_optimum() && !contest.optimum_beaten)
      by_dimension[contest.dimension].push_back(&contest);
  }
  const std::span<const double> targets = contests[0].series->facts[&BenchmarkSeries::targets];
  figure.caption += fmt::format(" There are {} targets, from {:g} to {:g}.", targets.size(),
                                targets.front(), targets.back());
  for (const auto& [dimension, group] : by_dimension) {
    Panel& panel =
        figure.panels.emplace_back(Panel{fmt::format("D={}", dimension),
                                         {"evaluations", true},
                                         {.label = "targets reached (%)", .covers = {0, 100}}});
    for (const std::string& algorithm : report.competitors()) {
      Layer curve =
          runtime_curve(group, {Layer::kCurve, algorithm, "reached", report.style_of(algorithm)});
      if (!curve.data.empty()) panel.layers.push_back(std::move(curve));
    }
  }
  return figure;
}

Figure rank_figure(const Report& report) {
  const Frame ranks = report.frame("ranks").sorted_by("mean_rank");
  Figure figure{
      .name = "ranks",
      .caption = fmt::format("Friedman's mean ranks ({}), and which differ from that of {} "
                             "after Holm's correction, at 5%.",
                             p_text(ranks.number("friedman_p")), report.control()),
      .panel_width = 420,
      .panel_height = 1.2 * height_for(ranks.size())};
  if (!(ranks.number("problems") > 1)) return figure;
  const auto count = static_cast<double>(ranks.size());
  Panel panel{"",
              {.label = "mean rank (1 is best)", .whole = true, .covers = {1, count}},
              {.reversed = true}};
  for (const Frame& row : ranks.rows()) {
    const auto y = static_cast<double>(panel.y.categories.size());
    const double rank = row.number("mean_rank");
    panel.y.categories.push_back(fmt::format("{} ({:.2f})", row.text("algorithm"), rank));
    panel.layers.push_back(
        {Layer::kRanges, "", "from the best possible", kGrey, {{NAN, y, 1, rank}}});
    Layer mark = row.text("algorithm") == report.control()
                     ? Layer{Layer::kMarkers, "control", "", kBlack}
                 : row.number("p_holm") < kSignificance
                     ? Layer{Layer::kMarkers, "differs from control", "", 1}
                     : Layer{Layer::kRings, "no difference shown", "", 0};
    mark.part = "mean rank";
    mark.data = {{.x = rank, .y = y, .value = row.number("p_holm")}};
    panel.layers.push_back(mark);
  }
  figure.panels = {panel};
  return figure;
}

}  // namespace

std::vector<Figure> benchmark_figures(const Report& report) {
  const std::vector<ProblemResults> contests = results_by_problem(report);
  std::vector<Figure> wanted = search_figures(report, contests);
  wanted.insert(wanted.begin(), {rank_figure(report), convergence_figure(report, contests),
                                 box_figure(report, contests), runtime_figure(report, contests)});
  std::ranges::move(variable_figures(contests), std::back_inserter(wanted));
  std::vector<Figure> figures;
  for (Figure& figure : wanted) add_figure(figures, std::move(figure), report.most_panels());
  return figures;
}

}  // namespace memeplex
