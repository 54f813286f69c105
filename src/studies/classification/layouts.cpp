#include "studies/classification/parts.h"

namespace memeplex {

PrintLayout accuracy_layout(const Report& report) {
  PrintLayout layout = score_layout(report,
                                    {{"Test accuracy", "", "accuracy", -1},
                                     {"Std", "", "accuracy", 0, true},
                                     {"Balanced", "", "balanced_accuracy", -1},
                                     {"Train accuracy", "train", "accuracy", -1},
                                     {"Log loss", "", "log_loss", 1},
                                     {"Calibration error", "", "calibration_error", 0}},
                                    false);
  layout.caption.insert(0,
                        fmt::format("The share of rows whose {} is predicted rightly. The balanced "
                                    "accuracy weighs each class the same.",
                                    target_name(report)));
  return layout;
}

PrintLayout well_accuracies_layout(const Report& report) {
  return wells_layout(report, "accuracy", "Accuracy", -1);
}

// Table 3 of Liu et al. 2007.
PrintLayout searches_layout(const Report& report) {
  const Frame comparison = report.frame("comparison");
  const Frame timings = report.frame("timings").where("validation", "");
  PrintLayout layout{.caption = fmt::format(
                         "The share of runs that reached the least size found{}, and what those "
                         "runs took on average to do so.",
                         comparison.text("least").empty() ? "" : ", " + comparison.text("least")),
                     .best_of = "success rate",
                     .columns = {"Method", "Runs", "Success (%)", "Iterations", "Evaluations",
                                 "Time (ms)", "Mean size"},
                     .digits = 3};
  for (const Frame& row : comparison.rows()) {
    layout.rows.push_back(
        {{row.text("method")},
         count_item(row.number("runs")),
         {100 * row.number("success_rate")},
         {row.number("iterations")},
         {row.number("evaluations")},
         {1000 * timings.where("method", row.text("method")).number("seconds_to_least")},
         {row.number("mean_size")}});
  }
  // A method that seldom succeeds does so early, so the other columns name no winner.
  layout.mark_best_in_column(2, 0, -1);
  return layout;
}

PrintLayout reducts_layout(const Report& report) {
  constexpr std::size_t kMostListed = 10;
  PrintLayout layout{
      .caption = fmt::format("The sets of attributes that each method found, the smallest first "
                             "and at most {}, and how many of its runs found each.",
                             kMostListed),
      .columns = {"Method", "Attributes", "Size", "Dependency", "Runs", "Status"},
      .stub_columns = 2,
      .block_columns = 1};
  for (const Frame& method : report.frame("reducts").groups({"method"})) {
    std::vector<Frame> sets = method.sorted_by("size").groups({"attributes"});
    sets.resize(std::min(sets.size(), kMostListed));
    for (const Frame& set : sets) {
      layout.rows.push_back({{set.text("method")},
                             {set.text("attributes")},
                             count_item(set.number("size")),
                             {set.number("dependency")},
                             {std::uint64_t{set.size()}},
                             {set.text("status")}});
    }
  }
  return layout;
}

PrintLayout confusion_layout(const Report& report) {
  const Frame confusion = report.frame("confusion");
  PrintLayout layout{
      .caption = "Test rows by measured and, across, by predicted class, over all repeats.",
      .columns = {"Validation", "Model", "Measured"},
      .stub_columns = 3,
      .block_columns = 2};
  layout.add_columns(confusion.distinct("measured"));
  for (const Frame& line : confusion.groups({"validation", "model", "measured"})) {
    Items& row = layout.rows.emplace_back(
        Items{{line.text("validation")}, {line.text("model")}, {line.text("measured")}});
    for (const double rows : line.numbers("rows")) row.push_back(count_item(rows));
  }
  return layout;
}

}  // namespace memeplex
