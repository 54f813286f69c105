#include "models/rough/hitting_tree.h"

#include <algorithm>
#include <numeric>

namespace memeplex {
namespace {

std::uint32_t shared_count(AttributeSets::Bits a, AttributeSets::Bits b) {
  std::uint32_t count = 0;
  for (std::size_t word = 0; word < a.size(); ++word) count += std::popcount(a[word] & b[word]);
  return count;
}

bool overlap(AttributeSets::Bits a, AttributeSets::Bits b) {
  std::uint64_t shared = 0;
  for (std::size_t word = 0; word < a.size(); ++word) shared |= a[word] & b[word];
  return shared != 0;
}

}  // namespace

HittingTree::HittingTree(DecisionTable& table) : table_(table), telling_(table.attributes()) {}

void HittingTree::start(std::size_t size) {
  size_ = size;
  allowed_.assign(telling_.words(), UINT64_MAX);
  chosen_.clear();
  path_.assign(1, {});
}

void HittingTree::serialize(Archive& archive) {
  archive(telling_, allowed_, size_, chosen_, path_);
  const std::size_t attributes = table_.attributes();
  archive.require(allowed_.size() == telling_.words() && chosen_.size() <= size_ &&
                  (path_.empty() || path_.size() == chosen_.size() + 1));
  require_among(archive, chosen_, attributes);
  for (std::size_t set = 0; set < telling_.size() && attributes % 64 != 0; ++set)
    archive.require(telling_[set].back() >> (attributes % 64) == 0);
  for (const Node& node : path_) {
    require_among(archive, node.branches, attributes);
    archive.require(node.known <= telling_.size() && node.next <= node.branches.size());
    for (const std::uint32_t set : node.open) archive.require(set < node.known);
  }
}

void HittingTree::catch_up(Node& node) {
  table_.work += (telling_.size() - node.known) * 2;
  for (; node.known < telling_.size(); ++node.known) {
    const auto hits = [&](std::uint32_t a) { return has_attribute(telling_[node.known], a); };
    if (std::ranges::none_of(chosen_, hits)) node.open.push_back(node.known);
  }
}

// Keeps the smallest sets that the chosen attributes miss. Returns false if they miss none.
bool HittingTree::learn() {
  constexpr std::size_t kSample = 400;
  constexpr std::size_t kKept = 24;
  const AttributeSets found = table_.conflicts(chosen_, kSample).telling;
  std::vector<std::pair<std::uint32_t, std::size_t>> by_size;
  for (std::size_t i = 0; i < found.size(); ++i)
    by_size.emplace_back(shared_count(found[i], found[i]), i);
  std::ranges::sort(by_size);
  const std::size_t first = telling_.size();
  for (const auto& [size, i] : by_size) {
    // Whatever hits a set hits those that hold it.
    bool implied = false;
    for (std::size_t kept = first; kept < telling_.size() && !implied; ++kept)
      implied =
          shared_count(telling_[kept], found[i]) == shared_count(telling_[kept], telling_[kept]);
    if (!implied) std::ranges::copy(found[i], telling_.add().begin());
    if (telling_.size() == first + kKept) break;
  }
  return found.size() > 0;
}

Attributes HittingTree::last_attributes(const Node& node) {
  Attributes last;
  for (std::size_t word = 0; word < allowed_.size(); ++word) {
    std::uint64_t in_all = allowed_[word];
    for (std::size_t i = 0; i < node.open.size() && in_all != 0; ++i, ++table_.work)
      in_all &= telling_[node.open[i]][word];
    each_attribute(word, in_all, [&](std::uint32_t a) { last.push_back(a); });
  }
  return last;
}

// Whether one more attribute could hit the open sets that this one misses. A few of them nearly
// always show that none can, which saves listing them all for a child.
bool HittingTree::may_be_completed(const Node& node, std::uint32_t attribute) {
  for (std::size_t word = 0; word < allowed_.size(); ++word) {
    std::uint64_t in_all = allowed_[word];
    for (std::size_t i = 0; i < node.open.size() && in_all != 0; ++i, table_.work += 2) {
      const AttributeSets::Bits set = telling_[node.open[i]];
      in_all &= set[word] | (has_attribute(set, attribute) ? UINT64_MAX : 0);
    }
    if (in_all != 0) return true;
  }
  return false;
}

// Sets that share no attribute need one each.
bool HittingTree::needs_too_many(const Node& node, const std::vector<std::uint32_t>& sizes) {
  const std::size_t spare = size_ - chosen_.size();
  const std::uint32_t least = std::ranges::min(sizes);
  std::size_t untaken = table_.attributes();
  if (least * (spare + 1) > untaken) return false;
  std::vector<std::uint64_t> taken(allowed_.size());
  std::size_t needed = 0;
  for (const std::uint32_t most : {least, 2 * least, UINT32_MAX}) {
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      const AttributeSets::Bits set = telling_[node.open[i]];
      if (sizes[i] > most || overlap(set, taken)) continue;
      if (++needed > spare) return true;
      untaken -= sizes[i];
      if (least * (spare + 1 - needed) > untaken) return false;
      for (std::size_t word = 0; word < taken.size(); ++word)
        taken[word] |= set[word] & allowed_[word];
    }
  }
  return false;
}

// Branches on the open set with the fewest attributes left.
void HittingTree::expand(Node& node) {
  node.expanded = true;
  if (chosen_.size() == size_) return;
  if (chosen_.size() + 1 == size_) {
    node.branches = last_attributes(node);
    return;
  }
  const std::vector<std::uint32_t> sizes = telling_.shared_counts(node.open, allowed_);
  table_.work += 8 * sizes.size() * allowed_.size();
  // With two to go, trying each branch is quicker than that bound.
  if (chosen_.size() + 2 < size_ && needs_too_many(node, sizes)) return;
  const AttributeSets::Bits smallest =
      telling_[node.open[std::ranges::min_element(sizes) - sizes.begin()]];
  for (std::size_t word = 0; word < allowed_.size(); ++word)
    each_attribute(word, smallest[word] & allowed_[word],
                   [&](std::uint32_t a) { node.branches.push_back(a); });
}

std::optional<Attributes> HittingTree::step() {
  Node& node = path_.back();
  table_.work += 50;
  catch_up(node);
  std::optional<Attributes> sufficient;
  if (!node.expanded) {
    if (!node.open.empty()) {
      expand(node);
    } else if (learn()) {
      return std::nullopt;
    } else {
      sufficient = chosen_;
      std::ranges::sort(*sufficient);
    }
  }
  if (node.next == node.branches.size()) {
    for (const std::uint32_t a : node.branches) flip_attribute(allowed_, a);
    path_.pop_back();
    if (!path_.empty()) chosen_.pop_back();
    return sufficient;
  }
  // It stays out of the later branches, as this one covers every set that has it.
  const std::uint32_t attribute = node.branches[node.next++];
  flip_attribute(allowed_, attribute);
  if (chosen_.size() + 2 == size_ && !may_be_completed(node, attribute)) return std::nullopt;
  chosen_.push_back(attribute);
  Node child{std::vector<std::uint32_t>(node.open.size()), node.known};
  std::size_t kept = 0;
  for (const std::uint32_t set : node.open) {
    child.open[kept] = set;
    kept += has_attribute(telling_[set], attribute) ? 0 : 1;
  }
  child.open.resize(kept);
  table_.work += node.open.size();
  path_.push_back(std::move(child));
  return std::nullopt;
}

}  // namespace memeplex
