// Seven engineering designs. Papers use several variants under one name, so each variant has its
// own.

#include <numbers>

#include "base/yaml.h"
#include "problems/suites/constrained.h"

namespace memeplex {
namespace {

using std::numbers::pi;
using std::numbers::sqrt2;

struct WeldedBeam {
  double operator()(const double* x, double* g) const {
    const double h = x[1], l = x[2], t = x[3], b = x[4];
    constexpr double kP = 6000, kL = 14, kE = 30e6, kG = 12e6;
    const double r = std::sqrt(sq(l) + sq(h + t)) / 2;
    const double j = polar_factor * sqrt2 * h * l * (sq(l) / length_divisor + sq(h + t) / 4);
    const double tau1 = kP / (sqrt2 * h * l);
    const double tau2 = kP * (kL + l / 2) * r / j;
    const double tau = std::sqrt(sq(tau1) + tau1 * tau2 * l / r + sq(tau2));
    const double buckling = 4.013 * modulus * t * cube(b) / (buckling_divisor * sq(kL)) *
                            (1 - t / (2 * kL) * std::sqrt(kE / (4 * kG)));
    const double bar = 0.04811 * t * b * (14 + l);
    put(g, {tau - 13600, 6 * kP * kL / (b * sq(t)) - 30000, h - b, 0.10471 * sq(h) + bar - 5,
            0.125 - h, 4 * kP * cube(kL) / (kE * cube(t) * b) - 0.25, kP - buckling});
    return 1.10471 * sq(h) * l + bar;
  }

  double length_divisor = 12;
  double buckling_divisor = 6;
  double polar_factor = 2;
  double modulus = 30e6;
};

double pressure_vessel(const double* x, double* g) {
  const double s = x[1], h = x[2], r = x[3], l = x[4];
  put(g, {0.0193 * r - s, 0.00954 * r - h, 1296000 - pi * sq(r) * l - 4.0 / 3 * pi * cube(r),
          l - 240});
  return 0.6224 * s * r * l + 1.7781 * h * sq(r) + 3.1661 * sq(s) * l + 19.84 * sq(s) * r;
}

double spring(const double* x, double* g) {
  const double d = x[1], coil = x[2], n = x[3];
  put(g,
      {1 - cube(coil) * n / (71785 * sq(sq(d))),
       (4 * sq(coil) - d * coil) / (12566 * (coil * cube(d) - sq(sq(d)))) + 1 / (5108 * sq(d)) - 1,
       1 - 140.45 * d / (sq(coil) * n), (d + coil) / 1.5 - 1});
  return (n + 2) * coil * sq(d);
}

struct SpeedReducer {
  double operator()(const double* x, double* g) const {
    const double b = x[1], m = x[2], z = x[3], l1 = x[4], l2 = x[5], d1 = x[6], d2 = x[7];
    put(g, {27 / (b * sq(m) * z) - 1, 397.5 / (b * sq(m) * sq(z)) - 1,
            1.93 * cube(l1) / (m * z * sq(sq(d1))) - 1, 1.93 * cube(l2) / (m * z * sq(sq(d2))) - 1,
            std::sqrt(sq(745 * l1 / (m * z)) + first_moment) / (110 * cube(d1)) - 1,
            std::sqrt(sq(745 * l2 / (m * z)) + 157.5e6) / (85 * cube(d2)) - 1, m * z / 40 - 1,
            5 * m / b - 1, b / (12 * m) - 1, (1.5 * d1 + 1.9) / l1 - 1, (1.1 * d2 + 1.9) / l2 - 1});
    return 0.7854 * b * sq(m) * (3.3333 * sq(z) + 14.9334 * z - 43.0934) -
           1.508 * b * (sq(d1) + sq(d2)) + shaft_weight * (cube(d1) + cube(d2)) +
           0.7854 * (l1 * sq(d1) + l2 * sq(d2));
  }

  double shaft_weight = 7.4777;
  double first_moment = 16.9e6;
};

double three_bar_truss(const double* x, double* g) {
  const double a = x[1], b = x[2];
  const double q = sqrt2 * sq(a) + 2 * a * b;
  put(g, {2 * (sqrt2 * a + b) / q - 2, 2 * b / q - 2, 2 / (a + sqrt2 * b) - 2});
  return 100 * (2 * sqrt2 * a + b);
}

struct Cantilever {
  double operator()(const double* x, double* g) const {
    g[0] =
        61 / cube(x[1]) + 37 / cube(x[2]) + 19 / cube(x[3]) + 7 / cube(x[4]) + 1 / cube(x[5]) - 1;
    return density * (x[1] + x[2] + x[3] + x[4] + x[5]);
  }

  double density;
};

double gear_train(const double* x, double* /*g*/) {
  return sq(1 / 6.931 - x[1] * x[2] / (x[3] * x[4]));
}

ProblemKind design(std::string name, std::string help, const std::string& variables,
                   std::size_t inequalities, double best, const ConstrainedFunction& function) {
  return {.name = std::move(name),
          .help = std::move(help),
          .options = penalty_options(),
          .resolve =
              [=](const Options& options, const ProblemContext&) {
                return constrained_problem(Space(parse_yaml(variables, "")), inequalities, 0, best,
                                           function, options);
              },
          .own_dimension = [=](const Options&,
                               SuiteMember) { return parse_yaml(variables, "").items.size(); }};
}

}  // namespace

std::vector<ProblemKind> design_kinds() {
  const std::string beam = "{h: [0.1, 2], l: [0.1, 10], t: [0.1, 10], b: [0.1, 2]}";
  const auto vessel = [](bool in_steps, int longest) {
    return fmt::format("{{shell: {0}, head: {0}, radius: [10, 200], length: [10, {1}]}}",
                       in_steps ? "{bounds: [0.0625, 6.1875], step: 0.0625}" : "[0.0625, 6.1875]",
                       longest);
  };
  const auto reducer = [](double shortest) {
    return fmt::format(
        "{{b: [2.6, 3.6], m: [0.7, 0.8], z: {{bounds: [17, 28], type: integer}}, l1: [7.3, 8.3], "
        "l2: [{}, 8.3], d1: [2.9, 3.9], d2: [5, 5.5]}}",
        shortest);
  };
  const std::string widths =
      fmt::format("{{w1: {0}, w2: {0}, w3: {0}, w4: {0}, w5: {0}}}", "[0.01, 100]");
  return {
      design("welded-beam", "the cost of a welded beam", beam, 7, 1.7248523086, WeldedBeam{}),
      design("welded-beam-j4", "the same with l^2/4 in J, as in many swarm papers", beam, 7,
             1.6952471649, WeldedBeam{4}),
      design("welded-beam-cec2020", "the same as CEC 2020's RC19", beam, 7, 1.67021772628,
             WeldedBeam{4, std::sqrt(30)}),
      design("welded-beam-1976", "the same as Ragsdell and Phillips posed it", beam, 7,
             2.38095658032, WeldedBeam{12, 6, 1, std::sqrt(30e6 * 12e6)}),
      design("pressure-vessel", "the cost of a vessel, with plates in sixteenths of an inch",
             vessel(true, 200), 4, 6059.71433505, pressure_vessel),
      design("pressure-vessel-continuous", "the same with plates of any thickness",
             vessel(false, 200), 4, 5885.33277362, pressure_vessel),
      design("pressure-vessel-240", "the same up to a length of 240", vessel(true, 240), 4,
             5850.38306033, pressure_vessel),
      design("pressure-vessel-continuous-240", "the same with both changes", vessel(false, 240), 4,
             5804.37621676, pressure_vessel),
      design("spring", "the weight of a tension spring",
             "{wire: [0.05, 2], coil: [0.25, 1.3], turns: [2, 15]}", 4, 0.0126652327883, spring),
      design("speed-reducer", "the weight of a gearbox", reducer(7.3), 11, 2994.47106615,
             SpeedReducer{}),
      design("speed-reducer-7.8", "the same with a second shaft of at least 7.8", reducer(7.8), 11,
             2996.34816497, SpeedReducer{}),
      design("speed-reducer-cec2020", "the same as CEC 2020's RC15", reducer(7.3), 11,
             2994.42446576, SpeedReducer{7.477, 16.91e6}),
      design("three-bar-truss", "the volume of a truss", "{a: [0, 1], b: [0, 1]}", 3, 263.895843376,
             three_bar_truss),
      design("cantilever", "the weight of a stepped beam", widths, 1, 1.3399563606,
             Cantilever{0.0624}),
      design("cantilever-0.06224", "the same with that factor", widths, 1, 1.33652057506,
             Cantilever{0.06224}),
      design("gear-train", "the squared error of a ratio of four gears",
             fmt::format("{{t1: {0}, t2: {0}, t3: {0}, t4: {0}}}",
                         "{bounds: [12, 60], type: integer}"),
             0, 2.70085714889e-12, gear_train)};
}

}  // namespace memeplex
