#pragma once

#include <span>

#include "tabular/units.h"
#include "tabular/vocabulary.h"

namespace memeplex {

// Each list is of words, parted by spaces.
struct LogEntry {
  LogKind::Nature nature;
  Unit::Measure measure;
  std::string_view mnemonics;       // the usual one first, then in order of preference
  std::string_view rare_mnemonics;  // unknown to 0.1.0; see Dataset::revised
  // A curve of another name is this log if its unit is of the measure, and its name or description
  // has one of these phrases, whose words are joined by +, and none of the words `unless`.
  std::string_view phrases;
  std::string_view unless = {};
};

// A neutron log's scale, with the mnemonics and the words that show it.
struct MatrixEntry {
  std::string_view matrix, mnemonics, words;
};

std::span<const LogEntry> log_entries();
std::span<const MatrixEntry> matrix_entries();
std::span<const Unit> unit_entries();

// Words that show a curve to be no raw log of the formation, whatever else is said of it.
extern const std::string_view kWordsOfNoRawLog;

}  // namespace memeplex
