#include "store/format_1.h"

#include "store/saved_evaluation.h"

namespace memeplex {
namespace {

struct SeriesOfFormat1 : Series {
  void serialize(Archive& archive) { archive(fingerprint, runs, name, settings, labels, facts); }
};

}  // namespace

void upgrade_from_format_1(Manifest& manifest) {
  for (Series& series : manifest.series) series.builds = {{"0.1.0", "d710f41"}};
}

Manifest manifest_in_format_1(const Bytes& frame) {
  Manifest manifest;
  std::vector<SeriesOfFormat1> series;
  load_with(frame, [&](Archive& archive) {
    archive(manifest.study, manifest.settings, manifest.program, manifest.shards,
            manifest.label_names, manifest.fact_fields, manifest.run_fields, series,
            manifest.data_fields, manifest.data, manifest.texts);
  });
  manifest.series.assign(series.begin(), series.end());
  upgrade_from_format_1(manifest);
  return manifest;
}

Bytes values_in_format_1(const Bytes& frame) {
  Bytes values;
  for (std::size_t at = 0; at + 16 <= frame.size(); at += 16) {
    SavedEvaluation evaluation;
    load_with(std::string_view(frame).substr(at, 16),
              [&](Archive& archive) { archive(evaluation.point, evaluation.value); });
    evaluation.append_to(values);
  }
  return values;
}

}  // namespace memeplex
