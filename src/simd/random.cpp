#include "simd/random.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/random.cpp"
#include <hwy/foreach_target.h>

#include "simd/distributions-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

// The last numbers go by way of a buffer that has room for a whole block.
template <auto kDraw, class T, class... Parameters>
HWY_INLINE void fill_exactly(Random& stream, std::span<T> out, Parameters... parameters) {
  Draws draws(stream);
  const std::size_t rest = out.size() % kLongestBlock;
  kDraw(draws, out.data(), out.size() - rest, parameters...);
  T last[kLongestBlock];
  kDraw(draws, last, rest, parameters...);
  copy_few<kLongestBlock>(last, out.last(rest));
}

void fill_uniforms(Random& stream, std::span<double> out) {
  fill_exactly<draw_uniforms>(stream, out);
}

void fill_exponentials(Random& stream, std::span<double> out) {
  fill_exactly<draw_exponentials>(stream, out);
}

void fill_normals(Random& stream, std::span<double> out) {
  fill_exactly<draw_normals>(stream, out);
}

void fill_cauchys(Random& stream, std::span<double> out) {
  fill_exactly<draw_cauchys>(stream, out);
}

void fill_indices(Random& stream, std::span<std::uint32_t> out, std::uint32_t bound) {
  fill_exactly<draw_indices>(stream, out, bound);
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
