#pragma once

#include "wells/well_logs.h"
#include "wells/wells.h"

namespace memeplex {

// Which of a model's inputs each row of a file has. The indicators of one column of text count as
// one input.
class LogsUsed {
 public:
  // `inputs` count among the study's `variables`.
  LogsUsed(const std::vector<Variable>& variables, const std::vector<std::size_t>& inputs,
           const WellLogs& logs);

  // Clears these curves in the rows that have no informative input, where they are only guesses.
  void withhold_guesses(std::vector<Curve>& curves) const;
  // If a row with a prediction lacks an input: the curve "_LOGS", and a note on the `file`. Its
  // values are the inputs' names if `as_text`, and else the sums of their codes.
  std::optional<Curve> describe(const std::vector<double>& predicted, bool as_text,
                                const std::string& file, std::vector<std::string>& notes) const;

 private:
  struct Input {
    std::string name;
    bool is_informative;
    std::vector<bool> present;  // by row
  };

  std::vector<std::string> names_in(std::size_t row) const;

  std::vector<Input> inputs_;
};

}  // namespace memeplex
