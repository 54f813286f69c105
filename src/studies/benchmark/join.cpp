#include "studies/benchmark/join.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/yaml.h"
#include "problems/suites/suite.h"
#include "runtime/series_match.h"
#include "studies/benchmark/series_rows.h"
#include "studies/report.h"

namespace memeplex {
namespace {

std::string spelled_key(const Setting& settings, std::string_view key) {
  const Setting* found = settings.find(key);
  return found != nullptr ? to_flow_yaml(*found) : "absent";
}

// A series as if it had only these settings.
Series cut_to(Series series, std::initializer_list<std::string_view> keys) {
  Setting settings = parse_yaml(series.settings, series.name);
  std::erase_if(settings.items,
                [&](const Setting& item) { return std::ranges::count(keys, item.name) == 0; });
  series.settings = to_flow_yaml(settings);
  return series;
}

// Those that both name. An imported series also names its table.
void require_same_files(const Series& first, const Series& second) {
  const Setting before = parse_yaml(first.settings, first.name);
  const Setting now = parse_yaml(second.settings, second.name);
  for (const char* key : {"files", "code"}) {
    if (before.find(key) == nullptr || now.find(key) == nullptr) continue;
    for (const Setting& file : before.at(key).items) {
      const Setting* twin = now.at(key).find(file.name);
      if (twin != nullptr && twin->text != file.text &&
          !(is_imported(first) && is_imported(second)))
        fail("for {}, the file {} has changed", second.name, file.name);
    }
  }
}

void require_same_meanings(const Manifest& first, const Manifest& second) {
  std::map<std::string, const Series*> algorithms, problems, pairs;
  const auto problem_key = [](const Series& one) {
    return fmt::format("{}\n{}\n{}", one.labels[kProblemLabel],
                       one.facts[&BenchmarkSeries::dimension],
                       one.facts[&BenchmarkSeries::instance]);
  };
  for (const Series& series : first.series) {
    algorithms.emplace(series.labels[kAlgorithmLabel], &series);
    problems.emplace(problem_key(series), &series);
    pairs.emplace(series.name, &series);
  }
  for (const Series& series : second.series) {
    if (const auto twin = pairs.find(series.name); twin != pairs.end()) {
      if (twin->second->fingerprint == series.fingerprint) continue;
      fail("for {}, {}", series.name,
           difference(*twin->second, series).value_or("the settings differ"));
    }
    if (const auto twin = algorithms.find(series.labels[kAlgorithmLabel]);
        twin != algorithms.end()) {
      if (const auto why =
              difference(cut_to(*twin->second, {"algorithm"}), cut_to(series, {"algorithm"})))
        fail("for {}, {}", twin->first, *why);
    }
    if (const auto twin = problems.find(problem_key(series)); twin != problems.end()) {
      if (const auto why = difference(cut_to(*twin->second, {"problem", "budget"}),
                                      cut_to(series, {"problem", "budget"})))
        fail("for {}, {}", series.labels[kProblemLabel], *why);
      require_same_files(*twin->second, series);
    }
  }
}

// Entries that differ only in their functions or instances become one.
void add_problem_entry(Setting& list, const Setting& entry) {
  constexpr std::array kNumbered = {"functions", "instances"};
  const auto rest_of = [&](Setting one) {
    for (const char* key : kNumbered) one.erase(key);
    one.erase("data");
    return to_flow_yaml(one);
  };
  const auto twin = std::ranges::find(list.items, rest_of(entry), rest_of);
  if (twin == list.items.end()) return list.items.push_back(entry);
  for (const char* key : kNumbered) {
    if (spelled_key(*twin, key) == spelled_key(entry, key)) continue;
    std::set<std::uint64_t> numbers;
    for (const Setting* one : {&twin->at(key), &entry.at(key)})
      std::ranges::copy(read_numbers(*one, 1'000'000), std::inserter(numbers, numbers.end()));
    twin->put(key,
              list_of(numbers, [](auto number) { return Setting::of(std::to_string(number)); }));
  }
}

std::string joined_settings(const Manifest& first, const Manifest& second) {
  Setting settings = parse_yaml(first.settings, "the stored settings");
  const Setting more = parse_yaml(second.settings, "the stored settings");
  for (const char* key : {"seed", "target", "targets", "stall", "keep"}) {
    if (spelled_key(settings, key) != spelled_key(more, key))
      fail("{} was {} and is now {}", key, spelled_key(settings, key), spelled_key(more, key));
  }
  if (more.at("runs").as_number() > settings.at("runs").as_number())
    settings.put("runs", more.at("runs"));

  Setting problems = settings.at("problems");
  for (Setting entry : more.at("problems").items) {
    if (entry.find("budget") == nullptr) entry.put("budget", more.at("budget"));
    if (spelled_key(entry, "budget") == spelled_key(settings, "budget")) entry.erase("budget");
    add_problem_entry(problems, entry);
  }
  settings.put("problems", problems);

  const auto label_of = [](const Setting& entry) {
    if (entry.at("name").text == "imported") return to_flow_yaml(entry);
    return entry.at(entry.find("label") != nullptr ? "label" : "name").text;
  };
  Setting algorithms = settings.at("algorithms");
  for (const Setting& entry : more.at("algorithms").items) {
    if (std::ranges::count(algorithms.items, label_of(entry), label_of) == 0)
      algorithms.items.push_back(entry);
  }
  settings.put("algorithms", algorithms);
  return to_yaml(settings);
}

}  // namespace

Manifest join_benchmarks(const Manifest& first, const Manifest& second) {
  Manifest joined = first;
  joined.settings = joined_settings(first, second);
  require_same_meanings(first, second);

  std::set<std::string> names;
  std::map<std::uint64_t, std::uint64_t> runs;
  joined.series.clear();
  std::vector<std::string> order;
  for (const Manifest* study : {&first, &second}) {
    for (const Series& series : study->series) {
      if (names.insert(series.name).second) joined.series.push_back(series);
      runs[series.fingerprint] = std::max(runs[series.fingerprint], series.runs);
    }
    for (const std::string& label : algorithm_labels(*study)) place_in(order, label);
  }
  for (Series& series : joined.series) series.runs = runs[series.fingerprint];
  joined.texts.clear();  // their notes were about the parts
  order_algorithms(joined, order);
  return joined;
}

}  // namespace memeplex
