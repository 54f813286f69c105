#include "tabular/units.h"

#include <string>

#include "base/text.h"

namespace memeplex {
namespace {

constexpr double kFoot = 0.3048;

constexpr Unit kUnits[] = {
    {Unit::kLength, 1, " m meter meters metre metres mtr м метер "},
    {Unit::kLength, kFoot, " ft f feet foot "},
    {Unit::kLength, 0.0254, " in inch inches "},
    {Unit::kLength, 0.00254, " 1in 01in "},
    {Unit::kLength, 0.01, " cm "},
    {Unit::kLength, 0.001, " mm "},
    {Unit::kFraction, 1, " v/v vv dec decp frac fraction m3/m3 ft3/ft3 cfcf cf/cf vol/vol cm3/cm3 ",
     " v/vdecimal decimal deci vol/vo vol/v v/vfrac v/vdec fract frc fractional ft3/ft cc/cc "
     "cuft/cuft "},
    {Unit::kFraction, 0.01, " % pu pct percent perc lpu spu dpu ",
     " percnt prcnt pcnt percentage porosityunits %v/v vol% %vol "},
    {Unit::kDensity, 1, " g/cm3 g/c3 g/cc gm/cc gr/cc gcc gcm3 gm/cm3 gr/cm3 t/m3 ",
     " gm/c3 g/ccm gr/c3 g/cm gms/cc gram/cc grams/cc g/ml kg/l kg/dm3 г/см3 "},
    {Unit::kDensity, 0.001, " kg/m3 k/m3 kgm3 ", " kg/m kg/cum "},
    {Unit::kSlowness, 1, " us/ft us/f usec/ft usec/f uspf usft ",
     " usf us/foot usec/foot microsec/ft microseconds/ft "},
    {Unit::kSlowness, kFoot, " us/m usec/m uspm ", " usm microsec/m мкс/м "},
    {Unit::kResistivity, 1, " ohmm ohm/m ohm ohms ohmm2/m Ωm ",
     " ohmmeter ohmmetre ohmmeters ohmsm омм "},
    {Unit::kGamma, 1, " gapi api ", " apigr apiu apiunits grapi "},
    {Unit::kPotential, 1, " mv ", " mvolt mvolts millivolt millivolts "},
    {Unit::kPermeability, 1, " md millidarcy ", " millidarcies mdarcy "},
    {Unit::kPermeability, 1000, " darcy "},
    {Unit::kPerLength, 1, " 1/m "},
    {Unit::kPerLength, 1 / kFoot, " 1/ft 1/f "},
    {Unit::kCrossSection, 1, " b/e b/el barn/e barns/e ",
     " b/elec barn/elec barns/elec barns/electron barn barns "},
    {Unit::kTrace, 1, " ppm "}};

std::string plain_unit(std::string_view name) {
  std::string text = lower_case(name);
  // As UTF-8, then as Latin-1.
  for (const auto& [from, to] :
       {std::pair("µ", "u"), {"μ", "u"}, {"³", "3"}, {"·", ""}, {"\xB5", "u"}, {"\xB3", "3"}}) {
    const std::size_t at = text.find(from);
    if (at != std::string::npos && (at == 0 || text[at - 1] >= 0))
      text.replace(at, std::string_view(from).size(), to);
  }
  std::erase_if(
      text, [](char c) { return std::string_view(" .-_*^").find(c) != std::string_view::npos; });
  return text;
}

}  // namespace

const Unit* find_unit(std::string_view name) {
  const std::string word = " " + plain_unit(name) + " ";
  for (const Unit& unit : kUnits) {
    if (unit.spellings.find(word) != std::string_view::npos ||
        unit.rare_spellings.find(word) != std::string_view::npos)
      return &unit;
  }
  return nullptr;
}

bool is_rare_spelling(std::string_view name) {
  const Unit* unit = find_unit(name);
  return unit != nullptr &&
         unit->rare_spellings.find(" " + plain_unit(name) + " ") != std::string_view::npos;
}

bool says_no_unit(std::string_view name) {
  constexpr std::string_view kWords =
      "  unknown unkn unk none unitless nounit nounits dimensionless undefined null na n/a ? ";
  return kWords.find(" " + plain_unit(name) + " ") != std::string_view::npos;
}

std::optional<double> unit_factor(std::string_view from, std::string_view to) {
  if (plain_unit(from) == plain_unit(to)) return 1;
  const Unit* a = find_unit(from);
  const Unit* b = find_unit(to);
  if (a == nullptr || b == nullptr || a->measure != b->measure) return std::nullopt;
  return a->size / b->size;
}

}  // namespace memeplex
