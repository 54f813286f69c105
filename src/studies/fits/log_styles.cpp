#include "studies/fits/log_styles.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "render/scale.h"
#include "stats/quantiles.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"

namespace memeplex {
namespace {

enum class UsualTrack : std::uint8_t { kGamma, kResistivity, kPorosity, kSonic, kQuality, kOther };

struct UsualLog {
  const char* name;
  UsualTrack track;
  const char* colour;
  bool dashed = false;
  const char* unit = nullptr;             // null if it has no usual scale
  const char* other_unit = nullptr;       // that a log without one may be in
  std::array<TrackScale, 2> scales = {};  // the usual one, and a wider one
};

constexpr std::array<TrackScale, 2> kResistivityScales = {{{0.2, 2000, true}, {0.02, 20000, true}}};

// In the order in which they stand. The scales of density and neutron overlie in limestone.
constexpr UsualLog kUsualLogs[] = {
    {"GR", UsualTrack::kGamma, "1B7F2A", false, "API", "API", {{{0, 150}, {0, 300}}}},
    {"CALI", UsualTrack::kGamma, "444444", true, "in", "mm", {{{6, 16}, {6, 26}}}},
    {"SP", UsualTrack::kGamma, "7B3294"},
    {"RT", UsualTrack::kResistivity, "C8102E", false, "ohmm", "ohmm", kResistivityScales},
    {"RMED", UsualTrack::kResistivity, "0060A8", false, "ohmm", "ohmm", kResistivityScales},
    {"RS", UsualTrack::kResistivity, "1B7F2A", false, "ohmm", "ohmm", kResistivityScales},
    {"RXO", UsualTrack::kResistivity, "444444", true, "ohmm", "ohmm", kResistivityScales},
    {"RHOB",
     UsualTrack::kPorosity,
     "C8102E",
     false,
     "g/cm3",
     "kg/m3",
     {{{1.95, 2.95}, {1.45, 2.95}}}},
    {"NPHI", UsualTrack::kPorosity, "0060A8", true, "v/v", "%", {{{0.45, -0.15}, {0.75, -0.15}}}},
    {"DT", UsualTrack::kSonic, "7B3294", false, "us/ft", "us/m", {{{140, 40}, {240, 40}}}},
    {"DTS", UsualTrack::kSonic, "B35900", false, "us/ft", "us/m", {{{340, 90}, {590, 90}}}},
    {"PEF", UsualTrack::kQuality, "A8327D", false, "b/e", "b/e", {{{0, 10}, {0, 20}}}},
    {"DRHO",
     UsualTrack::kQuality,
     "444444",
     true,
     "g/cm3",
     "kg/m3",
     {{{-0.25, 0.25}, {-0.5, 0.5}}}}};

constexpr UsualLog kOtherLog = {"", UsualTrack::kOther, "00707A"};
constexpr std::array kSpareColours = {"00707A", "B35900", "7B3294", "444444"};

const UsualLog& usual_log(const Variable& variable) {
  const LogKind* kind = find_log_kind(variable.name);
  const Unit* unit = find_unit(variable.unit);
  if (kind == nullptr && unit != nullptr && unit->measure == Unit::kResistivity)
    kind = find_log_kind("RT");
  for (const UsualLog& log : kUsualLogs) {
    if (kind != nullptr && kind->names[0] == log.name) return log;
  }
  return kOtherLog;
}

double share_off(const std::vector<double>& values, const TrackScale& scale) {
  double off = 0;
  double count = 0;
  for (const double value : values) {
    count += std::isnan(value) ? 0 : 1;
    if (value < std::min(scale.left, scale.right) || value > std::max(scale.left, scale.right))
      ++off;
  }
  return count > 0 ? off / count : 0;
}

TrackScale rounded_outward(double left, double right, double step) {
  const double away = left < right ? step : -step;
  return {std::floor(left / away + 1e-9) * away, std::ceil(right / away - 1e-9) * away};
}

// The usual scale or the wider one, in the curve's unit. Nothing if there is none, or if most
// values miss even the wider one, since the curve is then not what its name says.
std::optional<TrackScale> usual_scale(const PooledCurve& curve, bool wide) {
  const UsualLog& log = usual_log(curve.variable);
  if (log.unit == nullptr) return std::nullopt;
  for (const char* unit : {curve.variable.unit.c_str(), log.unit, log.other_unit}) {
    const std::optional<double> factor = unit_factor(log.unit, unit);
    if (!factor) continue;
    const auto converted = [&](const TrackScale& usual) {
      const TrackScale scale{usual.left * *factor, usual.right * *factor, usual.logarithmic};
      if (std::abs(std::remainder(std::log10(*factor), 1)) < 1e-9) return scale;
      const double decade = std::floor(std::log10(std::abs(scale.right - scale.left)));
      return rounded_outward(scale.left, scale.right, std::pow(10.0, decade) / 2);
    };
    if (share_off(curve.values, converted(log.scales[1])) <= 0.5)
      return converted(log.scales[wide ? 1 : 0]);
  }
  return std::nullopt;
}

bool needs_wide_scale(const PooledCurve& curve) {
  const std::optional<TrackScale> scale = usual_scale(curve, false);
  return scale &&
         (share_off(curve.values, *scale) > 0.1 || share_off(curve.measured, *scale) > 0.02);
}

// Round numbers about all but the wildest values.
TrackScale own_scale(const PooledCurve& curve) {
  const bool logarithmic = curve.variable.logarithmic;
  double low = NAN;
  double high = NAN;
  for (const auto* all : {&curve.values, &curve.measured}) {
    std::vector<double> values = *all;
    std::erase_if(values,
                  [&](double v) { return !(std::abs(v) < 1e150) || (logarithmic && v < 1e-150); });
    if (values.empty()) continue;
    sort_numbers(values);
    const std::size_t wild = values.size() / (all == &curve.measured ? 1000 : 100);
    low = std::fmin(low, values[wild]);
    high = std::fmax(high, values[values.size() - 1 - wild]);
  }
  if (std::isnan(low)) return {};
  if (logarithmic) {
    const double first = std::floor(std::log10(low) + 1e-9);
    const double last = std::max(first + 1, std::ceil(std::log10(high) - 1e-9));
    return {std::pow(10.0, first), std::pow(10.0, last), true};
  }
  if (high - low <= 1e-5 * std::abs(high) + 1e-150) {
    const double margin = std::abs(high) > 1e-150 ? std::abs(high) / 2 : 1;
    low -= margin;
    high += margin;
  }
  if (low > 0 && low < high / 4) low = 0;
  return rounded_outward(low, high, static_cast<double>(round_step((high - low) / 10)));
}

constexpr std::pair<const char*, const char*> kRockColours[] = {
    {"sandstone", "F7DC4F"}, {"sand", "F7DC4F"},     {"sandstone/shale", "C9B458"},
    {"siltstone", "C2A878"}, {"silt", "C2A878"},     {"shale", "7F8F7A"},
    {"claystone", "66755F"}, {"mudstone", "9C8F80"}, {"marl", "7FCDBB"},
    {"limestone", "4F9DDE"}, {"chalk", "BFE3F7"},    {"dolomite", "8E6BC4"},
    {"anhydrite", "E78AC3"}, {"halite", "FBD5E5"},   {"salt", "FBD5E5"},
    {"coal", "111111"},      {"tuff", "E8743B"},     {"basement", "A31621"}};

// Okabe and Ito's, and then Tol's muted ones.
constexpr std::array kClassColours = {"F0E442", "E69F00", "009E73", "56B4E9", "0072B2", "CC79A7",
                                      "D55E00", "332288", "BBBBBB", "117733", "882255", "222222",
                                      "DDCC77", "44AA99", "999933", "AA4499"};

}  // namespace

std::vector<std::vector<TrackLayer>> input_tracks(const std::vector<PooledCurve>& inputs) {
  std::vector<const PooledCurve*> ordered;
  ordered.reserve(inputs.size());
  for (const PooledCurve& input : inputs) ordered.push_back(&input);
  const auto track_of = [](const PooledCurve* curve) { return usual_log(curve->variable).track; };
  std::ranges::stable_sort(ordered, {}, [](const PooledCurve* curve) {
    const UsualLog& log = usual_log(curve->variable);
    return &log == &kOtherLog ? std::ssize(kUsualLogs) : &log - kUsualLogs;
  });
  const std::size_t others = std::ranges::count(ordered, UsualTrack::kOther, track_of);
  std::vector<std::vector<TrackLayer>> tracks;
  std::optional<UsualTrack> last;
  for (const PooledCurve* curve : ordered) {
    const UsualLog& log = usual_log(curve->variable);
    const std::size_t most =
        log.track == UsualTrack::kOther ? (others + 3) / 4 : kSpareColours.size();
    if (last != log.track || tracks.back().size() >= most) tracks.emplace_back();
    last = log.track;
    // Curves that are read against one another widen together.
    const bool together =
        log.track == UsualTrack::kResistivity || log.track == UsualTrack::kPorosity;
    const bool wide = std::ranges::any_of(ordered, [&](const PooledCurve* other) {
      return (together ? track_of(other) == log.track : other == curve) && needs_wide_scale(*other);
    });
    const std::optional<TrackScale> scale = usual_scale(*curve, wide);
    std::vector<TrackLayer>& track = tracks.back();
    const char* colour = log.colour;
    for (const char* spare : kSpareColours) {
      if (std::ranges::count(track, colour, &TrackLayer::colour) > 0) colour = spare;
    }
    track.push_back({TrackLayer::kLine,
                     curve->variable.name,
                     colour,
                     {},
                     curve->variable.unit,
                     scale ? *scale : own_scale(*curve),
                     log.dashed});
  }
  return tracks;
}

TrackScale scale_of_target(const PooledCurve& target) {
  if (const auto usual = usual_scale(target, needs_wide_scale(target))) return *usual;
  TrackScale scale = own_scale(target);
  // Porosity rises to the left, as it does on the logs beside it.
  if (!scale.logarithmic && is_porosity_name(target.variable.name))
    std::swap(scale.left, scale.right);
  return scale;
}

std::vector<std::string> class_colours(const std::vector<std::string>& classes) {
  std::vector<std::string> colours;
  for (const std::string& label : classes) {
    for (const auto& [rock, colour] : kRockColours) {
      if (same_name(label, rock) && std::ranges::count(colours, colour) == 0)
        colours.emplace_back(colour);
    }
  }
  if (colours.size() == classes.size()) return colours;
  colours.clear();
  for (std::size_t c = 0; c < classes.size(); ++c) {
    // Beyond the list, a large odd step scatters them through all colours.
    colours.push_back(c < kClassColours.size() ? kClassColours[c]
                                               : fmt::format("{:06X}", c * 0x9E3779 % 0x1000000));
  }
  return colours;
}

}  // namespace memeplex
