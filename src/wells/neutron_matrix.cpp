#include "wells/neutron_matrix.h"

#include <algorithm>

#include "tabular/log_kinds.h"
#include "tabular/units.h"

namespace memeplex {

std::string common_matrix(const Variable& variable, const RunsByWell& runs) {
  if (find_log_kind(variable.name) != find_log_kind("NPHI")) return "";
  if (const std::string_view named = neutron_matrix_of({variable.name}); !named.empty())
    return std::string(named);
  std::map<std::string_view, std::size_t> votes;
  for (const std::vector<LogRun>& of_well : runs) {
    for (const LogRun& run : of_well) {
      const std::string_view matrix = neutron_matrix_of(*run.curve);
      if (matrix.empty()) continue;
      ++votes[matrix];
      break;
    }
  }
  if (votes.empty()) return "";
  return std::string(std::ranges::max_element(votes, {}, [](const auto& vote) {
                       return std::pair(vote.second, vote.first == "limestone");
                     })->first);
}

void convert_matrix(const Well& well, const Curve& curve, Variable& variable,
                    std::vector<double>& values, std::vector<std::string>& notes) {
  // The usual rule for compensated neutron tools. For dolomite, the tools differ too much for one.
  constexpr double kSandstoneOverLimestone = 0.04;
  if (variable.matrix.empty()) return;
  const std::string_view own = neutron_matrix_of(curve);
  if (own.empty() || own == variable.matrix) return;
  const std::optional<double> factor = unit_factor("v/v", variable.unit);
  if (own == "dolomite" || variable.matrix == "dolomite" || !factor) {
    fail(
        "{}: {} is on the {} scale, but the study's {} is on the {} scale; convert it with its "
        "tool's chart, or leave it out",
        well.sheet->file, curve.name, own, variable.name, variable.matrix);
  }
  const double shift = (own == "limestone" ? 1 : -1) * kSandstoneOverLimestone;
  for (double& value : values) value += shift * *factor;
  notes.push_back(
      fmt::format("{}: {} is brought from the {} to the {} scale, roughly, by {:+g} p.u.",
                  well.name, curve.name, own, variable.matrix, 100 * shift));
  variable.revised = true;
}

}  // namespace memeplex
