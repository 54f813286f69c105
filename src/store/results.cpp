#include "store/results.h"

#include <algorithm>
#include <unordered_set>

#include "base/files.h"
#include "base/hash.h"
#include "base/yaml.h"

namespace memeplex {

namespace {

void drop_first_defaults(Setting& setting) {
  std::erase_if(setting.items, [](const Setting& item) { return item.is_first_default; });
  std::ranges::for_each(setting.items, drop_first_defaults);
}

}  // namespace

void Series::identify(Setting identity) {
  drop_first_defaults(identity);
  settings = to_flow_yaml(identity);
  // An empty list of called code says only that it was looked for.
  if (const Setting* code = identity.find("code"); code != nullptr && code->items.empty())
    identity.erase("code");
  fingerprint = identity.fingerprint(Key(0)).value();
}

void Series::add_build(const Build& build) {
  if (std::ranges::count(builds, build) == 0) builds.push_back(build);
}

void Series::serialize(Archive& archive) {
  archive(fingerprint, runs, name, settings, labels, facts, revision, builds);
}

void Manifest::declare(const StoredLayout& layout) {
  label_names = layout.labels;
  fact_fields = layout.series->fields;
  run_fields = layout.runs->fields;
  data_fields = layout.data->fields;
}

std::uint64_t Manifest::total_runs() const {
  std::uint64_t total = 0;
  for (const Series& one : series) total += one.runs;
  return total;
}

void Manifest::require_no_input(const fs::path& output) const {
  if (!fs::is_regular_file(output)) return;
  const std::string hash = to_hex(hash_file(output));
  for (const Series& one : series) {
    if (one.settings.find(hash) != std::string::npos)
      fail("{}: is an input of this study, so it is never replaced; choose another place",
           output.string());
  }
}

const std::vector<std::string>& Manifest::text(std::string_view name) const {
  static const std::vector<std::string> none;
  const auto found = std::ranges::find(texts, name, &TextList::name);
  return found == texts.end() ? none : found->texts;
}

Results::Results(Manifest manifest) : manifest_(std::move(manifest)) {
  const auto in_range = [](std::uint64_t count) { return count >= 1 && count <= kMostRuns; };
  if (!std::ranges::all_of(manifest_.series, in_range, &Series::runs) ||
      !in_range(manifest_.total_runs()) || !in_range(manifest_.shards)) {
    fail("a count of runs or shards is out of range");
  }
  for (const Series& series : manifest_.series) {
    if (records_.try_emplace(series.fingerprint, series.runs).first->second.size() != series.runs)
      fail("{} has two counts of runs", series.name);
  }
}

bool Results::wants(RunId id) const {
  const auto found = records_.find(id.fingerprint);
  return found != records_.end() && id.run < found->second.size();
}

void Results::put(RunId id, Record record) {
  if (!wants(id)) return;
  Record& kept = records_[id.fingerprint][id.run];
  if (kept.empty()) kept = std::move(record);
}

void Results::each_begun(
    const std::function<void(std::size_t, std::uint64_t, const Record&)>& visit) const {
  for (std::size_t index = 0; index < manifest_.series.size(); ++index) {
    const Series& series = manifest_.series[index];
    const std::span<const Record> runs = records(series);
    for (std::uint64_t run = 0; run < runs.size(); ++run) {
      if (!runs[run].empty()) {
        visit(index, run, runs[run]);
      } else if (const auto so_far = progress_.find({series.fingerprint, run});
                 so_far != progress_.end()) {
        visit(index, run, so_far->second);
      }
    }
  }
}

void Results::change_fingerprint(std::uint64_t from, std::uint64_t to) {
  auto runs = records_.extract(from);
  runs.key() = to;
  records_.insert(std::move(runs));
  for (Series& series : manifest_.series) {
    if (series.fingerprint == from) series.fingerprint = to;
  }
}

void Results::absorb(Results&& other) {
  std::unordered_multimap<std::uint64_t, const Series*> makers;
  for (const Series& series : other.manifest_.series) {
    if (other.finished_runs(series) > 0) makers.emplace(series.fingerprint, &series);
  }
  for (Series& series : manifest_.series) {
    for (auto [maker, end] = makers.equal_range(series.fingerprint); maker != end; ++maker) {
      for (const Build& build : maker->second->builds) series.add_build(build);
    }
  }
  for (auto& [fingerprint, runs] : other.records_) {
    for (std::uint64_t run = 0; run < runs.size(); ++run)
      put({fingerprint, run}, std::move(runs[run]));
  }
}

std::vector<double> Results::scalars(const Series& series, FieldPlace field) const {
  std::vector<double> values;
  for (const Record& record : records(series)) {
    if (!record.empty()) values.push_back(record.numbers(field.index)[0]);
  }
  return values;
}

std::uint64_t Results::finished_runs(const Series& series) const {
  return series.runs - std::ranges::count_if(records(series), &Record::empty);
}

std::uint64_t Results::finished_runs() const {
  std::uint64_t total = 0;
  for (const Series& series : manifest_.series) total += finished_runs(series);
  return total;
}

void Results::each_missing(
    const std::function<void(std::size_t, std::uint64_t, std::uint64_t)>& visit) const {
  const std::uint64_t shards = manifest_.shards;
  std::uint64_t dealt = 0;
  std::unordered_set<std::uint64_t> seen;
  for (std::size_t index = 0; index < manifest_.series.size(); ++index) {
    const Series& series = manifest_.series[index];
    if (!seen.insert(series.fingerprint).second) continue;
    // Runs go to the shards in turn. A series with a run for every shard starts at a shard of its
    // own, so its runs stay put when the study grows; a shorter one must fill the shards evenly.
    const std::uint64_t first = (series.runs >= shards ? series.fingerprint : dealt) % shards;
    dealt += series.runs;
    const std::span<const Record> runs = records(series);
    for (std::uint64_t run = 0; run < runs.size(); ++run) {
      if (runs[run].empty()) visit(index, run, (first + run) % shards);
    }
  }
}

}  // namespace memeplex
