#include "studies/fits/layouts.h"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>

#include "base/yaml.h"
#include "stats/summary.h"
#include "studies/fits/model_tests.h"
#include "studies/fits/tables.h"
#include "studies/outcomes.h"
#include "studies/panels.h"

namespace memeplex {
namespace {

double score_of(const Frame& model, const std::string& subset, const ScoreColumn& score) {
  const Frame rows = model.where("subset", score.subset.empty() ? subset : score.subset);
  return score.spread ? summarize(rows.sorted_by(score.column).numbers(score.column)).deviation
                      : rows.mean(score.column);
}

void add_score_block(PrintLayout& layout, const std::vector<ScoreColumn>& scores, const Frame& rows,
                     const std::string& subset, const Frame& tests) {
  const std::size_t first_row = layout.rows.size();
  for (const Frame& model : rows.groups({"model"})) {
    Items& row = layout.rows.emplace_back(Items{{rows.text("validation")}});
    if (layout.stub_columns == 3) row.push_back({subset});
    row.push_back({model.text("model")});
    for (const ScoreColumn& score : scores) row.push_back({score_of(model, subset, score)});
    row[layout.stub_columns].mark =
        mark_of(tests.where("model", model.text("model")).text("outcome"));
  }
  for (std::size_t s = 0; s < scores.size(); ++s) {
    if (scores[s].sign != 0)
      layout.mark_best_in_column(layout.stub_columns + s, first_row, scores[s].sign);
  }
}

void drop_empty_columns(PrintLayout& layout) {
  for (auto c = std::ssize(layout.columns);
       c-- > static_cast<std::ptrdiff_t>(layout.stub_columns);) {
    const auto has_number = [&](const Items& row) {
      return !std::isnan(std::get<double>(row[c].number));
    };
    if (std::ranges::any_of(layout.rows, has_number)) continue;
    layout.columns.erase(layout.columns.begin() + c);
    for (Items& row : layout.rows) row.erase(row.begin() + c);
  }
}

Panel distribution_panel(const Frame& log, const Frame& steps, bool logarithmic) {
  Layer found{Layer::kLine, "rows", "cumulative", 0};
  for (const Frame& step : steps.rows())
    found.data.push_back({step.number("value"), 100 * step.number("share")});
  Layer normal{Layer::kLine, "normal distribution", "cumulative", 1};
  for (int step = 0; log.number("std") > 0 && step <= 80; ++step) {
    const double low = log.number("min");
    const double high = log.number("max");
    const double x =
        logarithmic ? low * std::pow(high / low, step / 80.0) : std::lerp(low, high, step / 80.0);
    normal.data.push_back(
        {x, 100 * cdf(boost::math::normal(log.number("mean"), log.number("std")), x)});
  }
  return {log.text("curve"),
          {with_unit("value", log.text("unit")), logarithmic},
          {.label = "rows at or below (%)", .covers = {0, 100}},
          {found, normal}};
}

}  // namespace

std::vector<std::string> models_of(const Results& results) {
  std::vector<std::string> labels;
  for (const Series& series : results.manifest().series) {
    if (!is_selection(series)) place_in(labels, series.labels[kModelLabel]);
  }
  return labels;
}

std::string target_name(const Report& report) { return report.manifest().text("variables").back(); }

std::string target_unit(const Report& report) { return std::string(error_unit(report.manifest())); }

std::string target_with_unit(const Report& report) {
  return (has_log_target(report.manifest()) ? "log10 " : "") +
         with_unit(target_name(report), report.manifest().text("variable_units").back());
}

void add_split_caution(std::vector<std::string>& findings, const Report& report) {
  const Setting settings = parse_yaml(report.manifest().settings, "the stored settings");
  const auto is_random = [](const Setting& entry) { return entry.at("name").text == "random"; };
  if (std::ranges::none_of(settings.at("validation").items, is_random)) return;
  findings.emplace_back(
      "A random split tends to flatter a model, since neighbouring depths are near copies. Only "
      "wells that a model has not seen show how it will do in a new one.");
}

PrintLayout score_layout(const Report& report, const std::vector<ScoreColumn>& scores,
                         bool by_subset) {
  PrintLayout layout{.best_of = "of each column in a block", .columns = {"Validation", "Model"}};
  if (by_subset) layout.columns.insert(layout.columns.begin() + 1, "Subset");
  layout.stub_columns = layout.columns.size();
  layout.block_columns = layout.stub_columns - 1;
  for (const ScoreColumn& score : scores) layout.columns.push_back(score.heading);

  const Frame pooled = report.frame("scores").where("well", "");
  const Frame tests = by_subset ? Frame() : report.frame("tests");
  bool tested = false;
  for (const Frame& rows : pooled.groups({"validation"})) {
    if (rows.text("validation") == kFinalFit) continue;
    Frame marks = tests.where("validation", rows.text("validation"));
    if (!can_tell_apart(marks)) marks = {};
    tested = tested || !marks.empty();
    for (const Frame& subset : rows.groups({"subset"})) {
      if (!by_subset && subset.text("subset") != "test") continue;
      add_score_block(layout, scores, rows, subset.text("subset"), marks);
    }
  }
  drop_empty_columns(layout);
  if (const std::size_t repeats = pooled.groups({"repeat"}).size(); repeats > 1)
    layout.caption = fmt::format(" Means of {} repeats.", repeats);
  if (tested) {
    layout.caption += fmt::format(
        " +, ≈ and −: better than {}, no different or worse, by the signed-rank test over the "
        "{}s with Holm's correction, at 5%.",
        report.control(), tests.text("paired_by"));
  }
  return layout;
}

Table wells_table(const Report& report, const std::string& score) {
  const auto rows = [&report, score](const Table::Sink& sink) {
    for (const Frame& one :
         report.frame("scores").groups({"validation", "well", "subset", "model"})) {
      const std::string subset = one.text("subset");
      if (one.text("well").empty() || (subset != "test" && subset != "blind")) continue;
      sink({one.text("validation"), one.text("well"), one.text("model"), one.mean(score),
            one.mean("rows")});
    }
  };
  return marked_if_synthetic({{"validation", "well", "model", score, "rows"}, rows},
                             report.manifest());
}

PrintLayout wells_layout(const Report& report, const std::string& score, const std::string& what,
                         double sign) {
  PrintLayout layout{.caption = what + " on the held-out rows of each well.",
                     .best_of = "of each well",
                     .columns = {"Validation", "Well"},
                     .stub_columns = 2,
                     .block_columns = 1,
                     .digits = 3};
  layout.add_columns(report.competitors());
  for (const Frame& well : report.frame("wells").groups({"validation", "well"})) {
    layout.add_row({{well.text("validation")}, {well.text("well")}}, [&](const std::string& model) {
      return Item{well.where("model", model).number(score)};
    });
    layout.mark_best_in_last_row(sign);
  }
  return layout;
}

bool has_several_wells(const Manifest& manifest) { return manifest.text("wells").size() > 1; }

PrintLayout logs_layout(const Report& report) {
  PrintLayout layout{
      .caption = "Statistics of each curve, over the rows that were used.",
      .columns = {"Well", "Curve", "Unit", "Rows", "Min", "Median", "Max", "Mean", "Std"},
      .stub_columns = 3,
      .block_columns = 1};
  for (const Frame& log : report.frame("logs").rows()) {
    Items& row =
        layout.rows.emplace_back(Items{{log.text("well").empty() ? "All" : log.text("well")},
                                       {log.text("curve")},
                                       {log.text("unit")},
                                       count_item(log.number("rows"))});
    for (const char* column : {"min", "median", "max", "mean", "std"})
      row.push_back({log.number(column)});
  }
  return layout;
}

Figure distributions_figure(const Report& report) {
  Figure figure{.name = "distributions",
                .caption =
                    "The cumulative distribution of each curve over all wells, beside the normal "
                    "distribution of the same mean and standard deviation.",
                .columns = 4,
                .panel_width = 165,
                .panel_height = 125};
  const Frame steps(report.table("distributions"), "well");
  const std::vector<Variable> variables = stored_variables(report.manifest());
  for (const Frame& log : report.frame("logs").where("well", "").rows()) {
    const auto variable = std::ranges::find(variables, log.text("curve"), &Variable::name);
    figure.panels.push_back(
        distribution_panel(log, steps.where("curve", variable->name), variable->logarithmic));
  }
  return figure;
}

}  // namespace memeplex
