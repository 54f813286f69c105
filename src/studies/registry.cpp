#include "base/text.h"
#include "studies/study_kind.h"

namespace memeplex {

StudyKind benchmark_kind();
StudyKind regression_kind();
StudyKind classification_kind();

Registry<StudyKind>& study_kinds() {
  static Registry<StudyKind> kinds({benchmark_kind(), regression_kind(), classification_kind()});
  return kinds;
}

const StudyKind& study_kind_of(const Manifest& manifest) {
  const StudyKind* kind = find_named(study_kinds(), manifest.study);
  if (kind == nullptr) fail("this memeplex has no study \"{}\"; use a newer one", manifest.study);
  return *kind;
}

std::unique_ptr<Study> make_study(const Setting& settings, const fs::path& folder) {
  const Option study = Option::choice("study", names_of(study_kinds()), "the kind of study");
  const Setting* named = settings.find(study.name);
  const StudyKind& kind =
      *find_named(study_kinds(), named != nullptr ? study.spell(*named) : study.fallback);
  std::vector<Option> declared = kind.options;
  declared.insert(declared.begin(), study);
  return kind.make(Options(settings, declared, "a " + kind.name + " study"), folder);
}

Manifest join_studies(const Manifest& first, const Manifest& second) {
  const StudyKind& kind = study_kind_of(first);
  if (first.study != second.study || kind.join == nullptr)
    fail("run all shards with the same settings");
  return kind.join(first, second);
}

void admit_results(Results& results, const FieldFilter& needed) {
  const StudyKind& kind = study_kind_of(results.manifest());
  if (kind.name != results.manifest().study)
    fail("its study is \"{}\", not \"{}\"", results.manifest().study, kind.name);
  results.conform(kind.layout);
  const ResultsCheck check(results, needed);
  if (kind.by_target != nullptr) {
    std::vector<TargetResults> parts = kind.by_target(results);
    for (TargetResults& part : parts) admit_results(part.results, needed);
    if (!parts.empty()) return;
  }
  if (kind.check != nullptr) return kind.check(check);
  check.each_run([](const Series&, const RecordCheck&) {});
}

}  // namespace memeplex
