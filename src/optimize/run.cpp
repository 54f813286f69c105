#include "optimize/run.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <tuple>

#include "optimize/fronts/migrants.h"
#include "simd/processor.h"

namespace memeplex {
namespace {

// The items of each rank's message, end to end.
template <class T>
std::vector<T> concatenate(const std::vector<Bytes>& messages) {
  std::vector<T> all;
  for (const Bytes& message : messages) {
    std::ranges::move(from_bytes<std::vector<T>>(message), std::back_inserter(all));
  }
  return all;
}

// The first island's share is the largest.
Budget island_budget(Budget budget, std::size_t islands, std::size_t island) {
  if (budget.unit == Budget::kEvaluations)
    budget.amount = Block(budget.amount, islands, island).count;
  return budget;
}

Extent extent_of(std::size_t dimension, Budget budget, std::size_t islands) {
  return {dimension, island_budget(budget.at(dimension), islands, 0)};
}

}  // namespace

Algorithm Algorithm::fitted(std::size_t dimension, Budget budget,
                            std::size_t objective_count) const {
  require_fit(objective_count);
  Algorithm copy = *this;
  copy.objectives = objective_count;
  for (Algorithm& member : copy.members) member.objectives = objective_count;
  copy.extent = extent_of(dimension, budget, migration.islands);
  copy.shape = copy.shape_for(copy.extent);
  return copy;
}

Shape Algorithm::shape_for(const Extent& other) const {
  if (objectives == 1) return kind->shape(options, other);
  if (members.empty()) return front_kind->front_shape(options, other, objectives);
  Shape largest;
  for (const Algorithm& member : members) widen(largest, member.shape_for(other));
  return largest;
}

void Algorithm::require_fit(std::size_t objective_count) const {
  for (const Algorithm& member : members) member.require_fit(objective_count);
  if (objective_count > 1 && (!migration.replaces_worst || !migration.only_if_better)) {
    options.all().refuse(
        "with several objectives a migrant competes for a place as a child does; leave out the "
        "islands' replace and accept");
  }
  if (!members.empty()) return;
  if (objective_count == 1 && !kind->make) {
    options.all().refuse("{} is for several objectives, and the problem has one; use auto",
                         kind->name);
  }
  if (objective_count > 1 && !front_kind) {
    options.all().refuse(
        "{} optimises one objective, and the problem has {}; use {}{}", kind->name, objective_count,
        join(names_of(front_kinds()), "or"),
        kind->name == "plugin" ? ", or export memeplex_optimizer_takes_several_objectives" : "");
  }
}

void widen(Shape& largest, const Shape& shape) {
  for (const auto size : {&Shape::population, &Shape::groups, &Shape::most_evaluations,
                          &Shape::growth, &Shape::matrix_rows})
    largest.*size = std::max(largest.*size, shape.*size);
}

std::uint64_t Algorithm::revision() const {
  std::uint64_t sum = kind->revision;
  for (const Algorithm& member : members) sum += member.kind->revision - 1;
  return sum;
}

bool Algorithm::models_constraints() const {
  return kind->models_constraints || std::ranges::any_of(members, [](const Algorithm& member) {
           return member.kind->models_constraints;
         });
}

double Algorithm::most_evaluations(Budget budget) const {
  const auto amount = static_cast<double>(budget.at(extent.dimension).amount);
  if (budget.unit != Budget::kIterations) return amount;
  const Shape sizes = shape_for({extent.dimension, budget});
  return static_cast<double>(migration.islands) *
         (static_cast<double>(objectives > 1 ? sizes.most_evaluations : sizes.population) +
          amount * static_cast<double>(sizes.growth * sizes.most_evaluations));
}

double Algorithm::bytes(std::size_t dimension) const {
  constexpr double kRowsPerIndividual = 3;
  constexpr double kBytesBesideRows = 100;
  constexpr double kCopiesWhileSaving = 4;
  const Shape sizes = shape_for({dimension, extent.budget});
  const auto row = static_cast<double>(padded(dimension) * sizeof(double));
  const double island = static_cast<double>(sizes.growth * sizes.population) *
                            (kRowsPerIndividual * row + kBytesBesideRows) +
                        static_cast<double>(sizes.matrix_rows) * row;
  return kCopiesWhileSaving * static_cast<double>(migration.islands) * island;
}

// What one island tells the others at an exchange.
struct Run::IslandUpdate {
  bool finished = false;
  std::uint64_t iterations = 0;
  Trace trace;
  std::vector<Migrant> emigrants;

  void serialize(Archive& archive) { archive(finished, iterations, trace, emigrants); }
};

Run::Run(const RunPlan& plan, Objective& objective, Team team)
    : plan_(plan), migration_(plan.algorithm.migration), team_(team) {
  plan.algorithm.require_fit(plan.algorithm.objectives);
  const std::size_t owners = std::min(team.size(), migration_.islands);
  const auto [owner, island_team] = team.split(owners);
  island_team_ = island_team;
  own_ = Block(migration_.islands, owners, owner);
  if (plan.past != nullptr) trace_ = *plan.past;
  trace_.keeps_positions = plan.keeps_positions;

  const std::size_t dimension = plan.box.dimension;
  const Extent extent = extent_of(dimension, plan.budget, migration_.islands);
  std::vector<Shape> shapes;
  for (const Algorithm& algorithm : plan.algorithm.members.empty()
                                        ? std::span(&plan.algorithm, 1)
                                        : std::span(plan.algorithm.members))
    shapes.push_back(algorithm.shape_for(extent));
  // By their own iterations, a large population would be spent before a small one had begun.
  if (!plan.algorithm.members.empty() && extent.budget.unit == Budget::kEvaluations)
    pace_ = std::ranges::max(shapes, {}, &Shape::population).population;
  islands_.reserve(own_.count);
  for (std::size_t island = own_.first; island < own_.end(); ++island) {
    const Algorithm& algorithm = plan.algorithm.on_island(island);
    const Shape& shape = shapes[island % shapes.size()];
    const Budget budget = island_budget(plan.budget.at(dimension), migration_.islands, island);
    // Islands that exchange migrants stall together.
    const std::uint64_t stall = migration_.interval == 0 ? plan.stall : 0;
    islands_.push_back({{{*algorithm.kind, algorithm.options, shape, plan.box, plan_.domain, budget,
                          plan.key.with(island), plan.target, stall, island == 0, plan.seeds,
                          algorithm.objectives, algorithm.front_kind.get(), plan.earlier},
                         objective,
                         island_team_}});
    islands_.back().search.continue_from(trace_);
  }
}

double Run::progress() const {
  double total = 0;
  for (const Island& island : islands_) total += island.search.progress();
  return total / static_cast<double>(islands_.size());
}

double Run::best_merit() const {
  double best = kWorst;
  for (const Island& island : islands_) best = std::min(best, island.search.trace().best);
  return best;
}

Trace Run::trace_so_far() {
  std::vector<Trace> traces;
  for (IslandUpdate& update : share_updates(true)) traces.push_back(std::move(update.trace));
  Trace trace = trace_;
  trace.interleave(traces, plan_.box.dimension);
  return trace;
}

std::span<const double> Run::working_point() const {
  const auto has_value = [&](const Trace& trace) {
    return !trace.point.empty() &&
           (plan_.domain.constraints.count() == 0 || was_evaluated(trace.best));
  };
  for (const Island& island : islands_) {
    if (has_value(island.search.trace())) return island.search.trace().point;
  }
  return has_value(trace_) ? trace_.point : std::span<const double>();
}

std::uint64_t Run::next_exchange() const {
  return migration_.interval == 0 ? UINT64_MAX : (exchanges_ + 1) * migration_.interval;
}

bool Run::advance(const std::function<bool()>& pause) {
  const SubnormalMode flush(SubnormalMode::kFlush);
  for (;;) {
    std::vector<IslandUpdate> updates = share_updates(reach_exchange(pause));
    if (updates.size() < migration_.islands) return false;

    std::vector<Trace> traces;
    for (IslandUpdate& update : updates) {
      traces.push_back(std::move(update.trace));
      iterations_ = std::max(iterations_, update.iterations);
    }
    trace_.interleave(traces, plan_.box.dimension);
    for (Island& island : islands_) island.search.continue_from(trace_);
    if (std::ranges::all_of(updates, &IslandUpdate::finished) || trace_.has_stalled(plan_.stall))
      return true;
    migrate(updates);
    ++exchanges_;
  }
}

bool Run::finish(Pausable& job, const std::function<Bytes(Bytes)>& embed, ProgressRange range) {
  const auto pause = [&] {
    const bool wanted = job.pause_wanted(range.start + range.width * progress());
    // Ranks that each make the whole run must still pause together.
    return team_.size() < job.team.size() ? job.team.any(wanted) : wanted;
  };
  while (!advance(pause)) {
    if (!job.checkpoint([&] { return embed(save()); })) return false;
  }
  return true;
}

bool Run::has_reached_exchange(const Search& search) const {
  return search.finished() ||
         (pace_ > 0 ? search.evaluations() / pace_ : search.iterations()) >= next_exchange();
}

// Returns false on a pause. Islands are independent here, so each may stop at any iteration.
bool Run::reach_exchange(const std::function<bool()>& pause) {
  for (Island& island : islands_) {
    Search& search = island.search;
    while (!has_reached_exchange(search)) {
      if (since_pause_check_ >= plan_.pause_spacing) {
        since_pause_check_ = 0;
        if (island_team_.any(pause())) return false;
      }
      const std::uint64_t before = search.evaluations();
      search.iterate();
      since_pause_check_ += search.evaluations() - before;
    }
  }
  return true;
}

// The parcels of all islands whose ranks arrived at the exchange. It changes no state.
std::vector<Run::IslandUpdate> Run::share_updates(bool arrived) {
  std::vector<IslandUpdate> own;
  for (std::size_t i = 0; arrived && island_team_.leads() && i < own_.count; ++i) {
    Search& search = islands_[i].search;
    own.push_back({search.finished(), search.iterations(), search.trace()});
    if (search.finished()) continue;
    own.back().emigrants =
        search.front_optimizer() != nullptr
            ? emigrate(migration_, search.front_optimizer()->members(), own_.first + i,
                       exchange_key())
            : migration_.emigrate(search.optimizer().members(), own_.first + i, exchange_key());
  }
  return team_.size() == 1 ? own : concatenate<IslandUpdate>(team_.all_gather(to_bytes(own)));
}

void Run::migrate(const std::vector<IslandUpdate>& updates) {
  const Key key = exchange_key();
  const std::vector<std::size_t> ring = migration_.ring(key);
  const auto emigrants_of = [&](const std::vector<std::size_t>& islands) {
    std::vector<const Migrant*> all;
    for (const std::size_t from : islands) {
      for (const Migrant& migrant : updates[from].emigrants) all.push_back(&migrant);
    }
    return all;
  };
  const bool is_full = migration_.topology == Migration::kFull;
  // Where all hear from all, only the best few can get in anywhere: as many as an island takes,
  // and as many again, since those may be its own. With several objectives any may be drawn.
  std::vector<const Migrant*> best;
  if (is_full) {
    std::vector<std::size_t> all(migration_.islands);
    std::iota(all.begin(), all.end(), 0);
    best = emigrants_of(all);
  }
  if (is_full && plan_.algorithm.objectives == 1) {
    std::ranges::stable_sort(best, {}, &Migrant::value);
    best.resize(std::min(best.size(), 2 * migration_.migrants));
  }
  for (std::size_t to = own_.first; to < own_.end(); ++to) {
    Island& island = islands_[to - own_.first];
    if (island.search.finished()) continue;
    FrontOptimizer* several = island.search.front_optimizer();
    std::vector<const Migrant*> offered =
        is_full ? best : emigrants_of(migration_.sources(to, ring));
    std::erase_if(offered, [&](const Migrant* migrant) { return migrant->origin == to; });
    for (const Migrant* migrant :
         several != nullptr ? immigrate(migration_, *several, offered, to, key)
                            : migration_.immigrate(island.search.optimizer(), offered, to, key)) {
      island.arrivals.push_back({next_exchange(), migrant->origin, to, migrant->value});
    }
  }
}

FrontHistory Run::front_history() const {
  std::vector<Bytes> own;
  for (const Island& island : islands_) {
    if (island_team_.leads()) own.push_back(to_bytes(island.search.front_history()));
  }
  std::vector<FrontHistory> all;
  for (const Bytes& bytes : concatenate<Bytes>(team_.all_gather(to_bytes(own)))) {
    all.push_back({Solutions(plan_.box.dimension, plan_.algorithm.objectives)});
    load_with(bytes, [&](Archive& archive) { archive(all.back()); });
  }
  return merge_histories(all);
}

std::vector<Arrival> Run::arrivals() const {
  if (migration_.islands == 1) return {};
  std::vector<Arrival> own;
  for (const Island& island : islands_) {
    if (island_team_.leads()) own.insert(own.end(), island.arrivals.begin(), island.arrivals.end());
  }
  std::vector<Arrival> all = concatenate<Arrival>(team_.gather(to_bytes(own)));
  std::ranges::stable_sort(all, {}, &Arrival::iteration);
  return all;
}

void Run::serialize_with(Archive& archive, std::vector<Bytes>& island_states) {
  archive(exchanges_, iterations_);
  trace_.serialize_for(archive, plan_.box.dimension);
  archive(island_states);
  archive.require(island_states.size() == migration_.islands);
}

Bytes Run::save() {
  std::vector<Bytes> own;
  for (const Island& island : islands_) {
    if (island_team_.leads()) own.push_back(to_bytes(island));
  }
  std::vector<Bytes> states = concatenate<Bytes>(team_.gather(to_bytes(own)));
  return save_with([&](Archive& archive) { serialize_with(archive, states); });
}

void Run::load(std::string_view state) {
  std::vector<Bytes> states;
  load_with(state, [&](Archive& archive) { serialize_with(archive, states); });
  for (std::size_t i = 0; i < own_.count; ++i) {
    load_with(states[own_.first + i], [&](Archive& archive) { archive(islands_[i]); });
  }
}

}  // namespace memeplex
