#include <algorithm>
#include <map>

#include "base/clock.h"
#include "models/rough/reduct.h"

namespace memeplex {
namespace {

Attributes attributes_in(std::span<const double> bits) {
  Attributes attributes;
  for (std::uint32_t a = 0; a < bits.size(); ++a) {
    if (bits[a] >= 0.5) attributes.push_back(a);
  }
  return attributes;
}

// The greater dependency is better, and then the fewer attributes (Definitions 3 to 5 of Liu, Feng
// and Wei 2007). Each batch is one iteration, whose course it keeps.
class SubsetFitness final : public Objective {
 public:
  explicit SubsetFitness(DecisionTable& table) : table_(table) {}

  void evaluate(const Batch& points, Evaluations values) override {
    double positives = 0;
    double sizes = 0;
    for (std::size_t i = 0; i < points.count; ++i) {
      Attributes attributes = attributes_in(points.point(i));
      const std::size_t positive = positive_of(attributes);
      values[i] = static_cast<double>((table_.rows() - positive) * (table_.attributes() + 1) +
                                      attributes.size());
      positives += static_cast<double>(positive);
      sizes += static_cast<double>(attributes.size());
      ++evaluations_;
      if (values[i] >= best_) continue;
      best_ = values[i];
      found.sets = {std::move(attributes)};
      found.positive = positive;
      found.iteration = found.progress.size();
      found.evaluations = evaluations_;
      found.seconds = earlier_seconds_ + timer_.seconds();
    }
    const auto rows = static_cast<double>(table_.rows());
    const auto count = static_cast<double>(points.count);
    found.progress.push_back({static_cast<double>(found.positive) / rows,
                              static_cast<double>(found.sets[0].size()), positives / count / rows,
                              sizes / count});
  }

  void serialize(Archive& archive) {
    earlier_seconds_ += timer_.seconds();
    timer_.restart();
    archive(found, best_, evaluations_, earlier_seconds_);
    archive.require(found.sets.size() == 1 || best_ == kWorst);
    for (const Attributes& set : found.sets) require_among(archive, set, table_.attributes());
  }

  Reducts found;

 private:
  // A swarm that has settled asks for the same few subsets again and again.
  std::size_t positive_of(const Attributes& attributes) {
    constexpr std::size_t kMostKnown = 4096;
    if (known_.size() == kMostKnown) known_.clear();
    const auto [entry, is_new] = known_.try_emplace(attributes);
    return is_new ? entry->second = table_.positive(attributes) : entry->second;
  }

  DecisionTable& table_;
  std::map<Attributes, std::size_t> known_;
  double best_ = kWorst;
  std::uint64_t evaluations_ = 0;
  double earlier_seconds_ = 0;
  Stopwatch timer_;
};

}  // namespace

std::optional<Reducts> swarm_reduct(DecisionTable& table, const Algorithm& algorithm, Budget budget,
                                    Key key, Pausable& job, std::string_view state) {
  const Box box(table.attributes(), 0, 1);
  SubsetFitness fitness(table);
  // Every rank of a team takes the same course, as the fitness must see whole iterations.
  Run search({algorithm, box, budget, key, false, 1 + 1'000'000 / table.rows()}, fitness);
  Bytes swarm;
  const auto whole_state = [&](Archive& archive) { archive(fitness, swarm); };
  if (!state.empty()) {
    load_with(state, whole_state);
    search.load(swarm);
  }
  const auto embed = [&](Bytes own) { return swarm = std::move(own), save_with(whole_state); };
  if (!search.finish(job, embed)) return std::nullopt;
  return std::move(fitness.found);
}

}  // namespace memeplex
