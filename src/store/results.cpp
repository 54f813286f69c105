#include "store/results.h"

#include <algorithm>

namespace memeplex {

void Record::add(std::span<const double> numbers) {
  data_.push_back(static_cast<double>(numbers.size()));
  data_.insert(data_.end(), numbers.begin(), numbers.end());
}

std::span<const double> Record::operator[](std::size_t field) const {
  std::size_t start = 0;
  for (; field > 0; --field) start += 1 + static_cast<std::size_t>(data_[start]);
  return std::span(data_).subspan(start + 1, static_cast<std::size_t>(data_[start]));
}

std::uint64_t Manifest::total_runs() const {
  std::uint64_t total = 0;
  for (const Series& one : series) total += one.runs;
  return total;
}

Results::Results(Manifest manifest) : manifest_(std::move(manifest)) {
  for (const Series& series : manifest_.series) records_[series.fingerprint].resize(series.runs);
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

void Results::absorb(Results&& other) {
  for (auto& [fingerprint, runs] : other.records_) {
    for (std::uint64_t run = 0; run < runs.size(); ++run)
      put({fingerprint, run}, std::move(runs[run]));
  }
}

std::uint64_t Results::finished_runs(const Series& series) const {
  return series.runs - std::ranges::count_if(records(series), &Record::empty);
}

std::uint64_t Results::finished_runs() const {
  std::uint64_t total = 0;
  for (const Series& series : manifest_.series) total += finished_runs(series);
  return total;
}

}  // namespace memeplex
