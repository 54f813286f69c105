#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "base/yaml.h"
#include "optimize/algorithm_entry.h"
#include "studies/benchmark/front_tables.h"
#include "studies/benchmark/parts.h"
#include "studies/outcomes.h"

namespace memeplex {
namespace {

std::string explain_marks(const Report& report) {
  return fmt::format(
      "+, ≈ and −: better than {}, no different or worse, by the two-sided rank-sum test with "
      "Holm's correction on each problem, at 5%.{}",
      report.control(),
      std::ranges::any_of(report.manifest().series, is_summary)
          ? " Where only a mean and a deviation were published, the test is Welch's."
          : "");
}

// Once the layout is filled in, since its cells are found by the plain labels.
PrintLayout with_daggers(PrintLayout layout, const Report& report, bool in_columns) {
  const std::vector<std::string> printed = printed_labels(report);
  bool any = false;
  const auto mark = [&](std::string& label) {
    const std::string& shown = printed[report.style_of(label)];
    any = any || shown != label;
    label = shown;
  };
  if (in_columns) {
    std::ranges::for_each(std::span(layout.columns).subspan(layout.stub_columns), mark);
  } else {
    for (Items& row : layout.rows) mark(row[0].text);
  }
  if (any) layout.caption += explain_dagger(report);
  return layout;
}

struct Statistic {
  std::string_view name;
  const char* heading;
  const char* words;
  double Summary::*member;
};

std::vector<Statistic> statistics_of(const Report& report) {
  static const std::vector<Statistic> known = {
      {"mean", "Mean", "mean", &Summary::mean},
      {"std", "Std", "standard deviation", &Summary::deviation},
      {"best", "Best", "best", &Summary::least},
      {"median", "Median", "median", &Summary::median},
      {"worst", "Worst", "worst", &Summary::greatest}};
  if (report.statistics().empty()) return {known.begin(), known.begin() + 3};
  std::vector<Statistic> chosen;
  for (const std::string& name : report.statistics()) {
    const Statistic* found = find_named(known, name);
    if (found == nullptr)
      fail("there is no statistic \"{}\"; {}", name, suggest(name, names_of(known)));
    if (find_named(chosen, name) == nullptr) chosen.push_back(*found);
  }
  return chosen;
}

// The rows of a table for each contest.
std::vector<Frame> by_contest(const Frame& frame, const std::vector<ProblemResults>& contests) {
  std::vector<Frame> parts = frame.groups({"problem", "dimension"});
  parts.resize(contests.size());
  return parts;
}

std::string tally_of(const Frame& tests) {
  return fmt::format("{}/{}/{}", tests.where("outcome", "better").size(),
                     tests.where("outcome", "tie").size(), tests.where("outcome", "worse").size());
}

// "100", or "98 to 100".
std::string range_of(const std::vector<double>& counts) {
  const auto [least, most] = std::ranges::minmax(counts);
  return least == most ? fmt::to_string(least) : fmt::format("{} to {}", least, most);
}

// `value(a)` is that of the algorithm in place a.
template <class Value>
Items& add_measure(PrintLayout& layout, const ProblemResults& contest, const char* name,
                   Value value) {
  Items& row = layout.rows.emplace_back(Items{{contest.title}, {name}});
  for (std::size_t a = 0; a < contest.trials.size(); ++a) row.push_back({value(a)});
  return row;
}

// An imported mean may have fewer digits than the table, and must not be best by that alone.
void mark_rounded_ties(const ProblemResults& contest, std::span<Item> means) {
  std::vector<std::size_t> leaders, imported_leaders;
  const auto is_rounded = [&](std::size_t a) { return !contest.imported_among({a}).empty(); };
  for (std::size_t a = 0; a < means.size(); ++a) {
    if (means[a].best) leaders.push_back(a);
    if (means[a].best && is_rounded(a)) imported_leaders.push_back(a);
  }
  for (std::size_t a = 0; a < means.size(); ++a) {
    const auto ties = [&](std::size_t leader) { return contest.means_tie(a, leader); };
    means[a].best =
        means[a].best || std::ranges::any_of(is_rounded(a) ? leaders : imported_leaders, ties);
  }
}

void add_contest(PrintLayout& layout, const ProblemResults& contest,
                 std::vector<Statistic> statistics, const Frame& summary, const Frame& tests) {
  if (std::ranges::max(summary.numbers("runs")) <= 1)
    statistics = {{"", "Result", "", &Summary::mean}};
  for (const Statistic& statistic : statistics) {
    Items& row = add_measure(layout, contest, statistic.heading, [&](std::size_t a) {
      return contest.results_of(a).*statistic.member;
    });
    if (statistic.member == &Summary::least) {
      layout.mark_best_in_last_row(contest.sign());
    } else if (statistic.member != &Summary::deviation) {
      Item outsider(NAN);  // stands in for those that failed too often to win
      std::vector<Item*> rivals(contest.trials.size(), &outsider);
      for (const std::size_t a : contest.most_reliable()) rivals[a] = &row[layout.stub_columns + a];
      layout.mark_best(rivals, contest.sign());
    }
    if (statistic.member == &Summary::mean)
      mark_rounded_ties(contest, std::span(row).subspan(layout.stub_columns));
    if (&statistic != statistics.data()) continue;
    for (std::size_t c = layout.stub_columns; c < row.size(); ++c)
      row[c].mark = mark_of(tests.where("algorithm", layout.columns[c]).text("outcome"));
  }
  const auto add_counts = [&](const char* name, const char* column) {
    layout.add_row({{contest.title}, {name}}, [&](const std::string& algorithm) {
      return count_item(summary.where("algorithm", algorithm).number(column));
    });
  };
  if (summary.sorted_by("evaluations").groups({"evaluations"}).size() > 1)
    add_counts("Evals", "evaluations");
  if (summary.mean("failed") > 0) add_counts("Failed", "failed");
}

PrintLayout by_algorithm(const Report& report, const char* second_column) {
  PrintLayout layout{.best_of = "value of a row",
                     .columns = {"Problem", second_column},
                     .stub_columns = 2,
                     .block_columns = 1,
                     .digits = 3};
  layout.add_columns(report.competitors());
  return layout;
}

// Empty unless the budgets are evaluations.
std::string describe_budgets(const std::vector<ProblemResults>& contests) {
  std::set<std::pair<std::uint64_t, std::uint64_t>> pairs;
  std::set<std::uint64_t> dimensions, amounts;
  for (const ProblemResults& contest : contests) {
    const Budget budget =
        read_budget(parse_yaml(contest.series->settings, contest.series->name).at("budget"));
    if (budget.unit != Budget::kEvaluations) return "";
    pairs.emplace(contest.dimension, budget.amount);
    dimensions.insert(contest.dimension);
    amounts.insert(budget.amount);
  }
  std::vector<std::string> parts;
  if (amounts.size() > 1 && pairs.size() == dimensions.size() && pairs.size() <= 4) {
    for (const auto& [dimension, amount] : pairs)
      parts.push_back(fmt::format("{} at D={}", counted(amount, "evaluation"), dimension));
  } else {
    parts = {(amounts.size() > 1 ? "at most " : "") + counted(*amounts.rbegin(), "evaluation")};
  }
  return " The budget is " + join(parts, "and") + '.';
}

// "values", or the indicator if all are compared by one.
std::string describe_values(const std::vector<ProblemResults>& contests) {
  std::vector<std::string> words;
  for (const ProblemResults& contest : contests)
    place_in(words, has_front(*contest.series) ? indicator_words(*contest.series) : "values");
  return join(words, "or");
}

std::string describe_runs(const std::vector<ProblemResults>& contests,
                          const std::vector<Statistic>& statistics, const Frame& summary) {
  std::vector<std::string> words;
  words.reserve(statistics.size());
  for (const Statistic& statistic : statistics) words.emplace_back(statistic.words);
  words[0][0] = static_cast<char>(std::toupper(words[0][0]));
  const auto with_errors = std::ranges::count_if(contests, &ProblemResults::shows_errors);
  const bool has_designs = std::ranges::any_of(
      contests, [](const ProblemResults& one) { return is_design(*one.series); });
  const bool has_target =
      std::ranges::any_of(contests, [](const ProblemResults& one) { return one.target >= 0; });
  const std::string runs = range_of(summary.numbers("runs"));
  std::string text =
      fmt::format("{} final {} of {} run{}", runs == "1" ? "The" : join(words, "and") + " of the",
                  with_errors == 0                      ? describe_values(contests)
                  : with_errors == std::ssize(contests) ? "errors"
                  : has_designs && has_target ? "errors (costs, of the engineering designs)"
                                              : "values (errors, in a suite or with a target)",
                  runs, runs == "1" ? "" : "s");
  text += contests[0].title == contests[0].problem ? fmt::format(" at D={}.", contests[0].dimension)
                                                   : ".";
  const auto stops =
      std::ranges::find_if(contests, [](const ProblemResults& one) { return one.target > 0; });
  if (stops != contests.end())
    text += fmt::format(" An error of {:g} or less counts as 0.", stops->target);
  const Frame counts = summary.sorted_by("evaluations");
  if (counts.groups({"evaluations"}).size() == 1)
    return text + fmt::format(" A run makes {}.",
                              counted(count_in(counts.number("evaluations")), "evaluation"));
  text += describe_budgets(contests);
  const bool differ =
      std::ranges::any_of(counts.groups({"problem", "dimension"}),
                          [](const Frame& one) { return one.groups({"evaluations"}).size() > 1; });
  return differ
             ? text + " Evals: the mean evaluations of a run, where they differ between algorithms."
             : text;
}

}  // namespace

std::vector<std::string> printed_labels(const Report& report) {
  const std::set<std::string> imported = imported_labels(report.manifest());
  std::vector<std::string> labels = report.competitors();
  for (std::string& label : labels) {
    if (imported.contains(label)) label += "†";
  }
  return labels;
}

std::string explain_dagger(const Report& report) {
  return imported_labels(report.manifest()).empty() ? "" : " †: imported results, not run here.";
}

// Table 3 of Liu et al. 2022.
PrintLayout benchmark_summary_layout(const Report& report) {
  const std::vector<ProblemResults>& contests = results_by_problem(report);
  const Frame summary = report.frame("summary");
  const Frame tests = report.frame("tests");
  const Frame ranks = report.frame("ranks");
  PrintLayout layout = by_algorithm(report, "Index");
  // The values of a real objective often differ only in their later digits.
  for (const ProblemResults& contest : contests) {
    const Record& facts = contest.series->facts;
    if ((facts[&BenchmarkSeries::users_own] || facts[&BenchmarkSeries::constraints] > 0 ||
         is_design(*contest.series)) &&
        !contest.shows_errors())
      layout.digits = 6;
    if (has_front(*contest.series)) layout.digits = std::max(layout.digits, 4);
  }

  const std::vector<Statistic> statistics = statistics_of(report);
  const std::vector<Frame> summaries = by_contest(summary, contests);
  const std::vector<Frame> tested = by_contest(tests, contests);
  for (std::size_t c = 0; c < contests.size(); ++c)
    add_contest(layout, contests[c], statistics, summaries[c], tested[c]);
  if (!ranks.empty() && contests.size() > 1) {
    layout.add_row({{"All"}, {"+/≈/−"}}, [&](const std::string& algorithm) {
      return Item{algorithm == report.control() ? ""
                                                : tally_of(tests.where("algorithm", algorithm))};
    });
    layout.add_row({{"All"}, {"Rank"}}, [&](const std::string& algorithm) {
      return Item{ranks.where("algorithm", algorithm).number("mean_rank")};
    });
    layout.mark_best_in_last_row();
  }

  layout.caption = describe_runs(contests, statistics, summary);
  layout.caption += explain_indicators(report.results());
  if (!tests.empty())
    layout.caption +=
        ' ' + explain_marks(report) + " It weighs all runs, so a mark may go against a mean.";
  if (!ranks.empty() && contests.size() > 1) layout.caption += " Rank: Friedman's mean rank.";
  if (summary.mean("failed") > 0)
    layout.caption +=
        " Failed: runs with no value. They are left out of a mean, which then counts as worse than "
        "any with fewer.";
  return with_daggers(std::move(layout), report, true);
}

PrintLayout rank_sum_layout(const Report& report) {
  const std::vector<ProblemResults>& contests = results_by_problem(report);
  const Frame tests = report.frame("tests");
  PrintLayout layout{.caption = "Adjusted p-values. " + explain_marks(report),
                     .columns = {"Problem"},
                     .digits = 2};
  if (tests.empty()) return layout;
  layout.add_columns(tests.distinct("algorithm"));
  const std::vector<Frame> tested = by_contest(tests, contests);
  for (std::size_t c = 0; c < contests.size(); ++c) {
    layout.add_row({{contests[c].title}}, [&](const std::string& algorithm) {
      const Frame test = tested[c].where("algorithm", algorithm);
      return Item{test.number("p_holm"), mark_of(test.text("outcome"))};
    });
  }
  layout.add_row({{"+/≈/−"}}, [&](const std::string& algorithm) {
    return Item{tally_of(tests.where("algorithm", algorithm))};
  });
  return with_daggers(std::move(layout), report, true);
}

PrintLayout running_time_layout(const Report& report) {
  constexpr std::size_t kMostTargets = 5;
  PrintLayout layout = by_algorithm(report, "Error");
  layout.caption =
      "Expected running time: the evaluations that all runs spent before they reached an error, "
      "over the number that did; inf if none did.";
  for (const Frame& problem : report.frame("ert").groups({"problem", "dimension"})) {
    std::vector<Frame> targets = problem.sorted_by("target").groups({"target"});
    std::ranges::reverse(targets);
    const std::size_t shown = std::min(targets.size(), kMostTargets);
    for (std::size_t step = 1; step <= shown; ++step) {
      const Frame& target = targets[(targets.size() * step - 1) / shown];
      layout.add_row({{fmt::format("{}, D={}", problem.text("problem"), problem.text("dimension"))},
                      {fmt::format("{:.3g}", target.number("target"))}},
                     [&](const std::string& algorithm) {
                       return Item{target.where("algorithm", algorithm).number("ert")};
                     });
      layout.mark_best_in_last_row();
    }
  }
  return with_daggers(std::move(layout), report, true);
}

PrintLayout ranks_layout(const Report& report) {
  const Frame ranks = report.frame("ranks");
  PrintLayout layout{
      .caption = fmt::format(
          "Friedman's mean ranks of the mean results on {} ({}). p compares a rank with that of "
          "{}. "
          "Wins, ties and losses are against it too, by the rank-sum test on each problem.",
          counted(ranks.empty() ? 0 : static_cast<std::uint64_t>(ranks.number("problems")),
                  "problem"),
          p_text(ranks.number("friedman_p")), report.control()),
      .best_of = "rank",
      .columns = {"Algorithm", "Mean rank", "p", "Holm's p", "Wins", "Ties", "Losses"},
      .digits = 3};
  for (const Frame& row : ranks.sorted_by("mean_rank").rows()) {
    layout.rows.push_back({{row.text("algorithm")},
                           {row.number("mean_rank")},
                           {row.number("p")},
                           {row.number("p_holm")},
                           count_item(row.number("wins")),
                           count_item(row.number("ties")),
                           count_item(row.number("losses"))});
  }
  layout.mark_best_in_column(1, 0);
  return with_daggers(std::move(layout), report, false);
}

PrintLayout dimension_ranks_layout(const Report& report) {
  const Frame overall = report.frame("ranks").sorted_by("mean_rank");
  std::vector<Frame> columns = report.frame("ranks-by-dimension").groups({"dimension"});
  PrintLayout layout{.best_of = "rank of a column", .columns = {"Algorithm"}, .digits = 3};
  std::vector<std::string> tests;
  for (const Frame& column : columns) {
    layout.columns.push_back("D=" + column.text("dimension"));
    tests.push_back(fmt::format("{} ({}, {})", layout.columns.back(),
                                counted(count_in(column.number("problems")), "problem"),
                                p_text(column.number("friedman_p"))));
  }
  layout.columns.emplace_back("All");
  columns.push_back(overall);
  layout.caption = fmt::format(
      "Friedman's mean ranks at {}. +, ≈ and −: a better rank than that of {}, no different or "
      "worse, "
      "with Holm's correction in each column, at 5%.",
      join(tests, "and"), report.control());
  for (const std::string& algorithm : overall.distinct("algorithm")) {
    Items& row = layout.rows.emplace_back(Items{{algorithm}});
    for (const Frame& column : columns) {
      const Frame own = column.where("algorithm", algorithm);
      const double lead =
          column.where("algorithm", report.control()).number("mean_rank") - own.number("mean_rank");
      row.emplace_back(own.number("mean_rank"),
                       mark_of(name_of(standing_of(own.number("p_holm"), lead))));
    }
  }
  for (std::size_t c = 1; c < layout.columns.size(); ++c) layout.mark_best_in_column(c, 0);
  return with_daggers(std::move(layout), report, false);
}

PrintLayout signed_rank_layout(const Report& report) {
  const Frame tests = report.frame("signed-rank");
  const std::vector<double> shared = tests.numbers("problems");
  const bool has_gaps =
      std::ranges::count(shared, results_by_problem(report).size()) < std::ssize(shared);
  PrintLayout layout{
      .caption = fmt::format(
          "Two-sided signed-rank tests against {} on the mean results of all problems{}. R+ sums "
          "the "
          "ranks of the problems on which an algorithm is ahead of it, and R− of those on which it "
          "is behind. +, ≈ and −: better, no different or worse at 5%.",
          report.control(), has_gaps ? " that both have" : ""),
      .columns = {"Algorithm", "R+", "R−", "p", "Holm's p"},
      .digits = 3};
  if (has_gaps) layout.add_columns({"Problems"});
  if (const std::size_t needed = pairs_needed(tests.size());
      !shared.empty() && std::ranges::min(shared) < static_cast<double>(needed))
    layout.caption +=
        fmt::format(" With fewer than {} problems, no difference can be shown.", needed);
  for (const Frame& row : tests.rows()) {
    layout.rows.push_back({{row.text("algorithm")},
                           {row.number("r_plus")},
                           {row.number("r_minus")},
                           {row.number("p")},
                           {row.number("p_holm"), mark_of(row.text("outcome"))}});
    if (has_gaps) layout.rows.back().push_back(count_item(row.number("problems")));
  }
  return with_daggers(std::move(layout), report, false);
}

}  // namespace memeplex
