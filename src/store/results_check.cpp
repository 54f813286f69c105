#include "store/results_check.h"

#include "base/error.h"

namespace memeplex {
namespace {

constexpr double kMostStoredCount = 0x1p63;

}  // namespace

RecordCheck::RecordCheck(const char* group, const std::vector<Field>& fields,
                         const std::vector<bool>& read, const Record& record)
    : group_(group), fields_(fields), read_(read), record_(record) {
  if (record.fields() != fields.size()) fail("a row of /{} lacks fields", group);
  for (std::size_t f = 0; f < fields.size(); ++f) {
    const std::size_t size = record.numbers(f).size();
    length_is_right(f,
                    fields[f].form == Field::kScalar ? size == 1 : size % fields[f].columns == 0);
    if (fields[f].whole) numbers_are_within(f, 0, 0, kMostStoredCount);
  }
}

std::size_t RecordCheck::size(FieldPlace field) const {
  return record_.numbers(field.index).size() / fields_[field.index].columns;
}

void RecordCheck::length_is_right(std::size_t field, bool holds) const {
  if (!holds && was_read(field)) fail("/{}/{} has the wrong length", group_, fields_[field].name);
}

void RecordCheck::numbers_are_within(std::size_t field, std::size_t column, double least,
                                     double most) const {
  const std::span<const double> numbers = record_.numbers(field);
  for (std::size_t i = column; i < numbers.size(); i += fields_[field].columns) {
    if (numbers[i] >= least && numbers[i] <= most) continue;
    fail("/{}/{} holds {}, which is not from {} to {}", group_, fields_[field].name, numbers[i],
         least, most);
  }
}

void RecordCheck::require_counts(FieldPlace field,
                                 std::initializer_list<std::size_t> columns) const {
  for (const std::size_t column : columns) require_within(field, column, 0, kMostStoredCount);
}

void RecordCheck::require_range(FieldPlace field) const {
  const std::span<const double> ends = record_.numbers(field.index);
  require_length(field, ends.size() == 2);
  if (ends.size() == 2 && ends[1] < ends[0])
    fail("/{}/{} runs backward", group_, fields_[field.index].name);
}

ResultsCheck::ResultsCheck(const Results& results, const FieldFilter& needed) : results_(results) {
  for (const Field& field : manifest().run_fields)
    runs_read_.push_back(!needed || needed(manifest(), field));
  data();
  for (const Series& series : manifest().series) facts(series);
}

void ResultsCheck::each_run(
    const std::function<void(const Series&, const RecordCheck&)>& visit) const {
  results_.each_finished([&](std::size_t series, std::uint64_t, const Record& record) {
    visit(manifest().series[series], {"runs", manifest().run_fields, runs_read_, record});
  });
}

void ResultsCheck::require_count(std::string_view texts, bool holds) {
  if (!holds) fail("/texts/{} has the wrong length", texts);
}

}  // namespace memeplex
