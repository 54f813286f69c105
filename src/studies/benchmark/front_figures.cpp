#include "studies/benchmark/front_figures.h"

#include <algorithm>
#include <array>

#include "studies/benchmark/front_tables.h"
#include "studies/benchmark/parts.h"
#include "studies/benchmark/point_tables.h"

namespace memeplex {
namespace {

// Draws points in the user's sense, on scales that hold `everything`: as they are for two
// objectives, in a view of their box for three, and beyond on parallel axes.
class FrontCanvas {
 public:
  FrontCanvas(const Series& series, std::span<const double> everything)
      : names_(objectives_of(series)),
        signs_(series.facts[&BenchmarkSeries::signs]),
        ranges_({everything, names_.size()}) {}

  Figure figure(std::string name, std::string heading, std::string caption) const {
    Figure made{std::move(name), std::move(heading), std::move(caption), {}, 4, 190, 190};
    if (names_.size() == 3) {
      made.caption += " The view is from the side on which all objectives are worst.";
      made.columns = 3;
      made.panel_width = 270;
      made.panel_height = 240;
    } else if (names_.size() > 3) {
      made.caption += " Each line is a point, and each objective has its own scale.";
      made.columns = 2;
      made.panel_width = std::max(330.0, 48 * static_cast<double>(names_.size()));
      if (made.panel_width > 500) made.columns = 1;
    }
    return made;
  }

  Panel panel(std::string title) const {
    if (names_.size() == 2) return {std::move(title), flat_axis(0), flat_axis(1)};
    Panel made = names_.size() == 3 ? box() : parallel_axes();
    made.title = std::move(title);
    return made;
  }

  // `blank` is what it would be for two or three objectives.
  Layer layer(Layer blank, std::span<const double> numbers) const {
    constexpr std::size_t kMostLines = 150;
    const ObjectiveRows points{numbers, names_.size()};
    const std::vector<double> all_shares = ranges_.scaled(points);
    const ObjectiveRows shares{all_shares, names_.size()};
    if (names_.size() > 3) blank.kind = Layer::kLine;
    const std::size_t step = names_.size() > 3 ? 1 + points.size() / kMostLines : 1;
    for (std::size_t i = 0; i < points.size(); i += step) {
      if (names_.size() == 2) {
        blank.data.push_back({points[i][0], points[i][1]});
      } else if (names_.size() == 3) {
        blank.data.push_back(
            projected({badness(shares[i], 0), badness(shares[i], 1), badness(shares[i], 2)}));
      } else {
        for (std::size_t k = 0; k < names_.size(); ++k)
          blank.data.push_back(
              {.x = static_cast<double>(k), .y = shares[i][k], .value = points[i][k]});
        blank.data.emplace_back();
      }
    }
    return blank;
  }

  std::string label_of(std::size_t k) const {
    return signs_[k] < 0 ? names_[k] + " (maximised)" : names_[k];
  }

 private:
  // An end of an objective's range, to about a hundredth of that.
  std::string end_label(std::size_t k, bool greatest) const {
    const double range = ranges_.greatest[k] - ranges_.least[k];
    const double value = (greatest ? ranges_.greatest : ranges_.least)[k];
    if (std::abs(value) <= 1e-4 * range) return "0";
    int digits = 3;
    for (double reach = 10 * range; range > 0 && reach < std::abs(value); reach *= 10) ++digits;
    return std::abs(value) >= 1000 && std::abs(value) < 1e6 && range > 10
               ? fmt::format("{:.0f}", value)
               : fmt::format("{:.{}g}", value, digits);
  }

  Axis flat_axis(std::size_t k) const {
    return {.label = label_of(k), .covers = {ranges_.least[k], ranges_.greatest[k]}};
  }

  double badness(std::span<const double> shares, std::size_t k) const {
    return signs_[k] < 0 ? 1 - shares[k] : shares[k];
  }

  // A little off the diagonal, so that the box's edges do not hide one another.
  static DataPoint projected(std::array<double, 3> at) {
    return {0.77 * at[1] - 0.64 * at[0], 0.88 * at[2] - 0.36 * at[0] - 0.30 * at[1]};
  }

  // The three far walls, with each objective's range along a near edge.
  Panel box() const {
    Panel made{.x = {.covers = {-1, 1}}, .y = {.covers = {-0.8, 0.9}}, .is_bare = true};
    Layer walls{Layer::kLine, "", "box", kPale};
    for (std::size_t k = 0; k < 3; ++k) {
      for (const auto& [u, v] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 1}, {0, 0}}) {
        std::array<double, 3> corner{};
        corner[(k + 1) % 3] = u;
        corner[(k + 2) % 3] = v;
        walls.data.push_back(projected(corner));
      }
      walls.data.emplace_back();
      const auto note = [&](double along, double aside, std::string text) {
        const DataPoint at = projected(k == 0   ? std::array{along, 1 + aside, 0.0}
                                       : k == 1 ? std::array{1 + aside, along, 0.0}
                                                : std::array{1.0, 0.0, along});
        made.notes.push_back({at.x - (k == 2 ? 0.17 : 0), at.y, std::move(text)});
      };
      const bool turns = signs_[k] < 0;
      note(0.05, 0.22, end_label(k, turns));
      note(0.5, 0.36, names_[k]);
      note(k == 2 ? 1 : 0.9, 0.22, end_label(k, !turns));
    }
    made.layers = {walls};
    return made;
  }

  Panel parallel_axes() const {
    const auto count = static_cast<double>(names_.size());
    Panel made{.x = {.covers = {-0.5, count - 0.5}}, .y = {.covers = {-0.2, 1.1}}, .is_bare = true};
    Layer axes{Layer::kRanges, "", "axis", kBlack};
    for (std::size_t k = 0; k < names_.size(); ++k) {
      const auto x = static_cast<double>(k);
      axes.data.push_back({x, NAN, 0, 1});
      made.notes.insert(
          made.notes.end(),
          {{x, 1.08, end_label(k, true)}, {x, -0.08, end_label(k, false)}, {x, -0.22, names_[k]}});
    }
    made.layers = {axes};
    return made;
  }

  std::vector<std::string> names_;
  std::span<const double> signs_;
  ObjectiveRanges ranges_;
};

// Of those that have a front; the worse of two in the middle.
std::span<const double> median_front(RunResults trials) {
  std::erase_if(trials, [](const RunResult& trial) { return std::isinf(trial.final_loss); });
  if (trials.empty()) return {};
  std::ranges::stable_sort(trials, {}, &RunResult::final_loss);
  return (*trials[trials.size() / 2].record)[&BenchmarkRun::front];
}

Figure median_fronts_figure(const Report& report, const ProblemResults& contest,
                            const BestFront& best) {
  const Series& series = *contest.series;
  const std::span<const double> truth = series.facts[&BenchmarkSeries::true_front];
  const std::vector<double> ground =
      truth.empty() ? turned(series, best.f) : std::vector(truth.begin(), truth.end());
  Figure figure = FrontCanvas(series, ground)
                      .figure("fronts " + contest.title, contest.title,
                              fmt::format("The front of each algorithm's median run, by {}. The "
                                          "scales differ between panels.",
                                          indicator_words(series)));
  for (int a = 0; a < std::ssize(contest.trials); ++a) {
    const std::span<const double> front = median_front(contest.trials[a]);
    if (front.empty()) continue;
    // A front that is far off must not shrink the others.
    std::vector<double> shown = ground;
    shown.insert(shown.end(), front.begin(), front.end());
    const FrontCanvas canvas(series, shown);
    Panel& panel = figure.panels.emplace_back(canvas.panel(report.competitors()[a]));
    if (objective_count(series) <= 3) {
      panel.layers.push_back(canvas.layer(
          {Layer::kDots, truth.empty() ? "best front of all runs" : "true front", "point", kPale},
          ground));
    }
    panel.layers.push_back(canvas.layer({Layer::kMarkers, "", "point", a}, front));
  }
  if (figure.panels.size() == 4) figure.columns = objective_count(series) == 2 ? 4 : 2;
  return figure;
}

Figure best_front_figure(const ProblemResults& contest, const BestFront& best) {
  const std::vector<double> points = turned(*best.series, best.f);
  const FrontCanvas canvas(*best.series, points);
  Figure figure = canvas.figure(
      "best front " + contest.title, contest.title,
      "The points that none dominates among those of all runs. The compromise is the one whose "
      "worst objective is least bad, as a share of its range.");
  Panel& panel = figure.panels.emplace_back(canvas.panel(""));
  panel.layers.push_back(canvas.layer({Layer::kMarkers, "best front", "point", 0}, points));
  const ObjectiveRows rows{points, objective_count(*best.series)};
  panel.layers.push_back(
      canvas.layer({Layer::kMarkers, "compromise", "point", 1}, rows[compromise_of(best.rows())]));
  return figure;
}

Figure front_variables_figure(const ProblemResults& contest, const BestFront& best) {
  constexpr std::size_t kMostVariables = 24;
  const Space space = space_of(*best.series);
  const std::vector<double> points = turned(*best.series, best.f);
  const ObjectiveRows rows{points, objective_count(*best.series)};
  Figure figure{"front variables " + contest.title, contest.title,
                "Each variable against the first objective, along the best front of all runs."};
  for (std::size_t j = 0; j < space.dimension() && space.dimension() <= kMostVariables; ++j) {
    Layer dots{Layer::kDots, "", "point"};
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const BestFront::Source& source = best.sources[i];
      dots.data.push_back(
          {rows[i][0],
           (*source.record)[&BenchmarkRun::front_points][source.point * space.dimension() + j]});
    }
    figure.panels.push_back({"", {objectives_of(*best.series)[0]}, axis_of(space, j), {dots}});
  }
  return figure;
}

}  // namespace

std::vector<Figure> front_figures(const Report& report,
                                  const std::vector<ProblemResults>& contests) {
  std::vector<Figure> figures;
  for (const BestFront& best : best_fronts(report.results())) {
    if (best.f.empty()) continue;
    const ProblemResults& contest =
        *std::ranges::find(contests, best.series, &ProblemResults::series);
    if (is_own_problem(*best.series)) {
      figures.push_back(best_front_figure(contest, best));
      figures.push_back(front_variables_figure(contest, best));
    }
    figures.push_back(median_fronts_figure(report, contest, best));
  }
  return figures;
}

}  // namespace memeplex
