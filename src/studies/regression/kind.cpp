#include "studies/fits/final_model.h"
#include "studies/fits/model_tests.h"
#include "studies/fits/several_targets.h"
#include "studies/panels.h"
#include "studies/regression/auto_tables.h"
#include "studies/regression/parts.h"
#include "studies/regression/record.h"
#include "studies/regression/settings.h"
#include "studies/regression/study.h"
#include "studies/regression/tables.h"

namespace memeplex {
namespace {

std::vector<Figure> regression_figures(const Report& report) {
  std::vector<Figure> figures;
  add_prediction_figures(figures, report);
  add_fitting_figures(figures, report);
  add_figure(figures, distributions_figure(report), report.most_panels());
  return figures;
}

std::vector<TableKind> all_regression_tables() {
  std::vector<TableKind> tables = regression_tables();
  tables.insert(tables.end(),
                {{"tests", "signed-rank tests of the test RMSE against the control, well by well",
                  [](const Report& report) { return model_tests(report, ModelLoss::kRmse); }},
                 {"wells", "the held-out RMSE of each model in each well",
                  [](const Report& report) { return wells_table(report, "rmse"); }},
                 {"headline", "the error in unseen wells, and what was left out, in sentences",
                  regression_headline}});
  return tables;
}

Overview regression_overview(const Results& results) {
  std::vector<std::string> warnings;
  const std::vector<TargetResults> parts = results_by_target(results);
  for (const TargetResults& part : parts) {
    if (const std::string own = regression_overview(part.results).warning; !own.empty())
      warnings.push_back(fmt::format("for {}, {}", part.target, own));
  }
  if (parts.empty()) {
    warnings = well_warnings(results.manifest());
    warnings.push_back(baseline_warning(results, ""));
    std::erase(warnings, "");
  }
  return {{"summary"}, fmt::format("{}", fmt::join(warnings, "; "))};
}

std::vector<Topic> regression_topics() {
  std::vector<Topic> topics;
  add_topics(topics, "model", regressor_kinds(), options_beside_name());
  FitSettings::add_shared_topics(topics);
  topics.push_back({"setting", "select", "a choice among the inputs", FeatureSelection::options()});
  return topics;
}

}  // namespace

StudyKind regression_kind() {
  return {.name = "regression",
          .help = "models that predict a curve, such as porosity, from well logs",
          .options = RegressionSettings::options(),
          .make = make_regression,
          .layout = regression_layout(),
          .tables = all_regression_tables(),
          .overview = regression_overview,
          .check = check_regression,
          .topics = regression_topics,
          .competitors = models_of,
          .paper = {{"summary", errors_layout},
                    {"scores", subset_scores_layout},
                    {"wells", well_errors_layout, has_several_wells},
                    {"zones", nullptr, has_zones},
                    {"importance", importance_layout},
                    {"well-check", well_check_layout},
                    {"subsets", subsets_layout},
                    {"shapes", shapes_layout},
                    {"logs", logs_layout},
                    {"notes"}},
          .findings = regression_findings,
          .figures = regression_figures,
          .final_model = final_regression_model,
          .by_target = results_by_target};
}

}  // namespace memeplex
