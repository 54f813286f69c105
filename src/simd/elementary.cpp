#include "simd/elementary.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/elementary.cpp"
#include <hwy/foreach_target.h>

#include "simd/pack_math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace memeplex::HWY_NAMESPACE {

double exp_of_one(double x) { return exp(Pack(x)).first(); }

double cos_of_one(double turns) { return cos_turns(Pack(turns)).first(); }

void log_of_each(std::span<double> values) {
  std::size_t i = 0;
  for (; i + kLanes <= values.size(); i += kLanes) log(load(&values[i])).store(&values[i]);
  for (; i < values.size(); ++i) values[i] = log(Pack(values[i])).first();
}

}  // namespace memeplex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace memeplex {

HWY_EXPORT(exp_of_one);
HWY_EXPORT(cos_of_one);
HWY_EXPORT(log_of_each);

double portable_exp(double x) { return HWY_DYNAMIC_DISPATCH(exp_of_one)(x); }

double portable_log(double x) {
  log_in_place({&x, 1});
  return x;
}

double portable_pow(double x, double exponent) { return portable_exp(exponent * portable_log(x)); }

double portable_cos_turns(double turns) { return HWY_DYNAMIC_DISPATCH(cos_of_one)(turns); }

void log_in_place(std::span<double> values) { HWY_DYNAMIC_DISPATCH(log_of_each)(values); }

}  // namespace memeplex
#endif
