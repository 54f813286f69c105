#include "studies/fits/several_targets.h"

#include <algorithm>

#include "base/yaml.h"
#include "studies/fits/record.h"

namespace memeplex {
namespace {

// What ends the names of a target's own lists of texts.
std::string suffix_of_target(std::size_t target) { return fmt::format("_{}", target + 1); }

// The default inputs, and the baselines that suit, may differ from one target to the next.
std::string joined_settings(const std::vector<Manifest>& singles, const Setting& given) {
  Setting settings = parse_yaml(singles[0].settings, "");
  Setting data = settings.at("data");
  data.put("target", given.at("target"));
  if (given.find("inputs") == nullptr) data.erase("inputs");
  settings.put("data", data);
  Setting models = settings.at("models");
  for (const Manifest& single : singles) {
    const Setting own = parse_yaml(single.settings, "");
    std::erase_if(models.items, [&](const Setting& model) {
      return std::ranges::none_of(own.at("models").items, [&](const Setting& other) {
        return other.at("name").text == model.at("name").text;
      });
    });
  }
  settings.put("models", models);
  return to_yaml(settings);
}

// Each field holds the targets' numbers end to end.
Record joined_data(const std::vector<Manifest>& singles) {
  const std::size_t fields = singles[0].data_fields.size();
  Record data;
  for (std::size_t f = 0; f < fields; ++f) {
    std::vector<double> numbers;
    for (const Manifest& single : singles) {
      std::ranges::copy(single.data.numbers(f), std::back_inserter(numbers));
      for (std::size_t g = 0; f == FieldPlace(&FitData::target_sizes).index && g < fields; ++g)
        numbers.push_back(static_cast<double>(single.data.numbers(g).size()));
    }
    data.add(numbers);
  }
  return data;
}

Record data_of_target(const Manifest& whole, std::size_t target) {
  const std::vector<std::string>& names = whole.text("target_fields");
  // A file drops the zeros at the end of a row of whole numbers.
  const std::span<const double> given = whole.data[&FitData::target_sizes];
  std::vector<double> sizes(given.begin(), given.end());
  const std::size_t count = names.size() * whole.text("targets").size();
  ResultsCheck::require_count("target_fields", sizes.size() <= count);
  sizes.resize(count);
  Record data;
  for (std::size_t f = 0; f < whole.data_fields.size(); ++f) {
    const std::size_t place = std::ranges::find(names, whole.data_fields[f].name) - names.begin();
    std::span<const double> rest = whole.data.numbers(f);
    std::span<const double> own;
    for (std::size_t t = 0; place < names.size() && t <= target; ++t) {
      std::size_t size = count_in(sizes[t * names.size() + place]);
      const Field& field = whole.data_fields[f];
      if (field.form == Field::kRow && field.whole) size = std::min(size, rest.size());
      if (size > rest.size()) fail("/data/{} has the wrong length", names[place]);
      own = rest.first(size);
      rest = rest.subspan(size);
    }
    data.add(own);
  }
  return data;
}

}  // namespace

Manifest joined_targets(const std::vector<Manifest>& singles, const Setting& data) {
  Manifest whole = singles[0];
  whole.settings = joined_settings(singles, data);
  whole.data = joined_data(singles);
  whole.series.clear();
  for (TextList& list : whole.texts) {
    if (list.name != "data") list.texts.clear();
  }
  TextList targets{"targets"};
  std::vector<std::string> notes;
  for (std::size_t t = 0; t < singles.size(); ++t) {
    const Manifest& single = singles[t];
    const std::string& name = targets.texts.emplace_back(single.text("variables").back());
    for (Series series : single.series) {
      auto facts = series.facts.as<FitSeries>();
      facts.target = t;
      series.facts = Record::of(facts);
      series.name += " for " + name;
      whole.series.push_back(std::move(series));
    }
    whole.texts.push_back({"settings" + suffix_of_target(t), {single.settings}});
    for (const TextList& list : single.texts)
      whole.texts.push_back({list.name + suffix_of_target(t), list.texts});
    std::ranges::copy_if(
        single.text("notes"), std::back_inserter(notes),
        [&](const std::string& note) { return std::ranges::count(notes, note) == 0; });
  }
  std::ranges::find(whole.texts, "notes", &TextList::name)->texts = std::move(notes);
  whole.texts.push_back(std::move(targets));
  whole.texts.push_back({"target_fields", names_of(whole.data_fields)});
  return whole;
}

std::vector<TargetResults> results_by_target(const Results& results) {
  const Manifest& whole = results.manifest();
  const std::vector<std::string>& targets = whole.text("targets");
  std::vector<TargetResults> parts;
  if (targets.empty()) return parts;
  parts.reserve(targets.size());
  Manifest without_data = whole;
  without_data.data = Record();
  for (std::size_t t = 0; t < targets.size(); ++t) {
    Manifest single = without_data;
    single.data = data_of_target(whole, t);
    const std::string suffix = suffix_of_target(t);
    std::erase_if(single.texts, [&](const TextList& list) { return !list.name.ends_with(suffix); });
    for (TextList& list : single.texts) list.name.resize(list.name.size() - suffix.size());
    ResultsCheck::require_count("settings" + suffix, single.text("settings").size() == 1);
    single.settings = single.text("settings")[0];
    std::erase_if(single.series, [&](const Series& series) {
      if (series.facts[&FitSeries::target] >= targets.size())
        fail("/series/target is no row of /texts/targets");
      return series.facts[&FitSeries::target] != t;
    });
    Results part(std::move(single));
    results.each_finished([&](std::size_t series, std::uint64_t run, const Record& record) {
      const RunId id{whole.series[series].fingerprint, run};
      if (part.wants(id)) part.put(id, record);
    });
    parts.push_back({targets[t], std::move(part)});
  }
  return parts;
}

}  // namespace memeplex
