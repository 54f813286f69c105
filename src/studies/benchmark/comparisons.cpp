#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "studies/benchmark/parts.h"
#include "studies/outcomes.h"

namespace memeplex {
namespace {

bool all_have_runs(const ProblemResults& contest, const std::vector<std::size_t>& algorithms) {
  return std::ranges::none_of(algorithms, [&](std::size_t a) { return contest.trials[a].empty(); });
}

// How many algorithms are ahead of each.
std::vector<double> places_in_block(const std::vector<MeanLoss>& block) {
  std::vector<MeanLoss> order = block;
  std::ranges::sort(order, &MeanLoss::is_ahead_of);
  std::vector<double> places;
  places.reserve(block.size());
  for (const MeanLoss& own : block) {
    places.push_back(static_cast<double>(
        std::ranges::lower_bound(order, own, &MeanLoss::is_ahead_of) - order.begin()));
  }
  return places;
}

std::vector<std::size_t> all_places(const Report& report) {
  std::vector<std::size_t> places(report.competitors().size());
  std::iota(places.begin(), places.end(), 0);
  return places;
}

struct Duel {
  double p;
  double advantage;  // positive if the first did better
  double a12 = NAN;
  const char* test = "rank-sum";
};

// For a paper's summary, which has no runs to rank. A mean that leaves out failed runs is no fair
// measure.
Duel welch_duel(const ProblemResults& contest, std::size_t own, std::size_t control) {
  const std::vector<MeanLoss> means = contest.printed_means({own, control});
  Duel duel{.p = NAN, .advantage = means[1].mean - means[0].mean, .test = "Welch"};
  if (means[0].failed_share > 0 || means[1].failed_share > 0) return duel;
  const auto sample_of = [&](std::size_t a) {
    return SampleMoments{contest.mean_losses[duel.advantage == 0 ? own : a].mean,
                         contest.results_of(a).deviation, static_cast<double>(contest.runs_of(a))};
  };
  duel.p = welch_test(sample_of(own), sample_of(control));
  return duel;
}

Duel duel_of(const ProblemResults& contest, std::size_t own, std::size_t control) {
  if (contest.is_summary(own) || contest.is_summary(control))
    return welch_duel(contest, own, control);
  const std::vector<const Series*> imported = contest.imported_among({own, control});
  const RankSum test = rank_sum_test(ranked_losses(contest.trials[own], imported),
                                     ranked_losses(contest.trials[control], imported));
  return {test.p, test.first_lower - 0.5, test.first_lower};
}

void add_duels(const Report& report, const ProblemResults& contest, bool names_test,
               const Table::Sink& sink) {
  const std::size_t control = report.style_of(report.control());
  std::vector<Duel> duels;
  std::vector<double> p;
  for (std::size_t a = 0; a < contest.trials.size(); ++a) {
    duels.push_back(a == control ? Duel{NAN, 0} : duel_of(contest, a, control));
    p.push_back(duels[a].p);
  }
  const std::vector<double> adjusted = holm(p);
  for (std::size_t a = 0; a < p.size(); ++a) {
    if (a == control) continue;
    Row row = {contest.problem,
               contest.dimension,
               report.competitors()[a],
               report.control(),
               p[a],
               adjusted[a],
               name_of(standing_of(adjusted[a], duels[a].advantage)),
               duels[a].a12,
               contest.runs_of(a),
               contest.runs_of(control)};
    if (names_test) row.emplace_back(duels[a].test);
    sink(row);
  }
}

// `tests` are those of the same contests.
void add_ranks(const Report& report, const std::vector<ProblemResults>& contests,
               const Frame& tests, const Table::Sink& sink) {
  const std::optional<MeanRanks> ranking = ranking_of(contests, all_places(report));
  if (!ranking) return;
  const Friedman& friedman = ranking->test;
  const std::size_t control = report.style_of(report.control());
  std::vector<double> p(friedman.mean_ranks.size(), NAN);
  for (std::size_t a = 0; a < p.size(); ++a) {
    if (a != control) p[a] = friedman.p_between(a, control);
  }
  const std::vector<double> adjusted = holm(p);
  for (std::size_t a = 0; a < p.size(); ++a) {
    const Frame own = tests.where("algorithm", report.competitors()[a]);
    const auto count = [&](Standing standing) {
      return a == control ? Cell(NAN) : Cell(own.where("outcome", name_of(standing)).size());
    };
    sink({report.competitors()[a], friedman.mean_ranks[a], report.control(), p[a], adjusted[a],
          count(Standing::kBetter), count(Standing::kTie), count(Standing::kWorse), friedman.p,
          ranking->problems});
  }
}

void add_ranks_by_dimension(const Report& report, const Table::Sink& sink) {
  std::map<std::uint64_t, std::vector<ProblemResults>> groups;
  for (const ProblemResults& contest : results_by_problem(report))
    groups[contest.dimension].push_back(contest);
  const Frame tests = report.frame("tests");
  for (const auto& group : groups) {
    add_ranks(report, group.second, tests.where("dimension", std::to_string(group.first)),
              [&](Row row) {
                row.insert(row.begin(), group.first);
                sink(row);
              });
  }
}

// To fail more often than the rival is the greatest of losses.
SignedRank signed_ranks_of(const std::vector<ProblemResults>& contests, std::size_t own,
                           std::size_t control) {
  std::array<std::vector<double>, 2> losses;
  for (const ProblemResults& contest : contests) {
    if (!all_have_runs(contest, {own, control})) continue;
    const std::vector<MeanLoss> pair = contest.printed_means({own, control});
    for (const std::size_t i : {0, 1})
      losses[i].push_back(pair[i].failed_share > pair[1 - i].failed_share ? HUGE_VAL
                                                                          : pair[i].mean);
  }
  return signed_rank_test(losses[0], losses[1]);
}

void add_signed_ranks(const Report& report, const Table::Sink& sink) {
  const std::vector<ProblemResults>& contests = results_by_problem(report);
  const std::size_t control = report.style_of(report.control());
  std::vector<SignedRank> tests;
  std::vector<std::size_t> shared;
  std::vector<double> p;
  for (std::size_t a = 0; a < report.competitors().size(); ++a) {
    tests.push_back(signed_ranks_of(contests, a, control));
    shared.push_back(std::ranges::count_if(contests, [&](const ProblemResults& contest) {
      return all_have_runs(contest, {a, control});
    }));
    p.push_back(a == control || shared[a] == 0 ? NAN : tests[a].p);
  }
  const std::vector<double> adjusted = holm(p);
  for (std::size_t a = 0; a < p.size(); ++a) {
    if (std::isnan(p[a])) continue;
    const SignedRank& test = tests[a];
    sink({report.competitors()[a], report.control(), test.first_lower, test.first_higher, p[a],
          adjusted[a], name_of(standing_of(adjusted[a], test.first_lower - test.first_higher)),
          shared[a]});
  }
}

}  // namespace

std::optional<MeanRanks> ranking_of(const std::vector<ProblemResults>& contests,
                                    const std::vector<std::size_t>& algorithms) {
  std::vector<std::vector<double>> blocks;
  for (const ProblemResults& contest : contests) {
    if (all_have_runs(contest, algorithms))
      blocks.push_back(places_in_block(contest.printed_means(algorithms)));
  }
  if (blocks.empty() || algorithms.size() < 2) return std::nullopt;
  return MeanRanks{friedman_test(blocks), blocks.size()};
}

Table rank_sum_table(const Report& report) {
  const bool names_test = std::ranges::any_of(report.manifest().series, is_summary);
  Table table{{"problem", "dimension", "algorithm", "control", "p", "p_holm", "outcome", "a12",
               "runs", "control_runs"},
              [&report, names_test](const Table::Sink& sink) {
                for (const ProblemResults& contest : results_by_problem(report))
                  add_duels(report, contest, names_test, sink);
              },
              3};
  if (names_test) table.columns.emplace_back("test");
  return table;
}

Table ranks_table(const Report& report) {
  return {{"algorithm", "mean_rank", "control", "p", "p_holm", "wins", "ties", "losses",
           "friedman_p", "problems"},
          [&report](const Table::Sink& sink) {
            add_ranks(report, results_by_problem(report), report.frame("tests"), sink);
          },
          3};
}

Table dimension_ranks_table(const Report& report) {
  Table table = ranks_table(report);
  table.columns.insert(table.columns.begin(), "dimension");
  table.rows = [&report](const Table::Sink& sink) { add_ranks_by_dimension(report, sink); };
  return table;
}

Table signed_rank_table(const Report& report) {
  return {{"algorithm", "control", "r_plus", "r_minus", "p", "p_holm", "outcome", "problems"},
          [&report](const Table::Sink& sink) { add_signed_ranks(report, sink); }};
}

}  // namespace memeplex
