#pragma once

#include <string>

#include "base/setting.h"

namespace memeplex {

// Reads an experiment file's text; `file` is its name in messages.
Setting parse_yaml(const std::string& text, const std::string& file);

// Applies one `KEY=VALUE` of the command line, whose value is YAML too.
void apply_override(Setting& settings, const std::string& assignment);

// On one line.
std::string to_flow_yaml(const Setting& setting);

// With a line for each top-level key, and for each entry under it.
std::string to_yaml(const Setting& settings);

}  // namespace memeplex
