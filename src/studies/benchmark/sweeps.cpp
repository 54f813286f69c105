#include "studies/benchmark/sweeps.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "base/text.h"
#include "studies/benchmark/parts.h"
#include "studies/outcomes.h"

namespace memeplex {
namespace {

struct Sweep {
  std::string name;
  std::vector<std::string> keys;
  std::vector<std::size_t> algorithms;           // by place in the report
  std::vector<std::vector<std::string>> values;  // of each of those, for each key
};

// Where the next " key=" begins.
std::size_t next_assignment(const std::string& label, std::size_t from) {
  const auto in_key = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '.'; };
  for (std::size_t at = label.find(' ', from); at != std::string::npos;
       at = label.find(' ', at + 1)) {
    std::size_t end = at + 1;
    while (end < label.size() && in_key(label[end])) ++end;
    if (end > at + 1 && label[end] == '=') return at;
  }
  return std::string::npos;
}

std::vector<Sweep> sweeps_of(const Report& report) {
  std::vector<Sweep> sweeps;
  for (std::size_t a = 0; a < report.competitors().size(); ++a) {
    const std::string& label = report.competitors()[a];
    std::size_t at = next_assignment(label, 0);
    Sweep own{label.substr(0, at)};
    std::vector<std::string> values;
    while (at != std::string::npos) {
      const std::size_t equals = label.find('=', at);
      own.keys.push_back(label.substr(at + 1, equals - at - 1));
      at = next_assignment(label, equals);
      values.push_back(label.substr(equals + 1, at - equals - 1));
    }
    if (own.keys.empty()) continue;
    auto sweep = std::ranges::find_if(
        sweeps, [&](const Sweep& one) { return one.name == own.name && one.keys == own.keys; });
    if (sweep == sweeps.end()) sweep = sweeps.insert(sweep, own);
    sweep->algorithms.push_back(a);
    sweep->values.push_back(values);
  }
  return sweeps;
}

struct RankedSweep : Sweep {
  std::size_t best() const {
    return std::ranges::min_element(ranking.test.mean_ranks) - ranking.test.mean_ranks.begin();
  }

  MeanRanks ranking;
};

std::vector<RankedSweep> ranked_sweeps(const Report& report) {
  const std::vector<Sweep> sweeps = sweeps_of(report);
  if (sweeps.empty()) return {};
  const std::vector<ProblemResults>& contests = results_by_problem(report);
  std::vector<RankedSweep> ranked;
  for (const Sweep& sweep : sweeps) {
    if (const std::optional<MeanRanks> ranking = ranking_of(contests, sweep.algorithms))
      ranked.push_back({sweep, *ranking});
  }
  return ranked;
}

std::string short_key(const std::string& key) {
  constexpr std::string_view kOwn = "parameters.";
  return key.starts_with(kOwn) ? key.substr(kOwn.size()) : key;
}

// The values of each key: numbers rising, and then words in the order of the file.
std::vector<std::vector<std::string>> levels_of(const Sweep& sweep) {
  std::vector<std::vector<std::string>> levels(sweep.keys.size());
  std::set<std::pair<std::size_t, std::string>> seen;
  for (const std::vector<std::string>& values : sweep.values) {
    for (std::size_t k = 0; k < values.size(); ++k) {
      if (seen.emplace(k, values[k]).second) levels[k].push_back(values[k]);
    }
  }
  for (std::vector<std::string>& level : levels) {
    std::ranges::stable_sort(level, {}, [](const std::string& text) {
      return std::fmin(parse_number(text).value_or(HUGE_VAL), HUGE_VAL);
    });
  }
  return levels;
}

// The sweep's entries, in the order of those values.
std::vector<std::size_t> drawing_order(const Sweep& sweep) {
  const std::vector<std::vector<std::string>> levels = levels_of(sweep);
  std::vector<std::vector<std::size_t>> places(sweep.values.size());
  for (std::size_t k = 0; k < levels.size(); ++k) {
    std::map<std::string, std::size_t> place_of;
    for (const std::string& level : levels[k]) place_of.emplace(level, place_of.size());
    for (std::size_t i = 0; i < places.size(); ++i)
      places[i].push_back(place_of.at(sweep.values[i][k]));
  }
  std::vector<std::size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order,
                           [&](std::size_t a, std::size_t b) { return places[a] < places[b]; });
  return order;
}

void draw_line(const RankedSweep& sweep, std::size_t key, Figure& figure) {
  Panel panel{"", {.label = short_key(sweep.keys[key])}, {.label = "mean rank (1 is best)"}};
  Layer line{Layer::kCurve, sweep.name, "mean rank"};
  for (const std::size_t i : drawing_order(sweep)) {
    line.data.push_back({static_cast<double>(line.data.size()), sweep.ranking.test.mean_ranks[i]});
    panel.x.categories.push_back(sweep.values[i][key]);
  }
  panel.y.covers = {1, static_cast<double>(sweep.values.size())};
  panel.layers = {line};
  figure.panels = {panel};
}

// Of the first two keys, with a panel for each setting of the others.
void draw_heat_map(const RankedSweep& sweep, const std::vector<std::size_t>& keys, Figure& figure) {
  std::vector<std::vector<std::string>> levels = levels_of(sweep);
  const std::vector<double>& ranks = sweep.ranking.test.mean_ranks;
  Layer cells{Layer::kCells, sweep.name, "mean rank"};
  cells.darkest = std::ranges::min(ranks);
  cells.palest = std::max(std::ranges::max(ranks), cells.darkest + 1);
  const Panel blank{"",
                    {.label = short_key(sweep.keys[keys[1]]), .categories = levels[keys[1]]},
                    {.label = short_key(sweep.keys[keys[0]]), .categories = levels[keys[0]]},
                    {cells}};
  std::vector<std::string> titles;
  for (const std::size_t i : drawing_order(sweep)) {
    const std::vector<std::string>& values = sweep.values[i];
    std::string title;
    for (const std::size_t k : std::span(keys).subspan(2))
      title +=
          fmt::format("{}{}={}", title.empty() ? "" : " ", short_key(sweep.keys[k]), values[k]);
    const std::size_t place = place_in(titles, title);
    figure.panels.resize(titles.size(), blank);
    Panel& panel = figure.panels[place];
    panel.title = title;
    const auto x = static_cast<double>(place_in(levels[keys[1]], values[keys[1]]));
    const auto y = static_cast<double>(place_in(levels[keys[0]], values[keys[0]]));
    panel.layers[0].data.push_back({.x = x, .y = y, .value = ranks[i]});
    panel.notes.push_back({x, y, format_number(ranks[i], 3), cells.shade_of(ranks[i]) > 0.6});
  }
  figure.panel_width = std::max(180.0, 44 * static_cast<double>(levels[keys[1]].size()));
  figure.panel_height = std::max(130.0, 24 * static_cast<double>(levels[keys[0]].size()));
  figure.caption += " Darker is better.";
}

}  // namespace

Table with_parameters(Table table, const Report& report) {
  std::vector<std::string> keys;
  std::map<std::string, std::vector<std::string>, std::less<>> settings;
  for (const Sweep& sweep : sweeps_of(report)) {
    for (std::size_t i = 0; i < sweep.algorithms.size(); ++i) {
      std::vector<std::string>& cells = settings[report.competitors()[sweep.algorithms[i]]];
      for (std::size_t k = 0; k < sweep.keys.size(); ++k) {
        const std::size_t place = place_in(keys, sweep.keys[k]);
        cells.resize(keys.size());
        cells[place] = sweep.values[i][k];
      }
    }
  }
  for (std::string& key : keys) {
    if (std::ranges::count(table.columns, key) > 0) key.insert(0, "sweep.");
  }
  return with_algorithm_columns(std::move(table), keys, std::move(settings));
}

Table sweep_table(const Report& report) {
  return with_parameters(
      {{"sweep", "algorithm", "mean_rank", "friedman_p", "problems"},
       [&report](const Table::Sink& sink) {
         for (const RankedSweep& sweep : ranked_sweeps(report)) {
           for (std::size_t i = 0; i < sweep.algorithms.size(); ++i) {
             sink({sweep.name, report.competitors()[sweep.algorithms[i]],
                   sweep.ranking.test.mean_ranks[i], sweep.ranking.test.p, sweep.ranking.problems});
           }
         }
       },
       3},
      report);
}

PrintLayout sweep_layout(const Report& report) {
  const std::vector<RankedSweep> sweeps = ranked_sweeps(report);
  std::vector<std::string> keys, tests;
  for (const RankedSweep& sweep : sweeps) {
    for (const std::string& key : sweep.keys) place_in(keys, short_key(key));
    tests.push_back(fmt::format("{} on {} ({})", sweep.name,
                                counted(sweep.ranking.problems, "problem"),
                                p_text(sweep.ranking.test.p)));
  }
  PrintLayout layout{
      .caption = "Friedman's mean ranks among the settings of " + join(tests, "and") + '.',
      .best_of = "rank",
      .columns = {"Algorithm"},
      .stub_columns = 1 + keys.size(),
      .block_columns = 1,
      .digits = 3};
  layout.add_columns(keys);
  layout.add_columns({"Mean rank"});
  for (const RankedSweep& sweep : sweeps) {
    const std::size_t first_row = layout.rows.size();
    for (std::size_t i = 0; i < sweep.values.size(); ++i) {
      Items& row = layout.rows.emplace_back(layout.stub_columns, Item(std::string()));
      row[0] = sweep.name;
      for (std::size_t k = 0; k < sweep.keys.size(); ++k)
        row[1 + place_in(keys, short_key(sweep.keys[k]))] = sweep.values[i][k];
      row.emplace_back(sweep.ranking.test.mean_ranks[i]);
    }
    layout.mark_best_in_column(layout.stub_columns, first_row);
  }
  return layout;
}

std::vector<Figure> sweep_figures(const Report& report) {
  std::vector<Figure> figures;
  for (const RankedSweep& sweep : ranked_sweeps(report)) {
    const std::vector<std::vector<std::string>> levels = levels_of(sweep);
    std::vector<std::size_t> varied;
    for (std::size_t k = 0; k < levels.size(); ++k) {
      if (levels[k].size() > 1) varied.push_back(k);
    }
    if (varied.empty()) continue;
    Figure& figure = figures.emplace_back(Figure{
        .name = "sweep " + sweep.name,
        .heading = sweep.name,
        .caption =
            fmt::format("Friedman's mean ranks among the settings of {}, on {} ({}).", sweep.name,
                        counted(sweep.ranking.problems, "problem"), p_text(sweep.ranking.test.p)),
        .has_legend = false});
    if (varied.size() == 1) {
      draw_line(sweep, varied[0], figure);
    } else {
      figure.heading += ": mean rank";
      draw_heat_map(sweep, varied, figure);
    }
  }
  return figures;
}

std::vector<std::string> sweep_findings(const Report& report) {
  std::vector<std::string> findings;
  for (const RankedSweep& sweep : ranked_sweeps(report)) {
    // Then the first finding has said it.
    if (sweep.ranking.problems < 2 || sweep.algorithms.size() == report.competitors().size())
      continue;
    findings.push_back(fmt::format(
        "Among the {} of {}, none has a better mean rank than {}, with {} (Friedman's {}).",
        counted(sweep.algorithms.size(), "setting"), sweep.name,
        report.competitors()[sweep.algorithms[sweep.best()]],
        format_number(sweep.ranking.test.mean_ranks[sweep.best()], 3),
        p_text(sweep.ranking.test.p)));
  }
  return findings;
}

}  // namespace memeplex
