#include "studies/classification/parts.h"
#include "studies/classification/record.h"
#include "studies/classification/settings.h"
#include "studies/classification/study.h"
#include "studies/classification/tables.h"
#include "studies/fits/final_model.h"
#include "studies/fits/model_tests.h"

namespace memeplex {
namespace {

std::vector<TableKind> all_classification_tables() {
  std::vector<TableKind> tables = classification_tables();
  tables.insert(
      tables.end(),
      {{"tests", "signed-rank tests of the test accuracy against the control, well by well",
        [](const Report& report) { return model_tests(report, ModelLoss::kShareWrong); }},
       {"wells", "the held-out accuracy of each model in each well",
        [](const Report& report) { return wells_table(report, "accuracy"); }},
       {"headline", "the error in unseen wells, and what was left out, in sentences",
        classification_headline}});
  return tables;
}

std::vector<Topic> classification_topics() {
  std::vector<Topic> topics;
  add_topics(topics, "classifier", classifier_kinds(), options_beside_name());
  add_topics(topics, "reduct", reduct_kinds(), options_beside_name());
  FitSettings::add_shared_topics(topics);
  topics.push_back({"setting", "cuts", "how numbers are made discrete", Discretizer::options()});
  return topics;
}

}  // namespace

StudyKind classification_kind() {
  return {.name = "classification",
          .help = "models that predict a class, such as a facies, and least reducts by rough sets",
          .options = ClassificationSettings::options(),
          .make = make_classification,
          .layout = classification_layout(),
          .tables = all_classification_tables(),
          .overview = classification_overview,
          .check = check_classification,
          .topics = classification_topics,
          .competitors = models_of,
          .paper = {{"summary", accuracy_layout},
                    {"wells", well_accuracies_layout, has_several_wells},
                    {"zones", nullptr, has_zones},
                    {"confusion", confusion_layout},
                    {"comparison", searches_layout},
                    {"reducts", reducts_layout},
                    {"attributes"},
                    {"notes"}},
          .findings = classification_findings,
          .figures = classification_figures,
          .final_model = final_classification_model};
}

}  // namespace memeplex
