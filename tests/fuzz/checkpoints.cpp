// The files of a work folder. A fuzzer would never guess a checksum, so the inputs are what the
// checksums cover.

#include <cstring>

#include "fuzz/fuzzing.h"
#include "fuzz/tiny_studies.h"
#include "memeplex/jobs.h"
#include "store/workspace.h"
#include "studies/fits/predictor.h"
#include "studies/fits/record.h"
#include "studies/report.h"

namespace memeplex {
namespace {

const std::vector<TinySeries>& all_tiny_series() {
  static const std::vector<TinySeries> all = [] {
    std::vector<TinySeries> series = tiny_benchmarks();
    for (const auto& more :
         {tiny_designs(), tiny_fits(fuzz_folder()), tiny_mixtures(fuzz_folder())})
      series.insert(series.end(), more.begin(), more.end());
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

// Of that series alone, or with several targets of one for each; without the texts that nothing
// reads.
Manifest lone_manifest(const TinySeries& one) {
  Manifest manifest = one.study->manifest();
  const std::string stem = one.name().substr(0, one.name().find(" for "));
  std::erase_if(manifest.series,
                [&](const Series& series) { return !series.name.starts_with(stem); });
  for (Series& series : manifest.series) series.settings.clear();
  if (manifest.study == "benchmark") manifest.settings.clear();
  for (auto* fields : {&manifest.fact_fields, &manifest.run_fields, &manifest.data_fields}) {
    for (Field& field : *fields) field.help.clear();
  }
  return manifest;
}

// An input starts with this. The manifest follows, and then the finished runs or one under way.
struct JournalHead {
  std::uint16_t manifest_bytes = 0;  // 0 for a raw file
  std::uint16_t is_under_way = 0;
};

std::string journal_input(JournalHead head, const Bytes& rest) {
  return to_bytes(head.manifest_bytes) + to_bytes(head.is_under_way) + rest;
}

void write_work_folder(const std::string& input) {
  fs::remove_all(fuzz_folder() / "out.h5.work");
  const auto write = [](const std::string& name, const Bytes& bytes) {
    fuzz_folder().write("out.h5.work/" + name, bytes);
  };
  JournalHead head;
  const std::string rest = input.substr(input.copy(reinterpret_cast<char*>(&head), sizeof head));
  if (head.manifest_bytes == 0 || head.manifest_bytes > rest.size())
    return write("1.journal", rest);
  const Bytes manifest = rest.substr(0, head.manifest_bytes);
  skip_large_study(manifest);
  const Bytes runs = make_frame(rest.substr(manifest.size()));
  write("1.journal", frames_mark() + make_frame(manifest) + (head.is_under_way != 0 ? "" : runs));
  if (head.is_under_way == 0) return;
  const std::vector<Series> series = from_bytes<Manifest>(manifest).series;
  if (!series.empty())
    write(run_file_name({series[0].fingerprint, 0}, "progress"), frames_mark() + runs);
}

std::vector<std::string> journal_seeds(const TinySeries& one) {
  const Manifest manifest = lone_manifest(one);
  const Bytes first = to_bytes(manifest);
  expect(first.size() <= UINT16_MAX, "a tiny study's manifest is short");
  const auto length = static_cast<std::uint16_t>(first.size());
  const Record record = one.run().value();
  const std::uint64_t fingerprint = one.study->manifest().series[one.series].fingerprint;
  const Bytes runs = to_bytes(std::vector<FinishedRun>{{{fingerprint, 0}, record}});
  std::vector<std::string> seeds = {journal_input({length}, first + runs)};
  if (!one.study->workload(one.series).pooled) return seeds;
  seeds.push_back(journal_input(
      {length, 1}, first + to_bytes(SavedProgress{names_of(manifest.run_fields), record})));
  seeds.push_back(journal_input({}, frames_mark() + make_frame(first) + make_frame(runs)));
  return seeds;
}

// A final fit that stores a mixture.
struct StoredMixture {
  Manifest manifest;
  Record record;
  std::size_t field;  // of its arrays
};

const std::vector<StoredMixture>& stored_mixtures() {
  static const std::vector<StoredMixture> all = [] {
    std::vector<StoredMixture> fits;
    for (const TinySeries& one : tiny_mixtures(fuzz_folder())) {
      if (!one.name().ends_with("(final)")) continue;
      const Manifest manifest = lone_manifest(one);
      const Field* arrays = find_named(manifest.run_fields, "model_arrays");
      fits.push_back({manifest, one.run().value(),
                      static_cast<std::size_t>(arrays - manifest.run_fields.data())});
    }
    return fits;
  }();
  return all;
}

// Changed bytes would seldom give the small whole numbers that steer a mixture.
struct ArrayEdit {
  void apply(ModelArrays& arrays) const {
    constexpr std::array kExtremes = {1e300, -1e300, 1e29, 1e-300, 0x1p32 - 1, 1e9, 0.5, HUGE_VAL};
    std::vector<double>& numbers = arrays[array % arrays.size()];
    const double number = action % 4 != 1 ? value : value < 0 ? NAN : kExtremes[value % 8];
    if (action % 4 == 2) numbers.resize(numbers.size() / 2 + place % 3);
    if (action % 4 == 3 || numbers.empty()) return numbers.push_back(number);
    numbers[place % numbers.size()] = number;
  }

  std::uint16_t array, place;
  std::uint8_t action;
  std::int8_t value;
};

}  // namespace

const Sandbox& fuzz_folder() {
  static const Sandbox folder;
  return folder;
}

void report_in_full(const Results& results) {
  const StudyKind& study = study_kind_of(results.manifest());
  study.overview(results);
  const Report report(results, "", 1);
  for (const TableKind& kind : study.tables) {
    const Table table = report.table(kind.name);
    table.rows([&](const Row& cells) {
      expect(cells.size() == table.columns.size(), "a row has a cell for each column");
    });
  }
  report.findings();
  report.figures();
}

// Loads a work folder, and makes its report and predictions.
void fuzz_journal(const std::string& input) {
  all_tiny_series();  // for the tables
  write_work_folder(input);
  const Results results = load(fuzz_folder() / "out.h5");
  report_in_full(results);
  const bool has_wells = results.manifest().settings.find("wells.csv") != std::string::npos;
  Predictor(results, "", {}).apply(fuzz_folder() / (has_wells ? "wells.csv" : "logs.csv"));
}

// The first byte picks a stored model, which predicts after the edits that follow.
void fuzz_mixture(const std::string& input) {
  if (input.empty()) return;
  const StoredMixture& stored =
      stored_mixtures()[static_cast<unsigned char>(input[0]) % stored_mixtures().size()];
  ModelArrays arrays = split_arrays(stored.record.numbers(stored.field));
  ArrayEdit edit{};
  for (std::size_t at = 1; at + sizeof edit <= input.size(); at += sizeof edit) {
    std::memcpy(&edit, &input[at], sizeof edit);
    edit.apply(arrays);
  }
  const LongList edited = joined(arrays);
  Record record;
  for (std::size_t f = 0; f < stored.record.fields(); ++f)
    record.add(f == stored.field ? std::span<const double>(edited) : stored.record.numbers(f));
  Results results(stored.manifest);
  results.put({stored.manifest.series[0].fingerprint, 0}, std::move(record));
  admit_results(results, nullptr);
  Predictor(results, "", {}).apply(fuzz_folder() / "wells.csv");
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
    const std::vector<Bytes> states = one.states(one.name().starts_with("auto on") ? 12 : 3);
    fmt::print("{}: {} states\n", one.name(), states.size());
    for (const Bytes& state : states) write("state", index + state);
    for (const std::string& seed : journal_seeds(one)) write("journal", seed);
    ++index;
  }
  for (std::size_t m = 0; m < stored_mixtures().size(); ++m) {
    const std::string unchanged(1, static_cast<char>(m));
    fuzz_mixture(unchanged);
    write("mixture", unchanged + std::string(sizeof(ArrayEdit), '\1'));
  }
}

}  // namespace memeplex
