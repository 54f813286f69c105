#include "tabular/log_kinds.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "tabular/dictionary.h"

namespace memeplex {
namespace {

// Whether `holds` for any item of a list.
template <class Test>
bool any_listed(std::string_view list, Test holds, char separator = ' ') {
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find(separator));
    if (holds(item)) return true;
    list.remove_prefix(std::min(list.size(), item.size() + 1));
  }
  return false;
}

bool has_phrase(const std::vector<std::string>& words, std::string_view phrases) {
  const auto is_absent = [&](std::string_view word) {
    return std::ranges::count(words, word) == 0;
  };
  return any_listed(phrases,
                    [&](std::string_view phrase) { return !any_listed(phrase, is_absent, '+'); });
}

struct Mnemonic {
  std::size_t log;
  bool is_rare;
};

const Mnemonic* find_mnemonic(std::string_view name) {
  static const std::unordered_map<std::string, Mnemonic> by_name = [] {
    std::unordered_map<std::string, Mnemonic> all;
    for (std::size_t log = 0; log < log_kinds().size(); ++log) {
      const std::size_t usual = 1 + std::ranges::count(log_entries()[log].mnemonics, ' ');
      const std::vector<std::string>& names = log_kinds()[log].names;
      for (std::size_t i = 0; i < names.size(); ++i)
        all.emplace(bare_name(names[i]), Mnemonic{log, i >= usual});
    }
    return all;
  }();
  const auto found = by_name.find(bare_name(name));
  return found == by_name.end() ? nullptr : &found->second;
}

const LogKind* described_kind(const HeaderItem& curve) {
  const Unit* unit = find_unit(curve.unit);
  // GR[3] is one channel of an array.
  if (unit == nullptr || curve.name.ends_with(']')) return nullptr;
  const std::vector<std::string> words = words_of(curve.name + " " + curve.description);
  if (has_phrase(words, kWordsOfNoRawLog)) return nullptr;
  const LogKind* found = nullptr;
  for (std::size_t log = 0; log < log_entries().size(); ++log) {
    const LogEntry& entry = log_entries()[log];
    if (entry.measure != unit->measure || !has_phrase(words, entry.phrases) ||
        has_phrase(words, entry.unless))
      continue;
    // A neutron log is called a porosity, but PHIE "from the neutron" is interpreted.
    const bool may_be_interpreted =
        entry.nature == LogKind::kNeutron
            ? is_interpreted_name(curve.name) && !has_phrase(words_of(curve.name), entry.phrases)
            : is_interpreted_name(curve.name) || has_phrase(words, "matrix");
    if (may_be_interpreted || found != nullptr) return nullptr;
    found = &log_kinds()[log];
  }
  return found;
}

}  // namespace

const std::vector<LogKind>& log_kinds() {
  static const std::vector<LogKind> kinds = [] {
    std::vector<LogKind> all;
    for (const LogEntry& entry : log_entries()) {
      all.push_back({{}, entry.nature});
      for (const std::string_view list : {entry.mnemonics, entry.rare_mnemonics}) {
        any_listed(list, [&](std::string_view name) {
          all.back().names.emplace_back(name);
          return false;
        });
      }
    }
    return all;
  }();
  return kinds;
}

const LogKind* find_log_kind(std::string_view name) {
  const Mnemonic* mnemonic = find_mnemonic(name);
  return mnemonic == nullptr ? nullptr : &log_kinds()[mnemonic->log];
}

const LogKind* log_kind_of(const HeaderItem& curve) {
  const Mnemonic* mnemonic = find_mnemonic(curve.name);
  if (mnemonic == nullptr) return described_kind(curve);
  // RHO may be a resistivity, and RM that of the mud.
  const Unit* unit = find_unit(curve.unit);
  const bool is_belied =
      mnemonic->is_rare &&
      ((unit != nullptr && unit->measure != log_entries()[mnemonic->log].measure) ||
       has_phrase(words_of(curve.description), "mud+resistivity mud+density grain fluid"));
  return is_belied ? nullptr : &log_kinds()[mnemonic->log];
}

bool is_newly_known(const HeaderItem& curve) {
  const Mnemonic* mnemonic = find_mnemonic(curve.name);
  return mnemonic != nullptr ? mnemonic->is_rare : described_kind(curve) != nullptr;
}

std::string_view matrix_named_in(std::string_view text) {
  const std::vector<std::string> words = words_of(text);
  std::string_view found;
  for (const MatrixEntry& entry : matrix_entries()) {
    if (!has_phrase(words, entry.words)) continue;
    if (!found.empty()) return {};
    found = entry.matrix;
  }
  return found;
}

std::string_view neutron_matrix_of(const HeaderItem& curve) {
  const LogKind* kind = log_kind_of(curve);
  if (kind == nullptr || kind->nature != LogKind::kNeutron) return {};
  const auto is_its_name = [&](std::string_view name) { return same_curve_name(name, curve.name); };
  for (const MatrixEntry& entry : matrix_entries()) {
    if (any_listed(entry.mnemonics, is_its_name)) return entry.matrix;
  }
  const std::string_view named = matrix_named_in(curve.name);
  return named.empty() ? matrix_named_in(curve.description) : named;
}

}  // namespace memeplex
