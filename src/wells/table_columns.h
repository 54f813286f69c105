#pragma once

#include "wells/targets.h"

// What a curve's name and values say of it as a default input.

namespace memeplex {

// Whether a raw log comes from the same tool as the target, and so is missing wherever that is.
bool is_logged_with(const LogKind* log, const LogKind* target);

bool is_facies_name(std::string_view name);

// Whether it says how far a label or a reading can be trusted.
bool is_confidence_name(std::string_view name);

// Whether it only restates the density, neutron or sonic log, as DPHI and DeltaPHI do, and the
// target is neither one of those nor a porosity.
bool is_harmless_porosity(std::string_view name, const Variable& target);

// Why a column of a table is no input beside the raw logs; null if it is one.
const char* why_not_beside_logs(const Curve& curve, const Variable& column,
                                const std::vector<CoredWell>& cored, bool classifies);

// At a well's measured depths; NaN where it has none. A word gives a number of its own.
std::vector<double> values_at_targets(const Variable& variable, const CoredWell& cored);

}  // namespace memeplex
