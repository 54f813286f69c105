#include "tabular/vocabulary.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "base/unicode.h"

namespace memeplex {
namespace {

bool is_one_of(std::string_view name, const std::vector<std::string>& names) {
  return std::ranges::any_of(names,
                             [&](const std::string& one) { return same_curve_name(one, name); });
}

// As logK, LN_K, Log10(K) and K_log are of K.
bool is_logarithm_of(std::string_view name, std::string_view part) {
  const auto bare = [](std::string_view text) {
    std::string letters = bare_name(text);
    std::erase_if(letters, [](char c) { return c == '(' || c == ')' || c == '.'; });
    return letters;
  };
  const std::string whole = bare(name);
  const std::string stem = bare(part);
  return std::ranges::any_of(std::array{"log", "log10", "ln", "lg"}, [&](const char* log) {
    return whole == log + stem || whole == stem + log;
  });
}

}  // namespace

std::vector<std::string> words_of(std::string_view name) {
  const auto is_small = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  std::vector<std::string> words;
  char last = ' ';
  for (const char c : name) {
    if (is_small(c) || is_capital(c)) {
      if (is_small(last) ? is_capital(c) : !is_capital(last)) words.emplace_back();
      words.back() += lower_case({&c, 1});
    }
    last = c;
  }
  return words;
}

bool has_word(std::string_view name, std::string_view list) {
  return std::ranges::any_of(words_of(name), [&](const std::string& word) {
    return list.find(" " + word + " ") != std::string_view::npos;
  });
}

std::string bare_name(std::string_view name) {
  std::string text;
  bool parted = false;
  for (const char c : folded_name(name)) {
    const bool parts = c == ' ' || c == '_' || c == '-';
    // Wells 1-12 and 11-2 are not the same.
    if (!parts && parted && is_digit(c) && !text.empty() && is_digit(text.back())) text += '-';
    if (!parts) text += c;
    parted = parts;
  }
  return text;
}

bool same_curve_name(std::string_view a, std::string_view b) {
  return bare_name(a) == bare_name(b);
}

bool is_depth_name(std::string_view name) {
  static constexpr std::string_view kNames[] = {"depth",  "dept",    "md",       "measureddepth",
                                                "depthm", "depthft", "coredepth"};
  return std::ranges::count(kNames, bare_name(name.substr(0, name.find_first_of("([")))) > 0;
}

bool measures_depth(std::string_view name) {
  const std::string bare = bare_name(name);
  return is_depth_name(name) || bare.find("depth") != std::string::npos || bare.starts_with("tvd");
}

bool is_well_name(std::string_view name) {
  return is_one_of(
      name, {"well", "well name", "well id", "wellnum", "well no", "wellbore", "uwi", "borehole"});
}

bool is_other_well_name(std::string_view name) {
  std::string bare = bare_name(name);
  std::erase_if(
      bare, [](char c) { return std::string_view(".#:()/").find(c) != std::string_view::npos; });
  for (const char* stem :
       {"well",    "wellbore", "borehole",   "bore",  "hole",     "drillhole",   "api",
        "apiwell", "uwi",      "uniquewell", "bh",    "dh",       "wlbwellbore", "pozo",
        "poço",    "puits",    "bohrung",    "brønn", "скважина", "скв",         "井"}) {
    if (!bare.starts_with(stem)) continue;
    const std::string ending = bare.substr(std::string_view(stem).size());
    if (ending.empty()) return bare != "bh" && bare != "dh";
    if (is_one_of(ending, {"name", "id", "no", "nr", "num", "number", "code", "label", "identifier",
                           "api", "uwi", "10", "12", "14", "名", "号", "№"}))
      return true;
  }
  return false;
}

bool is_time(std::string_view name, std::string_view unit) {
  return has_word(name, " time etim twt owt date ") ||
         is_one_of(unit, {"s", "sec", "ms", "msec", "min", "h", "hr"});
}

bool is_row_number_name(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.ends_with("_id") || lower.ends_with(" id") ||
         is_one_of(name, {"id", "no", "no.", "#", "row", "index", "sample", "sample no", "number",
                          "name", "object", "case"});
}

bool is_porosity_name(std::string_view name) {
  const std::string bare = bare_name(name);
  return bare.find("poros") != std::string::npos || bare.ends_with("por") ||
         bare.ends_with("poro") || bare.starts_with("phi") || bare.ends_with("phi");
}

bool is_apparent_porosity_name(std::string_view name) {
  return has_word(name, " dphi dphz dpor phid sphi spor phis phin nphi npor tnph ");
}

bool is_saturation_or_volume_name(std::string_view name) {
  return has_word(name,
                  " sw swe swt swi swir swirr so sor sxo saturation bvw vsh vshale vshl vcl "
                  "vclay vwcl vsand vcarb vlime vdol vqtz ntg ") ||
         (has_word(name, " shale clay sand ") && has_word(name, " v vol volume content fraction "));
}

bool is_permeability_name(std::string_view name) {
  return has_word(name,
                  " perm cperm permeability kair kh kv khor kver kint klogh klogv ckh ckha ckhg "
                  "ckhl ckv ckva ckvg ckvl ");
}

bool is_core_name(std::string_view name) {
  return has_word(name, " core plug cpor corepor coreperm helium ");
}

bool is_interpreted_name(std::string_view name) {
  return find_log_kind(name) == nullptr &&
         ((is_porosity_name(name) && !has_word(name, " vapor ")) ||
          is_saturation_or_volume_name(name) || is_permeability_name(name) || is_core_name(name) ||
          has_word(name, " por pred predicted rqi fzi rhog rhoma ") || is_logarithm_of(name, "k") ||
          is_logarithm_of(name, "perm") ||
          (is_logarithm_name(name) && has_word(name, " k ka kg kl ")) ||
          is_one_of(name, {"grain density", "synthetic model"}));
}

bool is_named_after(std::string_view name, std::string_view part) {
  if (is_logarithm_of(name, part) || is_logarithm_of(part, name)) return true;
  const std::string start = lower_case(part) + "_";
  const std::vector<std::string> words = words_of(part);
  return part.size() > 2 && (lower_case(name).starts_with(start) ||
                             (words.size() == 1 && words[0].size() == part.size() &&
                              has_word(name, " " + words[0] + " ")));
}

bool is_difference_name(std::string_view name) {
  return has_word(name,
                  " delta deltaphi diff difference change error err residual sep separation ratio "
                  "index exponent z zscore scaled norm gradient ");
}

bool is_logarithm_name(std::string_view name) { return has_word(name, " log ln lg "); }

}  // namespace memeplex
