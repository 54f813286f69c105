#include "runtime/merge.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/text.h"
#include "runtime/console.h"
#include "runtime/resume.h"
#include "runtime/series_match.h"

namespace memeplex {
namespace {

bool same_study(const Manifest& a, const Manifest& b) {
  return std::ranges::equal(a.series, b.series, [](const Series& x, const Series& y) {
    return x.fingerprint == y.fingerprint && x.runs == y.runs;
  });
}

void require_all_shards(const Results& results) {
  std::set<std::uint64_t> lacking;
  results.each_missing(
      [&](std::size_t, std::uint64_t, std::uint64_t shard) { lacking.insert(shard); });
  if (lacking.empty()) return;
  std::vector<std::string> shards;
  shards.reserve(lacking.size());
  for (const std::uint64_t shard : lacking)
    shards.push_back(fmt::format("{}/{}", shard, results.manifest().shards));
  const bool one = shards.size() == 1;
  fail("{} {} {} missing or unfinished; run {}, or merge what there is with --partial",
       one ? "shard" : "shards", join(shards, "and"), one ? "is" : "are", one ? "it" : "them");
}

}  // namespace

Results merge_parts(const std::vector<fs::path>& parts, const fs::path& output, bool partial,
                    bool fresh, Admit admit) {
  std::optional<Results> sharded;
  for (const fs::path& path : parts) {
    // Its runs are then named by their shard, below.
    if (!fs::exists(path) && !fs::exists(work_folder_of(path))) {
      warn(path.string() + ": there is no such file");
      continue;
    }
    Results part = load_results(path, {admit});
    if (sharded) inherit_fingerprints(sharded->manifest(), part);
    if (!sharded) {
      sharded.emplace(std::move(part));
    } else if (same_study(sharded->manifest(), part.manifest())) {
      warn_of_other_build(part, path.string(), *sharded);
      sharded->absorb(std::move(part));
    } else {
      fail(
          "{}: is of another study than the parts before it; run all shards with the same settings",
          path.string());
    }
  }
  if (!sharded) fail("none of the parts exists");
  if (!fresh && fs::exists(output)) {
    adopt_saved_work(read_saved_work(output, {}, nullptr, {admit}), {}, output, *sharded);
  }
  if (!partial) require_all_shards(*sharded);

  Manifest manifest = sharded->manifest();
  manifest.shards = 1;
  Results merged(std::move(manifest));
  merged.absorb(std::move(*sharded));
  Workspace workspace(output, fresh, warn);
  adopt_saved_work(workspace.read_saved(admit), workspace.begun_runs(), output, merged);
  commit_results(workspace, merged, admit);
  return merged;
}

}  // namespace memeplex
