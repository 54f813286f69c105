#include "base/text.h"
#include "fuzz/tiny_studies.h"
#include "memeplex/jobs.h"
#include "models/ensemble/member.h"
#include "simd/random.h"
#include "store/workspace.h"
#include "support/jobs.h"

namespace memeplex {
namespace {

// One series with its first run, to be taken apart.
struct LoneRun {
  explicit LoneRun(const TinySeries& one)
      : manifest(one.study->manifest()), record(one.run().value()) {
    manifest.series = {Series(manifest.series[one.series])};
  }

  Results results() const {
    Results whole(manifest);
    whole.put({manifest.series[0].fingerprint, 0}, record);
    return whole;
  }
  std::string why() const {
    return refusal([&] {
      Results read = results();
      admit_results(read, nullptr);
    });
  }
  // After `change` on the numbers of a field of the run.
  std::string why_with(const std::string& name,
                       const std::function<void(std::vector<double>&)>& change) const {
    LoneRun changed = *this;
    changed.record = {};
    for (std::size_t f = 0; f < manifest.run_fields.size(); ++f) {
      std::vector<double> numbers(record.numbers(f).begin(), record.numbers(f).end());
      if (manifest.run_fields[f].name == name) change(numbers);
      changed.record.add(numbers);
    }
    return changed.why();
  }

  Manifest manifest;
  Record record;
};

const TinySeries& tiny_named(const std::vector<TinySeries>& all, const std::string& name) {
  const auto found = std::ranges::find(all, name, &TinySeries::name);
  if (found == all.end()) fail("there is no tiny series {}", name);
  return *found;
}

bool may_be_absent(const Field& field) { return field.options.older_files.has_value(); }
bool may_be_absent(const TextList& /*list*/) { return false; }

TEST_CASE("results that lack a field or a label or a text are refused in every study") {
  const Sandbox sandbox;
  const std::vector<TinySeries> fits = tiny_fits(sandbox);
  for (const TinySeries& one :
       {tiny_benchmarks()[0], tiny_named(fits, "ridge (final)"), tiny_named(fits, "svm (final)")}) {
    const LoneRun whole(one);
    CHECK(whole.why() == "(accepted)");
    const auto drop_each = [&](auto list) {
      for (std::size_t i = 0; i < (whole.manifest.*list).size(); ++i) {
        if (may_be_absent((whole.manifest.*list)[i])) continue;
        LoneRun lacking = whole;
        (lacking.manifest.*list).erase((lacking.manifest.*list).begin() + i);
        CHECK_SAYS(lacking.why(), (whole.manifest.*list)[i].name + " is missing");
      }
    };
    for (const auto list : {&Manifest::fact_fields, &Manifest::run_fields, &Manifest::data_fields})
      drop_each(list);
    drop_each(&Manifest::texts);

    LoneRun lacking = whole;
    lacking.manifest.series[0].labels.pop_back();
    CHECK_SAYS(lacking.why(), "a row of /series");
    lacking.manifest.label_names.pop_back();
    CHECK_SAYS(lacking.why(), "the labels of /series are not");
    lacking = whole;
    lacking.manifest.study[0] ^= 0x20;
    CHECK_SAYS(lacking.why(), "its study is");
    lacking = whole;
    lacking.manifest.series[0].facts = {};
    CHECK_SAYS(lacking.why(), "a row of /series lacks fields");
    lacking = whole;
    lacking.manifest.run_fields[0].form = Field::kRow;
    CHECK_SAYS(lacking.why(), "has the wrong shape");
    CHECK_SAYS(whole.why_with("seconds", [](auto& numbers) { numbers.clear(); }),
               "/runs/seconds has the wrong length");
  }
}

TEST_CASE("results whose parts are short or point past one another are refused") {
  const auto shorten = [](std::vector<double>& numbers) { numbers.pop_back(); };
  const auto set = [](std::size_t place, double value) {
    return [=](std::vector<double>& numbers) { numbers.at(place) = value; };
  };
  const LoneRun search(tiny_benchmarks()[0]);
  for (const std::string field : {"point", "history", "positions"})
    CHECK_SAYS(search.why_with(field, shorten), "/runs/" + field + " has the wrong length");
  CHECK_SAYS(search.why_with("evaluations", set(0, NAN)), "/runs/evaluations holds nan");

  const Sandbox sandbox;
  const std::vector<TinySeries> fits = tiny_fits(sandbox);
  const LoneRun ridge(tiny_named(fits, "ridge (final)"));
  for (const char* field : {"weights", "input_ranges", "target_range", "training"})
    CHECK_THAT(ridge.why_with(field, shorten),
               says("is damaged") || says("are damaged") || says("wrong length"));
  CHECK_SAYS(ridge.why_with("inputs", set(0, 99)), "/runs/inputs holds 99");
  for (const char* field : {"target_range", "limits"})
    CHECK_SAYS(ridge.why_with(field, set(0, 99)), "runs backward");
  CHECK_SAYS(LoneRun(tiny_named(fits, "wrapper (final)")).why_with("limits", shorten),
             "/runs/limits has the wrong length");
  const LoneRun network(tiny_named(fits, "pso-bp (final)"));
  CHECK_SAYS(network.why_with("descent_curve", set(0, 1e200)), "/runs/descent_curve holds 1e+200");
  for (const char* name : {"variables", "variable_units", "count_fates", "depth_unit", "wells"}) {
    LoneRun lacking = ridge;
    find_named(lacking.manifest.texts, name)->texts.pop_back();
    CHECK_SAYS(lacking.why(), "/texts/");
  }

  const LoneRun svm(tiny_named(fits, "svm (random)"));
  for (const std::size_t column : {0, 2, 3, 4})
    CHECK_SAYS(svm.why_with("predictions", set(column, 9)), "/runs/predictions holds 9");
  CHECK_SAYS(LoneRun(tiny_named(fits, "svm (final)")).why_with("features", set(1, NAN)),
             "/runs/features holds nan");
  const LoneRun reduct(tiny_named(fits, "bpso (final)"));
  CHECK_SAYS(reduct.why_with("reduct_count", set(0, 0)), "/runs/reduct_count holds 0");
  const LoneRun exact(tiny_named(fits, "exact (final)"));
  CHECK_SAYS(exact.why_with("dependency", set(0, 0.5)), "/runs/dependency holds 0.5");
}

TEST_CASE("each command gives one line for a cut or foreign or incomplete results file") {
  const PluginStudy study(1, 100, "pso");
  LoneRun lacking(tiny_benchmarks()[0]);
  lacking.manifest.run_fields.resize(1);
  const Bytes incomplete = results_file_image(lacking.results());
  const std::vector<Words> commands = {{"run", "study.yaml"},
                                       {"merge", "study.h5", "-o", "merged.h5"},
                                       {"report", "study.h5"},
                                       {"predict", "study.h5", "well.las", "-o", "out"}};
  for (const Bytes& bytes : {incomplete, incomplete.substr(0, 3000), Bytes("a,b\n")}) {
    study.write("study.h5", bytes);
    for (const Words& command : commands) {
      const Outcome outcome = study.memeplex(command);
      CHECK(outcome.status == 1);
      CHECK(outcome.out.empty());
      CHECK(occurrences(outcome.err, "\n") == 1);
      CHECK_SAYS(outcome.err, "error: study.h5: not a memeplex results file, or a damaged one (");
    }
    CHECK((study.read("study.h5") == bytes));
  }
}

TEST_CASE("a journal with sound checksums and unsound contents is named") {
  const Sandbox sandbox;
  const auto why = [&](const Manifest& manifest, const Bytes& runs) {
    sandbox.write("x.h5.work/1.journal",
                  frames_mark() + make_frame(to_bytes(manifest)) + make_frame(runs));
    return refusal([&] { load_results(sandbox / "x.h5"); });
  };
  const auto one_record = [](const std::vector<double>& numbers) {
    return to_bytes(std::uint64_t{1}) + to_bytes(RunId()) + to_bytes(numbers);
  };
  Manifest manifest{.series = {{.runs = 1, .name = "a"}}};
  CHECK(why(manifest, one_record({1, 7})) == "(accepted)");
  for (const double length : {2.0, -1.0, std::nan("")})
    CHECK_SAYS(why(manifest, one_record({length, 7})), "1.journal: not a journal of this memeplex");
  CHECK_SAYS(why(manifest, one_record({1, 7}) + "?"), "longer than it should be");
  manifest.series.push_back({.runs = 2, .name = "b"});
  CHECK_SAYS(why(manifest, ""), "b has two counts of runs");
  manifest.series.back().runs = UINT64_MAX;
  CHECK_SAYS(why(manifest, ""), "a count of runs or shards is out of range");
}

// Returns how many of the changed states were refused. Any other failure ends the test.
std::size_t refusals_of_changed_states(const TinySeries& one, const Bytes& state,
                                       std::size_t first_bytes = SIZE_MAX) {
  std::size_t refused = 0;
  // Flags put the numbers at any offset.
  for (std::size_t at = 0; at + 2 <= std::min(first_bytes, state.size()); ++at) {
    if (state[at] != 0 || state[at + 1] != 0) continue;
    Bytes changed = state;
    changed[at] = '\x7F';
    refused += refusal([&] { one.run(changed, 1); }) != "(accepted)" ? 1 : 0;
  }
  return refused;
}

TEST_CASE("an optimiser refuses a state that is not its own or is out of range") {
  const std::vector<TinySeries> all = tiny_benchmarks();
  for (std::size_t i = 0; i < all.size(); ++i) {
    CAPTURE(all[i].name());
    const Bytes state = all[i].states().at(1);
    CHECK(all[i].run(state).has_value());
    CHECK_THROWS_AS(all[(i + 1) % all.size()].run(state), UnfitArchive);
    CHECK_THROWS_AS(all[i].run(state.substr(0, state.size() - 1)), UnfitArchive);
    CHECK(refusals_of_changed_states(all[i], state) > 0);
  }
}

TEST_CASE("a run of a design goes on from what it saved and refuses that if it is cut") {
  for (const TinySeries& one : tiny_designs()) {
    CAPTURE(one.name());
    const Bytes state = one.states().back();
    CHECK(one.run(state).has_value());
    CHECK_THROWS_AS(one.run(state.substr(0, state.size() - 1)), UnfitArchive);
  }
}

TEST_CASE("a model or a search for reducts refuses a state that is out of range") {
  const Sandbox sandbox;
  const std::vector<TinySeries> fits = tiny_fits(sandbox);
  for (const std::string name : {"auto", "pso-bp", "melm-pso", "bpso", "svm+bpso", "exact"}) {
    CAPTURE(name);
    const TinySeries& one = tiny_named(fits, name + " (final)");
    const std::vector<Bytes> states = one.states();
    REQUIRE_FALSE(states.empty());
    CHECK(one.run(states.back()).has_value());
    CHECK(refusals_of_changed_states(one, states.back(), 200) > 0);
  }
}

TEST_CASE("a saved random stream with a dead lane is refused") {
  Random random(Key(1));
  for (std::size_t word = 0; word < 4; ++word) {
    CHECK_NOTHROW(load_with(to_bytes(random), [&](Archive& archive) { archive(random); }));
    random.words()[word * kLanes + 5] = 0;
  }
  CHECK_THROWS_AS(load_with(to_bytes(random), [&](Archive& archive) { archive(random); }),
                  UnfitArchive);
}

TEST_CASE("a saved network with a weight that is no number is refused") {
  BypassNetwork network(2);
  CHECK(from_bytes<BypassNetwork>(to_bytes(network)).slopes.size() == 2);
  const bool in_bias = GENERATE(true, false);
  (in_bias ? network.bias : network.slopes[1]) = in_bias ? NAN : 1e300;
  CHECK_THROWS_AS(from_bytes<BypassNetwork>(to_bytes(network)), UnfitArchive);
}

TEST_CASE("results with a baseline and no model draw no warning") {
  const Sandbox sandbox;
  const Results results = LoneRun(tiny_named(tiny_fits(sandbox), "ridge (random)")).results();
  CHECK(study_kind_of(results.manifest()).overview(results).warning.empty());
}

TEST_CASE("a state that does not suit its run is named and the other work is kept") {
  const PluginStudy study(2, 5000, "pso");
  study.execute(PluginStudy::job(0, {"PLUGIN_SIGNAL_AT=7000"}));
  const fs::path state = files_in(study / "study.h5.work", ".state").at(0);
  study.write(state, frames_mark() + make_frame("as an optimiser saved it before a change"));
  const Outcome outcome = study.execute(PluginStudy::job(0));
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "remove " + state.filename().string() + " from the work folder");
  fs::remove(state);
  CHECK_SAYS(study.execute(PluginStudy::job(0)).err, "1 saved earlier");
  study.check_finishes_like_unbroken();
}

}  // namespace
}  // namespace memeplex
