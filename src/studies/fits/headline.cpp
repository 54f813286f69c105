#include "studies/fits/headline.h"

#include <algorithm>

#include "base/text.h"
#include "studies/fits/held_out.h"
#include "studies/fits/layouts.h"
#include "studies/fits/tables.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostWellsTold = 6;

// How many wells a row of `summary` is of; 0 unless its model had seen none of them.
std::size_t unseen_wells(const Report& report, const Frame& row) {
  std::size_t count = 0;
  for (const Series& series : report.manifest().series) {
    if (series.labels[kModelLabel] != row.text("model") ||
        series.labels[kValidationLabel] != row.text("validation"))
      continue;
    for (const HeldOutWell& well : held_out_wells(report.results(), series)) {
      const bool is_of_row =
          std::ranges::any_of(well.places, [subset = row.text("subset")](const auto& place) {
            return name_of(place.row().subset()) == subset;
          });
      if (is_of_row && !well.is_unseen) return 0;
      if (is_of_row) ++count;
    }
  }
  return count;
}

std::string describe_error(const Report& report, const HeadlineScore& score) {
  const Frame summary = report.frame("summary");
  Frame chosen;
  std::size_t wells = 0;
  for (const Frame& row : summary.where("model", report.control()).rows()) {
    const std::size_t unseen = unseen_wells(report, row);
    if (chosen.empty() || unseen > wells) {
      chosen = row;
      wells = unseen;
    }
  }
  if (chosen.empty()) return "";
  const auto alike = [&](const Frame& rows) {
    return rows.where("validation", chosen.text("validation"))
        .where("subset", chosen.text("subset"));
  };
  std::string text = wells > 0
                         ? fmt::format("In {} that it had not seen", counted(wells, "well"))
                         : fmt::format(
                               "No well was kept out of training whole, so the error in a new well "
                               "is not known. In the held-out rows of {} validation",
                               chosen.text("validation"));
  text += fmt::format(", {} predicts {} with {} of {}", report.control(), target_name(report),
                      score.name, score.text(chosen.number(score.column)));
  for (const Frame& row : alike(summary).rows()) {
    if (!score.is_constant(row.text("model")) || row.text("model") == report.control()) continue;
    text +=
        fmt::format(", against {} for {}", score.text(row.number(score.column)), score.constant);
    break;
  }
  text += '.';
  std::vector<std::pair<double, std::string>> by_well;
  for (const Frame& well :
       alike(report.frame("scores").where("model", report.control())).groups({"well"})) {
    if (!well.text("well").empty() && !std::isnan(well.mean(score.column)))
      by_well.emplace_back(well.mean(score.column), well.text("well"));
  }
  if (by_well.size() > 1) {
    const auto [least, most] = std::minmax_element(by_well.begin(), by_well.end());
    text +=
        fmt::format(" Well by well, it runs from {} in {} to {} in {}.", score.text(least->first),
                    least->second, score.text(most->first), most->second);
  }
  if (const double coverage = chosen.number("coverage"); !std::isnan(coverage))
    text += fmt::format(" P10 to P90 holds {:.0f}% of the measured values.", 100 * coverage);
  return text;
}

using RowsByFate = std::map<std::string, std::uint64_t>;

// The largest first.
std::vector<std::pair<std::string, std::uint64_t>> ranked_fates(const RowsByFate& fates) {
  std::vector<std::pair<std::string, std::uint64_t>> ranked(fates.begin(), fates.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& fate) { return fate.second; });
  return ranked;
}

std::string listed(std::vector<std::string> items, const char* noun) {
  if (items.size() > kMostWellsTold + 1) {
    items[kMostWellsTold] = counted(items.size() - kMostWellsTold, noun);
    items.resize(kMostWellsTold + 1);
  }
  return join(items, "and");
}

std::vector<std::string> describe_left_out(const Report& report) {
  std::uint64_t used = 0;
  std::size_t used_wells = 0;
  RowsByFate all;
  std::vector<std::string> whole_wells;
  for (const Frame& well : report.frame("rows").groups({"well"})) {
    RowsByFate own;
    for (const Frame& row : well.rows()) own[row.text("fate")] += count_in(row.number("rows"));
    for (const auto& [fate, rows] : own) (fate == "used" ? used : all[fate]) += rows;
    if (own.contains("used")) {
      ++used_wells;
    } else {
      whole_wells.push_back(fmt::format("{} ({})", well.text("well"), ranked_fates(own)[0].first));
    }
  }
  std::vector<std::string> texts = {fmt::format("For {}, the study used {} of {}.",
                                                target_name(report), counted(used, "row"),
                                                counted(used_wells, "well"))};
  if (all.empty()) return {texts[0] + " No row was left out."};
  std::vector<std::string> reasons;
  for (const auto& [fate, rows] : ranked_fates(all))
    reasons.push_back(fmt::format("{} ({})", counted(rows, "row"), fate));
  texts[0] += fmt::format(" It left out {}.", listed(reasons, "other kind"));
  if (!whole_wells.empty()) {
    texts.push_back(fmt::format("{} gave no row at all: {}.", counted(whole_wells.size(), "well"),
                                listed(whole_wells, "other")));
  }
  texts.back() += " For the counts of each well, see --table rows.";
  return texts;
}

}  // namespace

Table headline_table(const Report& report, const HeadlineScore& score) {
  const auto rows = [&report, score](const Table::Sink& sink) {
    if (const std::string error = describe_error(report, score); !error.empty())
      sink({"error", error});
    for (const std::string& text : describe_left_out(report)) sink({"left out", text});
  };
  return marked_if_synthetic({{"topic", "text"}, rows}, report.manifest());
}

}  // namespace memeplex
