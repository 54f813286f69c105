#pragma once

#include <optional>

#include "store/results.h"

namespace memeplex {

// The first thing that makes the runs of `saved` other work than those of `wanted`, in words.
// Nothing if they differ only in where their files lie.
std::optional<std::string> difference(const Series& saved, const Series& wanted);

bool differs_only_in_budget(const Series& saved, const Series& wanted);

// Gives each series of `results` the fingerprint under which `saved` holds the same work.
void inherit_fingerprints(const Manifest& saved, Results& results);

}  // namespace memeplex
