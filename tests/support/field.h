#pragma once

#include "base/text.h"
#include "store/saved_work.h"
#include "studies/fits/record.h"
#include "support/wells.h"
#include "tabular/writers.h"
#include "wells/example_field.h"

namespace memeplex {

// The example field as LAS files in wells/, and a study of them.
struct FieldFolder : Sandbox {
  explicit FieldFolder(const std::string& study) {
    for (const Sheet& well : field) save("wells", well);
    write("study.yaml", study);
  }

  void save(const std::string& folder, const Sheet& well) const {
    write(folder + "/" + well.file, to_las(well));
  }

  // The prediction in a changed copy of the uncored well.
  Sheet predict(const std::function<void(Sheet&)>& change, const Words& options = {}) const {
    Sheet well = field.back();
    change(well);
    save("new", well);
    succeed(Words{"predict", "study.h5", "new/" + well.file, "-o", "out", "--fresh"} + options);
    return read_sheet(*this / "out" / well.file);
  }

  std::vector<Sheet> field = example_field();
};

// The first runs of some series have the same `fields` in both files, and other predictions.
inline void check_same_fits(const fs::path& one, const fs::path& other, std::size_t first_series,
                            std::size_t end_series, const std::vector<FieldPlace>& fields) {
  const Results before = load_results(one);
  const Results after = load_results(other);
  for (std::size_t s = first_series; s < end_series; ++s) {
    const Record& a = before.records(before.manifest().series[s])[0];
    const Record& b = after.records(after.manifest().series[s])[0];
    const auto same = [&](FieldPlace field) {
      return std::ranges::equal(a.numbers(field.index), b.numbers(field.index));
    };
    for (const FieldPlace field : fields) CHECK(same(field));
    CHECK_FALSE(same(&FitRun::predictions));
  }
}

inline Values& curve_of(Sheet& sheet, const char* name) {
  return find_named(sheet.curves, name)->values;
}

}  // namespace memeplex
