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

void require_all_shards(const Results& results, const std::string& place) {
  std::set<std::uint64_t> lacking;
  results.each_missing(
      [&](std::size_t, std::uint64_t, std::uint64_t shard) { lacking.insert(shard); });
  if (lacking.empty()) return;
  if (results.manifest().shards == 1)
    fail("{}{}; run it, or merge what there is with --partial", place, describe_missing(results));
  std::vector<std::string> shards;
  shards.reserve(lacking.size());
  for (const std::uint64_t shard : lacking)
    shards.push_back(fmt::format("{}/{}", shard, results.manifest().shards));
  const bool one = shards.size() == 1;
  fail("{}{} {} {} missing or unfinished; run {}, or merge what there is with --partial", place,
       one ? "shard" : "shards", join(shards, "and"), one ? "is" : "are", one ? "it" : "them");
}

// The shards of one study.
struct PartGroup {
  fs::path first;
  Results results;
};

void add_part(const fs::path& path, Results part, Join join, Manifest& whole,
              std::vector<PartGroup>& groups) {
  if (groups.empty()) {
    whole = part.manifest();
  } else {
    inherit_fingerprints(whole, part);
    warn_of_other_build(part, path.string(), groups[0].results);
    for (PartGroup& group : groups) {
      if (same_study(group.results.manifest(), part.manifest()))
        return group.results.absorb(std::move(part));
    }
    try {
      whole = join(whole, part.manifest());
    } catch (const Error& error) {
      fail("{}: is of another study than the parts before it; {}", path.string(), error.what());
    }
  }
  groups.push_back({path, std::move(part)});
}

}  // namespace

Results merge_parts(const std::vector<fs::path>& parts, const fs::path& output, bool partial,
                    bool fresh, Admit admit, Join join) {
  Manifest whole;
  fs::path absent;
  std::vector<PartGroup> groups;
  for (const fs::path& path : parts) {
    // Its runs are then named by their shard, below.
    if (!fs::exists(path) && !fs::exists(work_folder_of(path))) {
      warn(path.string() + ": there is no such file");
      absent = path;
      continue;
    }
    add_part(path, load_results(path, {admit}), join, whole, groups);
  }
  if (groups.empty()) fail("none of the parts exists");
  if (!absent.empty() && !partial && groups[0].results.manifest().shards == 1)
    fail("{} is missing; correct its name, or merge what there is with --partial", absent.string());
  if (groups.size() == 1 && !fresh && fs::exists(output))
    adopt_saved_work(read_saved_work(output, {}, nullptr, {admit}), {}, output, groups[0].results);
  if (groups.size() == 1) whole = groups[0].results.manifest();
  whole.shards = 1;
  Results merged(std::move(whole));
  for (PartGroup& group : groups) {
    if (!partial)
      require_all_shards(group.results, groups.size() > 1 ? group.first.string() + ": " : "");
    merged.absorb(std::move(group.results));
  }
  Workspace workspace(output, fresh, warn);
  adopt_saved_work(workspace.read_saved(admit), workspace.begun_runs(), output, merged);
  commit_results(workspace, merged, admit);
  return merged;
}

}  // namespace memeplex
