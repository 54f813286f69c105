#include "base/text.h"
#include "studies/fits/record.h"
#include "studies/regression/parts.h"

namespace memeplex {

// Table 4 of Liu et al. 2022.
PrintLayout errors_layout(const Report& report) {
  PrintLayout layout = score_layout(report,
                                    {{"Test RMSE", "", "rmse"},
                                     {"Std", "", "rmse", 0, true},
                                     {"Test MSE", "", "mse"},
                                     {"Test R²", "", "r2", -1},
                                     {"Train RMSE", "train", "rmse"},
                                     {"Train MSE", "train", "mse"},
                                     {"Within P10-P90", "", "coverage", 0}},
                                    false);
  layout.caption.insert(0,
                        fmt::format("Test and training errors in {}.", target_with_unit(report)));
  return layout;
}

// Tables 12 to 15 of Rajabi et al. 2021.
PrintLayout subset_scores_layout(const Report& report) {
  PrintLayout layout = score_layout(report,
                                    {{"APD (%)", "", "apd", 0},
                                     {"AAPD (%)", "", "aapd"},
                                     {"SD", "", "sd"},
                                     {"MSE", "", "mse"},
                                     {"RMSE", "", "rmse"},
                                     {"R²", "", "r2", -1},
                                     {"R² of Rajabi", "", "r2_paper", -1}},
                                    true);
  layout.caption.insert(
      0,
      fmt::format("Scores of {} on each subset. APD and AAPD, the average and the absolute average "
                  "percentage deviation, leave out rows whose measured value is 0. SD is that of "
                  "the errors. Rajabi et al.'s R² divides by the spread of the predictions.",
                  target_with_unit(report)));
  return layout;
}

PrintLayout well_errors_layout(const Report& report) {
  return wells_layout(report, "rmse", "RMSE of " + target_with_unit(report), 1);
}

// Table 2 of Rajabi et al. 2021.
PrintLayout shapes_layout(const Report& report) {
  const Frame shapes = report.frame("shapes").where("validation", kFinalFit);

  PrintLayout layout{
      .caption = fmt::format("RMSE in {} of a MELM by its layers and, across, the units of each, "
                             "in the fit on all rows. A dash is a shape that was not tried.",
                             target_with_unit(report)),
      .best_of = "of each model",
      .columns = {"Model", "Layers"},
      .stub_columns = 2,
      .block_columns = 1,
      .digits = 3};
  layout.add_columns(shapes.sorted_by("units").distinct("units"));
  for (const Frame& model : shapes.groups({"model"})) {
    const std::size_t first_row = layout.rows.size();
    for (const Frame& depth : model.sorted_by("layers").groups({"layers"})) {
      layout.add_row({{model.text("model")}, {depth.text("layers")}},
                     [&](const std::string& units) {
                       return Item{depth.where("units", units).number("rmse")};
                     });
    }
    std::vector<Item*> rivals;
    for (Items& row : std::span(layout.rows).subspan(first_row)) {
      for (Item& item : std::span(row).subspan(2)) rivals.push_back(&item);
    }
    layout.mark_best(rivals);
  }
  return layout;
}

// Their Table 11.
PrintLayout subsets_layout(const Report& report) {
  PrintLayout layout{
      .caption = fmt::format("The best inputs of each number for {}, chosen on all rows.",
                             target_with_unit(report)),
      .best_of = "RMSE",
      .columns = {"Size", "RMSE", "Inputs"}};
  const Frame subsets = report.frame("subsets").where("validation", kFinalFit);
  layout.caption +=
      " The models use the set of " + subsets.where("chosen", "yes").text("size") + '.';
  for (const Frame& row : subsets.groups({"size"})) {
    layout.rows.push_back(
        {count_item(row.number("size")), {row.number("rmse")}, {row.text("inputs")}});
  }
  layout.mark_best_in_column(1, 0);
  return layout;
}

PrintLayout importance_layout(const Report& report) {
  PrintLayout layout{
      .caption = fmt::format("The importance of each input: how much the RMSE of {} grows, in the "
                             "model's own blind validation, when that input is shuffled. Inputs "
                             "that say the same share their importance.",
                             target_with_unit(report)),
      .columns = {"Model", "Input", "RMSE", "Shuffled", "Growth"},
      .stub_columns = 2,
      .block_columns = 1,
      .digits = 3};
  for (const Frame& row : report.frame("importance").rows()) {
    layout.rows.push_back({{row.text("model")},
                           {row.text("input")},
                           {row.number("rmse")},
                           {row.number("shuffled_rmse")},
                           {row.number("importance")}});
  }
  return layout;
}

PrintLayout well_check_layout(const Report& report) {
  const Frame check = report.frame("well-check");
  PrintLayout layout{
      .caption =
          "How far each curve lies from what the well's other curves suggest, in multiples of the "
          "median well's misfit. A curve that looks at fault is named, with its mean shift.",
      .columns = {"Well"},
      .digits = 2};
  layout.add_columns(check.distinct("curve"));
  const std::vector<Frame> wells = check.groups({"well"});
  for (const Frame& well : wells) {
    layout.add_row({{well.text("well")}}, [&](const std::string& curve) {
      return Item{well.where("curve", curve).number("misfit")};
    });
  }
  if (check.where("at_fault", "yes").empty()) return layout;
  layout.columns.emplace_back("At fault");
  for (std::size_t w = 0; w < wells.size(); ++w) {
    const Frame fault = wells[w].where("at_fault", "yes");
    const std::string shift = fmt::format("{:+.3g} {}", fault.number("shift"), fault.text("unit"));
    layout.rows[w].emplace_back(
        fault.empty() ? "" : fmt::format("{} ({})", fault.text("curve"), trim(shift)));
  }
  return layout;
}

}  // namespace memeplex
