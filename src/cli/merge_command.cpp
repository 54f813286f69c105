#include <fmt/format.h>

#include "base/text.h"
#include "cli/commands.h"
#include "memeplex/jobs.h"
#include "runtime/console.h"

namespace memeplex {

int merge_command(const std::vector<fs::path>& parts, const fs::path& output, bool partial,
                  bool fresh) {
  const Results merged = merge(parts, output, partial, fresh);
  say(fmt::format("merged {}; the results are in {}", counted(merged.finished_runs(), "run"),
                  output.string()));
  return show_results(merged);
}

}  // namespace memeplex
