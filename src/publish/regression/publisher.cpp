#include "publish/model_tests.h"
#include "publish/panels.h"
#include "publish/regression/parts.h"

namespace memeplex {
namespace {

std::vector<Figure> regression_figures(const Subject& subject) {
  std::vector<Figure> figures;
  add_prediction_figures(figures, subject);
  add_fitting_figures(figures, subject);
  add_figure(figures, distributions_figure(subject), subject.most_panels());
  return figures;
}

}  // namespace

Publisher regression_publisher() {
  return {"regression",
          models_of,
          {{"tests", "signed-rank tests of the test RMSE against the control, well by well",
            [](const Subject& subject) { return model_tests(subject, ModelLoss::kRmse); }},
           {"wells", "the held-out RMSE of each model in each well",
            [](const Subject& subject) { return wells_table(subject, "rmse"); }}},
          {},
          {{"summary", errors_layout},
           {"scores", subset_scores_layout},
           {"wells", well_errors_layout, has_several_wells},
           {"importance", importance_layout},
           {"well-check", well_check_layout},
           {"subsets", subsets_layout},
           {"shapes", shapes_layout},
           {"logs", logs_layout},
           {"notes"}},
          regression_findings,
          regression_figures};
}

}  // namespace memeplex
