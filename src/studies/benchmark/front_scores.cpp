#include "studies/benchmark/front_scores.h"

#include <algorithm>
#include <array>

#include "base/yaml.h"
#include "stats/indicators.h"

namespace memeplex {
namespace {

constexpr std::array<std::string_view, 3> kIndicatorNames = {"hypervolume", "igd", "igd_plus"};

// Whether its facts are those of a ScoredSeries.
bool is_scored(const Series& series) {
  return series.facts.fields() > schema_of<BenchmarkSeries>().fields.size();
}

ScoredSeries scored_facts(const Series& series) {
  if (is_scored(series)) return series.facts.as<ScoredSeries>();
  return {series.facts.as<BenchmarkSeries>()};
}

std::vector<double> reference_beyond(const BestFront& best) {
  const ObjectiveRanges ranges(best.rows());
  std::vector<double> point = ranges.greatest;
  for (std::size_t k = 0; k < point.size(); ++k) {
    // The best front may be a single point.
    const std::array margins = {(point[k] - ranges.least[k]) / 10, 1.1 * (best.worst[k] - point[k]),
                                std::abs(point[k]) / 10, 1.0};
    point[k] +=
        *std::ranges::find_if(margins, [&](double one) { return point[k] + one > point[k]; });
  }
  return turned(*best.series, point);
}

Hypervolume hypervolume_of(const Series& series, std::span<const double> front) {
  return hypervolume({turned(series, front), objective_count(series)},
                     turned(series, series.facts[&BenchmarkSeries::reference_point]));
}

InvertedDistances distances_of(const Series& series, std::span<const double> front) {
  const std::size_t objectives = objective_count(series);
  return inverted_distances({front, objectives},
                            {series.facts[&BenchmarkSeries::true_front], objectives});
}

Record scored_run(const Series& series, const Record& record) {
  ScoredRun run{record.as<BenchmarkRun>()};
  if (run.front.empty()) return Record::of(run);
  const Hypervolume volume = hypervolume_of(series, run.front);
  const InvertedDistances distances = distances_of(series, run.front);
  run.hypervolume = volume.volume;
  run.standard_error = volume.is_estimate ? volume.standard_error : NAN;
  run.igd = distances.igd;
  run.igd_plus = distances.igd_plus;
  run.best =
      std::array{run.hypervolume, run.igd, run.igd_plus}[series.facts[&ScoredSeries::indicator]];
  run.point.clear();
  return Record::of(run);
}

std::size_t wanted_indicator(const Manifest& manifest) {
  const Setting settings = parse_yaml(manifest.settings, "the stored settings");
  const Setting* named = settings.find("indicator");
  if (named == nullptr) return kHypervolume;
  const auto found = std::ranges::find(kIndicatorNames, named->text);
  if (found == kIndicatorNames.end()) named->refuse("is no indicator");
  return found - kIndicatorNames.begin();
}

bool knows_front(const Series& series) {
  return !series.facts[&BenchmarkSeries::true_front].empty();
}

bool lies_beyond_reference(const Series& series, std::span<const double> front) {
  const std::vector<double> reference =
      turned(series, series.facts[&BenchmarkSeries::reference_point]);
  const std::vector<double> points = turned(series, front);
  const ObjectiveRows rows{points, objective_count(series)};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (std::ranges::equal(rows[i], reference, std::less())) return false;
  }
  return !points.empty();
}

}  // namespace

std::vector<double> turned(const Series& series, std::span<const double> numbers) {
  const std::span<const double> signs = series.facts[&BenchmarkSeries::signs];
  std::vector<double> result(numbers.size());
  for (std::size_t at = 0; at < numbers.size(); ++at)
    result[at] = signs[at % signs.size()] * numbers[at] + 0.0;
  return result;
}

std::vector<BestFront> best_fronts(const Results& results) {
  std::vector<BestFront> fronts;
  std::map<ProblemName, std::size_t> places;
  for (const Series& series : results.manifest().series) {
    if (!has_front(series)) continue;
    const auto [place, is_new] = places.try_emplace(problem_name(series), fronts.size());
    if (is_new) fronts.push_back({&series});
    if (objective_count(*fronts[place->second].series) != objective_count(series))
      fail("/series/signs differs between the series of {}", series.labels[kProblemLabel]);
  }
  results.each_begun([&](std::size_t index, std::uint64_t run, const Record& record) {
    const Series& series = results.manifest().series[index];
    if (!has_front(series)) return;
    BestFront& all = fronts[places.at(problem_name(series))];
    const std::vector<double> own = turned(series, record[&BenchmarkRun::front]);
    all.f.insert(all.f.end(), own.begin(), own.end());
    for (std::size_t i = 0; i < own.size() / objective_count(series); ++i)
      all.sources.push_back({&series, run, &record, i});
  });
  for (BestFront& front : fronts) {
    front.worst = ObjectiveRanges(front.rows()).greatest;
    const std::vector<std::uint32_t> kept = non_dominated(front.rows());
    const std::vector<BestFront::Source> all = std::exchange(front.sources, {});
    front.sources.reserve(kept.size());
    for (const std::uint32_t i : kept) front.sources.push_back(all[i]);
    front.f = front.rows().gather(kept);
  }
  return fronts;
}

void fix_reference_points(const Results& results, Manifest& manifest) {
  const auto lacks_one = [](const Series& series) {
    return has_front(series) && series.facts[&BenchmarkSeries::reference_point].empty();
  };
  if (std::ranges::none_of(manifest.series, lacks_one)) return;
  std::map<ProblemName, std::vector<double>> points;
  for (const BestFront& best : best_fronts(results)) {
    if (!best.f.empty()) points[problem_name(*best.series)] = reference_beyond(best);
  }
  for (Series& series : manifest.series) {
    if (!lacks_one(series)) continue;
    ScoredSeries facts = scored_facts(series);
    facts.reference_point = points[problem_name(series)];
    facts.reference_is_found = true;
    series.facts = Record::of(facts);
  }
}

std::string describe_empty_volumes(const Results& results) {
  if (!has_fronts(results.manifest()) || wanted_indicator(results.manifest()) != kHypervolume)
    return "";
  Manifest manifest = results.manifest();
  fix_reference_points(results, manifest);
  std::uint64_t runs = 0;
  results.each_finished([&](std::size_t index, std::uint64_t, const Record& record) {
    const Series& series = manifest.series[index];
    if (!has_front(series) || !lies_beyond_reference(series, record[&BenchmarkRun::front])) return;
    ++runs;
  });
  if (runs == 0) return "";
  const bool has_igd = std::ranges::all_of(manifest.series, [](const Series& series) {
    return !has_front(series) || knows_front(series);
  });
  return fmt::format(
      "the hypervolume of {} is 0, since no point beats the reference point in every objective; {}"
      "give the problem a reference_point that is worse in each",
      counted(runs, "run"), has_igd ? "report with --indicator igd, or " : "");
}

std::shared_ptr<const Results> score_fronts(const Results& results) {
  if (!has_fronts(results.manifest())) return nullptr;
  Manifest manifest = results.manifest();
  fix_reference_points(results, manifest);
  const std::size_t wanted = wanted_indicator(manifest);
  for (std::size_t s = 0; s < manifest.series.size(); ++s) {
    Series& series = manifest.series[s];
    if (!has_front(series)) continue;
    if (wanted != kHypervolume && !knows_front(series)) {
      fail(
          "the indicator {} needs the true front, and that of {} is not known; report with "
          "--indicator hypervolume, or choose other problems with --problems",
          kIndicatorNames[wanted], series.labels[kProblemLabel]);
    }
    ScoredSeries facts = scored_facts(series);
    facts.indicator = wanted;
    facts.maximize = facts.indicator == kHypervolume;
    series.facts = Record::of(facts);
    // Two labels may share their runs, and still have reference points of their own.
    series.fingerprint = Key(series.fingerprint).with(s).value();
  }
  auto scored = std::make_shared<Results>(std::move(manifest));
  results.each_begun([&](std::size_t index, std::uint64_t run, const Record& record) {
    const Series& series = scored->manifest().series[index];
    Record own = has_front(series) ? scored_run(series, record) : record;
    if (results.has({results.manifest().series[index].fingerprint, run})) {
      scored->put({series.fingerprint, run}, std::move(own));
    } else {
      scored->put_progress({series.fingerprint, run}, std::move(own));
    }
  });
  return scored;
}

std::string_view indicator_of(const Series& series) {
  return kIndicatorNames.at(series.facts[&ScoredSeries::indicator]);
}

const char* indicator_words(const Series& series) {
  return std::array{"hypervolume", "IGD", "IGD+"}.at(series.facts[&ScoredSeries::indicator]);
}

Course indicator_course(const Series& series, const Record& run) {
  const std::uint64_t indicator = series.facts[&ScoredSeries::indicator];
  const ObjectiveRows rows{run[&BenchmarkRun::front_history], 1 + objective_count(series)};
  Course course;
  if (run[&BenchmarkRun::front].empty()) return course;
  std::vector<double> front;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    front.insert(front.end(), rows[i].begin() + 1, rows[i].end());
    if (i + 1 < rows.size() && rows[i + 1][0] == rows[i][0]) continue;
    course.emplace_back(rows[i][0], indicator == kHypervolume ? hypervolume_of(series, front).volume
                                    : indicator == kIgd       ? distances_of(series, front).igd
                                                        : distances_of(series, front).igd_plus);
    front.clear();
  }
  return course;
}

}  // namespace memeplex
