// Brings results to the fields that this build declares, by their names.

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "store/results.h"

namespace memeplex {
namespace {

class Conversion {
 public:
  Conversion(const char* group, const std::vector<Field>& stored,
             const std::vector<Field>& declared)
      : group_(group), declared_(declared), stored_count_(stored.size()) {
    for (const Field& field : declared) {
      const auto found = std::ranges::find(stored, field.name, &Field::name);
      sources_.push_back(found - stored.begin());
      if (found == stored.end()) {
        if (!field.options.older_files) fail("/{}/{} is missing", group, field.name);
      } else if (std::tie(found->form, found->whole, found->columns) !=
                 std::tie(field.form, field.whole, field.columns)) {
        fail("/{}/{} has the wrong shape or type", group, field.name);
      }
    }
    // Writing the file again would lose it.
    for (const Field& field : stored) {
      if (std::ranges::count(declared, field.name, &Field::name) == 0)
        fail("/{}/{} is unknown to this memeplex; a newer one may read it", group, field.name);
    }
    changes_nothing_ = names_of(stored) == names_of(declared);
  }

  void apply(Record& record) const {
    if (changes_nothing_) return;
    if (record.fields() != stored_count_) fail("a row of /{} lacks fields", group_);
    Record converted;
    for (std::size_t f = 0; f < declared_.size(); ++f) {
      const Field& field = declared_[f];
      if (sources_[f] < stored_count_) {
        converted.add(record.numbers(sources_[f]));
      } else {
        converted.add({&*field.options.older_files, field.form == Field::kScalar ? 1U : 0U});
      }
    }
    converted.shrink();
    record = std::move(converted);
  }

 private:
  const char* group_;
  const std::vector<Field>& declared_;
  std::size_t stored_count_;
  std::vector<std::size_t> sources_;
  bool changes_nothing_;
};

}  // namespace

void Results::conform(const StoredLayout& layout) {
  if (manifest_.label_names != layout.labels)
    fail("the labels of /series are not {}", join(layout.labels, "and"));
  for (const std::string& list : layout.texts) {
    if (find_named(manifest_.texts, list) == nullptr) fail("/texts/{} is missing", list);
  }
  const Conversion facts("series", manifest_.fact_fields, layout.series->fields);
  const Conversion runs("runs", manifest_.run_fields, layout.runs->fields);
  Conversion("data", manifest_.data_fields, layout.data->fields).apply(manifest_.data);
  for (Series& series : manifest_.series) {
    if (series.labels.size() != layout.labels.size()) fail("a row of /series lacks labels");
    facts.apply(series.facts);
  }
  for (auto& [fingerprint, records] : records_) {
    for (Record& record : records) {
      if (!record.empty()) runs.apply(record);
    }
  }
  manifest_.declare(layout);
}

}  // namespace memeplex
