#pragma once

#include "store/results.h"
#include "wells/well_logs.h"
#include "wells/wells.h"

namespace memeplex {

// A study's fit on all rows, as `predict` applies it.
class FinalModel {
 public:
  virtual ~FinalModel() = default;

  // Among the study's variables.
  virtual std::vector<std::size_t> variables() const = 0;
  // Whether it has met rows without that variable.
  virtual bool may_lack(std::size_t /*variable*/) const { return false; }
  // Whether it answers with any of its variables missing, as no model of 0.1.0 does.
  virtual bool takes_gaps() const = 0;
  virtual std::vector<Window> windows() const = 0;
  // Curves that are named by their endings. The first is "_PRED", which is the place of a label if
  // the target has labels. The second is "_FLAG", which is 1 where inputs are unlike those in
  // training, and NaN where there is no prediction.
  virtual std::vector<Curve> predict(const WellLogs& logs,
                                     std::vector<std::string>& notes) const = 0;
  // Says so if a baseline does better; else empty.
  std::string warning;
};

std::unique_ptr<FinalModel> final_regression_model(const Results& results, const Series& series);
std::unique_ptr<FinalModel> final_classification_model(const Results& results,
                                                       const Series& series);

}  // namespace memeplex
