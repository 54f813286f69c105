// The problems of CEC 2006 (Liang et al.), as the organisers' program computes them.

#include "problems/suites/cec2006_formulas.h"

#include <array>
#include <cfloat>
#include <numbers>
#include <numeric>

#include "problems/suites/constrained.h"
#include "simd/elementary.h"

namespace memeplex {
namespace {

double cosine(double t) { return portable_cos_turns(t / (2 * std::numbers::pi)); }
double sine_of_turns(double turns) { return portable_cos_turns(turns - 0.25); }
double sine(double t) { return sine_of_turns(t / (2 * std::numbers::pi)); }
double ln(double x) { return x >= DBL_MIN ? portable_log(x) : NAN; }
double power(double x, double exponent) { return x >= DBL_MIN ? portable_pow(x, exponent) : 0; }

// Over x[first] to x[last].
double sum(const double* x, int first, int last) {
  return std::accumulate(x + first, x + last + 1, 0.0);
}
double squares(const double* x, int first, int last) {
  return std::inner_product(x + first, x + last + 1, x + first, 0.0);
}
double product(const double* x, int first, int last) {
  return std::accumulate(x + first, x + last + 1, 1.0, std::multiplies());
}

double g01(const double* x, double* c) {
  put(c, {2 * x[1] + 2 * x[2] + x[10] + x[11] - 10, 2 * x[1] + 2 * x[3] + x[10] + x[12] - 10,
          2 * x[2] + 2 * x[3] + x[11] + x[12] - 10, x[10] - 8 * x[1], x[11] - 8 * x[2],
          x[12] - 8 * x[3], x[10] - 2 * x[4] - x[5], x[11] - 2 * x[6] - x[7],
          x[12] - 2 * x[8] - x[9]});
  return 5 * sum(x, 1, 4) - 5 * squares(x, 1, 4) - sum(x, 5, 13);
}

double g02(const double* x, double* c) {
  double fourths = 0, cosines = 1, weighted = 0;
  for (int i = 1; i <= 20; ++i) {
    const double squared = sq(cosine(x[i]));
    fourths += sq(squared);
    cosines *= squared;
    weighted += i * sq(x[i]);
  }
  put(c, {0.75 - product(x, 1, 20), sum(x, 1, 20) - 150});
  return -std::abs(fourths - 2 * cosines) / std::sqrt(weighted);
}

double g03(const double* x, double* c) {
  c[0] = squares(x, 1, 10) - 1;
  return -1e5 * product(x, 1, 10);
}

double g04(const double* x, double* c) {
  const double u =
      85.334407 + 0.0056858 * x[2] * x[5] + 0.0006262 * x[1] * x[4] - 0.0022053 * x[3] * x[5];
  const double v =
      80.51249 + 0.0071317 * x[2] * x[5] + 0.0029955 * x[1] * x[2] + 0.0021813 * sq(x[3]);
  const double w =
      9.300961 + 0.0047026 * x[3] * x[5] + 0.0012547 * x[1] * x[3] + 0.0019085 * x[3] * x[4];
  put(c, {u - 92, -u, v - 110, 90 - v, w - 25, 20 - w});
  return 5.3578547 * sq(x[3]) + 0.8356891 * x[1] * x[5] + 37.293239 * x[1] - 40792.141;
}

double g05(const double* x, double* c) {
  const auto s = [](double t) { return 1000 * sine(t - 0.25); };
  put(c, {x[3] - x[4] - 0.55, x[4] - x[3] - 0.55, s(-x[3]) + s(-x[4]) + 894.8 - x[1],
          s(x[3]) + s(x[3] - x[4]) + 894.8 - x[2], s(x[4]) + s(x[4] - x[3]) + 1294.8});
  return 3 * x[1] + 1e-6 * cube(x[1]) + 2 * x[2] + 2e-6 / 3 * cube(x[2]);
}

double g06(const double* x, double* c) {
  put(c, {100 - sq(x[1] - 5) - sq(x[2] - 5), sq(x[1] - 6) + sq(x[2] - 5) - 82.81});
  return cube(x[1] - 10) + cube(x[2] - 20);
}

double g07(const double* x, double* c) {
  put(c,
      {4 * x[1] + 5 * x[2] - 3 * x[7] + 9 * x[8] - 105, 10 * x[1] - 8 * x[2] - 17 * x[7] + 2 * x[8],
       2 * x[2] - 8 * x[1] + 5 * x[9] - 2 * x[10] - 12,
       3 * sq(x[1] - 2) + 4 * sq(x[2] - 3) + 2 * sq(x[3]) - 7 * x[4] - 120,
       5 * sq(x[1]) + 8 * x[2] + sq(x[3] - 6) - 2 * x[4] - 40,
       sq(x[1]) + 2 * sq(x[2] - 2) - 2 * x[1] * x[2] + 14 * x[5] - 6 * x[6],
       sq(x[1] - 8) / 2 + 2 * sq(x[2] - 4) + 3 * sq(x[5]) - x[6] - 30,
       6 * x[2] - 3 * x[1] + 12 * sq(x[9] - 8) - 7 * x[10]});
  return sq(x[1]) + sq(x[2]) + x[1] * x[2] - 14 * x[1] - 16 * x[2] + sq(x[3] - 10) +
         4 * sq(x[4] - 5) + sq(x[5] - 3) + 2 * sq(x[6] - 1) + 5 * sq(x[7]) + 7 * sq(x[8] - 11) +
         2 * sq(x[9] - 10) + sq(x[10] - 7) + 45;
}

double g08(const double* x, double* c) {
  put(c, {sq(x[1]) - x[2] + 1, 1 - x[1] + sq(x[2] - 4)});
  return -cube(sine_of_turns(x[1])) * sine_of_turns(x[2]) / (cube(x[1]) * (x[1] + x[2]));
}

double g09(const double* x, double* c) {
  put(c, {2 * sq(x[1]) + 3 * sq(sq(x[2])) + x[3] + 4 * sq(x[4]) + 5 * x[5] - 127,
          7 * x[1] + 3 * x[2] + 10 * sq(x[3]) + x[4] - x[5] - 282,
          23 * x[1] + sq(x[2]) + 6 * sq(x[6]) - 8 * x[7] - 196,
          4 * sq(x[1]) + sq(x[2]) - 3 * x[1] * x[2] + 2 * sq(x[3]) + 5 * x[6] - 11 * x[7]});
  return sq(x[1] - 10) + 5 * sq(x[2] - 12) + sq(sq(x[3])) + 3 * sq(x[4] - 11) +
         10 * sq(cube(x[5])) + 7 * sq(x[6]) + sq(sq(x[7])) - 4 * x[6] * x[7] - 10 * x[6] - 8 * x[7];
}

double g10(const double* x, double* c) {
  put(c,
      {(x[4] + x[6]) / 400 - 1, (x[5] + x[7] - x[4]) / 400 - 1, (x[8] - x[5]) / 100 - 1,
       833.33252 * x[4] + x[1] * (100 - x[6]) - 83333.333,
       1250 * (x[5] - x[4]) + x[2] * (x[4] - x[7]), 1250000 - 2500 * x[5] + x[3] * (x[5] - x[8])});
  return sum(x, 1, 3);
}

double g11(const double* x, double* c) {
  c[0] = x[2] - sq(x[1]);
  return sq(x[1]) + sq(x[2] - 1);
}

double g12(const double* x, double* c) {
  double f = -1;
  c[0] = -0.0625;
  for (int i = 1; i <= 3; ++i) {
    f += sq(x[i] - 5) / 100;
    c[0] += sq(x[i] - std::clamp(std::round(x[i]), 1.0, 9.0));
  }
  return f;
}

double g13(const double* x, double* c) {
  put(c, {squares(x, 1, 5) - 10, x[2] * x[3] - 5 * x[4] * x[5], cube(x[1]) + cube(x[2]) + 1});
  return portable_exp(product(x, 1, 5));
}

double g14(const double* x, double* c) {
  constexpr std::array kC = {6.089,  17.164, 34.054, 5.914,  24.721,
                             14.986, 24.1,   10.708, 26.662, 22.179};
  put(c, {x[1] + 2 * x[2] + 2 * x[3] + x[6] + x[10] - 2, x[4] + 2 * x[5] + x[6] + x[7] - 1,
          x[3] + x[7] + x[8] + 2 * x[9] + x[10] - 1});
  const double total = sum(x, 1, 10);
  double f = 0;
  for (int i = 1; i <= 10; ++i) f += x[i] * (ln(x[i] / total) - kC[i - 1]);
  return f;
}

double g15(const double* x, double* c) {
  put(c, {squares(x, 1, 3) - 25, 8 * x[1] + 14 * x[2] + 7 * x[3] - 56});
  return 1000 - sq(x[1]) - 2 * sq(x[2]) - sq(x[3]) - x[1] * x[2] - x[1] * x[3];
}

double g16(const double* x, double* g) {
  constexpr std::array kLow = {213.1,    17.505,   11.275, 214.228,  7.458,    0.961,
                               1.612,    0.146,    107.99, 922.693,  926.832,  18.766,
                               1072.163, 8961.448, 0.063,  71084.33, 2802713.0};
  constexpr std::array kHigh = {405.23,   1053.6667, 35.03,   665.585,  584.463,   265.916,
                                7.046,    0.222,     273.366, 1286.105, 1444.046,  537.141,
                                3247.039, 26844.086, 0.386,   140000.0, 12146108.0};
  std::array<double, 18> y{};
  y[1] = x[2] + x[3] + 41.6;
  y[2] = 12 + 12.5 / (0.024 * x[4] - 4.62);
  y[3] =
      x[1] * (0.0003535 * x[1] + 0.5311 + 0.08705 * y[2]) / (78 + x[1] * (0.052 + 0.002377 * y[2]));
  y[4] = 19 * y[3];
  const double a =
      0.04782 * (x[1] - y[3]) + 0.1956 * sq(x[1] - y[3]) / x[2] + 0.6376 * y[4] + 1.594 * y[3];
  y[5] = (x[1] - y[3] - y[4]) * (0.95 - a / (100 * x[2]));
  y[6] = x[1] - y[3] - y[4] - y[5];
  const double b = 0.995 * (y[4] + y[5]);
  y[7] = b / y[1];
  y[8] = b / 3798;
  y[9] = 0.321 * y[1] + 96.82 / (y[7] - 0.0663 * y[7] / y[8] - 0.3153);
  y[10] = 2.29 * y[3] + 1.258 * y[4] + 1.29 * y[5] + 1.71 * y[6];
  y[11] = 1.71 * x[1] + 0.58 * y[3] - 0.452 * y[4];
  const double c = 0.995 * y[10] + 1998;
  y[12] = x[1] * (12.3 / 752.3 + 1.74125 * y[2] / c);
  y[13] = c - 1.75 * y[2];
  y[14] = 3623 + 64.4 * x[2] + 58.4 * x[3] + 146312 / (y[9] + x[5]);
  y[15] = y[13] / (0.995 * y[10] + 60.8 * x[2] + 48 * x[4] - 0.1121 * y[14] - 5095);
  y[16] = 148000 - 331000 * y[15] + y[13] * (40 - 61 * y[15]);
  y[17] = 14130000 - 1328 * y[10] - 531 * y[11] + (2324 * y[10] - 28740000 * y[2]) / c;
  g = put(g, {7 * y[5] / 18 - y[4], x[3] - 1.5 * x[2], 3496 * y[2] / c - 21,
              110.6 + y[1] - 62212 / (y[9] + x[5])});
  for (int k = 1; k <= 17; ++k) g = put(g, {kLow[k - 1] - y[k], y[k] - kHigh[k - 1]});
  return 0.1365 + 0.004324 * y[5] + 0.0321 * y[12] + 2.358e-5 * y[13] + 1.17e-4 * y[14] +
         1.502e-6 * y[16] - 5.843e-7 * y[17] +
         1e-4 * y[13] * (1 / y[15] - 1 / 0.52) / (1.104 - 0.72 * y[15]) + 37.48 * y[2] / c;
}

// The program prices a and b, where the report prices x1 and x2.
double g17(const double* x, double* c) {
  const auto flow = [&](double (*wave)(double), double z, double t) {
    return (0.90798 * sq(z) * wave(1.47588) - x[3] * x[4] * wave(1.48477 + t)) / 131.078;
  };
  const double a = 300 + flow(cosine, x[3], -x[6]);
  const double b = flow(cosine, x[4], x[6]);
  put(c, {a - x[1], b - x[2], flow(sine, x[4], x[6]) - x[5], 200 + flow(sine, x[3], -x[6])});
  return a * (x[1] < 300 ? 30 : 31) + b * (x[2] < 100 ? 28 : x[2] < 200 ? 29 : 30);
}

double g18(const double* x, double* c) {
  put(c, {sq(x[3]) + sq(x[4]) - 1, sq(x[9]) - 1, sq(x[5]) + sq(x[6]) - 1,
          sq(x[1]) + sq(x[2] - x[9]) - 1, sq(x[1] - x[5]) + sq(x[2] - x[6]) - 1,
          sq(x[1] - x[7]) + sq(x[2] - x[8]) - 1, sq(x[3] - x[5]) + sq(x[4] - x[6]) - 1,
          sq(x[3] - x[7]) + sq(x[4] - x[8]) - 1, sq(x[7]) + sq(x[8] - x[9]) - 1,
          x[2] * x[3] - x[1] * x[4], -x[3] * x[9], x[5] * x[9], x[6] * x[7] - x[5] * x[8]});
  return sum(c, 9, 12) / 2;
}

double g19(const double* x, double* c) {
  constexpr double kB[] = {-40, -2, -0.25, -4, -4, -1, -40, -60, 5, 1};
  constexpr double kD[] = {4, 8, 10, 6, 2};
  constexpr double kE[] = {15, 27, 36, 18, 12};
  constexpr double kC[5][5] = {{30, -20, -10, 32, -10},
                               {-20, 39, -6, -31, 32},
                               {-10, -6, 10, -6, -10},
                               {32, -31, -6, 39, -20},
                               {-10, 32, -10, -20, 30}};
  constexpr double kA[5][10] = {{-16, 0, -3.5, 0, 0, 2, -1, -1, 1, 1},
                                {2, -2, 0, -2, -9, 0, -1, -2, 2, 1},
                                {0, 0, 2, 0, -2, -4, -1, -3, 3, 1},
                                {1, 0.4, 0, -4, 1, 0, -1, -2, 4, 1},
                                {0, 2, 0, -1, -2.8, 0, -1, -1, 5, 1}};
  const double* u = x + 1;
  const double* y = x + 11;
  double f = -std::inner_product(u, u + 10, kB, 0.0);
  for (int j = 0; j < 5; ++j) {
    const double cy = std::inner_product(y, y + 5, kC[j], 0.0);
    f += y[j] * cy + 2 * kD[j] * cube(y[j]);
    c[j] = std::inner_product(u, u + 10, kA[j], 0.0) - 2 * cy - 3 * kD[j] * sq(y[j]) + kE[j];
  }
  return f;
}

double g20(const double* x, double* c) {
  constexpr std::array kA = {0.0693, 0.0577, 0.05, 0.2,  0.26, 0.55,
                             0.06,   0.1,    0.12, 0.18, 0.1,  0.09};
  constexpr std::array kB = {44.094, 58.12, 58.12,   137.4,  120.9, 170.9,
                             62.501, 84.94, 133.425, 82.507, 46.07, 60.097};
  constexpr std::array kC = {123.7, 31.7, 45.7, 14.7, 84.7, 27.7, 49.7, 7.1, 2.1, 17.7, 0.85, 0.64};
  constexpr std::array kD = {31.244, 36.12, 34.784, 92.7,   82.7, 91.6,
                             56.708, 82.7,  80.8,   64.517, 49.4, 49.1};
  constexpr std::array kE = {0.1, 0.3, 0.4, 0.3, 0.6, 0.3};
  const double* u = x + 1;
  const double* y = x + 13;
  const double total = sum(x, 1, 24);
  double f = 0, liquid = 0, vapour = 0, volume = 0;
  for (int i = 0; i < 12; ++i) {
    f += kA[i] * (u[i] + y[i]);
    liquid += u[i] / kB[i];
    vapour += y[i] / kB[i];
    volume += u[i] / kD[i];
  }
  for (int k = 0; const int i : {0, 1, 2, 6, 7, 8}) *c++ = (u[i] + y[i]) / (total + kE[k++]);
  for (int i = 0; i < 12; ++i) *c++ = (y[i] / vapour - kC[i] * u[i] / (40 * liquid)) / kB[i];
  put(c, {total - 1, volume + 142.224705 * vapour - 1.671});
  return f;
}

double g21(const double* x, double* c) {
  put(c, {35 * (power(x[2], 0.6) + power(x[3], 0.6)) - x[1],
          (300 - x[4]) * (25 * (x[5] - x[6]) - x[3]), (100 - x[4]) * (x[2] + 25 * x[7] - 155.365),
          ln(900 - x[4]) - x[5], ln(x[4] + 300) - x[6], ln(700 - 2 * x[4]) - x[7]});
  return x[1];
}

double g22(const double* x, double* c) {
  put(c, {power(x[2], 0.6) + power(x[3], 0.6) + power(x[4], 0.6) - x[1],
          x[5] + 1e5 * (100 - x[8]),
          x[6] + 1e5 * (x[8] - x[9]),
          x[7] + 1e5 * (x[9] - 500),
          x[5] + 1e5 * (x[10] - 330),
          x[6] + 1e5 * (x[11] - 440),
          x[7] + 1e5 * (x[12] - 660),
          x[5] - 120 * x[2] * x[13],
          x[6] - 80 * x[3] * x[14],
          x[7] - 40 * x[4] * x[15],
          x[8] - x[11] + x[16],
          x[9] - x[12] + x[17],
          ln(x[10] - 100) - x[18],
          ln(300 - x[8]) - x[19],
          ln(x[16]) - x[20],
          ln(400 - x[9]) - x[21],
          ln(x[17]) - x[22],
          400 - x[8] - x[10] + x[13] * (x[18] - x[19]),
          400 + x[8] - x[9] - x[11] + x[14] * (x[20] - x[21]),
          100 + x[9] - x[12] + x[15] * (x[22] - 4.60517)});
  return x[1];
}

double g23(const double* x, double* c) {
  put(c, {x[3] * x[9] + 0.02 * x[6] - 0.025 * x[5], x[4] * x[9] + 0.02 * x[7] - 0.015 * x[8],
          x[1] + x[2] - x[3] - x[4], 0.03 * x[1] + 0.01 * x[2] - x[9] * (x[3] + x[4]),
          x[3] + x[6] - x[5], x[4] + x[7] - x[8]});
  return 6 * x[1] + 16 * x[2] - 9 * x[5] + 10 * x[6] + 10 * x[7] - 15 * x[8];
}

double g24(const double* x, double* c) {
  put(c, {x[2] - 2 * sq(x[1]) * sq(x[1] - 2) - 2, x[2] - 4 * sq(x[1] - 1) * sq(x[1] - 3)});
  return -x[1] - x[2];
}

}  // namespace

Cec2006Formula cec2006_formula(std::size_t number) {
  constexpr std::array kAll = {g01, g02, g03, g04, g05, g06, g07, g08, g09, g10, g11, g12,
                               g13, g14, g15, g16, g17, g18, g19, g20, g21, g22, g23, g24};
  return kAll.at(number - 1);
}

}  // namespace memeplex
