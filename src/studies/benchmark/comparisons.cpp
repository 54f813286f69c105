#include <algorithm>

#include "stats/significance.h"
#include "studies/benchmark/parts.h"
#include "studies/outcomes.h"

namespace memeplex {
namespace {

using Block = std::vector<MeanLoss>;

// One for each problem that every algorithm has a run on.
std::vector<Block> mean_losses(const Report& report) {
  std::vector<Block> blocks;
  for (const ProblemResults& contest : results_by_problem(report)) {
    if (std::ranges::none_of(contest.trials, &RunResults::empty))
      blocks.push_back(contest.mean_losses);
  }
  return blocks;
}

// How many algorithms are ahead of each.
std::vector<double> places_in_block(const Block& block) {
  std::vector<double> places;
  for (const MeanLoss& own : block) {
    places.push_back(static_cast<double>(std::ranges::count_if(
        block, [&](const MeanLoss& other) { return other.is_ahead_of(own); })));
  }
  return places;
}

// To fail more often than the rival is the greatest of losses.
std::vector<double> losses_against(const std::vector<Block>& blocks, std::size_t own,
                                   std::size_t rival) {
  std::vector<double> losses;
  losses.reserve(blocks.size());
  for (const Block& block : blocks)
    losses.push_back(block[own].failed_share > block[rival].failed_share ? HUGE_VAL
                                                                         : block[own].mean);
  return losses;
}

void add_rank_sums(const Report& report, const ProblemResults& contest, const Table::Sink& sink) {
  const std::size_t control = report.style_of(report.control());
  const std::vector<double> control_losses = ranked_losses(contest.trials[control]);
  std::vector<double> p(contest.trials.size(), NAN);
  std::vector<double> chance(p.size());
  for (std::size_t a = 0; a < p.size(); ++a) {
    if (a == control) continue;
    const RankSum test = rank_sum_test(ranked_losses(contest.trials[a]), control_losses);
    p[a] = test.p;
    chance[a] = test.first_lower;
  }
  const std::vector<double> adjusted = holm(p);
  for (std::size_t a = 0; a < p.size(); ++a) {
    if (a == control) continue;
    sink({contest.problem, contest.dimension, report.competitors()[a], report.control(), p[a],
          adjusted[a], name_of(standing_of(adjusted[a], chance[a] - 0.5)), chance[a],
          contest.trials[a].size(), control_losses.size()});
  }
}

void add_ranks(const Report& report, const Table::Sink& sink) {
  std::vector<std::vector<double>> blocks;
  for (const Block& block : mean_losses(report)) blocks.push_back(places_in_block(block));
  if (blocks.empty() || report.competitors().size() < 2) return;
  const Friedman friedman = friedman_test(blocks);
  const std::size_t control = report.style_of(report.control());
  std::vector<double> p(friedman.mean_ranks.size(), NAN);
  for (std::size_t a = 0; a < p.size(); ++a) {
    if (a != control) p[a] = friedman.p_between(a, control);
  }
  const std::vector<double> adjusted = holm(p);
  const Frame tests = report.frame("tests");
  for (std::size_t a = 0; a < p.size(); ++a) {
    const Frame own = tests.where("algorithm", report.competitors()[a]);
    const auto count = [&](Standing standing) {
      return a == control ? Cell(NAN) : Cell(own.where("outcome", name_of(standing)).size());
    };
    sink({report.competitors()[a], friedman.mean_ranks[a], report.control(), p[a], adjusted[a],
          count(Standing::kBetter), count(Standing::kTie), count(Standing::kWorse), friedman.p,
          blocks.size()});
  }
}

void add_signed_ranks(const Report& report, const Table::Sink& sink) {
  const std::vector<Block> blocks = mean_losses(report);
  const std::size_t control = report.style_of(report.control());
  std::vector<SignedRank> tests;
  std::vector<double> p;
  for (std::size_t a = 0; a < report.competitors().size(); ++a) {
    tests.push_back(
        signed_rank_test(losses_against(blocks, a, control), losses_against(blocks, control, a)));
    p.push_back(a == control ? NAN : tests[a].p);
  }
  const std::vector<double> adjusted = holm(p);
  for (std::size_t a = 0; a < p.size(); ++a) {
    if (std::isnan(p[a])) continue;
    const SignedRank& test = tests[a];
    sink({report.competitors()[a], report.control(), test.first_lower, test.first_higher, p[a],
          adjusted[a], name_of(standing_of(adjusted[a], test.first_lower - test.first_higher)),
          blocks.size()});
  }
}

}  // namespace

Table rank_sum_table(const Report& report) {
  return {{"problem", "dimension", "algorithm", "control", "p", "p_holm", "outcome", "a12", "runs",
           "control_runs"},
          [&report](const Table::Sink& sink) {
            for (const ProblemResults& contest : results_by_problem(report))
              add_rank_sums(report, contest, sink);
          },
          3};
}

Table ranks_table(const Report& report) {
  return {{"algorithm", "mean_rank", "control", "p", "p_holm", "wins", "ties", "losses",
           "friedman_p", "problems"},
          [&report](const Table::Sink& sink) { add_ranks(report, sink); },
          3};
}

Table signed_rank_table(const Report& report) {
  return {{"algorithm", "control", "r_plus", "r_minus", "p", "p_holm", "outcome", "problems"},
          [&report](const Table::Sink& sink) { add_signed_ranks(report, sink); }};
}

}  // namespace memeplex
