#include "wells/known_names.h"

#include "base/text.h"
#include "tabular/units.h"
#include "tabular/vocabulary.h"
#include "wells/well_names.h"

namespace memeplex {
namespace {

bool is_usual_log_name(const std::string& name) {
  const LogKind* kind = find_log_kind(name);
  return kind != nullptr && same_curve_name(name, kind->names[0]);
}

}  // namespace

void KnownNames::Names::add(const std::string& name) {
  spelt.insert(name);
  bare.insert(bare_name(name));
}

bool KnownNames::Names::has(const std::string& name) const {
  return bare.contains(bare_name(name));
}

void KnownNames::add_variable(const std::string& name) { variables_.add(name); }

void KnownNames::add_curves(const Sheet& sheet) {
  std::map<std::string, int> copies;
  for (const Curve& curve : sheet.curves) {
    if (curve.name.empty()) continue;
    curves_.add(curve.name);
    for (const std::string& name : names_for(curve)) curves_.bare.insert(name);
    curves_.bare.insert(
        bare_name(fmt::format("{}:{}", curve.name, ++copies[bare_name(curve.name)])));
  }
}

void KnownNames::add_well(const Well& well) {
  wells_.spelt.insert(well.name);
  for (const std::string& name : well.all_names()) wells_.bare.insert(WellName(name).key);
}

void KnownNames::check_curve(const Setting& where, const std::string& name) const {
  if (curves_.has(name)) return;
  where.refuse("no file has a curve \"{}\"; {}", name,
               suggest(name, {curves_.spelt.begin(), curves_.spelt.end()}));
}

void KnownNames::check_ignored(const Setting& name) const {
  if (find_log_kind(name.as_text()) == nullptr) check_curve(name, name.as_text());
}

void KnownNames::check_aliases(const Setting& curve) const {
  if (!variables_.has(curve.name) && !is_usual_log_name(curve.name)) {
    if (const LogKind* kind = find_log_kind(curve.name))
      curve.refuse("the study calls this log {}; list its aliases under that", kind->names[0]);
    check_curve(curve, curve.name);
  }
  for (const Setting& alias : curve.as_list()) check_curve(alias, alias.as_text());
}

void KnownNames::check_units(const Setting& curve) const {
  if (!variables_.has(curve.name) && !is_usual_log_name(curve.name) &&
      !same_curve_name(curve.name, "depth"))
    check_curve(curve, curve.name);
  const LogKind* kind = find_log_kind(curve.name);
  const bool must_convert =
      kind != nullptr ? kind->nature == LogKind::kDensity || kind->nature == LogKind::kSonic
                      : is_porosity_name(curve.name);
  for (const Setting& unit : curve.is_map() ? curve.items : std::vector{curve}) {
    if (curve.is_map() && !wells_.bare.contains(WellName(unit.name).key)) {
      unit.refuse("there is no such well; {}",
                  suggest(unit.name, {wells_.spelt.begin(), wells_.spelt.end()}));
    }
    if (must_convert && find_unit(unit.as_text()) == nullptr) {
      unit.refuse("\"{}\" is no known unit; write one such as v/v, %, g/cm3, kg/m3, us/ft or us/m",
                  unit.as_text());
    }
  }
}

}  // namespace memeplex
