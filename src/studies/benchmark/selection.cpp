#include "studies/benchmark/selection.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "base/text.h"
#include "base/yaml.h"
#include "studies/benchmark/front_scores.h"
#include "studies/report.h"

namespace memeplex {
namespace {

// The label itself; else a suite's functions or a sweep's entries; else a range, as in "bbob f1-5".
std::vector<std::string> labels_meant(const std::string& word,
                                      const std::vector<std::string>& labels) {
  const auto those = [&](const std::function<bool(const std::string&)>& fits) {
    std::vector<std::string> found;
    std::ranges::copy_if(labels, std::back_inserter(found), fits);
    return found;
  };
  if (std::ranges::count(labels, word) > 0) return {word};
  const std::string lower = lower_case(word);
  auto found = those([&](const std::string& label) { return same_name(label, word); });
  if (found.empty())
    found = those([&](const std::string& one) { return lower_case(one).starts_with(lower + ' '); });
  const std::size_t mark = lower.rfind(" f");
  const std::size_t dash = lower.find('-', mark);
  if (!found.empty() || dash == std::string::npos) return found;
  const std::string stem = lower.substr(0, mark + 2);
  const auto number_from = [](const std::string& text) {
    return parse_number(text.substr(text.starts_with('f') ? 1 : 0)).value_or(NAN);
  };
  return those([&](const std::string& label) {
    if (!lower_case(label).starts_with(stem)) return false;
    const double function = number_from(label.substr(stem.size()));
    return function >= number_from(lower.substr(stem.size(), dash - stem.size())) &&
           function <= number_from(lower.substr(dash + 1));
  });
}

std::vector<std::string> chosen_labels(const char* option, const std::vector<std::string>& given,
                                       const std::vector<std::string>& labels) {
  if (given.empty()) return labels;
  std::vector<std::string> chosen;
  for (const std::string& item : given) {
    // A label may have commas of its own.
    std::istringstream words(item);
    const char separator = labels_meant(item, labels).empty() ? ',' : '\n';
    for (std::string word; std::getline(words, word, separator);) {
      const std::vector<std::string> meant = labels_meant(std::string(trim(word)), labels);
      if (meant.empty())
        fail("{}: the study has no \"{}\"; {}", option, word, suggest(trim(word), labels));
      for (const std::string& label : meant) place_in(chosen, label);
    }
  }
  return chosen;
}

}  // namespace

Results selected(Results results, const Selection& selection) {
  if (selection.algorithms.empty() && selection.problems.empty() && selection.dimensions.empty() &&
      selection.indicator.empty())
    return results;
  Manifest manifest = results.manifest();
  if (!selection.indicator.empty()) {
    if (manifest.study != "benchmark" || !has_fronts(manifest))
      fail("--indicator is for benchmarks with several objectives");
    Setting settings = parse_yaml(manifest.settings, "the stored settings");
    settings.put("indicator", Setting::of(selection.indicator));
    manifest.settings = to_yaml(settings);
  }
  if (manifest.study != "benchmark") {
    fail("--algorithms, --problems and --dimensions are for benchmarks, and this is a {} study",
         manifest.study);
  }
  fix_reference_points(results, manifest);  // by all runs, whichever are shown
  const auto problem_of = [](const Series& one) { return one.labels[kProblemLabel]; };
  const auto dimension_of = [](const Series& one) {
    return std::to_string(one.facts[&BenchmarkSeries::dimension]);
  };
  const auto distinct = [&](const auto& text_of) {
    std::vector<std::string> texts;
    std::set<std::string> seen;
    for (const Series& series : results.manifest().series) {
      if (seen.insert(text_of(series)).second) texts.push_back(text_of(series));
    }
    return texts;
  };
  const auto keep = [&](const std::vector<std::string>& chosen, const auto& text_of) {
    const std::set<std::string> wanted(chosen.begin(), chosen.end());
    std::erase_if(manifest.series,
                  [&](const Series& one) { return !wanted.contains(text_of(one)); });
  };
  const std::vector<std::string> algorithms =
      chosen_labels("--algorithms", selection.algorithms, algorithm_labels(manifest));
  keep(algorithms, [](const Series& one) { return one.labels[kAlgorithmLabel]; });
  keep(chosen_labels("--problems", selection.problems, distinct(problem_of)), problem_of);
  keep(chosen_labels("--dimensions", selection.dimensions, distinct(dimension_of)), dimension_of);
  if (manifest.series.empty())
    fail("the study has none of those algorithms on those problems in those dimensions");
  order_algorithms(manifest, algorithms);

  Results part(std::move(manifest));
  results.each_begun([&](std::size_t index, std::uint64_t run, const Record& record) {
    const RunId id{results.manifest().series[index].fingerprint, run};
    if (!results.has(id)) part.put_progress(id, record);
  });
  part.absorb(std::move(results));
  return part;
}

}  // namespace memeplex
