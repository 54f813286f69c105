#pragma once

#include <optional>

#include "models/rough/decision_table.h"

namespace memeplex {

// Goes through every set of at most a given size that could be a reduct. A reduct hits each set of
// attributes that tells two conflicting rows apart. Those sets are learnt only when a candidate
// fails on the table, since all of them would be a matrix of row pairs.
class HittingTree {
 public:
  explicit HittingTree(DecisionTable& table);

  // Begins again, and keeps what it has learnt. No smaller set may suffice.
  void start(std::size_t size);
  std::size_t size() const { return size_; }
  bool exhausted() const { return path_.empty(); }
  // Visits one node, and gives it if it suffices. No set comes twice.
  std::optional<Attributes> step();

  void serialize(Archive& archive);

 private:
  struct Node {
    void serialize(Archive& archive) { archive(open, known, branches, next, expanded); }

    std::vector<std::uint32_t> open;  // the telling sets that the chosen attributes miss
    std::uint64_t known = 0;          // how many sets there were when that was brought up to date
    Attributes branches;
    std::uint64_t next = 0;
    bool expanded = false;
  };

  void catch_up(Node& node);
  bool learn();
  void expand(Node& node);
  Attributes last_attributes(const Node& node);
  bool may_be_completed(const Node& node, std::uint32_t attribute);
  bool needs_too_many(const Node& node, const std::vector<std::uint32_t>& sizes);

  DecisionTable& table_;
  AttributeSets telling_;
  std::vector<std::uint64_t> allowed_;  // less the attributes whose branches are done
  std::uint64_t size_ = 0;
  Attributes chosen_;
  std::vector<Node> path_;
};

}  // namespace memeplex
