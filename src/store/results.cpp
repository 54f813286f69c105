#include "store/results.h"

#include <algorithm>
#include <unordered_set>

#include "core/files.h"
#include "core/hash.h"

namespace memeplex {

void Record::add(std::span<const double> numbers) {
  data_.push_back(static_cast<double>(numbers.size()));
  data_.insert(data_.end(), numbers.begin(), numbers.end());
}

std::size_t Record::fields() const {
  std::size_t count = 0;
  for (std::size_t start = 0; start < data_.size(); ++count)
    start += 1 + static_cast<std::size_t>(data_[start]);
  return count;
}

void Record::serialize(Archive& archive) {
  archive(data_);
  for (std::size_t start = 0; start < data_.size();) {
    const double length = data_[start];
    archive.require(length >= 0 && length < static_cast<double>(data_.size() - start));
    start += 1 + static_cast<std::size_t>(length);
  }
}

std::span<const double> Record::operator[](std::size_t field) const {
  std::size_t start = 0;
  for (; field > 0 && start < data_.size(); --field)
    start += 1 + static_cast<std::size_t>(data_[start]);
  if (start == data_.size()) return {};
  return std::span(data_).subspan(start + 1, static_cast<std::size_t>(data_[start]));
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

void Results::drop_if(const std::function<bool(const Record&)>& unwanted) {
  for (auto& [fingerprint, runs] : records_) {
    for (Record& record : runs) {
      if (!record.empty() && unwanted(record)) record = {};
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
  for (auto& [fingerprint, runs] : other.records_) {
    for (std::uint64_t run = 0; run < runs.size(); ++run)
      put({fingerprint, run}, std::move(runs[run]));
  }
}

std::vector<double> Results::scalars(const Series& series, std::size_t field) const {
  std::vector<double> values;
  for (const Record& record : records(series)) {
    if (!record.empty()) values.push_back(record[field][0]);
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
