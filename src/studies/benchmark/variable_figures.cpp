#include <algorithm>

#include "stats/quantiles.h"
#include "studies/benchmark/parts.h"
#include "studies/benchmark/point_tables.h"

namespace memeplex {
namespace {

// An even sample of a problem's evaluations, and the best of them all.
struct Sample {
  std::vector<LoggedEvaluation> rows;
  std::optional<LoggedEvaluation> best;
};

Sample sample_of(const ProblemResults& contest, std::vector<BenchmarkRun>& runs) {
  constexpr std::size_t kMostRows = 3000;
  std::size_t total = 0;
  for (const RunResults& trials : contest.trials) {
    for (const RunResult& trial : trials)
      total += (*trial.record)[&BenchmarkRun::log_seconds].size();
  }
  if (total == 0) return {};
  const double sign = sign_of(*contest.series);
  Sample sample;
  std::size_t seen = 0;
  for (const RunResults& trials : contest.trials) {
    for (const RunResult& trial : trials) {
      const BenchmarkRun& run = runs.emplace_back(trial.record->as<BenchmarkRun>());
      each_evaluation(run, contest.dimension, [&](const LoggedEvaluation& row) {
        if (row.status == LoggedEvaluation::kSkipped || row.repeats > 0) return;
        if (seen++ % (1 + total / kMostRows) == 0) sample.rows.push_back(row);
        if (row.status == LoggedEvaluation::kOk &&
            (!sample.best || sign * row.outputs[0] < sign * sample.best->outputs[0]))
          sample.best = row;
      });
    }
  }
  return sample;
}

Axis value_axis(const ProblemResults& contest, const Sample& sample) {
  const std::vector<std::string> outputs = outputs_of(*contest.series);
  Axis axis{outputs.empty() ? "value" : outputs[0], true};
  std::vector<double> values;
  for (const LoggedEvaluation& row : sample.rows) {
    if (row.status != LoggedEvaluation::kFailed) values.push_back(row.outputs[0]);
  }
  if (!sample.best || values.empty()) return axis;
  const Quantiles quantiles(std::move(values));
  const double best = sample.best->outputs[0];
  if (sign_of(*contest.series) > 0) {
    axis.most = std::max(best, quantiles.at(0.9));
  } else {
    axis.least = std::min(best, quantiles.at(0.1));
  }
  return axis;
}

std::vector<Layer> layers_of(const Sample& sample, std::size_t j) {
  std::vector<Layer> layers = {{Layer::kDots, "infeasible", "evaluation", kGrey},
                               {Layer::kDots, "feasible", "evaluation", 0},
                               {Layer::kRug, "failed", "evaluation", 1},
                               {Layer::kRings, "best", "evaluation", kBlack}};
  for (const LoggedEvaluation& row : sample.rows) {
    if (row.status == LoggedEvaluation::kFailed) {
      layers[2].data.push_back({row.variables[j]});
    } else {
      layers[row.status == LoggedEvaluation::kOk ? 1 : 0].data.push_back(
          {row.variables[j], row.outputs[0]});
    }
  }
  if (sample.best) layers[3].data.push_back({sample.best->variables[j], sample.best->outputs[0]});
  std::erase_if(layers, [](const Layer& layer) { return layer.data.empty(); });
  return layers;
}

}  // namespace

Axis axis_of(const Space& space, std::size_t j) {
  if (space.variables().empty()) return {space.name_of(j)};
  const DesignVariable& variable = space.variables()[j];
  return {.label = variable.name,
          .logarithmic = variable.is_logarithmic(),
          .whole = variable.is_whole(),
          .categories = variable.has_words() ? variable.choices : std::vector<std::string>()};
}

std::vector<Figure> variable_figures(const std::vector<ProblemResults>& contests) {
  std::vector<Figure> figures;
  for (const ProblemResults& contest : contests) {
    std::vector<BenchmarkRun> runs;  // the sample refers to their logs
    const Sample sample = sample_of(contest, runs);
    if (sample.rows.empty()) continue;
    Figure& figure = figures.emplace_back(Figure{
        "variables " + contest.title, contest.title,
        "The value against each variable, for an even sample of the evaluations of all runs. "
        "Failures are marked along the top, and the worst tenth of the values is out of "
        "view."});
    const Space space = space_of(*contest.series);
    const Axis values = value_axis(contest, sample);
    for (std::size_t j = 0; j < space.dimension(); ++j)
      figure.panels.push_back({"", axis_of(space, j), values, layers_of(sample, j)});
  }
  return figures;
}

}  // namespace memeplex
