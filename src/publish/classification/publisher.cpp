#include "publish/classification/parts.h"
#include "publish/model_tests.h"

namespace memeplex {

Publisher classification_publisher() {
  return {"classification",
          models_of,
          {{"tests", "signed-rank tests of the test accuracy against the control, well by well",
            [](const Subject& subject) { return model_tests(subject, ModelLoss::kShareWrong); }},
           {"wells", "the held-out accuracy of each model in each well",
            [](const Subject& subject) { return wells_table(subject, "accuracy"); }}},
          {"seconds", "found_seconds"},
          {{"summary", accuracy_layout},
           {"wells", well_accuracies_layout, has_several_wells},
           {"confusion", confusion_layout},
           {"comparison", searches_layout},
           {"reducts", reducts_layout},
           {"attributes"},
           {"notes"}},
          classification_findings,
          classification_figures};
}

}  // namespace memeplex
