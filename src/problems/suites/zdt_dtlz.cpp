// ZDT (Zitzler, Deb and Thiele 2000) and DTLZ (Deb, Thiele, Laumanns and Zitzler 2005).

#include <array>
#include <numbers>

#include "optimize/fronts/directions.h"
#include "optimize/fronts/solutions.h"
#include "problems/objectives.h"
#include "simd/elementary.h"

namespace memeplex {
namespace {

// Writes the objectives at x.
using FrontFormula = void (*)(int number, std::span<const double> x, std::span<double> f);

class FrontFunction final : public Objective {
 public:
  FrontFunction(FrontFormula formula, int number, std::size_t objectives)
      : formula_(formula), number_(number), f_(objectives) {}

  void evaluate(const Batch& points, Evaluations values) override {
    for (std::size_t i = 0; i < points.count; ++i) {
      formula_(number_, points.point(i), f_);
      values[i] = f_[0];
      for (std::size_t k = 1; k < f_.size(); ++k) values.outputs(i)[k - 1] = f_[k];
    }
  }

 private:
  FrontFormula formula_;
  int number_;
  std::vector<double> f_;
};

// Exactly 0 at 0.
double front_sine(double turns) { return turns == 0 ? 0 : portable_cos_turns(turns - 0.25); }
double power_of_share(double x, double exponent) {
  return x < 1e-300 ? 0 : portable_pow(x, exponent);
}

template <class Term>
double sum_of_terms(std::span<const double> x, Term term) {
  double sum = 0;
  for (const double one : x) sum += term(one);
  return sum;
}

double mean_coordinate(std::span<const double> x) {
  return sum_of_terms(x, std::identity()) / static_cast<double>(x.size());
}

double zdt_second(int number, double f1, double g) {
  const double t = f1 / g;
  if (number == 2 || number == 6) return g * (1 - t * t);
  return g * (1 - std::sqrt(t) - (number == 3 ? t * front_sine(5 * f1) : 0));
}

void zdt_at(int number, std::span<const double> x, std::span<double> f) {
  const std::span<const double> rest = x.subspan(1);
  double g = 0;
  f[0] = x[0];
  if (number == 4) {
    g = 1 +
        sum_of_terms(rest, [](double y) { return y * y - 10 * portable_cos_turns(2 * y) + 10; });
  } else if (number == 6) {
    const double sine = front_sine(3 * x[0]);
    const double cubed = sine * sine * sine;
    f[0] = 1 - portable_exp(-4 * x[0]) * cubed * cubed;
    g = 1 + 9 * std::sqrt(std::sqrt(mean_coordinate(rest)));
  } else {
    g = 1 + 9 * mean_coordinate(rest);
  }
  f[1] = zdt_second(number, f[0], g);
}

std::vector<double> zdt_front(int number) {
  using Pieces = std::vector<std::pair<double, double>>;
  const Pieces pieces = number == 3 ? Pieces{{0, 0.0830015349},
                                             {0.18222878, 0.2577623634},
                                             {0.4093136748, 0.4538821041},
                                             {0.6183967944, 0.6525117038},
                                             {0.8233317983, 0.8518328654}}
                                    : Pieces{{number == 6 ? 0.2807753191 : 0, 1}};
  const std::size_t steps = 1000 / pieces.size() - 1;
  std::vector<double> front;
  for (const auto& [from, to] : pieces) {
    for (std::size_t i = 0; i <= steps; ++i) {
      const double f1 = from + (to - from) * static_cast<double>(i) / static_cast<double>(steps);
      front.insert(front.end(), {f1, zdt_second(number, f1, 1)});
    }
  }
  return front;
}

double dtlz_distance(int number, std::span<const double> x) {
  if (number == 7) return 1 + 9 * mean_coordinate(x);
  return sum_of_terms(x, [number](double one) {
    const double y = one - 0.5;
    if (number == 1 || number == 3) return 100 * (1 + y * y - portable_cos_turns(10 * y));
    return number == 6 ? power_of_share(one, 0.1) : y * y;
  });
}

void dtlz_shape(int number, std::span<const double> position, double g, std::span<double> f) {
  if (number == 7) {
    std::ranges::copy(position, f.begin());
    f.back() = static_cast<double>(f.size()) * (1 + g) -
               sum_of_terms(position, [](double p) { return p * (1 + front_sine(1.5 * p)); });
    return;
  }
  double product = number == 1 ? (1 + g) / 2 : 1 + g;
  for (std::size_t m = 0; m < position.size(); ++m) {
    double p = number == 4 ? power_of_share(position[m], 100) : position[m];
    if (number >= 5 && m > 0) p = (1 + 2 * g * p) / (2 + 2 * g);
    // DTLZ4's tiny angles must keep their order, which the sine would round away.
    const double sine = p < 1e-6 ? p * std::numbers::pi / 2 : front_sine(p / 4);
    f[position.size() - m] = product * (number == 1 ? 1 - p : sine);
    product *= number == 1 ? p : front_sine((1 - p) / 4);
  }
  f[0] = product;
}

void dtlz_at(int number, std::span<const double> x, std::span<double> f) {
  dtlz_shape(number, x.first(f.size() - 1), dtlz_distance(number, x.subspan(f.size() - 1)), f);
}

// A lattice on the plane or the sphere: 1,000 points for two objectives, and 1,035 for three.
std::vector<double> dtlz_lattice_front(int number, std::size_t objectives) {
  std::vector<double> front = reference_directions(objectives, objectives == 2   ? 1000
                                                               : objectives == 3 ? 1035
                                                                                 : 5000);
  for (std::size_t at = 0; at < front.size(); at += objectives) {
    const std::span<double> point = std::span(front).subspan(at, objectives);
    const double length =
        number == 1 ? 2 : std::sqrt(sum_of_terms(point, [](double y) { return y * y; }));
    for (double& part : point) part /= length;
  }
  return front;
}

// Beyond three objectives, the fronts of DTLZ5 and DTLZ6 are not the curves that were intended, and
// that of DTLZ7 has too many pieces for a grid.
std::vector<double> dtlz_front(int number, std::size_t objectives) {
  if (number <= 4) return dtlz_lattice_front(number, objectives);
  if (objectives > 3) return {};
  const std::size_t side = number == 7 && objectives == 3 ? 32 : 1000;
  const auto place = [&](std::size_t step) {
    const double share = static_cast<double>(step) / static_cast<double>(side - 1);
    if (number != 7) return share;
    constexpr double kFirstEnd = 0.2514118360, kSecondStart = 0.6316265307, kEnd = 0.8594008566;
    const double along = share * (kFirstEnd + kEnd - kSecondStart);
    return along <= kFirstEnd ? along : along - kFirstEnd + kSecondStart;
  };
  std::vector<double> front, f(objectives);
  for (std::size_t i = 0; i < (side == 32 ? side * side : side); ++i) {
    const std::array position = {place(i % side), place(i / side)};
    dtlz_shape(number, std::span(position).first(objectives - 1), number == 7 ? 1 : 0, f);
    front.insert(front.end(), f.begin(), f.end());
  }
  return front;
}

Problem front_problem(FrontFormula formula, int number, std::size_t objectives, Space space) {
  Problem problem{.space = std::move(space), .objectives = numbered_objectives(objectives)};
  problem.reference_point.assign(objectives, 1.1);
  problem.seconds_per_evaluation = 2e-7 + 5e-9 * static_cast<double>(problem.space.dimension());
  problem.make = [=](const Stop&) {
    return std::make_unique<FrontFunction>(formula, number, objectives);
  };
  return problem;
}

void require_coordinates(const Options& options, std::size_t dimension, std::size_t least) {
  if (dimension < least)
    options.all().refuse("needs a dimension of at least {}, the number of objectives", least);
}

ProblemKind zdt_kind(int number, const char* front) {
  return {.name = fmt::format("zdt{}", number),
          .help = fmt::format("two objectives: {}", front),
          .options = {reference_point_option()},
          .resolve =
              [number](const Options& options, const ProblemContext& context) {
                require_coordinates(options, context.dimension, 2);
                std::vector<std::pair<double, double>> bounds(
                    context.dimension, number == 4 ? std::pair(-5.0, 5.0) : std::pair(0.0, 1.0));
                bounds[0] = {0, 1};
                Problem problem = front_problem(zdt_at, number, 2, Space(bounds));
                problem.true_front = zdt_front(number);
                read_reference_point(options, problem);
                return problem;
              },
          .usual_dimension = [number](const Options&) { return number <= 3 ? 30 : 10; }};
}

ProblemKind dtlz_kind(int number, const char* front) {
  return {.name = fmt::format("dtlz{}", number),
          .help = fmt::format("any number of objectives: {}", front),
          .options = {Option::whole("objectives", "3", 2, kMostObjectives, "how many"),
                      reference_point_option()},
          .resolve =
              [number](const Options& options, const ProblemContext& context) {
                const std::size_t objectives = options.whole("objectives");
                require_coordinates(options, context.dimension, objectives);
                Problem problem =
                    front_problem(dtlz_at, number, objectives, Space(context.dimension, 0, 1));
                problem.true_front = dtlz_front(number, objectives);
                if (number == 1) problem.reference_point.assign(objectives, 0.55);
                if (number == 7)
                  problem.reference_point.back() = 22 * static_cast<double>(objectives) / 10;
                read_reference_point(options, problem);
                return problem;
              },
          .usual_dimension =
              [number](const Options& options) {
                const std::size_t distances = number == 1 ? 5 : number == 7 ? 20 : 10;
                return options.whole("objectives") - 1 + distances;
              }};
}

}  // namespace

std::vector<ProblemKind> zdt_and_dtlz_kinds() {
  return {zdt_kind(1, "a convex front"),
          zdt_kind(2, "a concave front"),
          zdt_kind(3, "a front in five pieces"),
          zdt_kind(4, "a convex front, behind many local ones"),
          zdt_kind(6, "a concave front, unevenly dense"),
          dtlz_kind(1, "a plane, behind many local fronts"),
          dtlz_kind(2, "a sphere"),
          dtlz_kind(3, "a sphere, behind many local fronts"),
          dtlz_kind(4, "a sphere, unevenly dense"),
          dtlz_kind(5, "a curve"),
          dtlz_kind(6, "a curve that is hard to reach"),
          dtlz_kind(7, "a front in pieces")};
}

}  // namespace memeplex
