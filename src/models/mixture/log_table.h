#pragma once

#include "models/mixture/gamma_ray.h"

namespace memeplex {

// What is read of each log at a row. Its means above and below follow, for each size of window.
enum Statistic : std::uint8_t {
  kValue,
  kShortMedian,
  kLongMedian,
  kLevel,
  kCleanLine,
  kShaleLine,
  kFirstMean
};

// All that a mixture needs of the wells, row by row.
struct LogTable {
  LogTable pick(const RowList& picked) const;
  // Makes an input missing in one row.
  void blank(std::size_t input, std::size_t row);

  std::size_t rows = 0;
  // By input, and then by statistic: its values less the input's `offset`, or NaN. What is no log
  // has only its value.
  std::vector<std::vector<std::vector<float>>> inputs;
  // Depths in usual steps, with the wells laid end to end and far apart.
  std::vector<double> places;
  std::vector<float> shifts;  // taken from gamma ray, where they are large
  std::vector<bool> alone;    // where neighbours are wanted, but there are none to read
};

// Whether a model reads the beds above and below, and the sizes of its windows in samples.
struct DepthContext {
  bool is_wanted = true;
  std::vector<std::size_t> windows = {2, 8};
};

// Reads a model's inputs from any wells, as they were read in training.
class LogReader {
 public:
  struct Input {
    void transfer(ArrayArchive& archive) {
      archive(variable, has_labels, is_log, offset, spike, usual_levels);
      archive.require(usual_levels.size() == kFirstMean - kLevel);
    }

    std::size_t variable = 0;
    bool has_labels = false;
    bool is_log = false;  // it is read with its neighbours
    double offset = 0;
    double spike = 0;                  // a value further than this from its short median is one
    std::vector<double> usual_levels;  // which stand in where a well does not show its own
  };

  static LogReader learn(const Dataset& dataset, const RowList& rows,
                         const std::vector<std::size_t>& variables, const DepthContext& context);

  // `rows` rise.
  LogTable read(const WellLogs& logs, const RowList& rows) const;
  // One statistic of each input in a run of rows, with estimates for what is missing.
  Columns complete(const LogTable& table, std::size_t statistic, std::size_t first,
                   std::size_t count) const;

  const std::vector<Input>& inputs() const { return inputs_; }
  std::vector<std::size_t> variables() const;
  std::size_t statistics() const { return step_ > 0 ? kFirstMean + 2 * windows_.size() : 1; }
  // Makes a table what it would be if none of its rows had neighbours.
  void isolate(LogTable& table) const;
  // Of the narrowest window, if it needs depths; else 0.
  double reach() const;
  void transfer(ArrayArchive& archive);

 private:
  void read_well(const WellLogs::Interval& well, const WellLogs& logs,
                 const std::vector<std::pair<std::size_t, LogPosition>>& wanted,
                 LogTable& table) const;
  std::vector<double> statistic_along(const Input& input, std::size_t statistic,
                                      const std::vector<double>& log,
                                      const WellLogs::Interval& well) const;

  std::vector<Input> inputs_;
  double step_ = 0;        // the usual one in training; 0 if no neighbours are read
  bool by_order_ = false;  // the training table had no depths, so a step is a row
  std::vector<std::size_t> windows_;
  MissingLogs missing_;
  GammaRayLevel gamma_ray_;
};

// The inputs whose readings carry over from well to well: no caliper or the like, and no log that
// differs more between wells than within them.
std::vector<std::size_t> lasting_inputs(const Dataset& dataset, const RowList& rows,
                                        const std::vector<std::size_t>& variables);

}  // namespace memeplex
