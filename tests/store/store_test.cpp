#include <fcntl.h>

#include "base/options.h"
#include "store/hdf5_node.h"
#include "store/workspace.h"
#include "support/property.h"

namespace memeplex {
namespace {

struct ToySeries {
  double fact = stored(&fact, "fact", "a fact");
};

struct ToyRun {
  struct Pair {
    double first, second;
  };

  double scalar = stored(&scalar, "scalar", "one");
  std::vector<double> row = stored(&row, "row", "some");
  std::vector<std::uint64_t> counts = stored(&counts, "counts", "whole");
  std::vector<Pair> table = stored(&table, "table", "pairs");
};

Manifest toy_manifest(std::uint64_t runs) {
  Manifest manifest{"toy", "a: 1", "memeplex 0"};
  manifest.declare({{"label"}, &schema_of<ToySeries>(), &schema_of<ToyRun>()});
  for (const std::uint64_t fingerprint : {UINT64_MAX, std::uint64_t{7}}) {
    manifest.series.push_back({fingerprint,
                               runs,
                               "näme",
                               "{}",
                               {"a label"},
                               Record::of(ToySeries{0.1}),
                               3,
                               {{"1.0", "abc"}, {"1.1", "def"}}});
  }
  return manifest;
}

Record toy_record(std::size_t size, std::uint64_t seed) {
  const auto next = [&] { return static_cast<double>(1 + (scramble(++seed) >> 12)); };
  ToyRun run{.scalar = size == 0 ? NAN : 1 / next()};
  for (std::size_t i = 0; i < size; ++i) {
    run.row.push_back(next());
    run.counts.push_back(count_in(next()));
    run.table.push_back({next(), next()});
  }
  return Record::of(run);
}

Bytes contents(const Results& results) {
  Bytes bytes = to_bytes(results.manifest());
  results.each_finished([&](std::size_t series, std::uint64_t run, const Record& record) {
    bytes += fmt::format("{} {}", series, run) + to_bytes(record);
  });
  return bytes;
}

TEST_CASE("results come back from HDF5 as they went in") {
  const Sandbox sandbox;
  check_property([&] {
    Results results(toy_manifest(9));
    for (const std::uint64_t k :
         *rc::gen::container<std::vector<std::uint64_t>>(rc::gen::inRange<std::uint64_t>(0, 18))) {
      results.put({k < 9 ? UINT64_MAX : 7, k % 9}, toy_record(*rc::gen::inRange(0, 6), k));
    }
    sandbox.write("toy.h5", results_file_image(results));
    RC_ASSERT(contents(read_results_file(sandbox / "toy.h5")) == contents(results));
  });

  Results large(toy_manifest(40));
  for (std::uint64_t run = 0; run < 40; ++run) large.put({7, run}, toy_record(run * 101, run));
  sandbox.write("large.h5", results_file_image(large));
  CHECK((contents(read_results_file(sandbox / "large.h5")) == contents(large)));
}

TEST_CASE("a later version reads fields by name and gives its new ones their defaults") {
  struct LaterRun {
    std::uint64_t restarts = stored(&restarts, "restarts", "new", {.older_files = 5});
    std::vector<ToyRun::Pair> table = stored(&table, "table", "moved up");
    LongList log = stored(&log, "log", "new", {.older_files = 0});
    std::vector<std::uint64_t> counts = stored(&counts, "counts", "whole");
    std::vector<double> row = stored(&row, "row", "some");
    double scalar = stored(&scalar, "scalar", "one");
  };
  Results results(toy_manifest(1));
  results.put({7, 0}, toy_record(2, 1));
  results.conform({{"label"}, &schema_of<ToySeries>(), &schema_of<LaterRun>()});
  const Record& record = results.records(results.manifest().series[1])[0];
  const auto before = toy_record(2, 1).as<ToyRun>();
  CHECK(record[&LaterRun::restarts] == 5);
  CHECK(record[&LaterRun::log].empty());
  CHECK(record[&LaterRun::scalar] == before.scalar);
  CHECK(record[&LaterRun::table][1].second == before.table[1].second);
  CHECK(record.as<LaterRun>().counts == before.counts);
  CHECK_SAYS(refusal([&] {
               results.conform({{"label"}, &schema_of<ToySeries>(), &schema_of<ToyRun>()});
             }),
             "/runs/restarts is unknown to this memeplex");
}

TEST_CASE("a flipped bit anywhere in a results file is noticed") {
  const Sandbox sandbox;
  Results results(toy_manifest(3));
  results.put({7, 1}, toy_record(4, 1));
  const Bytes image = results_file_image(results);
  for (std::uint64_t flip = 0; flip < 2000; ++flip) {
    // The first flips go through the checksum itself.
    const std::size_t bit =
        flip < 400 ? 8 * image.size() - 1 - flip : scramble(flip) % (8 * image.size());
    Bytes damaged = image;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1 << (bit % 8)));
    sandbox.write("toy.h5", damaged);
    REQUIRE_THAT(refusal([&] { read_results_file(sandbox / "toy.h5"); }),
                 says("checksum does not match"));
  }
}

TEST_CASE("an added option changes a fingerprint only where it changes the runs") {
  const auto fingerprint = [](const char* given, const std::vector<Option>& declared) {
    Series series;
    series.identify(Options(yaml(given), declared, "toy").all());
    return series.fingerprint;
  };
  const Option old = Option::number("a", "1", 0, 9, "");
  const Option added = Option::number("b", "2", 0, 9, "").added("0");
  CHECK(fingerprint("{b: 0.0}", {old, added}) == fingerprint("{}", {old}));
  CHECK(fingerprint("{}", {old, added}) != fingerprint("{}", {old}));
}

TEST_CASE("a file that is cut short or foreign or newer gets one clear line") {
  const Sandbox sandbox;
  const auto why = [&](const Bytes& bytes) {
    sandbox.write("bad.h5", bytes);
    const Outcome outcome = sandbox.memeplex({"report", "bad.h5"});
    CHECK(outcome.status == 1);
    CHECK(occurrences(outcome.err, "\n") == 1);
    return outcome.err;
  };
  const Bytes image = results_file_image(Results(toy_manifest(1)));
  for (const Bytes& bytes : {Bytes(), Bytes("a,b\n"), image.substr(0, image.size() / 2)}) {
    CHECK_SAYS(why(bytes), "bad.h5: not a memeplex results file, or a damaged one");
  }
  const Hdf5Node file = Hdf5Node::create_file();
  CHECK_SAYS(why(file.file_image()), "another program's");
  file.set_attribute("format", "memeplex results");
  file.set_attribute("format_version", 99);
  CHECK_SAYS(why(file.file_image()), "has format 99");
}

TEST_CASE("a journal cut or damaged anywhere gives its whole frames and nothing else") {
  const Sandbox sandbox;
  const Words payloads = {"first", "", "the third"};
  Bytes whole = frames_mark();
  std::vector<std::size_t> ends;
  for (const Bytes& payload : payloads) ends.push_back((whole += make_frame(payload)).size());
  for (std::size_t at = frames_mark().size(); at < whole.size(); ++at) {
    Bytes flipped = whole;
    flipped[at] ^= 0x40;
    const Words expected(payloads.begin(),
                         payloads.begin() + (std::ranges::upper_bound(ends, at) - ends.begin()));
    for (const Bytes& bytes : {whole.substr(0, at), flipped}) {
      sandbox.write("frames", bytes);
      Words read;
      read_frames(File(sandbox / "frames", O_RDONLY), "frames",
                  [&](const Bytes& frame, std::uint64_t) { read.push_back(frame); });
      CHECK(read == expected);
    }
  }
}

TEST_CASE("a state replaces this job's values but not an earlier job's") {
  const Sandbox sandbox;
  const RunId id{7, 0};
  const auto next_job = [&] { return Workspace(sandbox / "out.h5", false, nullptr); };
  next_job().save_values(id, "old ");
  {
    Workspace job = next_job();
    job.save_values(id, "covered ");
    job.save_state(id, "state");
    job.save_values(id, "new");
  }
  Workspace job = next_job();
  CHECK(job.read_checkpoint(id).state == "state");
  CHECK(job.read_checkpoint(id).values == "old new");
  job.open_journal(toy_manifest(1));
  job.save_finished({{id, toy_record(1, 1)}});
  CHECK(load_results(sandbox / "out.h5").has(id));
  // Until the journal is on the disk, a power cut would leave only those.
  CHECK(job.begun_runs().size() == 1);
  job.sync();
  CHECK(job.begun_runs().empty());
}

}  // namespace
}  // namespace memeplex
