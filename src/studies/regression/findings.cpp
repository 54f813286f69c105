#include <algorithm>

#include "base/text.h"
#include "studies/fits/headline.h"
#include "studies/fits/model_tests.h"
#include "studies/regression/final_fits.h"
#include "studies/regression/parts.h"

namespace memeplex {
namespace {

std::string rmse_text(const Report& report, double rmse) {
  return std::string(trim(format_number(rmse, 3) + ' ' + target_unit(report)));
}

// The models whose error is negligibly above the least. `ranked` rises by RMSE.
std::vector<std::string> leaders_of(const Frame& ranked) {
  std::vector<std::string> leaders;
  for (const Frame& row : ranked.rows()) {
    if (row.number("rmse") <= (1 + kNegligibleShare) * ranked.number("rmse"))
      leaders.push_back(row.text("model"));
  }
  return leaders;
}

std::string verdict_on(const Report& report, const Frame& ranked, double rmse_of_mean) {
  if (ranked.number("rmse") > kMostUsefulShare * rmse_of_mean) {
    return fmt::format(
        "no model predicts {} clearly better than its mean does. The least error is that of {}",
        target_name(report), ranked.text("model"));
  }
  if (const std::vector<std::string> leaders = leaders_of(ranked); leaders.size() > 1) {
    return fmt::format("{} predict {} about equally well. The least error is that of {}",
                       join(leaders, "and"), target_name(report), ranked.text("model"));
  }
  return fmt::format("{} predicts {} best", ranked.text("model"), target_name(report));
}

std::string leader_among(const Report& report, const Frame& models) {
  const StoredKinds kinds(report.manifest().settings, regressor_kinds());
  const Frame best = models.sorted_by("rmse");
  double rmse_of_mean = NAN;
  std::vector<std::string> others;
  for (const Frame& row : best.rows()) {
    const std::string model = row.text("model");
    const Baseline baseline = kinds.baseline(model);
    if (baseline == Baseline::kConstant) rmse_of_mean = std::fmin(rmse_of_mean, row.number("rmse"));
    if (model != best.text("model") && (model == report.control() || baseline != Baseline::kNone))
      others.push_back(fmt::format("{} has {}", model, format_number(row.number("rmse"), 3)));
  }
  std::string text = fmt::format("In {} validation, {}, with RMSE {} and R² {:.2f}.",
                                 best.text("validation"), verdict_on(report, best, rmse_of_mean),
                                 rmse_text(report, best.number("rmse")), best.number("r2"));
  if (!others.empty()) text += " Beside it, " + join(others, "and") + '.';
  return text + describe_model_tests(report, best.text("validation"));
}

using WellScore = std::pair<double, std::string>;

// Rising, as means of the repeats.
std::vector<WellScore> scores_by_well(const Frame& scores, const char* column) {
  std::vector<WellScore> wells;
  for (const Frame& well : scores.groups({"well"})) {
    if (!well.text("well").empty() && well.mean(column) >= 0)
      wells.emplace_back(well.mean(column), well.text("well"));
  }
  std::ranges::sort(wells);
  return wells;
}

void add_worst_well(std::vector<std::string>& findings, const Report& report, const Frame& scores) {
  const std::vector<WellScore> wells = scores_by_well(scores, "rmse");
  if (wells.size() < 2) return;
  findings.push_back(fmt::format(
      "Well by well, the RMSE of {} in {} validation runs from {} in {} to {} in {}.",
      report.control(), scores.text("validation"), rmse_text(report, wells.front().first),
      wells.front().second, rmse_text(report, wells.back().first), wells.back().second));
}

void add_coverage(std::vector<std::string>& findings, const Frame& scores) {
  const double coverage = scores.where("well", "").mean("coverage");
  if (std::isnan(coverage)) return;
  const std::vector<WellScore> wells = scores_by_well(scores, "coverage");
  findings.push_back(
      fmt::format("The band of {} from P10 to P90, which is meant to hold 80% of the measured "
                  "values, holds {:.0f}%{}.",
                  scores.text("model"), 100 * coverage,
                  wells.size() < 2 ? ""
                                   : fmt::format(" over all wells, and the fewest in {}: {:.0f}%",
                                                 wells.front().second, 100 * wells.front().first)));
}

void add_importance(std::vector<std::string>& findings, const Report& report) {
  constexpr std::size_t kMostInputsTold = 3;
  const Frame rows = report.frame("importance").where("model", report.control());
  std::vector<std::string> inputs;
  for (const Frame& row : rows.rows()) {
    if (inputs.size() == kMostInputsTold || !(row.number("importance") > 0.01 * row.number("rmse")))
      break;
    inputs.push_back(
        fmt::format("{} for {}", format_number(row.number("shuffled_rmse"), 3), row.text("input")));
  }
  if (inputs.empty()) return;
  findings.push_back(fmt::format(
      "Shuffling one of the inputs that matter most raises the inner RMSE of {} from {} to {}.",
      report.control(), rmse_text(report, rows.number("rmse")), join(inputs, "and")));
}

}  // namespace

Table regression_headline(const Report& report) {
  const StoredKinds kinds(report.manifest().settings, regressor_kinds());
  return headline_table(
      report,
      {"rmse", "an RMSE", [&report](double rmse) { return rmse_text(report, rmse); },
       [kinds](const std::string& model) { return kinds.baseline(model) == Baseline::kConstant; },
       "the mean of the training rows"});
}

std::vector<std::string> regression_findings(const Report& report) {
  std::vector<std::string> findings;
  const Frame summary = report.frame("summary");
  const Frame own = report.frame("scores").where("model", report.control()).where("subset", "test");
  for (const Frame& models : summary.where("subset", "test").groups({"validation"})) {
    if (models.sorted_by("rmse").empty()) continue;
    findings.push_back(leader_among(report, models));
    const Frame scores = own.where("validation", models.text("validation"));
    add_worst_well(findings, report, scores);
    add_coverage(findings, scores);
  }
  for (const Frame& models : summary.where("subset", "blind").groups({"validation"})) {
    const Frame best = models.sorted_by("rmse");
    const std::vector<std::string> leaders = leaders_of(best);
    findings.push_back(fmt::format(
        "On the blind wells of {} validation, {}, with RMSE {}.", best.text("validation"),
        leaders.size() > 1 ? join(leaders, "and") + " do about equally well"
                           : best.text("model") + " does best",
        rmse_text(report, best.number("rmse"))));
  }
  if (findings.empty()) return {"No repeat of a validation has finished."};
  add_importance(findings, report);
  add_split_caution(findings, report);
  return findings;
}

}  // namespace memeplex
