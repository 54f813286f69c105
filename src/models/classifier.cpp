#include "models/classifier.h"

namespace memeplex {

ClassifierKind auto_classifier_kind();
ClassifierKind tree_classifier_kind();
ClassifierKind svm_kind();
ClassifierKind majority_kind();

std::vector<double> likeliest_classes(const Columns& probabilities) {
  std::vector<double> classes(probabilities.at(0).size());
  for (std::size_t row = 0; row < classes.size(); ++row) {
    const auto likeliest = std::ranges::max_element(
        probabilities, {}, [&](const std::vector<double>& column) { return column[row]; });
    classes[row] = static_cast<double>(likeliest - probabilities.begin());
  }
  return classes;
}

Registry<ClassifierKind>& classifier_kinds() {
  static Registry<ClassifierKind> kinds(
      {auto_classifier_kind(), tree_classifier_kind(), svm_kind(), majority_kind()});
  return kinds;
}

}  // namespace memeplex
