#include "studies/fits/check.h"
#include <numeric>
#include "studies/fits/record.h"

namespace memeplex {

RecordCheck check_fit_data(const ResultsCheck& check) {
  const RecordCheck data = check.data();
  for (const char* list : {"variables", "wells"}) check.require_count(list, check.count(list) > 0);
  for (const char* list : {"variable_units", "variable_forms"})
    check.require_count(list, check.count(list) == check.count("variables"));
  for (const char* list : {"depth_unit", "data"}) check.require_count(list, check.count(list) == 1);
  check.require_count("count_wells", check.count("count_wells") >= data.size(&FitData::row_counts));
  check.require_count("count_fates", check.count("count_fates") == check.count("count_wells"));
  const std::span<const double> labels = check.manifest().data[&FitData::label_counts];
  data.require_length(&FitData::label_counts, labels.size() <= check.count("variables"));
  check.require_count("labels", static_cast<double>(check.count("labels")) ==
                                    std::accumulate(labels.begin(), labels.end(), 0.0));
  data.require_within(&FitData::log_statistics, 0, -1, check.count("wells") - 1);
  data.require_within(&FitData::log_statistics, 1, 1, check.count("variables"));
  data.require_counts(&FitData::log_statistics, {2});
  data.require_length(&FitData::log_quantiles,
                      data.size(&FitData::log_quantiles) == data.size(&FitData::log_statistics));
  if (data.size(&FitData::zone_rows) > 0) {
    check.require_count("zones", check.count("zones") > 0);
    data.require_within(&FitData::zone_rows, 0, 0, check.count("wells") - 1);
    data.require_within(&FitData::zone_rows, 3, 0, check.count("zones") - 1);
  }
  data.require_counts(&FitData::drawn_wells, {0, 1});
  data.require_within(&FitData::drawn_variables, 0, 1, check.count("variables") - 1);
  double drawn = 0;
  for (const FitData::DrawnWell& well : check.manifest().data[&FitData::drawn_wells])
    drawn += well.rows * static_cast<double>(1 + data.size(&FitData::drawn_variables));
  data.require_length(&FitData::drawn_logs,
                      static_cast<double>(data.size(&FitData::drawn_logs)) == drawn);
  data.require_counts(&FitData::drawn_tops, {0});
  check.require_count("tops", check.count("tops") == data.size(&FitData::drawn_tops));
  for (const Series& series : check.manifest().series)
    check.facts(series).require_within(&FitSeries::folds, 0, 1, series.runs);
  return data;
}

void check_fit(const ResultsCheck& check, const RecordCheck& run) {
  run.require_within(&FitRun::predictions, 0, 0, check.count("wells") - 1);
  run.require_within(&FitRun::predictions, 4, 1, static_cast<int>(Subset::kBlind));
  run.require_within(&FitRun::recipes, 0, 0, kRecipeMethods.size() - 1);
  run.require_within(&FitRun::recipes, 1, 0, kRecipeLogs.size() - 1);
  run.require_within(&FitRun::recipes, 2, 0, kRecipeContexts.size() - 1);
  run.require_within(&FitRun::inputs, 0, 1, check.count("variables") - 1);
}

}  // namespace memeplex
