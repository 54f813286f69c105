#include "simd/random.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/random.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack_math-inl.h"
#include "simd/random-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// Fills `out` in blocks of kBlock values, each written by `draw(draws, block)`.
template <std::size_t kBlock, class T, class Draw>
HWY_INLINE void fill_blocks(Random& stream, std::span<T> out, Draw draw) {
  Draws draws(stream);
  std::size_t i = 0;
  for (; i + kBlock <= out.size(); i += kBlock) draw(draws, out.data() + i);
  if (i < out.size()) {
    T last[kBlock];
    draw(draws, last);
    std::copy_n(last, out.size() - i, out.data() + i);
  }
}

void fill_uniforms(Random& stream, std::span<double> out) {
  fill_blocks<kLanes>(stream, out,
                      [](Draws& draws, double* to) HWY_ATTR { draws.uniform().store(to); });
}

void fill_exponentials(Random& stream, std::span<double> out) {
  fill_blocks<kLanes>(stream, out, [](Draws& draws, double* to) HWY_ATTR {
    (0.0 - log(1.0 - draws.uniform())).store(to);
  });
}

void fill_normals(Random& stream, std::span<double> out) {
  fill_blocks<2 * kLanes>(stream, out, [](Draws& draws, double* to) HWY_ATTR {
    const Pack radius = sqrt(-2.0 * log(1.0 - draws.uniform()));
    const Pack turns = draws.uniform();
    (radius * cos_turns(turns)).store(to);
    (radius * cos_turns(turns - 0.25)).store(to + kLanes);
  });
}

void fill_cauchys(Random& stream, std::span<double> out) {
  fill_blocks<kLanes>(stream, out, [](Draws& draws, double* to) HWY_ATTR {
    // Half a step off the grid of uniforms, so that the tangent is finite.
    const Pack half_turns = draws.uniform() - (0.5 - 0x1p-53);
    (sin_pi_near_zero(half_turns) / sin_pi_near_zero(0.5 - abs(half_turns))).store(to);
  });
}

void fill_indices(Random& stream, std::span<std::uint32_t> out, std::uint32_t bound) {
  fill_blocks<2 * kLanes>(stream, out, [bound](Draws& draws, std::uint32_t* to) HWY_ATTR {
    const auto [first, second] = draws.uniform_pair();
    store_indices(floor(first * static_cast<double>(bound)), to);
    store_indices(floor(second * static_cast<double>(bound)), to + kLanes);
  });
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(fill_uniforms);
HWY_EXPORT(fill_exponentials);
HWY_EXPORT(fill_normals);
HWY_EXPORT(fill_cauchys);
HWY_EXPORT(fill_indices);

Random::Random(Key key) {
  std::uint64_t state = key.value();
  for (std::uint64_t& word : words_) word = scramble(state += kGoldenGamma);
}

void Random::serialize(Archive& archive) {
  archive.array(words_.data(), words_.size());
  // A generator whose words are all zero gives zero for ever.
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    archive.require((words_[lane] | words_[kLanes + lane] | words_[2 * kLanes + lane] |
                     words_[3 * kLanes + lane]) != 0);
  }
}

void Random::uniforms(std::span<double> out) { HWY_DYNAMIC_DISPATCH(fill_uniforms)(*this, out); }

void Random::normals(std::span<double> out) { HWY_DYNAMIC_DISPATCH(fill_normals)(*this, out); }

void Random::exponentials(std::span<double> out) {
  HWY_DYNAMIC_DISPATCH(fill_exponentials)(*this, out);
}

void Random::cauchys(std::span<double> out) { HWY_DYNAMIC_DISPATCH(fill_cauchys)(*this, out); }

void Random::indices(std::span<std::uint32_t> out, std::uint32_t bound) {
  HWY_DYNAMIC_DISPATCH(fill_indices)(*this, out, bound);
}

}  // namespace memeplex
#endif
