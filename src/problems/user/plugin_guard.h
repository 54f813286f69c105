#pragma once

#include <string>

namespace memeplex {

// While one lives, a plugin that crashes, or exits as Fortran's STOP does, ends the process with a
// message and status 1. It must not pass for a finished job, or vanish without a word.
class PluginGuard {
 public:
  // `library` must outlive it.
  explicit PluginGuard(const std::string& library);
  ~PluginGuard();
  PluginGuard(const PluginGuard&) = delete;
  PluginGuard& operator=(const PluginGuard&) = delete;
};

}  // namespace memeplex
