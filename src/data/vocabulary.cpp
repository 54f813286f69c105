#include "data/vocabulary.h"

#include <algorithm>

#include "core/text.h"

namespace memeplex {
namespace {

std::string bare_name(std::string_view name) {
  std::string text = lower_case(name);
  std::erase_if(text, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return text;
}

bool is_one_of(std::string_view name, const std::vector<std::string>& names) {
  return std::ranges::any_of(names,
                             [&](const std::string& one) { return same_curve_name(one, name); });
}

}  // namespace

const std::vector<LogKind>& log_kinds() {
  static const std::vector<LogKind> kinds = {
      {{"GR", "GRC", "SGR", "GR_EDTC", "ECGR", "HSGR", "GAMMA", "GAM", "GAMMA_RAY"}},
      {{"RHOB", "DEN", "RHOZ", "ZDEN", "DENS", "ZDNC", "DENB", "DENSITY", "BULK_DENSITY"},
       LogKind::kDensity},
      {{"NPHI", "NEU", "TNPH", "NPOR", "CNL", "CNC", "CN", "NPHI_LS", "NEUTRON"},
       LogKind::kNeutron},
      {{"DT", "AC", "DTC", "DTCO", "HAC", "DT24", "DT4P", "SONIC"}, LogKind::kSonic},
      {{"DTS", "DTSM", "ACS", "DT4S"}},
      {{"RT", "RDEP", "RD", "ILD", "LLD", "RLLD", "RILD", "RESD", "HDRS", "AT90", "RLA5", "HLLD"},
       LogKind::kResistivity},
      {{"RMED", "ILM", "RILM", "RESM", "HMRS", "AT30", "RLA3"}, LogKind::kResistivity},
      {{"RS", "LLS", "RLLS", "RSHA", "RESS", "SFLU", "SFL", "AT10", "HLLS"}, LogKind::kResistivity},
      {{"RXO", "MSFL", "RXOZ", "MLL"}, LogKind::kResistivity},
      {{"CALI", "CAL", "HCAL", "CALX", "CALIPER"}},
      {{"DRHO", "DENC", "HDRA", "ZCOR", "DCOR"}},
      {{"PEF", "PE", "PEFZ"}},
      {{"SP"}},
      {{"THOR", "TH", "HTHO"}},
      {{"URAN", "HURA"}},
      {{"POTA", "HFK"}}};
  return kinds;
}

const LogKind* find_log_kind(std::string_view name) {
  const auto found = std::ranges::find_if(
      log_kinds(), [&](const LogKind& kind) { return is_one_of(name, kind.names); });
  return found == log_kinds().end() ? nullptr : &*found;
}

bool same_curve_name(std::string_view a, std::string_view b) {
  return bare_name(a) == bare_name(b);
}

bool is_depth_name(std::string_view name) {
  return is_one_of(name,
                   {"depth", "dept", "md", "measured depth", "depth m", "depth ft", "core depth"});
}

bool is_well_name(std::string_view name) {
  return is_one_of(
      name, {"well", "well name", "well id", "wellnum", "well no", "wellbore", "uwi", "borehole"});
}

bool is_porosity_name(std::string_view name) {
  const std::string bare = bare_name(name);
  return bare.find("poros") != std::string::npos || bare.ends_with("por") ||
         bare.ends_with("poro") || bare.starts_with("phi") || bare.ends_with("phi");
}

}  // namespace memeplex
