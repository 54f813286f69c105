#include "wells/example_field.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "base/text.h"
#include "simd/elementary.h"
#include "simd/random.h"

namespace memeplex {
namespace {

constexpr int kCoredWells = 6;
constexpr std::size_t kSamples = 320;
constexpr double kStep = 0.25;

struct Rock {
  double shale = 0.3;
  double carbonate = 0;  // the rest is sand
  double porosity = 0.15;
  double water = 1;  // saturation
  double grain = 0.2;
  double fractures = 0;  // per metre
};

class WellMaker {
 public:
  explicit WellMaker(int number)
      : number_(number), random_(Key(2022).with("example field").with(number)) {}

  Sheet make() {
    const std::string name = fmt::format("SYNTH-{}", number_);
    sheet_.file = name + ".las";
    sheet_.hash = hash_bytes(name);
    sheet_.well_items = {{"WELL", "", name, "Well"},
                         {"FLD", "", std::string(kSyntheticField), "Field"}};
    sheet_.other = {"Synthetic data from the example field of memeplex. No rock was measured."};
    const double top = 900 + 25 * number_;
    // Tools are calibrated a little differently in each well.
    gamma_gain_ = 1 + 0.06 * noise();
    density_offset_ = 0.008 * noise();
    Rock bed;
    Rock seen;
    for (std::size_t row = 0, bed_end = 0; row < kSamples; ++row) {
      const double depth = top + kStep * static_cast<double>(row);
      if (row == bed_end) {
        bed = new_bed(depth);
        bed_end += 6 + static_cast<std::size_t>(22 * chance());
      }
      Rock here = bed;
      here.porosity = std::max(0.005, bed.porosity + 0.008 * noise());
      // A tool averages over more than one sample.
      for (double Rock::*part : {&Rock::shale, &Rock::carbonate, &Rock::porosity, &Rock::water,
                                 &Rock::grain, &Rock::fractures}) {
        seen.*part += (row == 0 ? 1 : 0.7) * (here.*part - seen.*part);
      }
      next_curve_ = 0;
      sheet_.lines.push_back(row + 1);
      put("DEPT", "m", "Measured depth", depth);
      log_tools(seen);
      log_seismic(seen);
      if (number_ <= kCoredWells) log_core(here);
    }
    for (const char* tool : {"DEN", "HAC"}) {
      const auto start = static_cast<std::ptrdiff_t>(chance() * (kSamples - 10));
      std::fill_n(find_named(sheet_.curves, tool)->values.begin() + start, 4 + number_ % 3, NAN);
    }
    return std::move(sheet_);
  }

 private:
  double draw(void (Random::*distribution)(std::span<double>)) {
    double value = 0;
    (random_.*distribution)({&value, 1});
    return value;
  }
  double noise() { return draw(&Random::normals); }
  double chance() { return draw(&Random::uniforms); }

  Rock new_bed(double depth) {
    Rock bed;
    const double kind = chance();
    const double cleanness = chance();
    bed.shale = kind < 0.25 ? 0.9 - 0.35 * cleanness : 0.3 - 0.28 * cleanness;
    bed.carbonate = kind > 0.7 ? 1 - bed.shale : 0;
    // Athy's compaction, with clay and cement in the pores.
    const double open = (1 - bed.shale) * (1 - 0.6 * bed.carbonate) * (0.6 + 0.4 * chance());
    bed.porosity = 0.5 * portable_exp(-depth / 2000) * open;
    bed.grain = 0.02 + 0.5 * open * open;
    const bool charged = chance() < 0.7 && bed.porosity > 0.11;
    bed.water = charged ? std::min(1.0, 0.055 / bed.porosity) : 1;
    // Clean, tight carbonate is brittle.
    bed.fractures = std::max(0.0, bed.carbonate * (5 * chance() - 12 * bed.porosity));
    return bed;
  }

  void put(const char* name, const char* unit, const char* description, double value) {
    if (next_curve_ == sheet_.curves.size())
      sheet_.curves.push_back({{name, unit, "", fmt::format("{} (synthetic)", description)}});
    sheet_.curves[next_curve_++].values.push_back(std::round(value * 1e4) / 1e4 + 0.0);
  }

  // Each call draws once, so that the order of the draws is that of the calls.
  double scatter(double value, double deviation) { return value + deviation * noise(); }
  double vary(double value, double share) { return value * portable_exp(share * noise()); }

  static double density_of(const Rock& rock) {
    const double matrix = 2.65 + 0.06 * rock.carbonate - 0.12 * rock.shale;
    return matrix + rock.porosity * (0.8 + 0.22 * rock.water - matrix);
  }

  // Wyllie's time average.
  static double slowness_of(const Rock& rock) {
    const double matrix = 182 - 26 * rock.carbonate + 110 * rock.shale;
    return matrix + rock.porosity * (620 - matrix) + 5 * rock.fractures;
  }

  // Archie's law, with conduction through clay and open fractures.
  static double resistivity_of(const Rock& rock, double water, double brine) {
    const double wet = rock.porosity * water;
    return 1 / (wet * wet / brine + 0.25 * rock.shale * rock.shale + 0.01 * rock.fractures + 0.002);
  }

  void log_tools(const Rock& rock) {
    const double washout = 0.8 * rock.shale * rock.shale + 0.12 * rock.fractures;
    const double thorium = vary(1.5 + 12 * rock.shale, 0.08);
    const double uranium = vary(1 + 2.5 * rock.shale + 0.7 * rock.fractures, 0.12);
    const double potassium = vary(0.4 + 2.6 * rock.shale, 0.08);
    const double gamma = gamma_gain_ * (4 * thorium + 8 * uranium + 16 * potassium);
    put("GR", "gAPI", "Gamma ray", gamma);
    put("DEN", "g/cm3", "Bulk density",
        scatter(density_of(rock) + density_offset_ - 0.04 * washout, 0.015));
    put("DRHO", "g/cm3", "Density correction", scatter(0.05 * washout, 0.008));
    put("NPHI", "v/v", "Neutron porosity",
        scatter(rock.porosity + 0.28 * rock.shale - 0.02 * (1 - rock.carbonate), 0.015));
    put("HAC", "us/m", "Sonic slowness", scatter(slowness_of(rock), 6));
    put("RLLD", "ohm.m", "Deep resistivity", vary(resistivity_of(rock, rock.water, 0.08), 0.08));
    put("RLLS", "ohm.m", "Shallow resistivity",
        vary(resistivity_of(rock, 0.3 + 0.7 * rock.water, 0.15), 0.08));
    put("RXO", "ohm.m", "Flushed-zone resistivity",
        vary(resistivity_of(rock, 0.7 + 0.3 * rock.water, 0.3), 0.15));
    put("SP", "mV", "Spontaneous potential",
        scatter(-70 * (1 - rock.shale) * (1 - 0.5 * rock.carbonate), 4));
    put("CALI", "in", "Caliper", scatter(8.5 + washout, 0.08));
    put("PEF", "b/e", "Photoelectric factor",
        scatter(1.8 + 3.3 * rock.carbonate + 1.6 * rock.shale, 0.15));
    put("THOR", "ppm", "Thorium", thorium);
    put("URAN", "ppm", "Uranium", uranium);
    put("POTA", "%", "Potassium", potassium);
    put("BS", "in", "Bit size", 8.5);
    put("TKRT", "", "Thorium over potassium", thorium / potassium);
    put("TURT", "", "Thorium over uranium", thorium / uranium);
    put("UKRT", "", "Uranium over potassium", uranium / potassium);
    const double shale = std::clamp((gamma - 20) / 115, 0.0, 1.0);
    put("VSH", "v/v", "Shale volume, from GR", shale);
    put("SAND", "v/v", "Sand content",
        std::clamp(scatter(1 - shale - rock.carbonate, 0.05), 0.0, 1.0));
    put("GRAIN_MD", "mm", "Median grain size", vary(rock.grain, 0.35));
  }

  // Oil brightens a reflection and takes out its high frequencies.
  void log_seismic(const Rock& rock) {
    const double oil = 1 - rock.water;
    const double impedance = 1000 * density_of(rock) / slowness_of(rock);
    const double brightness = 1 + 0.15 * std::abs(impedance - 9) + 1.2 * oil;
    const double frequency = 38 - 12 * oil + 4 * rock.carbonate;
    put("AMP_RMS", "", "Root-mean-square amplitude", vary(brightness, 0.12));
    put("AMP_MAX", "", "Peak amplitude", vary(1.6 * brightness, 0.2));
    put("ARC_LEN", "", "Arc length", vary(0.1 * brightness * frequency, 0.15));
    put("ENERGY_HALF", "", "Energy half-time", scatter(50 - 8 * oil, 5));
    put("FREQ_INST", "Hz", "Instantaneous frequency", scatter(frequency, 3));
    put("FREQ_PEAK", "Hz", "Peak spectral frequency", scatter(0.9 * frequency, 4));
    put("PHASE_INST", "deg", "Instantaneous phase", 360 * chance() - 180);
    put("ZERO_CROSS", "Hz", "Zero-crossing frequency", scatter(2 * frequency, 12));
    put("SPEC_SLOPE", "", "Slope of the spectrum", scatter(-1 - 0.8 * oil, 0.3));
    put("BANDWIDTH", "Hz", "Bandwidth", scatter(25 - 5 * oil, 4));
    put("IMPEDANCE", "", "Acoustic impedance", vary(impedance, 0.05));
  }

  void log_core(const Rock& rock) {
    const double porosity = std::max(0.1, scatter(100 * rock.porosity, 0.5));
    put("POR", "%", "Core porosity", chance() < 0.85 ? porosity : NAN);
    put("FVDC", "1/m", "Fracture density", vary(rock.fractures, 0.2));
    put("OIL", "", "1 for an oil layer, 0 for a dry one", rock.water < 0.6 ? 1 : 0);
  }

  int number_;
  Random random_;
  Sheet sheet_;
  std::size_t next_curve_ = 0;
  double gamma_gain_ = 1;
  double density_offset_ = 0;
};

}  // namespace

std::vector<Sheet> example_field() {
  std::vector<Sheet> wells;
  for (int number = 1; number <= kCoredWells + 1; ++number)
    wells.push_back(WellMaker(number).make());
  return wells;
}

}  // namespace memeplex
