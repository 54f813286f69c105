#include "models/classifier.h"

namespace memeplex {

ClassifierKind svm_kind();
ClassifierKind majority_kind();

Registry<ClassifierKind>& classifier_kinds() {
  static Registry<ClassifierKind> kinds({svm_kind(), majority_kind()});
  return kinds;
}

}  // namespace memeplex
