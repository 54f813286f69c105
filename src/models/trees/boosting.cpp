#include "models/trees/boosting.h"

#include <xgboost/c_api.h>

#include <charconv>

namespace memeplex {
namespace {

void check_xgboost(int status) {
  if (status == 0) return;
  const std::string_view message = XGBGetLastError();
  fail("XGBoost failed: {}", message.substr(0, message.find('\n')));
}

using XgboostHandle = std::unique_ptr<void, int (*)(void*)>;

XgboostHandle matrix_of(const Samples& samples, std::span<const double> row_weights) {
  const std::size_t width = samples.x.size();
  std::vector<float> cells(samples.rows() * width);
  for (std::size_t c = 0; c < width; ++c) {
    for (std::size_t row = 0; row < samples.rows(); ++row)
      cells[row * width + c] = static_cast<float>(samples.x[c][row]);
  }
  DMatrixHandle made = nullptr;
  check_xgboost(XGDMatrixCreateFromMat_omp(cells.data(), samples.rows(), width, NAN, &made, 1));
  XgboostHandle matrix(made, XGDMatrixFree);
  for (const auto& [field, values] :
       {std::pair("label", std::span(samples.y)), {"weight", row_weights}}) {
    const std::vector<float> floats(values.begin(), values.end());
    check_xgboost(XGDMatrixSetFloatInfo(made, field, floats.data(), floats.size()));
  }
  return matrix;
}

void configure_booster(BoosterHandle booster, const Boosting& boosting, std::size_t columns,
                       std::size_t classes, Key key) {
  const auto set = [&](const char* name, const auto& value) {
    check_xgboost(XGBoosterSetParam(booster, name, fmt::format("{}", value).c_str()));
  };
  set("nthread", 1);
  set("seed", key.value() >> 33);
  set("tree_method", "hist");
  set("max_bin", 64);
  set("max_depth", boosting.depth);
  set("eta", boosting.rate);
  set("lambda", boosting.penalty);
  set("min_child_weight", boosting.least_weight);
  set("colsample_bynode", boosting.column_share);
  set("base_score", 0);
  if (boosting.falling)
    set("monotone_constraints", fmt::format("({})", fmt::join(std::vector(columns, -1), ",")));
  if (classes > 0) {
    set("objective", "multi:softprob");
    set("num_class", classes);
  } else if (std::isfinite(boosting.huber)) {
    set("objective", "reg:pseudohubererror");
    set("huber_slope", boosting.huber);
    // That loss hardly curves far from its least, so a Newton step would overshoot.
    set("max_delta_step", 1);
  }
}

// Each tree's list of that name, in a model as XGBoost writes it in JSON.
std::vector<std::vector<float>> tree_lists(std::string_view json, std::string_view name) {
  const std::string opening = fmt::format("\"{}\":[", name);
  std::vector<std::vector<float>> lists;
  for (std::size_t at = json.find(opening); at != json.npos; at = json.find(opening, at + 1)) {
    std::vector<float>& list = lists.emplace_back();
    for (const char* next = &json[at + opening.size() - 1]; *next != ']';) {
      const auto [end, error] = std::from_chars(next + 1, json.end(), list.emplace_back());
      if (error == std::errc::invalid_argument) fail("XGBoost gave trees that cannot be read");
      next = end;
    }
  }
  return lists;
}

// A leaf above the last level stands for all those that would lie below it.
Forest forest_in(std::string_view json, std::size_t depth, std::size_t outputs) {
  const auto lefts = tree_lists(json, "left_children");
  const auto rights = tree_lists(json, "right_children");
  const auto columns = tree_lists(json, "split_indices");
  const auto values = tree_lists(json, "split_conditions");
  Forest forest{depth, outputs};
  const std::size_t inner = forest.leaves_of_tree() - 1;
  std::vector<std::size_t> nodes(2 * inner + 1);
  for (std::size_t tree = 0; tree < lefts.size(); ++tree) {
    for (std::size_t n = 0; n < inner; ++n) {
      const std::size_t node = nodes[n];
      const bool splits = lefts[tree].at(node) >= 0;
      forest.columns.push_back(splits ? columns.at(tree).at(node) : 0);
      forest.thresholds.push_back(splits ? values.at(tree).at(node) : 0);
      nodes[2 * n + 1] = splits ? static_cast<std::size_t>(lefts[tree][node]) : node;
      nodes[2 * n + 2] = splits ? static_cast<std::size_t>(rights.at(tree).at(node)) : node;
    }
    for (const std::size_t leaf : std::span(nodes).subspan(inner))
      forest.leaves.push_back(values.at(tree).at(leaf));
  }
  return forest;
}

}  // namespace

Forest boost_trees(const Boosting& boosting, const Samples& samples,
                   std::span<const double> row_weights, std::size_t classes, Key key) {
  const XgboostHandle matrix = matrix_of(samples, row_weights);
  DMatrixHandle cached = matrix.get();
  BoosterHandle made = nullptr;
  check_xgboost(XGBoosterCreate(&cached, 1, &made));
  const XgboostHandle booster(made, XGBoosterFree);
  configure_booster(made, boosting, samples.x.size(), classes, key);
  for (std::size_t round = 0; round < boosting.rounds; ++round)
    check_xgboost(XGBoosterUpdateOneIter(made, static_cast<int>(round), cached));
  bst_ulong size = 0;
  const char* json = nullptr;
  check_xgboost(XGBoosterSaveModelToBuffer(made, R"({"format": "json"})", &size, &json));
  return forest_in({json, size}, boosting.depth, std::max<std::size_t>(1, classes));
}

}  // namespace memeplex
