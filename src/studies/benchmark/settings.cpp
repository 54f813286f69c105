#include "studies/benchmark/settings.h"

#include <algorithm>
#include <map>

#include "outside/outside_kinds.h"
#include "store/results.h"
#include "studies/benchmark/imported.h"
#include "studies/benchmark/record.h"

namespace memeplex {
namespace {

constexpr std::size_t kMostSeries = 100'000;
// Over all problems, whose boxes are all held at once.
constexpr std::size_t kMostCoordinates = 20'000'000;

// The entry's own dimension, else that of its bounds, else the study's.
std::vector<Setting> dimensions_of(const Options& entry, const Options& study,
                                   const ProblemKind& kind) {
  if (entry.has("dimension")) return entry["dimension"].as_list();
  if (entry.has("bounds")) {
    const std::vector<Setting>& pairs = entry["bounds"].items;
    if (!pairs.empty() && pairs[0].is_list()) return {Setting::of(std::to_string(pairs.size()))};
  }
  if (study.has("dimension")) return study["dimension"].as_list();
  if (entry.has("bounds"))
    entry.all().refuse("needs \"dimension\", or a pair of bounds for each coordinate");
  return {Setting::of(std::to_string(kind.usual_dimension ? kind.usual_dimension(entry) : 30))};
}

void spell_numbers(Setting& setting) {
  if (setting.is_text()) setting.text = fmt::format("{}", setting.as_number());
  for (Setting& item : setting.items) spell_numbers(item);
}

Setting written_number(double number) { return Setting::of(fmt::format("{}", number)); }

double read_target(const Setting& target) {
  const double error = target.as_number();
  if (error < 0)
    target.refuse("is an error, the distance from the optimum's value, and cannot be negative");
  return error;
}

// A function of a suite is a problem of its own. Its instances share that label.
std::string member_label(const std::string& label, SuiteMember member) {
  return member.function == 0 ? label : fmt::format("{} f{}", label, member.function);
}

Setting at_dimension(const Options& checked, std::size_t dimension) {
  Setting resolved = checked.all();
  resolved.put("dimension", Setting::of(std::to_string(dimension)));
  return resolved;
}

Option dimension_option() {
  return Option::structured("dimension", Option::kAbsent,
                            fmt::format("1 to {}, or a list", kMostDimensions),
                            "coordinates; test functions have 30 unless told");
}

Option run_length_option(std::string help) {
  return Option::structured("budget", Option::kAbsent,
                            "{evaluations: N}, {iterations: N} or {evaluations_per_dimension: N}",
                            std::move(help));
}

// Where the file lists none, `--set algorithms.auto.parallel=4` has made a map of its steps.
Setting algorithms_setting(const Options& options) {
  Setting list = Setting::list();
  list.items.push_back(Setting::of("auto"));
  list.origin = list.items[0].origin = options.all().origin;
  list.name = list.path = "algorithms";
  if (!options.has("algorithms")) return list;
  const Setting& given = options["algorithms"];
  if (!given.is_map() || given.overrides || !given.origin.starts_with("--set") ||
      given.find("name") != nullptr)
    return given;
  for (const Setting& entry : given.items) {
    if (!entry.is_map()) list.assign(entry.name, entry);
    for (const Setting& value : entry.is_map() ? entry.items : std::vector<Setting>())
      list.assign(entry.name + "." + value.name, value);
  }
  return list;
}

}  // namespace

std::string series_name(const std::string& algorithm, const ProblemCase& one) {
  const std::uint64_t instance = one.problem.member.instance;
  return fmt::format("{} on {}{} at D={}", algorithm, one.label,
                     instance == 1 ? "" : fmt::format(" instance {}", instance),
                     one.problem.space.dimension());
}

Option indicator_option() {
  Option option = Option::choice("indicator", {"hypervolume", "igd", "igd_plus"},
                                 "with several objectives: what the tables and tests compare; by "
                                 "default hypervolume. It changes no run");
  option.fallback = Option::kAbsent;
  return option;
}

std::vector<Option> BenchmarkSettings::problem_options() {
  return {dimension_option(), run_length_option("the length of a run, in place of the study's")};
}

const std::vector<Option>& BenchmarkSettings::options() {
  static const std::vector<Option> declared = {
      seed_option(),
      Option::whole("runs", "1", 1, kMostRuns,
                    "independent runs of each algorithm on each problem"),
      dimension_option(),
      run_length_option("the length of a run; needed unless each problem has its own"),
      Option::structured("target", Option::kAbsent, "0 or more", "the error at which a run stops"),
      Option::whole("stall", Option::kAbsent, 1, 1'000'000'000'000'000,
                    "evaluations without improvement at which a run stops"),
      Option::structured("targets", Option::kAbsent, "a list of errors",
                         "for expected running times; by default 100 to 1e-8, five to a decade"),
      indicator_option(),
      Option::structured("problems", Option::kRequired, "a list", "what to optimise"),
      Option::structured("algorithms", Option::kAbsent, "a list",
                         "the optimisers to run; by default auto"),
      Option::structured("keep", Option::kAbsent,
                         "a list of improvements, positions and evaluations",
                         "also store every improvement, every point visited, or the table of "
                         "evaluations of a formula or a quick plugin")};
  return declared;
}

BenchmarkSettings::BenchmarkSettings(const Options& options, const std::filesystem::path& folder)
    : seed(options.whole("seed")), runs(options.whole("runs")) {
  if (options.has("budget")) budget_ = read_budget(options["budget"]);
  Setting listed = algorithms_setting(options);
  imports = take_imports(listed);
  const auto read_own = [&](const Entry& entry) { return read_outside_algorithm(entry, folder); };
  if (imports.empty() || !listed.items.empty()) algorithms = read_algorithms(listed, read_own);
  if (options.has("stall")) stall = options.whole("stall");
  if (options.has("keep")) read_keep(options["keep"]);
  if (options.has("indicator")) indicator_ = options["indicator"];
  read_problems(options, folder);
  check_fronts(options);
  const std::uint64_t total = runs * algorithms.size() * problems.size();
  if (total > kMostRuns) {
    options["runs"].refuse("makes {} in all, and the limit is {}; split the experiment",
                           counted(total, "run"), counted(kMostRuns, "run"));
  }
  for (const ProblemCase& one : problems) {
    for (const AlgorithmEntry& entry : algorithms) {
      if (fitted(entry, one).most_evaluations(one.budget) > 0x1p53) {
        const Setting* own = one.resolved.find("budget");
        (own != nullptr ? *own : options["budget"])
            .refuse("could take {} over 9e15 evaluations; lower it", entry.label);
      }
    }
  }
  read_targets(options);
}

void BenchmarkSettings::check_fronts(const Options& options) const {
  for (const ProblemCase& one : problems) {
    if (one.problem.objectives.empty()) continue;
    for (const char* key : {"target", "targets", "stall"}) {
      if (options.has(key)) {
        options[key].refuse("needs one best value, and {} has several objectives; leave it out",
                            one.label);
      }
    }
    if (indicator_ && indicator_->text != "hypervolume" && one.problem.true_front.empty()) {
      indicator_->refuse("{} needs the true front, and that of {} is not known; use hypervolume",
                         indicator_->text, one.label);
    }
    if (keeps_improvements || keeps_positions) {
      options["keep"].refuse(
          "improvements and positions are for one objective, and {} has several; keep evaluations",
          one.label);
    }
    if (!imports.empty()) {
      imports[0].entry.name.refuse("imported results have no fronts, and {} has several objectives",
                                   one.label);
    }
  }
}

void BenchmarkSettings::read_targets(const Options& options) {
  constexpr std::size_t kMostTargets = 1000;
  for (const char* key : {"target", "targets"}) {
    for (const ProblemCase& one : problems) {
      if (!options.has(key) || one.problem.optimum) continue;
      options[key].refuse(
          "an error is measured from the best possible value; give \"{}\" an optimum", one.label);
    }
  }
  if (options.has("target")) target = read_target(options["target"]);
  lists_targets_ = options.has("targets");
  if (lists_targets_) {
    for (const Setting& item : options["targets"].as_list()) {
      targets.push_back(read_target(item));
      if (targets.back() < target.value_or(0))
        item.refuse("is below the target of {}, at which runs stop", *target);
      if (targets.size() > kMostTargets)
        item.refuse("is beyond the limit of {}", counted(kMostTargets, "target"));
    }
  } else {
    targets = usual_targets();
    // A run that was stopped would count as one that failed to go further.
    std::erase_if(targets, [&](double error) { return error < target.value_or(0); });
  }
  if (target) targets.push_back(*target);
  std::ranges::sort(targets, std::greater());
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
}

void BenchmarkSettings::read_keep(const Setting& keep) {
  if (keep.is_list() && keep.items.empty()) return;
  const Option extras = Option::choice("keep", {"improvements", "positions", "evaluations"}, "");
  for (const Setting& extra : keep.as_list()) {
    const std::string name = extras.spell(extra);
    (name == "positions"     ? keeps_positions
     : name == "evaluations" ? keeps_evaluations
                             : keeps_improvements) = true;
  }
}

void BenchmarkSettings::read_problems(const Options& options, const std::filesystem::path& folder) {
  std::map<std::pair<std::string, std::size_t>, std::string> places;
  const auto claim = [&](const Entry& entry, const std::string& label, const Setting& dimension) {
    const std::pair name(label, dimension.as_whole(1, kMostDimensions));
    const auto [earlier, is_new] = places.emplace(name, entry.options.path);
    if (is_new) return;
    if (earlier->second == entry.options.path) dimension.refuse("{} is listed twice", name.second);
    entry.options.refuse("{} is also called \"{}\"; give one of them its own label",
                         earlier->second, label);
  };
  std::size_t coordinates = 0;
  for (const Entry& entry : read_entries(options["problems"])) {
    const ProblemKind& kind = kind_of(entry, problem_kinds(), "problem");
    std::vector<Option> declared = kind.options;
    std::ranges::move(problem_options(), std::back_inserter(declared));
    const Options checked = check_entry(entry, declared, kind.name);
    if (!budget_ && !checked.has("budget"))
      options.all().refuse("benchmark needs \"budget\", as in budget: {{evaluations: 300000}}");
    const std::vector<SuiteMember> members =
        kind.members != nullptr ? kind.members(checked) : std::vector<SuiteMember>(1);
    const auto own_dimension = [&](SuiteMember member) {
      return kind.own_dimension ? kind.own_dimension(checked, member) : 0;
    };
    const std::size_t fixed = own_dimension(members.front());
    if (fixed > 0 && checked.has("dimension") &&
        (members.size() > 1 || checked["dimension"].text != std::to_string(fixed)))
      checked["dimension"].refuse("{} has its own, which is {}; leave it out", entry.label,
                                  members.size() > 1 ? "each problem's" : std::to_string(fixed));
    for (Setting& given : fixed > 0 ? std::vector{Setting::of(std::to_string(fixed))}
                                    : dimensions_of(checked, options, kind)) {
      std::size_t dimension = given.as_whole(1, kMostDimensions);
      coordinates += dimension * members.size();
      if ((problems.size() + members.size()) * (algorithms.size() + imports.size()) > kMostSeries ||
          coordinates > kMostCoordinates) {
        options["problems"].refuse(
            "makes more than {} of algorithm and problem, or {} in all; split the experiment",
            counted(kMostSeries, "pair"), counted(kMostCoordinates, "coordinate"));
      }
      for (const SuiteMember& member : members) {
        if (fixed > 0) given.text = std::to_string(dimension = own_dimension(member));
        if (member.instance == members.front().instance)
          claim(entry, member_label(entry.label, member), given);
        add_problem(entry, kind, checked,
                    {dimension, Key(seed).with(kind.name).with(dimension), folder, member});
      }
      Setting written = fixed > 0 ? checked.all() : at_dimension(checked, dimension);
      if (checked.has("budget")) written.put("budget", written_budget(problems.back().budget));
      written_problems_.items.push_back(written_entry(kind.name, entry.label, written));
    }
  }
}

void BenchmarkSettings::add_problem(const Entry& entry, const ProblemKind& kind,
                                    const Options& checked, const ProblemContext& context) {
  Setting resolved = at_dimension(checked, context.dimension);
  for (const auto& [key, number] :
       {std::pair("functions", context.member.function), {"instances", context.member.instance}}) {
    if (checked.has(key)) resolved.put(key, Setting::of(std::to_string(number)));
  }
  problems.push_back({kind.name, member_label(entry.label, context.member), std::move(resolved),
                      kind.resolve(checked, context),
                      checked.has("budget") ? read_budget(checked["budget"]) : budget_.value()});
}

Setting BenchmarkSettings::shared(std::optional<Budget> length) const {
  Setting settings = Setting::map();
  settings.put("study", Setting::of("benchmark"));
  settings.put("seed", Setting::of(std::to_string(seed)));
  if (length) settings.put("budget", written_budget(*length));
  if (target) settings.put("target", written_number(*target));
  if (stall > 0) settings.put("stall", Setting::of(std::to_string(stall)));
  if (lists_targets_) {
    Setting list = Setting::list();
    for (const double error : targets) list.items.push_back(written_number(error));
    settings.put("targets", list);
  }
  Setting keep = Setting::list();
  if (keeps_improvements) keep.items.push_back(Setting::of("improvements"));
  if (keeps_positions) keep.items.push_back(Setting::of("positions"));
  if (keeps_evaluations) keep.items.push_back(Setting::of("evaluations"));
  settings.put("keep", keep);
  return settings;
}

Setting BenchmarkSettings::written() const {
  Setting settings = shared(budget_);
  settings.put("runs", Setting::of(std::to_string(runs)));
  if (indicator_) settings.put("indicator", *indicator_);
  settings.put("problems", written_problems_);
  Setting list = Setting::list();
  for (const AlgorithmEntry& one : algorithms) {
    list.items.push_back(written_entry(one.algorithm.kind->name, one.label, one.resolved));
  }
  for (std::size_t i = 0; i < imports.size(); ++i) {
    list.items.insert(list.items.begin() + static_cast<std::ptrdiff_t>(imports[i].after + i),
                      written_entry("imported", imports[i].entry.label, imports[i].options.all()));
  }
  settings.put("algorithms", list);
  return settings;
}

Setting BenchmarkSettings::identity(const AlgorithmEntry& entry, const ProblemCase& problem) const {
  const std::string& name = entry.algorithm.kind->name;
  Setting algorithm =
      with_revision(written_entry(name, name, entry.resolved), entry.algorithm.revision());
  algorithm.name = "algorithm";
  algorithm.erase("interpreter");
  if (const auto identify = entry.algorithm.kind->identify)
    identify(entry.algorithm.options, problem.problem.space.dimension(), algorithm);
  if (entry.algorithm.kind->code.is_map()) algorithm.put("code", entry.algorithm.kind->code);
  Setting settings = identity(problem);
  settings.items.insert(std::ranges::find(settings.items, "problem", &Setting::name), algorithm);
  return settings;
}

Setting BenchmarkSettings::identity(const ProblemCase& problem) const {
  Setting settings = shared(problem.budget.at(problem.problem.space.dimension()));
  Setting options = problem.resolved;
  for (const char* changes_no_value : {"batch", "timeout", "give_up_after", "costly", "persistent",
                                       "interpreter", "reference_point"})
    options.erase(changes_no_value);
  options.erase("budget");
  options.erase("data");  // the files count, wherever they lie
  if (Setting* bounds = find_named(options.items, "bounds")) spell_numbers(*bounds);
  settings.put("problem", with_revision(written_entry(problem.name, problem.name, options),
                                        problem.problem.revision));
  settings.put("files", hashes_of(problem.problem.inputs));
  if (problem.problem.code) settings.put("code", hashes_of(*problem.problem.code));
  return settings;
}

}  // namespace memeplex
