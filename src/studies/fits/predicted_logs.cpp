#include "studies/fits/predicted_logs.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "studies/fits/depth_bins.h"
#include "wells/across_wells.h"
#include "wells/rows.h"

namespace memeplex {
namespace {

// A whole well, in its own unit of depth. What reading it shows was said when it was predicted, and
// a curve that cannot be read is not drawn.
class WellReading {
 public:
  WellReading(const PredictedLogs::Source& source, std::size_t index, std::size_t part)
      : hints_(source.hints), well_(joined(source.field, index, part)) {}

  const JoinedWell& well() const { return well_; }
  const std::string& depth_unit() const { return depth_.unit; }
  std::vector<double> depths_of(const Well& part) const {
    for (const WellFile& file : well_.files) {
      if (well_.files.size() > 1 && file.well.sheet == part.sheet &&
          file.well.rows[0] == part.rows[0])
        return file.depths;
    }
    return depths();
  }
  std::vector<double> depths() const {
    return well_.depths.empty() ? row_numbers(well_.rows()) : well_.depths;
  }
  std::vector<double> values(const Variable& variable) { return read(well_, variable); }

  // From the file that has the most, since a core plug must not be interpolated.
  DepthCurve samples(const Variable& variable) {
    DepthCurve best;
    for (const WellFile& file : well_.files) {
      const std::vector<double> values = well_.files.size() == 1
                                             ? read(well_, variable)
                                             : read(JoinedWell(std::vector{file}), variable);
      const std::vector<double> depths = depths_of(file.well);
      DepthCurve own;
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (std::isnan(values[i] + depths[i])) continue;
        own.depths.push_back(depths[i]);
        own.values.push_back(values[i]);
      }
      if (own.values.size() > best.values.size()) best = std::move(own);
    }
    return best;
  }

 private:
  JoinedWell joined(const FieldFiles& field, std::size_t index, std::size_t part) {
    std::vector<Well> parts = {field.parts[part]};
    for (const std::size_t other : field.wells[index]) {
      if (other != part) parts.push_back(field.parts[other]);
    }
    return JoinedWell(CurveReader{hints_, notes_, refusals_}.with_depths(std::move(parts), depth_));
  }

  static std::vector<double> row_numbers(std::size_t rows) {
    std::vector<double> numbers(rows);
    std::iota(numbers.begin(), numbers.end(), 1.0);
    return numbers;
  }

  std::vector<double> read(const JoinedWell& from, Variable variable) {
    const CurveReader reader{hints_, notes_, refusals_, true};
    ByWell values(1);
    refusals_.attempt([&] {
      values = variable.labels.empty() ? reader.numbers({&from}, variable)
                                       : reader.labels({&from}, variable);
    });
    return std::move(values[0]).value_or(std::vector<double>());
  }

  const FileHints& hints_;
  std::vector<std::string> notes_;
  Refusals refusals_;
  Variable depth_{"depth", {}, Variable::kDepth};
  JoinedWell well_;
};

// Adds the inputs that the picture lacks, and gives where those of the model are missing.
DepthCurve add_inputs(WellPicture& picture, WellReading& reading,
                      const PredictedLogs::Source& source) {
  const DepthBins bins(reading.depths(), reading.well().widest_step);
  std::vector<DepthCurve> read;
  for (const std::size_t v :
       drawn_variables(std::span(source.variables).first(source.variables.size() - 1))) {
    const Variable& input = source.variables[v];
    DepthCurve trace{bins.depths(), bins.extremes(reading.values(input))};
    trace.values.resize(trace.depths.size(), NAN);
    if (std::ranges::count(source.inputs, v) > 0) read.push_back(trace);
    const auto is_same = [&](const InputPicture& other) {
      return other.variable.name == input.name;
    };
    if (picture.inputs.size() < kMostDrawnInputs && std::ranges::none_of(picture.inputs, is_same))
      picture.inputs.push_back({input, std::move(trace)});
  }
  return lacking_in(read);
}

// A file adds the rows that lie above or below what earlier files of its well have predicted.
void add_rows(TargetPicture& target, const std::vector<double>& depths, const RowList& rows,
              const std::vector<Curve>& curves) {
  std::vector<double>& known = target.predicted.depths;
  std::vector<std::size_t> above, below;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (std::isnan(depths[k])) continue;
    if (known.empty() || depths[k] > known.back()) {
      below.push_back(k);
    } else if (depths[k] < known.front()) {
      above.push_back(k);
    }
  }
  const auto extend = [&](std::vector<double>& column, const auto& value_at) {
    column.insert(column.begin(), above.size(), NAN);
    std::ranges::transform(above, column.begin(), value_at);
    std::ranges::transform(below, std::back_inserter(column), value_at);
  };
  extend(known, [&](std::size_t k) { return depths[k]; });
  const std::size_t stem = curves[0].name.rfind("_PRED");
  std::size_t classes = 0;
  for (const Curve& curve : curves) {
    const std::string ending = curve.name.substr(std::min(stem, curve.name.size()));
    std::vector<double>* column = ending.starts_with("_PRED")   ? &target.predicted.values
                                  : ending.starts_with("_FLAG") ? &target.unusual.values
                                  : ending.starts_with("_P10")  ? &target.p10
                                  : ending.starts_with("_P90")  ? &target.p90
                                                                : nullptr;
    if (ending.starts_with("_PROB_")) {
      target.probabilities.resize(std::max(target.probabilities.size(), ++classes));
      column = &target.probabilities[classes - 1];
    }
    if (column != nullptr) extend(*column, [&](std::size_t k) { return curve.values[rows[k]]; });
  }
}

}  // namespace

void PredictedLogs::add(const Source& source, std::size_t well, std::size_t part,
                        const std::vector<Curve>& curves) {
  const RowList& rows = source.field.parts[part].rows;
  const auto is_predicted = [&](std::uint32_t row) { return !std::isnan(curves[0].values[row]); };
  const auto first = std::ranges::find_if(rows, is_predicted);
  if (first == rows.end()) return;
  if (wells_.size() == kMostWells && !wells_.contains(well)) {
    passed_over_.insert(well);
    return;
  }
  WellReading reading(source, well, part);
  WellPicture& picture = wells_[well].picture;
  wells_[well].widest_step = reading.well().widest_step;
  picture.well = reading.well().name;
  picture.depth_unit = reading.depth_unit();
  if (tops)
    picture.zones =
        tops->zones_of(reading.well(), reading.depth_unit(), source.field.wells.size() == 1)
            .zones();

  const Variable& variable = source.variables.back();
  auto target = std::ranges::find_if(picture.targets, [&](const TargetPicture& one) {
    return one.variable.name == variable.name;
  });
  if (target == picture.targets.end()) {
    DepthCurve lacking = add_inputs(picture, reading, source);
    target =
        picture.targets.insert(target, {.variable = variable,
                                        .measured = reading.samples(variable),
                                        .lacking = std::move(lacking),
                                        .unusual_means = "an input is unlike those in training"});
    std::vector<std::string> names;
    names.reserve(picture.targets.size());
    for (const TargetPicture& one : picture.targets) names.push_back(one.variable.name);
    picture.subtitle = fmt::format("{} predicted by {}", join(names, "and"), source.model);
  }
  const auto end = std::find_if(rows.rbegin(), rows.rend(), is_predicted).base();
  const std::vector<double> depths = reading.depths_of(source.field.parts[part]);
  add_rows(*target,
           {depths.begin() + (first - rows.begin()), depths.begin() + (end - rows.begin())},
           {first, end}, curves);
}

std::vector<Figure> PredictedLogs::figures() const {
  std::vector<WellPicture> pictures;
  pictures.reserve(wells_.size());
  for (const auto& entry : wells_) {
    for (TargetPicture& target : pictures.emplace_back(entry.second.picture).targets)
      target.thin(entry.second.widest_step);
  }
  return composite_logs(pictures);
}

}  // namespace memeplex
