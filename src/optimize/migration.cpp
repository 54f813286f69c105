#include "optimize/migration.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"

namespace memeplex {
namespace {

const std::vector<std::string> kTopologies = {"ring", "full", "star", "random"};

std::string spell_interval(const Setting& value) {
  if (same_name(value.as_text(), "never")) return "never";
  return std::to_string(value.as_whole(1, 1'000'000'000'000));
}

}  // namespace

const std::vector<Option>& Migration::options() {
  static const std::vector<Option> declared = {
      Option::whole("count", Option::kRequired, 1, 10'000, "islands, each with a whole population"),
      Option::choice("topology", kTopologies, "who sends to whom"),
      {"interval", "20", "iterations, or never", "how often migrants move", spell_interval},
      Option::whole("migrants", "1", 0, kMostIndividuals,
                    "copies that an island sends out, and the most that it takes in"),
      Option::choice("emigrants", {"best", "random"}, "who leaves"),
      Option::choice("replace", {"worst", "random"}, "who is replaced; never the island's best"),
      Option::choice("accept", {"better", "always"}, "when a migrant takes that place")};
  return declared;
}

Migration::Migration(const Options& options, const Shape& shape)
    : islands(options.whole("count")),
      topology(static_cast<Topology>(std::ranges::find(kTopologies, options.text("topology")) -
                                     kTopologies.begin())),
      interval(options.text("interval") == "never" ? 0 : options.whole("interval")),
      migrants(options.whole("migrants")),
      sends_best(options.text("emigrants") == "best"),
      replaces_worst(options.text("replace") == "worst"),
      only_if_better(options.text("accept") == "better") {
  if (migrants >= shape.population) {
    options["migrants"].refuse("must be below the population of {}, since an island keeps its best",
                               shape.population);
  }
}

std::vector<std::size_t> Migration::ring(Key exchange) const {
  std::vector<std::uint32_t> order(islands);
  std::iota(order.begin(), order.end(), 0);
  if (topology == kRandom) order = shuffled(islands, exchange.with("ring"));
  std::vector<std::size_t> before(islands);
  for (std::size_t i = 0; i < islands; ++i) before[order[(i + 1) % islands]] = order[i];
  return before;
}

std::vector<std::size_t> Migration::sources(std::size_t island,
                                            std::span<const std::size_t> ring) const {
  std::vector<std::size_t> senders;
  if (topology == kRing || topology == kRandom) {
    senders = {ring[island]};
  } else if (topology == kStar && island != 0) {
    senders = {0};
  } else {
    senders.resize(islands);
    std::iota(senders.begin(), senders.end(), 0);
  }
  std::erase(senders, island);
  return senders;
}

std::vector<Migrant> Migration::emigrate(const Population& members, std::size_t island,
                                         Key exchange) const {
  std::vector<Migrant> leaving;
  for (const std::size_t i : sends_best
                                 ? ranked(members.f)
                                 : shuffled(members.size(), exchange.with("leave").with(island))) {
    if (leaving.size() == migrants) break;
    if (members.f[i] == kWorst) continue;
    const std::span<const double> point = members.x.point(i);
    leaving.push_back({island, members.f[i], {point.begin(), point.end()}});
  }
  return leaving;
}

std::vector<const Migrant*> Migration::immigrate(Optimizer& optimizer,
                                                 std::vector<const Migrant*> offered,
                                                 std::size_t island, Key exchange) const {
  if (offered.empty()) return {};
  std::ranges::stable_sort(offered, {}, &Migrant::value);
  offered.resize(std::min(offered.size(), migrants));

  const Population& members = optimizer.members();
  std::vector<std::uint32_t> places =
      replaces_worst ? ranked(members.f)
                     : shuffled(members.size(), exchange.with("replace").with(island));
  std::erase(places, members.best());
  // A population that shrinks may have fewer places than there are migrants.
  offered.resize(std::min(offered.size(), places.size()));

  std::vector<const Migrant*> admitted;
  for (const Migrant* migrant : offered) {
    const std::size_t place = places.back();
    places.pop_back();
    if (only_if_better && migrant->value >= members.f[place]) continue;
    optimizer.admit(place, migrant->point, migrant->value);
    admitted.push_back(migrant);
  }
  return admitted;
}

}  // namespace memeplex
