#include <algorithm>

#include "models/rough/heuristics.h"
#include "models/rough/hitting_tree.h"
#include "models/rough/reduct.h"

namespace memeplex {
namespace {

// Closes in from both sides: the tree rules out one size after another, while a swap search looks
// for smaller reducts.
class ExactSearch {
 public:
  ExactSearch(DecisionTable& table, const ExactMethod& method)
      : table_(table), method_(method), tree_(table), swaps_(table) {}

  void begin() {
    table_.work = 0;
    best_ = greedy_reduct(table_);
    tree_.start(0);
  }

  void serialize(Archive& archive) {
    archive(table_.work, swap_work_, best_, found_, tree_, swaps_);
    require_among(archive, best_, table_.attributes());
    for (const Attributes& set : found_.sets) require_among(archive, set, table_.attributes());
    archive.require(found_.lower_bound <= best_.size() && found_.lower_bound == tree_.size());
    // The tree finds reducts only of the size of the bound, and is begun again until it does.
    archive.require(found_.sets.empty() ? !tree_.exhausted() : found_.lower_bound == best_.size());
  }

  std::optional<Reducts> run(Pausable& job) {
    constexpr std::uint64_t kWorkBetweenPauses = 1'000'000;
    for (std::uint64_t pause = table_.work; !is_over() && table_.work < method_.most_work; step()) {
      if (table_.work < pause + kWorkBetweenPauses) continue;
      pause = table_.work;
      const double progress =
          static_cast<double>(table_.work) / static_cast<double>(method_.most_work);
      if (!goes_on(job, progress, [&] { return to_bytes(*this); })) return std::nullopt;
    }
    found_.complete = method_.most_reducts == 1 || (is_over() && tree_.exhausted());
    if (found_.sets.empty()) found_.sets = {best_};
    std::ranges::sort(found_.sets);
    found_.positive = table_.full_positive();
    return found_;
  }

 private:
  bool is_over() const {
    if (found_.lower_bound < best_.size()) return false;
    return method_.most_reducts == 1 || found_.sets.size() == method_.most_reducts ||
           tree_.exhausted();
  }

  void step() {
    // The size just below the best is the tree's to settle.
    if (found_.lower_bound + 1 < best_.size() && 2 * swap_work_ < table_.work) {
      const std::uint64_t before = table_.work;
      swaps_.step(best_);
      swap_work_ += table_.work - before;
      return;
    }
    if (std::optional<Attributes> reduct = tree_.step())
      best_ = found_.sets.emplace_back(std::move(*reduct));
    if (tree_.exhausted() && found_.sets.empty()) tree_.start(++found_.lower_bound);
  }

  DecisionTable& table_;
  const ExactMethod& method_;
  std::uint64_t swap_work_ = 0;
  Attributes best_;
  Reducts found_;
  HittingTree tree_;
  SwapSearch swaps_;
};

}  // namespace

std::optional<Reducts> exact_reducts(DecisionTable& table, const ExactMethod& method, Pausable& job,
                                     std::string_view state) {
  ExactSearch search(table, method);
  if (state.empty()) {
    search.begin();
  } else {
    load_with(state, [&](Archive& archive) { archive(search); });
  }
  return search.run(job);
}

}  // namespace memeplex
