#pragma once

#include "base/entries.h"
#include "store/results.h"
#include "studies/study_kind.h"
#include "wells/folds.h"

namespace memeplex {

struct ValidationEntry {
  std::string name;
  std::string label;
  Setting resolved;
  Validation validation;
};

// The settings of any study that fits models to wells: the data, and how rows are held out. A null
// `validation` stands for the fit on all rows. Fold f of repeat r is run r * folds + f.
class FitSettings {
 public:
  // `own` options go between the data and the validation.
  static std::vector<Option> options(const std::vector<Option>& own, const char* usual_model);

  // What `memeplex list` shows of them.
  static void add_shared_topics(std::vector<Topic>& topics);

  FitSettings(const char* study, const Options& options, const DataSettings& of_one_target);

  // Each validation, and then null.
  std::vector<const ValidationEntry*> all_validations() const;
  std::vector<Subset> subsets(const ValidationEntry* validation, std::uint64_t run) const;
  // Of the random streams of `name` in one fit.
  Key key(std::string_view name, const ValidationEntry* validation, std::uint64_t run) const;
  // `parts` is a map of what these fits depend on besides the study's data and seed. A series that
  // `selects` only chooses inputs.
  Series series(const std::string& label, const Setting& parts, std::uint64_t revision,
                const ValidationEntry* validation, bool selects) const;
  double held_out_rows(const ValidationEntry* validation) const;

  std::uint64_t seed;
  std::uint64_t repeats;
  Setting repeats_setting;
  Dataset dataset;
  Options data;
  std::vector<ValidationEntry> validations;

 protected:
  // Adds a setting that every fit depends on.
  void share(std::string_view name, Setting value) { shared_.put(name, std::move(value)); }
  // The start of an experiment file that gives the same study whatever the defaults are.
  Setting written_but_models() const;
  void limit_fits(std::size_t models) const;

 private:
  void read_data(const DataSettings& settings);
  void read_validations(const Setting& list);

  Setting shared_ = Setting::map();
  Setting files_ = Setting::map();  // the hash of each, by name
  std::string rows_digest_;  // only of a dataset that is `revised`, so that others keep their runs
};

}  // namespace memeplex
