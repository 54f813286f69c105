#include "runtime/job.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/text.h"
#include "base/yaml.h"
#include "runtime/console.h"
#include "runtime/dry_run.h"
#include "runtime/resume.h"
#include "runtime/worker.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostExperimentBytes = 4'000'000;

// Requests a stop after a time, unless it is destroyed first.
std::jthread stop_after(double seconds, Stop& stop) {
  return std::jthread([seconds, &stop](const std::stop_token& over) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, over, std::chrono::duration<double>(seconds),
                                           [] { return false; });
    if (!over.stop_requested()) stop.request();
  });
}

// What `Study::look_ahead` is given.
class FirstRun final : public Task {
 public:
  explicit FirstRun(const Stop& stop) : stop_(stop) {}

  bool pause_wanted(double /*progress*/) override { return false; }
  bool checkpoint(const std::function<Bytes()>& /*state*/) override { return true; }
  void save_values(const Bytes& values) override { found += values; }
  void warn(const std::string& /*message*/) override {}
  const Stop& stop() const override { return stop_; }

  Bytes found;

 private:
  const Stop& stop_;
};

class Job {
 public:
  Job(World& world, const JobOptions& options, Stop& stop, MakeStudy make_study, Admit admit)
      : world_(world),
        stop_(stop),
        make_study_(make_study),
        admit_(admit),
        everyone_(world.everyone()),
        options_(options),
        // A plugin may change the working folder.
        output_(fs::absolute(options.output)),
        experiment_(fs::absolute(options.experiment)) {}

  JobOutcome run() {
    const std::jthread timer =
        options_.time_limit ? stop_after(*options_.time_limit, stop_) : std::jthread();
    Bytes text;
    together([&] {
      if (everyone_.leads())
        text = read_file(options_.experiment == "-" ? "/dev/stdin" : options_.experiment,
                         kMostExperimentBytes);
    });
    text = everyone_.broadcast(text);
    in_turns([&] { make_study_from(text); });
    check_ranks_agree();
    for (const std::string& note : manifest_.text("notes")) {
      if (everyone_.leads()) say("note: " + note);
    }
    if (options_.check || options_.dry_run) return everyone_.leads() ? dry_run() : JobOutcome{};

    together([&] {
      if (everyone_.leads()) prepare();
    });
    layout_ = from_bytes<Layout>(everyone_.broadcast(to_bytes(layout_)));
    if (everyone_.leads()) return lead();
    work(world_, stop_, nullptr, *study_, manifest_, layout_, options_.checkpoint_seconds);
    return {};
  }

 private:
  // Does a step on every rank. If it fails on any, all leave, and rank 0 says why, once.
  template <class Step>
  void together(Step step) {
    std::string failure;
    try {
      step();
    } catch (const std::exception& error) {
      failure = describe_failure(error);
    }
    const std::vector<Bytes> failures = everyone_.all_gather(failure);
    for (std::size_t rank = 0; rank < failures.size(); ++rank) {
      if (failures[rank].empty()) continue;
      if (!everyone_.leads()) throw SilentFailure();
      fail("{}{}", rank == 0 ? "" : fmt::format("on rank {}: ", rank), failures[rank]);
    }
  }

  // Likewise for a step that reads files, so that a file server hears from few nodes at a time. The
  // ranks of a node share its cache.
  template <class Step>
  void in_turns(Step step) {
    const auto at_once = static_cast<std::size_t>(std::max(4.0, std::sqrt(world_.nodes())));
    for (std::size_t first = 0; first < world_.nodes(); first += at_once) {
      together([&] {
        if (world_.node() >= first && world_.node() < first + at_once) step();
      });
    }
  }

  void make_study_from(const std::string& text) {
    use_vector_target_from_environment();
    Setting settings =
        parse_yaml(text, options_.experiment == "-" ? "settings" : options_.experiment.string());
    if (!settings.is_map()) {
      settings.refuse("holds no settings; an experiment has lines such as \"study: benchmark\"");
    }
    for (const std::string& assignment : options_.overrides) apply_override(settings, assignment);
    study_ = make_study_(settings, experiment_.parent_path());
    manifest_ = study_->manifest();
    manifest_.program = fmt::format("memeplex {}{}", this_build().version,
                                    current_vector_target().fused ? "" : kUnfused);
    manifest_.shards = options_.shards;
    // A check may be made on a login node, whose memory says nothing of the others'.
    if (everyone_.leads() && !options_.check)
      check_memory(*study_, manifest_, world_.ranks_on_node());
  }

  void check_ranks_agree() {
    Key own = Key(0).with(manifest_.program).with(this_build().commit);
    for (const Series& series : manifest_.series) own = own.with(series.fingerprint);
    const Bytes leaders = everyone_.broadcast(to_hex(own.value()));
    together([&] {
      if (leaders == to_hex(own.value())) return;
      fail(
          "this rank differs from rank 0 in its input files, its memeplex or having fused "
          "multiply-add, so their results would differ; use like nodes with one file system");
    });
  }

  JobOutcome dry_run() {
    Results results(manifest_);
    check_output();
    const fs::path output = resolve_link(output_);
    const fs::path folder = work_folder_of(output);
    EarlierRuns earlier{*study_};
    if (!options_.fresh) {
      adopt_saved_work(read_saved_work(output, files_in(folder, ".journal"), warn, {admit_}),
                       begun_runs_in(folder), options_.output, results, &earlier);
    }
    require_writable(folder / "lock");
    take_outdated(results, earlier);
    Backlog backlog = find_backlog(*study_, results, options_.shard);
    if (!backlog.empty()) require_writable(output);
    advise(backlog, world_.size() > 1 ? std::optional(world_.size()) : std::nullopt);
    if (options_.check) return {};
    return {.plan = describe_dry_run(*study_, stop_, results, std::move(backlog), world_.size(),
                                     options_.ranks_per_run)};
  }

  static void advise(const Backlog& backlog, std::optional<std::size_t> ranks) {
    if (const std::string advice = advice_on_ranks(backlog, ranks); !advice.empty())
      say("note: " + advice);
  }

  void take_outdated(Results& results, EarlierRuns& earlier) const {
    std::vector<RunId> outdated;
    results.each_finished([&](std::size_t series, std::uint64_t run, const Record& record) {
      if (study_->is_outdated(series, record))
        outdated.push_back({results.manifest().series[series].fingerprint, run});
    });
    for (const RunId id : outdated) {
      if (results.has(id)) earlier.records[id] = results.take(id);
    }
    std::erase_if(earlier.records, [&](const auto& one) { return results.has(one.first); });
  }

  void look_ahead() {
    for (Pending& pending : backlog_) {
      const RunId id{results_->manifest().series[pending.series].fingerprint, pending.runs[0]};
      FirstRun task(stop_);
      task.run = id.run;
      if (workspace_->has_begun(id)) task.saved = workspace_->read_checkpoint(id, false);
      task.series = pending.series;
      task.may_disband = options_.ranks_per_run == 0;
      if (const auto found = head_starts_.find(id); found != head_starts_.end())
        task.earlier = found->second.earlier;
      study_->look_ahead(task);
      pending.workload = study_->workload(pending.series);
      if (task.found.empty()) continue;
      if (pending.workload.pooled) workspace_->save_values(id, task.found);
      head_starts_[id].values = std::move(task.found);
    }
  }

  void check_output() const {
    if (std::error_code absent; fs::equivalent(output_, experiment_, absent)) {
      fail("{}: is the experiment file; give -o a name such as results.h5",
           options_.output.string());
    }
    require_results_or_nothing(output_);
  }

  void prepare() {
    check_output();
    workspace_.emplace(output_, options_.fresh, warn);
    results_.emplace(manifest_);
    std::vector<Results> saved = workspace_->read_saved(admit_);
    const bool output_is_current = !workspace_->has_journals() && !saved.empty() &&
                                   saved.back().manifest().settings == manifest_.settings;
    EarlierRuns earlier{*study_};
    adopt_saved_work(std::move(saved), workspace_->begun_runs(), options_.output, *results_,
                     &earlier);
    take_outdated(*results_, earlier);
    // What --fresh replaces, or a larger budget builds on, stays until its replacement is whole.
    holds_output_ = workspace_->replaces_output() || !earlier.records.empty();
    for (auto& [id, record] : earlier.records) head_starts_[id].earlier = std::move(record);
    backlog_ = find_backlog(*study_, *results_, options_.shard);
    std::unordered_set<std::uint64_t> growing;
    for (const Pending& pending : backlog_)
      growing.insert(manifest_.series[pending.series].fingerprint);
    for (std::size_t s = 0; s < manifest_.series.size(); ++s) {
      if (growing.contains(manifest_.series[s].fingerprint)) results_->add_build(s, this_build());
    }
    has_news_ = !backlog_.empty() || !output_is_current;
    if (has_news_) workspace_->open_journal(results_->manifest());
    look_ahead();
    layout_ = choose_layout(backlog_, world_.size(), options_.ranks_per_run);
  }

  JobOutcome lead() {
    const Stopwatch timer;
    const std::uint64_t runs = count_runs(backlog_);
    const std::uint64_t saved = results_->finished_runs();
    if (runs > 0) {
      say(fmt::format("{} to do {}{}", counted(runs, "run"),
                      describe_layout(layout_, world_.size()),
                      saved > 0 ? fmt::format("; {} saved earlier", grouped(saved)) : ""));
      advise(backlog_, world_.size());
    }
    Coordinator coordinator(world_, stop_, *workspace_, *results_,
                            Schedule(std::move(backlog_), layout_.teams), std::move(head_starts_),
                            how_to_go_on());
    work(world_, stop_, &coordinator, *study_, manifest_, layout_, options_.checkpoint_seconds);
    coordinator.finish();

    const std::uint64_t left = count_runs(find_backlog(*study_, *results_, options_.shard));
    if (has_news_ && (left == 0 || !holds_output_)) commit();
    const std::string output = options_.output.string();
    if (left > 0) {
      say(fmt::format("stopped with {} left; the work is saved, and {}", counted(left, "run"),
                      how_to_go_on()));
    } else if (runs > 0) {
      say(fmt::format("finished in {}; the results are in {}", format_duration(timer.seconds()),
                      output));
    } else {
      say(fmt::format("nothing new to run; the results are in {}", output));
    }
    return {.results = std::move(results_), .stopped = left > 0};
  }

  const char* how_to_go_on() const {
    return options_.fresh ? "the command without --fresh goes on from it"
                          : "the same command goes on from it";
  }

  void commit() {
    try {
      commit_results(*workspace_, *results_, admit_);
    } catch (const Error& error) {
      fail("{}; the work is intact in {}, and {}", error.what(),
           work_folder_of(workspace_->output()).string(), how_to_go_on());
    }
  }

  World& world_;
  Stop& stop_;
  MakeStudy make_study_;
  Admit admit_;
  Team everyone_;
  const JobOptions& options_;
  fs::path output_, experiment_;
  std::unique_ptr<Study> study_;
  Manifest manifest_;
  Layout layout_;

  // On rank 0.
  std::optional<Workspace> workspace_;
  std::optional<Results> results_;
  Backlog backlog_;
  std::map<RunId, HeadStart> head_starts_;
  bool holds_output_ = false;
  bool has_news_ = false;
};

}  // namespace

JobOutcome run_job(World& world, const JobOptions& options, Stop& stop, MakeStudy make_study,
                   Admit admit) {
  return Job(world, options, stop, make_study, admit).run();
}

}  // namespace memeplex
