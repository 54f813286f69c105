#pragma once

#include <memory>
#include <optional>
#include "base/options.h"
#include "base/pausable.h"
#include "base/registry.h"
#include "models/samples.h"
#include "wells/dataset.h"

namespace memeplex {

// What regressors and classifiers share. A model holds only its settings. Training gives its fitted
// state as plain numbers, which the study stores and hands back to the model to predict with.

class FeatureSelection;

struct ModelSetup {
  const Options& options;
  const Dataset& dataset;
  const Options& data;  // the study's `data` settings
  Setting& resolved;    // the options as they are stored; a model spells out its structured ones
};

// The options by which a model gets depth-window features: `context`, and then `contrast`.
std::vector<Option> window_options();
// The sizes that one of them gives, but for 0.
std::vector<std::size_t> read_steps(const ModelSetup& setup, const char* option);
// The windows of those that the model has.
std::vector<Window> read_windows(const ModelSetup& setup);

Samples samples_of(const Dataset& dataset, const RowList& rows,
                   const std::vector<std::size_t>& variables);

// A model may learn from these rows of the dataset, and from no others.
struct TrainingSet {
  Samples samples() const { return samples_of(dataset, rows, inputs); }

  const Dataset& dataset;
  RowList rows;
  std::vector<std::size_t> inputs;  // among the dataset's variables
  Key key;                          // of all the fit's randomness
  // The feature selection that chose the inputs, if the model is to repeat it in its inner folds.
  const FeatureSelection* inner_selection = nullptr;
};

// Rough figures for one fit, for planning.
struct TrainingCost {
  double seconds = 0;
  double bytes = 0;
  double stored_numbers = 0;
};

// Whatever numbers a kind needs to predict, in its own order.
using ModelArrays = std::vector<std::vector<double>>;

// What a model that reads whole wells gives for their rows.
struct Estimates {
  Columns values;                  // one column, or the probability of each class
  std::vector<double> widths;      // how many times as large its errors are as with all its inputs
  std::vector<std::string> notes;  // on what it made of the inputs
};

// A dataset's wells. In a table without depths they are its rows, each at its number.
class WholeLogs {
 public:
  explicit WholeLogs(const Dataset& dataset);

  const WellLogs& get() const { return dataset_.has_depths() ? dataset_.well_logs : numbered_; }

 private:
  const Dataset& dataset_;
  WellLogs numbered_;
};

class Model {
 public:
  virtual ~Model() = default;

  // Reads and checks the options. A model that is made only to predict is not configured.
  virtual void configure(const ModelSetup& /*setup*/) {}
  virtual TrainingCost cost(const Dataset& dataset) const = 0;
  // False if feature selection and reducts make no difference to it.
  virtual bool reads_inputs() const { return true; }
  // True if it is to be given NaN wherever a log is missing. Otherwise a regressor gets an estimate
  // (see MissingLogs), and so does a final classifier of a log that its training never lacked.
  virtual bool takes_missing() const { return false; }

  // A fit that reads whole wells gives here the depth over which its narrowest window reaches, or 0
  // if it needs no depths. It then answers by `estimate`, with any logs missing, not by `predict`.
  virtual std::optional<double> reach(const ModelArrays& /*fit*/) const { return std::nullopt; }
  virtual Estimates estimate(const ModelArrays& /*fit*/, const WellLogs& /*logs*/) const {
    return {};
  }
};

// A study adds every baseline that suits its data, and warns if a model does worse.
enum class Baseline : std::uint8_t {
  kNone,
  kConstant,  // gives one answer for all rows
  kSimple,
};

template <class Interface>
struct ModelKind {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::function<std::unique_ptr<Interface>()> make;
  // Raised whenever the same settings give other fits, so that old and new are never pooled.
  std::uint64_t revision = 1;
  Baseline baseline = Baseline::kNone;
  bool (*suits)(const Dataset&) = nullptr;  // of a baseline; null if it always does
};

}  // namespace memeplex
