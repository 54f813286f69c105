#include "store/results_file.h"

#include <fcntl.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <mutex>
#include <sstream>
#include <utility>

#include "base/error.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "store/format_1.h"
#include "store/hdf5_fields.h"
#include "store/seal.h"

namespace memeplex {
namespace {

constexpr const char* kFormatName = "memeplex results";

const std::vector<Field> kRunKeys = {
    {"series", "the row of this run's series in /series, from 0", Field::kScalar, true},
    {"run", "its number in that series, from 1", Field::kScalar, true}};
const std::vector<Field> kSeriesKeys = {
    {"runs", "the runs asked for", Field::kScalar, true},
    {"revision", "of the algorithm or model; runs of two revisions are never pooled",
     Field::kScalar, true}};

// A series that grew under several builds has a word for each.
constexpr std::pair<const char*, std::string Build::*> kBuildParts[] = {
    {"version", &Build::version}, {"commit", &Build::commit}};

std::vector<std::string> words_in(const std::string& text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

// HDF5 is often built for one thread.
std::mutex hdf5_turn;

// Groups list their datasets in an attribute, since HDF5 keeps no order.
void write_names(const Hdf5Node& group, const char* attribute,
                 const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : " ") + name;
  group.set_attribute(attribute, text);
}

std::vector<std::string> read_names(const Hdf5Node& group, const char* attribute) {
  return words_in(group.text_attribute(attribute));
}

void write_records(const Hdf5Node& group, const std::vector<Field>& fields,
                   const std::vector<const Record*>& records) {
  std::vector<std::string> names;
  for (std::size_t f = 0; f < fields.size(); ++f) {
    write_field(group, fields[f], records.size(),
                [&](std::size_t i) { return records[i]->numbers(f); });
    names.push_back(fields[f].name);
  }
  write_names(group, "fields", names);
}

void write_key(const Hdf5Node& group, const Field& field, const std::vector<double>& keys) {
  write_field(group, field, keys.size(), [&](std::size_t i) { return std::span(&keys[i], 1); });
}

void write_series(const Hdf5Node& group, const Manifest& manifest) {
  const auto write_texts = [&](const std::string& name, auto text_of) {
    std::vector<std::string> texts;
    for (const Series& series : manifest.series) texts.push_back(text_of(series));
    group.write_texts(name, texts);
  };
  write_texts("fingerprint", [](const Series& series) { return to_hex(series.fingerprint); });
  write_texts("name", [](const Series& series) { return series.name; });
  write_texts("settings", [](const Series& series) { return series.settings; });
  for (const auto& [name, part] : kBuildParts) {
    write_texts(name, [&, part = part](const Series& series) {
      std::string text;
      for (const Build& build : series.builds) text += (text.empty() ? "" : " ") + build.*part;
      return text;
    });
  }
  for (std::size_t l = 0; l < manifest.label_names.size(); ++l) {
    write_texts(manifest.label_names[l], [&](const Series& series) { return series.labels[l]; });
  }
  write_names(group, "labels", manifest.label_names);

  std::vector<double> runs, revisions;
  std::vector<const Record*> facts;
  for (const Series& series : manifest.series) {
    runs.push_back(static_cast<double>(series.runs));
    revisions.push_back(static_cast<double>(series.revision));
    facts.push_back(&series.facts);
  }
  write_key(group, kSeriesKeys[0], runs);
  write_key(group, kSeriesKeys[1], revisions);
  write_records(group, manifest.fact_fields, facts);
}

void write_runs(const Hdf5Node& group, const Results& results) {
  std::vector<double> series_rows;
  std::vector<double> numbers;
  std::vector<const Record*> records;
  results.each_finished([&](std::size_t series, std::uint64_t run, const Record& record) {
    series_rows.push_back(static_cast<double>(series));
    numbers.push_back(static_cast<double>(run + 1));
    records.push_back(&record);
  });
  write_key(group, kRunKeys[0], series_rows);
  write_key(group, kRunKeys[1], numbers);
  write_records(group, results.manifest().run_fields, records);
}

std::vector<Field> read_fields(const Hdf5Node& group) {
  std::vector<Field> fields;
  for (const std::string& name : read_names(group, "fields")) {
    fields.push_back(describe_field(group, name));
  }
  return fields;
}

bool is_results_file(const Hdf5Node& file) {
  return file.has_attribute("format") && file.text_attribute("format") == kFormatName;
}

std::uint64_t whole_in(double number, std::uint64_t least, std::uint64_t most) {
  if (!(number >= static_cast<double>(least) && number <= static_cast<double>(most))) {
    fail("a count is out of range");
  }
  return static_cast<std::uint64_t>(number);
}

void read_series(const Hdf5Node& group, std::int64_t version, Manifest& manifest) {
  const std::size_t count = group.open("fingerprint").rows();
  manifest.series.resize(count);
  const auto read_texts = [&](const std::string& name, auto take) {
    const std::vector<std::string> texts = group.open(name).read_texts();
    if (texts.size() != count) fail("{} has the wrong length", name);
    for (std::size_t i = 0; i < count; ++i) take(manifest.series[i], texts[i]);
  };
  read_texts("fingerprint", [](Series& series, const std::string& hex) {
    std::from_chars(hex.data(), hex.data() + hex.size(), series.fingerprint, 16);
  });
  read_texts("name", [](Series& series, const std::string& text) { series.name = text; });
  read_texts("settings", [](Series& series, const std::string& text) { series.settings = text; });
  manifest.label_names = read_names(group, "labels");
  for (const std::string& label : manifest.label_names) {
    read_texts(label,
               [](Series& series, const std::string& text) { series.labels.push_back(text); });
  }

  manifest.fact_fields = read_fields(group);
  FieldReader runs(group, kSeriesKeys[0], count);
  for (Series& series : manifest.series) series.runs = whole_in(runs.next()[0], 1, kMostRuns);
  for (const Field& field : manifest.fact_fields) {
    FieldReader reader(group, field, count);
    for (Series& series : manifest.series) series.facts.add(reader.next());
  }
  if (version == 1) return upgrade_from_format_1(manifest);
  FieldReader revisions(group, kSeriesKeys[1], count);
  for (Series& series : manifest.series)
    series.revision = whole_in(revisions.next()[0], 1, UINT32_MAX);
  for (const auto& [name, part] : kBuildParts) {
    read_texts(name, [part = part](Series& series, const std::string& text) {
      const std::vector<std::string> words = words_in(text);
      series.builds.resize(words.size());
      for (std::size_t b = 0; b < words.size(); ++b) series.builds[b].*part = words[b];
    });
  }
}

void read_runs(const Hdf5Node& group, const FieldFilter& needed, Results& results) {
  const Manifest& manifest = results.manifest();
  const std::size_t count = group.open("run").rows();
  FieldReader series_rows(group, kRunKeys[0], count);
  FieldReader numbers(group, kRunKeys[1], count);
  std::vector<std::optional<FieldReader>> readers(manifest.run_fields.size());
  for (std::size_t f = 0; f < readers.size(); ++f) {
    const Field& field = manifest.run_fields[f];
    if (!needed || needed(manifest, field)) readers[f].emplace(group, field, count);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Series& series =
        manifest.series[whole_in(series_rows.next()[0] + 1, 1, manifest.series.size()) - 1];
    Record record;
    for (auto& reader : readers) record.add(reader ? reader->next() : std::span<const double>());
    record.shrink();
    results.put({series.fingerprint, whole_in(numbers.next()[0], 1, series.runs) - 1},
                std::move(record));
  }
}

}  // namespace

Bytes results_file_image(const Results& results) {
  const Manifest& manifest = results.manifest();
  const std::scoped_lock turn(hdf5_turn);
  const Hdf5Node file = Hdf5Node::create_file();
  file.set_attribute("format", kFormatName);
  file.set_attribute("format_version", kFormatVersion);
  file.set_attribute("program", manifest.program);
  file.set_attribute("study", manifest.study);
  file.set_attribute("settings", manifest.settings);
  file.set_attribute("shards", static_cast<std::int64_t>(manifest.shards));
  write_series(file.create_group("series"), manifest);
  write_runs(file.create_group("runs"), results);
  write_records(file.create_group("data"), manifest.data_fields, {&manifest.data});
  const Hdf5Node texts = file.create_group("texts");
  for (const TextList& list : manifest.texts) texts.write_texts(list.name, list.texts);
  write_names(texts, "lists", names_of(manifest.texts));
  return sealed(file.file_image());
}

void refuse_results_file(const std::filesystem::path& path, std::string_view cause) {
  fail("{}: not a memeplex results file, or a damaged one ({})", path.string(), cause);
}

void require_results_or_nothing(const std::filesystem::path& output) {
  if (!output.has_filename() || (fs::exists(output) && !fs::is_regular_file(output)))
    fail("{}: is not a file; give -o a name such as results.h5", output.string());
  if (!fs::exists(output) || fs::is_empty(output)) return;
  bool ours = File(output, O_RDONLY).read(4) == "\x89HDF";
  try {
    check_seal(output);
    const std::scoped_lock turn(hdf5_turn);
    if (ours) ours = is_results_file(Hdf5Node::open_file(output));
  } catch (const Error&) {
    ours = ours && output.extension() == ".h5";
  }
  if (!ours) {
    refuse_results_file(output, "a file of another kind is never replaced; give -o another name");
  }
}

Results read_results_file(const std::filesystem::path& path, const FieldFilter& needed) {
  // HDF5 does not say why it cannot open a file.
  File(path, O_RDONLY).read(1);
  std::int64_t version = 0;
  try {
    check_seal(path);
    const std::scoped_lock turn(hdf5_turn);
    const Hdf5Node file = Hdf5Node::open_file(path);
    if (!is_results_file(file)) {
      fail("it is another program's HDF5 file");
    }
    version = file.whole_attribute("format_version");
    if (version >= 1 && std::cmp_less_equal(version, kFormatVersion)) {
      Manifest manifest{
          file.text_attribute("study"), file.text_attribute("settings"),
          file.text_attribute("program"),
          whole_in(static_cast<double>(file.whole_attribute("shards")), 1, kMostRuns)};
      read_series(file.open("series"), version, manifest);
      manifest.data_fields = read_fields(file.open("data"));
      for (const Field& field : manifest.data_fields)
        manifest.data.add(FieldReader(file.open("data"), field, 1).next());
      const Hdf5Node texts = file.open("texts");
      for (const std::string& name : read_names(texts, "lists"))
        manifest.texts.push_back({name, texts.open(name).read_texts()});
      manifest.run_fields = read_fields(file.open("runs"));
      Results results(std::move(manifest));
      read_runs(file.open("runs"), needed, results);
      return results;
    }
  } catch (const Error& error) {
    refuse_results_file(path, error.what());
  }
  fail("{}: has format {}, and this memeplex reads up to format {}; use a newer memeplex",
       path.string(), version, kFormatVersion);
}

}  // namespace memeplex
