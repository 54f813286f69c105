// The files of a work folder. A fuzzer would never guess a checksum, so the inputs are what the
// checksums cover.

#include <cstring>

#include "fuzz/fuzzing.h"
#include "fuzz/tiny_studies.h"
#include "memeplex/jobs.h"
#include "studies/fits/predictor.h"
#include "studies/report.h"

namespace memeplex {
namespace {

const Sandbox& fuzz_folder() {
  static const Sandbox folder;
  return folder;
}

const std::vector<TinySeries>& all_tiny_series() {
  static const std::vector<TinySeries> all = [] {
    std::vector<TinySeries> series = tiny_benchmarks();
    std::ranges::move(tiny_fits(fuzz_folder()), std::back_inserter(series));
    return series;
  }();
  return all;
}

// Sound ones may be so large that only memory would be tested.
void skip_large_study(const Bytes& manifest) {
  try {
    const std::uint64_t runs = from_bytes<Manifest>(manifest).total_runs();
    if (runs > 1000 && runs <= kMostRuns) fail("a large study");
  } catch (const UnfitArchive&) {
    return;
  }
}

// The input starts with the length of the first frame in two bytes, or with 0 for a raw file.
Bytes journal_from(const std::string& input) {
  std::uint16_t length = 0;
  std::memcpy(&length, input.data(), std::min(sizeof length, input.size()));
  std::string rest = input.substr(std::min(sizeof length, input.size()));
  if (length == 0 || length > rest.size()) return rest;
  skip_large_study(rest.substr(0, length));
  return frames_mark() + make_frame(rest.substr(0, length)) + make_frame(rest.substr(length));
}

// Of that series alone, without the texts that nothing reads.
std::string journal_seed(const TinySeries& one) {
  Manifest manifest = one.study->manifest();
  manifest.series = {Series(manifest.series[one.series])};
  manifest.series[0].settings.clear();
  if (manifest.study == "benchmark") manifest.settings.clear();
  for (auto* fields : {&manifest.fact_fields, &manifest.run_fields, &manifest.data_fields}) {
    for (Field& field : *fields) field.help.clear();
  }
  const Bytes first = to_bytes(manifest);
  const std::vector<FinishedRun> runs = {{{manifest.series[0].fingerprint, 0}, one.run().value()}};
  return to_bytes(static_cast<std::uint16_t>(first.size())) + first + to_bytes(runs);
}

}  // namespace

// Loads a journal, and makes its tables and predictions.
void fuzz_journal(const std::string& input) {
  all_tiny_series();  // for logs.csv
  fuzz_folder().write("out.h5.work/1.journal", journal_from(input));
  const Results results = load(fuzz_folder() / "out.h5");
  const StudyKind& study = study_kind_of(results.manifest());
  study.overview(results);
  const Report report(results, "", 1);
  for (const TableKind& kind : study.tables) {
    const Table table = kind.make(report);
    table.rows([&](const Row& cells) {
      expect(cells.size() == table.columns.size(), "a row has a cell for each column");
    });
  }
  Predictor(results, "", {}).apply(fuzz_folder() / "logs.csv");
}

// The first byte picks a series, whose run goes on from the rest for two more pauses.
void fuzz_state(const std::string& input) {
  if (input.size() < 2) return;
  const std::vector<TinySeries>& all = all_tiny_series();
  all[static_cast<unsigned char>(input[0]) % all.size()].run(input.substr(1), 2);
}

void write_checkpoint_seeds(const std::filesystem::path& folder) {
  const auto write = [&](const char* target, const Bytes& seed) {
    fs::create_directories(folder / target);
    replace_file(folder / target / to_hex(hash_bytes(seed)), seed, folder / "seed.tmp");
  };
  for (char index = 0; const TinySeries& one : all_tiny_series()) {
    const std::vector<Bytes> states = one.states();
    fmt::print("{}: {} states\n", one.name(), states.size());
    for (const Bytes& state : states) write("state", index + state);
    const std::string seed = journal_seed(one);
    write("journal", seed);
    if (index++ == 0) write("journal", Bytes(2, '\0') + journal_from(seed));
  }
}

}  // namespace memeplex
