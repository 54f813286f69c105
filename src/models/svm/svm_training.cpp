#include <svm.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/memory.h"
#include "models/networks/training.h"
#include "models/svm/support_vectors.h"

namespace memeplex {
namespace {

// Rows as LIBSVM takes them: the values that are not 0, and then an end mark.
struct SparseRows {
  explicit SparseRows(const Samples& samples) {
    std::vector<std::size_t> starts;
    for (std::size_t row = 0; row < samples.rows(); ++row) {
      starts.push_back(nodes.size());
      for (std::size_t i = 0; i < samples.x.size(); ++i) {
        if (samples.x[i][row] != 0) nodes.push_back({static_cast<int>(i + 1), samples.x[i][row]});
      }
      nodes.push_back({-1, 0});
    }
    for (const std::size_t start : starts) rows.push_back(&nodes[start]);
  }

  std::vector<svm_node> nodes;
  std::vector<svm_node*> rows;
};

// `nodes` has LIBSVM's form of each sample, which is for that kind of kernel.
Svm train_on(const Samples& samples, std::vector<svm_node*> nodes, int kernel, double cost,
             double gamma, bool balanced) {
  std::map<int, double> class_rows;
  for (const double one : samples.y) class_rows[static_cast<int>(one)] += 1;
  if (class_rows.size() == 1 || samples.x.empty()) {
    const auto commonest =
        std::ranges::max_element(class_rows, {}, [](const auto& one) { return one.second; });
    return {cost, gamma, {static_cast<double>(commonest->first)}, {0}};
  }
  std::vector<int> labels;
  std::vector<double> weights;
  for (const auto& [label, rows] : class_rows) {
    labels.push_back(label);
    weights.push_back(static_cast<double>(samples.rows()) / static_cast<double>(class_rows.size()) /
                      rows);
  }
  const svm_parameter parameter{.svm_type = C_SVC,
                                .kernel_type = kernel,
                                .gamma = gamma,
                                .cache_size = 100,
                                .eps = 1e-3,
                                .C = cost,
                                .nr_weight = balanced ? static_cast<int>(labels.size()) : 0,
                                .weight_label = labels.data(),
                                .weight = weights.data(),
                                .shrinking = 1};
  std::vector<double> targets = samples.y;
  const svm_problem problem{static_cast<int>(samples.rows()), targets.data(), nodes.data()};
  svm_set_print_string_function([](const char*) {});
  const std::unique_ptr<svm_model, void (*)(svm_model*)> model(
      svm_train(&problem, &parameter), [](svm_model* done) { svm_free_and_destroy_model(&done); });

  const int classes = model->nr_class;
  Svm svm{cost, gamma, {model->label, model->label + classes}, {model->nSV, model->nSV + classes}};
  svm.offsets.assign(model->rho, model->rho + classes * (classes - 1) / 2);
  for (int v = 0; v < model->l; ++v) {
    for (const std::vector<double>& column : samples.x)
      svm.vectors.push_back(column[model->sv_indices[v] - 1]);
    for (int other = 0; other + 1 < classes; ++other)
      svm.coefficients.push_back(model->sv_coef[other][v]);
  }
  return svm;
}

class KernelWorkshop final : public PrecomputedSvm {
 public:
  explicit KernelWorkshop(const Samples& samples) : samples_(samples), pitch_(samples.rows() + 2) {
    nodes_.reserve(samples.rows() * pitch_);
    prefer_huge_pages(nodes_.data(), nodes_.capacity() * sizeof(svm_node));
    nodes_.resize(samples.rows() * pitch_, {-1, 0});
  }

  Svm train(const std::vector<std::uint32_t>& rows, double cost, double gamma,
            bool balanced) override {
    if (std::exchange(gamma_, gamma) != gamma) write_kernel();
    std::vector<svm_node*> chosen(rows.size());
    std::ranges::transform(rows, chosen.begin(),
                           [&](std::size_t row) { return &nodes_[row * pitch_]; });
    return train_on(take_rows(samples_, rows), chosen, PRECOMPUTED, cost, gamma, balanced);
  }

 private:
  // A row holds its own number, counted from 1, and then the kernel.
  void write_kernel() {
    each_kernel_row(samples_.x, gamma_, [&](std::size_t row, const double* kernel) {
      svm_node* nodes = &nodes_[row * pitch_];
      nodes[0] = {0, static_cast<double>(row + 1)};
      for (std::size_t other = 1; other + 1 < pitch_; ++other)
        nodes[other] = {static_cast<int>(other), kernel[other - 1]};
    });
  }

  const Samples& samples_;
  std::size_t pitch_;
  double gamma_ = 0;
  std::vector<svm_node> nodes_;
};

}  // namespace

std::unique_ptr<PrecomputedSvm> make_precomputed_svm(const Samples& samples) {
  return std::make_unique<KernelWorkshop>(samples);
}

Svm Svm::train(const Samples& samples, double cost, double gamma, bool balanced) {
  return train_on(samples, SparseRows(samples).rows, RBF, cost, gamma, balanced);
}

bool Svm::is_whole(std::size_t inputs) const {
  const auto total = static_cast<std::size_t>(std::accumulate(counts.begin(), counts.end(), 0.0));
  const std::size_t k = classes.size();
  return k > 0 && counts.size() == k && std::ranges::min(counts) >= 0 &&
         vectors.size() == total * inputs && coefficients.size() == total * (k - 1) &&
         offsets.size() == k * (k - 1) / 2;
}

}  // namespace memeplex
