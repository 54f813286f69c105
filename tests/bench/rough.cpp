// Dependency in a decision table, beside grouping its rows in a hash map.

#include <cmath>
#include <set>
#include <unordered_map>

#include "base/clock.h"
#include "base/yaml.h"
#include "bench/benchmarks.h"
#include "models/rough/decision_table.h"
#include "simd/random.h"
#include "support/sandbox.h"
#include "wells/dataset.h"

namespace memeplex {
namespace {

struct CodedRows {
  std::vector<Codes> columns;
  Codes classes;
};

// The usual way, done with care: rows lie together, a key is their bytes, and the map is reserved.
class HashedGroups {
 public:
  explicit HashedGroups(const CodedRows& rows)
      : classes_(rows.classes), width_(rows.columns.size()) {
    for (std::size_t row = 0; row < classes_.size(); ++row) {
      for (const Codes& column : rows.columns) cells_.push_back(static_cast<char>(column[row]));
    }
  }

  std::size_t positive(const Attributes& attributes) {
    struct Group {
      std::uint32_t first_class, rows;
      bool mixed;
    };
    std::unordered_map<std::string_view, Group> groups(classes_.size());
    keys_.resize(classes_.size() * attributes.size());
    char* next = keys_.data();
    for (std::size_t row = 0; row < classes_.size(); ++row) {
      const std::string_view key(next, attributes.size());
      const char* cells = &cells_[row * width_];
      for (const std::uint32_t a : attributes) *next++ = cells[a];
      Group& group = groups.try_emplace(key, Group{classes_[row], 0, false}).first->second;
      ++group.rows;
      group.mixed |= group.first_class != classes_[row];
    }
    std::size_t rows = 0;
    for (const auto& [key, group] : groups) rows += group.mixed ? 0 : group.rows;
    return rows;
  }

 private:
  const Codes& classes_;
  std::size_t width_;
  std::string cells_, keys_;
};

void compare_dependencies(const std::string& name, const CodedRows& rows,
                          std::size_t subset_count) {
  DecisionTable table(rows.classes, rows.columns.size(),
                      [&](std::size_t a) { return rows.columns[a]; });
  HashedGroups peer(rows);
  Random random(Key(2));
  for (const std::uint32_t one_in : {5U, 2U, 1U}) {
    std::vector<Attributes> subsets(subset_count);
    Codes draws(rows.columns.size());
    for (Attributes& subset : subsets) {
      random.indices(draws, one_in);
      for (std::uint32_t a = 0; a < draws.size(); ++a) {
        if (draws[a] == 0) subset.push_back(a);
      }
    }
    const auto measure = [&](auto& grouping) {
      std::pair<double, std::size_t> best{HUGE_VAL, 0};
      for (int trial = 0; trial < 3; ++trial) {
        const Stopwatch timer;
        std::size_t positive = 0;
        for (const Attributes& subset : subsets) positive += grouping.positive(subset);
        best =
            std::min(best, {1e6 * timer.seconds() / static_cast<double>(subset_count), positive});
      }
      return best;
    };
    const auto [own, own_rows] = measure(table);
    const auto [hashed, hashed_rows] = measure(peer);
    if (own_rows != hashed_rows) fail("the positive regions differ");
    fmt::print("| {} | 1 in {} | {:.1f} us | {:.0f} us | {:.1f} |\n", name, one_in, own, hashed,
               hashed / own);
  }
}

}  // namespace

void bench_reducts() {
  const fs::path folder = outside_data() / "data/uci";
  if (!fs::exists(folder)) return fmt::print("skipped: no public data\n");
  fmt::print("| Table | Least size | Status | exact, whole process | bpso | ga |\n");
  for (const fs::path& table : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    const Sandbox sandbox;
    fs::copy(table, sandbox / "table.csv");
    fs::copy(MEMEPLEX_SOURCE "/experiments/public/uci-reducts.yaml", sandbox / "r.yaml");
    const Words run = {"run", "r.yaml", "--set", "data.files=table.csv"};
    const double seconds = sandbox.succeed(run + Words{"--set", "reducts=exact"}).seconds;
    sandbox.succeed(run);
    const Rows rows = sandbox.rows("r.h5", "comparison");
    fmt::print("| {} | {} | {} | {:.3f} s | {} | {} |\n", table.stem().string(),
               rows.at(0).at("least"), rows.at(0).at("status"), seconds,
               rows.at(1).at("success_rate"), rows.at(2).at("success_rate"));
  }
}

void bench_dependency() {
  fmt::print("| Table | Attributes taken | memeplex | Hash map | Ratio |\n");
  const fs::path folder = outside_data() / "data/uci";
  if (fs::exists(folder)) {
    const Dataset dataset = assemble(DataSettings(
        parse_yaml("{files: mushroom.csv, target: class}", ""), folder, TargetType::kCategorical));
    CodedRows rows{{}, {dataset.target.begin(), dataset.target.end()}};
    for (std::size_t a = 0; a < dataset.input_count; ++a) {
      Codes& codes = rows.columns.emplace_back();
      for (const double label : dataset.columns[a])
        codes.push_back(std::isnan(label) ? dataset.variables[a].labels.size()
                                          : static_cast<std::size_t>(label));
    }
    compare_dependencies("mushroom", rows, 500);
  }
  // Classes that follow from no attribute are the worst case: no group is pure before it is tiny.
  CodedRows rows{std::vector(50, Codes(1'000'000)), Codes(1'000'000)};
  Random random(Key(1));
  for (std::size_t a = 0; a < 50; ++a) random.indices(rows.columns[a], 2 + a % 5);
  random.indices(rows.classes, 3);
  compare_dependencies("a million synthetic rows by 50", rows, 3);
}

}  // namespace memeplex
