#include "studies/regression/settings.h"

namespace memeplex {
const std::vector<Option>& RegressionSettings::options() {
  static const std::vector<Option> declared = FitSettings::options(
      {Option::structured("select", Option::kAbsent, "a map; see `memeplex list select`",
                          "chooses among the inputs, on training rows")},
      "auto");
  return declared;
}

RegressionSettings::RegressionSettings(const Options& options, const DataSettings& of_one_target)
    : FitSettings("regression", options, of_one_target) {
  if (options.has("select"))
    share("select", select.emplace(options["select"], dataset.input_count).resolved);
  if (select && select->drops_inputs()) inner_select_ = select->quicker();
  models = RegressorEntry::read(options["models"], regressor_kinds(), dataset, data);
  limit_fits(models.size());
}

const FeatureSelection* RegressionSettings::inner_selection(const RegressorEntry& entry) const {
  return inner_select_ && entry.model->selection_folds() > 0 ? &*inner_select_ : nullptr;
}

Setting RegressionSettings::written() const {
  Setting settings = written_but_models();
  settings.put("models", list_of(models, written_form<RegressorEntry>));
  return settings;
}

}  // namespace memeplex
