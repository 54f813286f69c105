#include <algorithm>
#include <map>

#include "base/text.h"
#include "stats/quantiles.h"
#include "studies/benchmark/front_figures.h"
#include "studies/benchmark/parts.h"
#include "studies/benchmark/sweeps.h"
#include "studies/outcomes.h"
#include "studies/panels.h"

namespace memeplex {
namespace {

Axis result_axis(const ProblemResults& contest) {
  if (has_front(*contest.series))
    return {indicator_words(*contest.series), sign_of(*contest.series) > 0};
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
    if (layer.kind == Layer::kBand) continue;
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

// Many curves need all the room, so the axis ends at the errors after a hundredth of the run.
void leave_out_first_errors(Panel& panel) {
  double most = 0;
  for (const Layer& layer : panel.layers) {
    for (const DataPoint& point : layer.data) {
      if (std::isfinite(point.y) && 100 * point.x >= layer.data.back().x)
        most = std::max(most, point.y);
    }
  }
  if (most > 0) panel.y.most = most;
}

// Likewise, the axis starts where the first curve has made a twentieth of its rise.
void leave_out_first_evaluations(Panel& panel) {
  double start = HUGE_VAL;
  for (const Layer& layer : panel.layers) {
    for (const DataPoint& point : layer.data) {
      if (20 * point.y > layer.data.back().y) start = std::min(start, point.x);
    }
  }
  if (std::isfinite(start)) panel.x.least = start / 2;
  panel.y.covers = {0};
}

// Which algorithms' curves are drawn, and how. Of very many, only the control and the best ranked
// are coloured.
class Curves {
 public:
  Curves(const Report& report, const Frame& ranks) : report_(report) {
    const std::set<std::string> imported = imported_labels(report.manifest());
    for (const std::string& label : report.competitors()) {
      if (!imported.contains(label)) drawn.push_back(report.style_of(label));
    }
    if (!imported.empty()) caption = " Imported results have no curves.";
    if (drawn.size() <= kMostColoured) return;
    std::vector<std::string> order = ranks.sorted_by("mean_rank").distinct("algorithm");
    order.insert(order.begin(), report.control());
    order.insert(order.end(), report.competitors().begin(), report.competitors().end());
    for (const std::string& label : order) {
      if (leaders_.size() < kLeaders && !imported.contains(label)) place_in(leaders_, label);
    }
    std::ranges::stable_sort(drawn, {}, [&](int a) { return lead_of(a); });
    caption += " The control and the best ranked algorithms are coloured.";
  }

  bool have_bands() const { return drawn.size() <= kMostBands; }

  Layer blank(int algorithm, const char* part) const {
    Layer curve{Layer::kCurve, report_.competitors()[algorithm], part, algorithm};
    if (leaders_.empty()) return curve;
    curve.style = static_cast<int>(lead_of(algorithm));
    if (lead_of(algorithm) < leaders_.size()) return curve;
    curve.kind = Layer::kLine;
    curve.style = kPale;
    curve.legend = counted(drawn.size() - leaders_.size(), "other");
    return curve;
  }

  // The median that `follow` adds to a spread, and its band if there is room.
  void draw(Panel& panel, int algorithm, const std::function<Spread(Spread)>& follow) const {
    Layer curve = blank(algorithm, "median");
    Panel own;
    follow({curve.series, curve.style}).draw_in(own);
    if (own.layers.empty()) return;
    curve.data = own.layers[0].data;
    panel.layers.push_back(curve);
    if (have_bands()) panel.layers.push_back(own.layers[1]);
  }

  std::vector<int> drawn;
  std::string caption;

 private:
  static constexpr std::size_t kMostBands = 6;
  static constexpr std::size_t kMostColoured = 12;
  static constexpr std::size_t kLeaders = 7;

  std::size_t lead_of(int algorithm) const {
    return std::ranges::find(leaders_, report_.competitors()[algorithm]) - leaders_.begin();
  }

  const Report& report_;
  std::vector<std::string> leaders_;
};

Figure convergence_figure(const Curves& curves, const std::vector<ProblemResults>& contests) {
  Figure figure{
      "convergence", "",
      fmt::format("Convergence: the median of the runs' best results so far{}. A run with no "
                  "feasible value yet counts as worst, and early values may be out of view.{}{}",
                  curves.have_bands() ? ", and the band between their quartiles" : "",
                  explain_zero("Below", contests), curves.caption)};
  for (const ProblemResults& contest : contests) {
    Panel& panel =
        figure.panels.emplace_back(Panel{contest.title,
                                         {.label = "evaluations", .whole = true, .covers = {0}},
                                         result_axis(contest)});
    for (const int a : curves.drawn) {
      if (contest.trials[a].empty()) continue;
      curves.draw(panel, a, [&](Spread spread) {
        return convergence_of(contest, contest.trials[a], std::move(spread));
      });
    }
    if (!contest.knows_optimum()) focus_on_late_values(panel, sign_of(*contest.series));
    if (contest.knows_optimum() && !curves.have_bands()) leave_out_first_errors(panel);
  }
  return figure;
}

Figure indicator_figure(const Curves& curves, const std::vector<ProblemResults>& contests) {
  // Beyond three objectives a hypervolume takes milliseconds, and each run needs many.
  constexpr std::size_t kMostCostlyRuns = 11;
  Figure figure{"indicator", "",
                fmt::format("The indicator of the front against evaluations: the median of the "
                            "runs{}.{}",
                            curves.have_bands() ? ", and the band between their quartiles" : "",
                            curves.caption)};
  if (std::ranges::any_of(contests, [](const ProblemResults& contest) {
        return objective_count(*contest.series) > 3 && contest.series->runs > kMostCostlyRuns;
      })) {
    figure.caption += fmt::format(" With more than three objectives, only the first {} runs count.",
                                  kMostCostlyRuns);
  }
  for (const ProblemResults& contest : contests) {
    if (!has_front(*contest.series)) continue;
    Panel& panel =
        figure.panels.emplace_back(Panel{contest.title,
                                         {.label = "evaluations", .whole = true, .covers = {0}},
                                         result_axis(contest)});
    for (const int a : curves.drawn) {
      std::vector<Course> courses;
      for (const RunResult& trial : contest.trials[a]) {
        if (objective_count(*contest.series) > 3 && courses.size() == kMostCostlyRuns) break;
        courses.push_back(indicator_course(*trial.series, *trial.record));
      }
      curves.draw(panel, a, [&](Spread spread) {
        follow_courses(courses, [&](double evaluations, std::vector<double> scores) {
          // A run with no front yet.
          scores.resize(courses.size(), sign_of(*contest.series) > 0 ? HUGE_VAL : 0);
          spread.add(evaluations, std::move(scores));
        });
        return spread;
      });
    }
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
  return std::max(60.0, (categories > 8 ? 15 : 19) * static_cast<double>(categories));
}

Figure box_figure(const Report& report, const std::vector<ProblemResults>& contests) {
  Figure figure{.name = "boxes",
                .caption =
                    "Final results: the median (black stroke), the quartiles (box), 5% to 95% of "
                    "the runs (line) and the runs beyond. Failed runs are left out." +
                    explain_zero("Left of", contests) + explain_dagger(report) +
                    (std::ranges::any_of(report.manifest().series, is_summary)
                         ? " A ring is a published mean."
                         : ""),
                .panel_height = height_for(report.competitors().size()),
                .has_legend = false};
  for (const ProblemResults& contest : contests) {
    Panel& panel =
        figure.panels.emplace_back(Panel{contest.title,
                                         result_axis(contest),
                                         {.reversed = true, .categories = printed_labels(report)}});
    for (int a = 0; a < std::ssize(contest.trials); ++a) {
      std::vector<double> results = final_losses(contest.trials[a]);
      std::erase(results, HUGE_VAL);
      for (double& result : results) result = plotted(contest, result);
      if (results.empty()) continue;
      const std::string& label = report.competitors()[a];
      if (contest.is_summary(a)) {
        panel.layers.push_back(
            {Layer::kRings, label, "mean", a, {{results[0], static_cast<double>(a)}}});
      } else {
        draw_box(panel, label, a, Quantiles(results));
      }
    }
  }
  return figure;
}

// Each problem weighs the same, however many runs it has.
Layer runtime_curve(const std::vector<const ProblemResults*>& contests, int algorithm,
                    Layer curve) {
  constexpr double kStepsPerDecade = 25;
  std::vector<double> gains;
  double end = 0;
  const auto problems = static_cast<double>(contests.size());
  for (const ProblemResults* contest : contests) {
    const RunResults& trials = contest->trials[algorithm];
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

Figure runtime_figure(const Curves& curves, const std::vector<ProblemResults>& contests) {
  Figure figure{
      "runtime", "",
      "Runtime distribution: the share of all pairs of a run and a target error that were reached "
      "within a number of evaluations, over the problems whose optimum is known."};
  std::map<std::uint64_t, std::vector<const ProblemResults*>> by_dimension;
  for (const ProblemResults& contest : contests) {
    const auto lacks = [&](int a) { return contest.trials[a].empty(); };
    if (contest.knows_optimum() && !contest.optimum_beaten &&
        std::ranges::none_of(curves.drawn, lacks))
      by_dimension[contest.dimension].push_back(&contest);
  }
  const std::span<const double> targets = contests[0].series->facts[&BenchmarkSeries::targets];
  if (targets.empty()) return figure;
  if (!curves.have_bands() && by_dimension.size() > 1) {
    figure.columns = 2;
    figure.panel_width = 340;
    figure.panel_height = 250;
  }
  figure.caption += fmt::format(" There are {} targets, from {:g} to {:g}.{}", targets.size(),
                                targets.front(), targets.back(), curves.caption);
  for (const auto& [dimension, group] : by_dimension) {
    Panel& panel =
        figure.panels.emplace_back(Panel{fmt::format("D={}", dimension),
                                         {"evaluations", true},
                                         {.label = "targets reached (%)", .covers = {0, 100}}});
    for (const int a : curves.drawn) {
      Layer curve = runtime_curve(group, a, curves.blank(a, "reached"));
      if (!curve.data.empty()) panel.layers.push_back(std::move(curve));
    }
    if (!curves.have_bands()) leave_out_first_evaluations(panel);
  }
  return figure;
}

Panel rank_panel(const Report& report, const Frame& unsorted) {
  const Frame ranks = unsorted.sorted_by("mean_rank");
  const std::vector<std::string> labels = printed_labels(report);
  const auto count = static_cast<double>(ranks.size());
  Panel panel{"",
              {.label = "mean rank (1 is best)", .whole = true, .covers = {1, count}},
              {.reversed = true}};
  for (const Frame& row : ranks.rows()) {
    const auto y = static_cast<double>(panel.y.categories.size());
    const double rank = row.number("mean_rank");
    panel.y.categories.push_back(
        fmt::format("{} ({:.2f})", labels[report.style_of(row.text("algorithm"))], rank));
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
  return panel;
}

Figure rank_figure(const Report& report, const Frame& ranks) {
  Figure figure{.name = "ranks",
                .caption = fmt::format(
                    "Friedman's mean ranks ({}), and which differ from that of {} "
                    "after Holm's correction, at 5%.{}",
                    p_text(ranks.number("friedman_p")), report.control(), explain_dagger(report)),
                .panel_width = 420,
                .panel_height = 1.2 * height_for(ranks.size())};
  if (ranks.number("problems") > 1) figure.panels = {rank_panel(report, ranks)};
  return figure;
}

Figure dimension_rank_figure(const Report& report) {
  Figure figure{.name = "ranks-by-dimension",
                .caption = fmt::format(
                    "Friedman's mean ranks in each dimension, and which differ from that of {} "
                    "after Holm's correction, at 5%.{}",
                    report.control(), explain_dagger(report)),
                .columns = 2,
                .panel_height = 1.2 * height_for(report.competitors().size())};
  if (!has_several_dimensions(report.manifest())) return figure;
  for (const Frame& ranks : report.frame("ranks-by-dimension").groups({"dimension"})) {
    if (ranks.number("problems") > 1)
      figure.panels.emplace_back(rank_panel(report, ranks)).title = "D=" + ranks.text("dimension");
  }
  return figure;
}

// So many rows of tall panels still fit on a page.
std::size_t panels_on_a_page(const Figure& figure) {
  return figure.columns * std::max<std::size_t>(1, count_in(1150 / (figure.panel_height + 73)));
}

}  // namespace

std::vector<Figure> benchmark_figures(const Report& report) {
  const std::vector<ProblemResults>& contests = results_by_problem(report);
  const Frame ranks = report.frame("ranks");
  const Curves curves(report, ranks);
  std::vector<Figure> wanted = sweep_figures(report);
  wanted.insert(wanted.begin(), {rank_figure(report, ranks), dimension_rank_figure(report)});
  std::vector<ProblemResults> singles = contests;
  std::erase_if(singles, [](const ProblemResults& one) { return has_front(*one.series); });
  wanted.insert(wanted.end(),
                {convergence_figure(curves, singles), indicator_figure(curves, contests),
                 box_figure(report, contests), runtime_figure(curves, contests)});
  std::ranges::move(front_figures(report, contests), std::back_inserter(wanted));
  std::ranges::move(search_figures(report, singles), std::back_inserter(wanted));
  std::ranges::move(variable_figures(singles), std::back_inserter(wanted));
  std::vector<Figure> figures;
  for (Figure& figure : wanted) {
    const std::size_t most = figure.panel_height > 200
                                 ? std::min(report.most_panels(), panels_on_a_page(figure))
                                 : report.most_panels();
    add_figure(figures, std::move(figure), most);
  }
  return figures;
}

}  // namespace memeplex
