#include "simd/processor.h"

#include <hwy/highway.h>

#include <cstdlib>

#include "base/error.h"
#include "base/text.h"

#if HWY_ARCH_X86
#include <xmmintrin.h>
#endif

namespace memeplex {
namespace {

VectorTarget describe_target(std::int64_t target) {
  if (target == HWY_AVX3) return {"avx512", true};
  if (target == HWY_AVX2) return {"avx2", true};
  if (target == HWY_NEON) return {"neon", true};
  return {"plain", false};
}

const std::vector<std::int64_t>& runnable_targets() {
  static const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  return targets;
}

std::size_t chosen_target = 0;

}  // namespace

std::vector<VectorTarget> vector_targets() {
  std::vector<VectorTarget> targets;
  for (const std::int64_t target : runnable_targets()) targets.push_back(describe_target(target));
  return targets;
}

VectorTarget current_vector_target() { return vector_targets()[chosen_target]; }

void use_vector_target(std::string_view name) {
  const std::vector<std::string> names = names_of(vector_targets());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!same_name(names[i], name)) continue;
    hwy::GetChosenTarget().Update(runnable_targets()[i]);
    chosen_target = i;
    return;
  }
  fail("MEMEPLEX_VECTORS: this processor cannot run \"{}\"; it has {}", name, join(names, "and"));
}

void use_vector_target_from_environment() {
  const char* name = std::getenv("MEMEPLEX_VECTORS");
  if (name != nullptr && *name != '\0') use_vector_target(name);
}

SubnormalMode::SubnormalMode([[maybe_unused]] Mode mode) {
#if HWY_ARCH_X86
  before_ = _MM_GET_FLUSH_ZERO_MODE();
  _MM_SET_FLUSH_ZERO_MODE(mode == kFlush ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
#endif
}

SubnormalMode::~SubnormalMode() {
#if HWY_ARCH_X86
  _MM_SET_FLUSH_ZERO_MODE(before_);
#endif
}

}  // namespace memeplex
