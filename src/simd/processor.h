#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace memeplex {

struct VectorTarget {
  std::string name;
  bool fused;  // Targets with fused multiply-add give the same bits as one another.
};

// What this processor can run, fastest first.
std::vector<VectorTarget> vector_targets();

VectorTarget current_vector_target();

void use_vector_target(std::string_view name);
// The one that MEMEPLEX_VECTORS names, if it is set.
void use_vector_target_from_environment();

// Sets, for its lifetime, whether results below 2.2e-308 become zero. Runs that close in on the
// origin would otherwise slow down many times over on processors that trap on such numbers.
class SubnormalMode {
 public:
  enum Mode { kKeep, kFlush };

  explicit SubnormalMode(Mode mode);
  ~SubnormalMode();
  SubnormalMode(const SubnormalMode&) = delete;
  SubnormalMode& operator=(const SubnormalMode&) = delete;

 private:
  unsigned before_ = 0;
};

}  // namespace memeplex
