#pragma once

#include "store/results_file.h"

namespace memeplex {

// One record under check. A demand on a field that was not read is met.
class RecordCheck {
 public:
  // Checks what the declarations say: lengths, and that whole numbers are counts.
  RecordCheck(const char* group, const std::vector<Field>& fields, const std::vector<bool>& read,
              const Record& record);

  const Record& record() const { return record_; }
  bool has(FieldPlace field) const { return was_read(field.index); }
  // Its numbers, or the rows of a table.
  std::size_t size(FieldPlace field) const;

  void require_length(FieldPlace field, bool holds) const { length_is_right(field.index, holds); }
  // Of one column, counted from 0.
  template <class Number>
  void require_within(FieldPlace field, std::size_t column, double least, Number most) const {
    numbers_are_within(field.index, column, least, static_cast<double>(most));
  }
  void require_counts(FieldPlace field, std::initializer_list<std::size_t> columns) const;
  // A low and a high.
  void require_range(FieldPlace field) const;

 private:
  bool was_read(std::size_t field) const { return read_.empty() || read_[field]; }
  void length_is_right(std::size_t field, bool holds) const;
  void numbers_are_within(std::size_t field, std::size_t column, double least, double most) const;

  const char* group_;
  const std::vector<Field>& fields_;
  const std::vector<bool>& read_;  // empty for all
  const Record& record_;
};

// What a study checks its stored results with, so that tables and models may index them freely.
class ResultsCheck {
 public:
  ResultsCheck(const Results& results, const FieldFilter& needed);

  const Manifest& manifest() const { return results_.manifest(); }
  RecordCheck data() const { return {"data", manifest().data_fields, all_, manifest().data}; }
  RecordCheck facts(const Series& series) const {
    return {"series", manifest().fact_fields, all_, series.facts};
  }
  void each_run(const std::function<void(const Series&, const RecordCheck&)>& visit) const;

  std::size_t count(std::string_view texts) const { return manifest().text(texts).size(); }
  static void require_count(std::string_view texts, bool holds);

 private:
  const Results& results_;
  std::vector<bool> all_, runs_read_;
};

}  // namespace memeplex
