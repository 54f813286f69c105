#include <numeric>

#include "base/text.h"
#include "models/classifier.h"
#include "studies/classification/parts.h"
#include "studies/fits/headline.h"
#include "studies/fits/model_entry.h"
#include "studies/fits/model_tests.h"

namespace memeplex {
namespace {

std::string accuracy_finding(const Report& report, const Frame& models) {
  std::vector<std::string> scores;
  for (const Frame& row : models.sorted_by("accuracy").rows())
    scores.insert(scores.begin(),
                  fmt::format("{:.1f}% for {}", 100 * row.number("accuracy"), row.text("model")));
  return fmt::format("In {} validation, the accuracy on {} is {}.{}", models.text("validation"),
                     target_name(report), join(scores, "and"),
                     describe_model_tests(report, models.text("validation")));
}

// A good accuracy can hide a rare class that is never recognised.
void add_weakest_class(std::vector<std::string>& findings, const Frame& matrix) {
  std::string finding;
  double least_share = 1;
  for (const Frame& line : matrix.groups({"measured"})) {
    const std::vector<double> counts = line.numbers("rows");
    const double total = std::reduce(counts.begin(), counts.end());
    const double right = line.where("predicted", line.text("measured")).number("rows");
    if (!(right / total < least_share)) continue;
    least_share = right / total;
    finding = fmt::format("There, {} does worst on class {}, with {} of {} right.",
                          line.text("model"), line.text("measured"), right,
                          counted(static_cast<std::uint64_t>(total), "row"));
  }
  if (!finding.empty()) findings.push_back(finding);
}

void add_reduct_findings(std::vector<std::string>& findings, const Report& report) {
  const Frame comparison = report.frame("comparison");
  if (comparison.empty()) return;
  const Frame reducts = report.frame("reducts");
  const Frame proven = reducts.where("status", "proven least");
  const Frame least = proven.empty() ? reducts.where("status", "not proven least") : proven;
  if (least.empty()) {
    findings.emplace_back("No search reached the dependency of all attributes together.");
    return;
  }
  findings.push_back(
      fmt::format("{} of the {} attributes keep their full dependency, {:.4g}: {}. That size is "
                  "{}, and {} of it {} found.",
                  least.text("size"), report.manifest().text("variables").size() - 1,
                  least.number("dependency"), least.text("attributes"), least.text("status"),
                  counted(least.groups({"attributes"}).size(), "reduct"),
                  least.groups({"attributes"}).size() == 1 ? "was" : "were"));
  std::vector<std::string> rates;
  for (const Frame& row : comparison.rows()) {
    if (row.number("runs") > 1)
      rates.push_back(fmt::format("{} in {} of {}", row.text("method"), row.text("successes"),
                                  row.text("runs")));
  }
  if (!rates.empty()) findings.push_back("Runs that reached it: " + join(rates, "and") + '.');
}

}  // namespace

Table classification_headline(const Report& report) {
  const StoredKinds kinds(report.manifest().settings, classifier_kinds());
  return headline_table(
      report,
      {"accuracy", "an accuracy", [](double share) { return fmt::format("{:.1f}%", 100 * share); },
       [kinds](const std::string& model) { return kinds.baseline(model) == Baseline::kConstant; },
       "the commonest class"});
}

std::vector<std::string> classification_findings(const Report& report) {
  std::vector<std::string> findings;
  const Frame confusion = report.frame("confusion").where("model", report.control());
  for (const Frame& models :
       report.frame("summary").where("subset", "test").groups({"validation"})) {
    findings.push_back(accuracy_finding(report, models));
    add_weakest_class(findings, confusion.where("validation", models.text("validation")));
  }
  // The rows of a decision table have no neighbours.
  if (!findings.empty() && !report.manifest().text("depth_unit").at(0).empty())
    add_split_caution(findings, report);
  add_reduct_findings(findings, report);
  if (findings.empty()) return {"No search, and no repeat of a validation, has finished."};
  return findings;
}

}  // namespace memeplex
