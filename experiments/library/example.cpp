#include <memeplex/memeplex.h>

#include <fstream>
#include <iostream>

namespace {

double valley(std::span<const double> x) {
  return 100 * (x[1] - x[0] * x[0]) * (x[1] - x[0] * x[0]) + (1 - x[0]) * (1 - x[0]);
}

}  // namespace

int main() {
  const memeplex::Problem problem{.bounds = {{-2, 2}, {-2, 2}}};
  const memeplex::Result best = memeplex::minimize(valley, problem, {.evaluations = 1000});
  std::cout << "minimize: " << best.value << " at " << best.x[0] << ' ' << best.x[1] << '\n';

  memeplex::Optimizer search(problem, {.algorithm = "cmaes", .evaluations = 1000});
  while (!search.done()) {
    const std::span<const double> x = search.ask();
    std::vector<double> f(x.size() / 2);
    for (std::size_t i = 0; i < f.size(); ++i) f[i] = valley(x.subspan(2 * i, 2));
    search.tell(f);
  }
  std::cout << "Optimizer: " << search.result().value << '\n';

  memeplex::add_problem("valley", valley, problem);
  std::ofstream("valley.yaml")
      << "{runs: 10, budget: {evaluations: 1000}, problems: valley, algorithms: [pso, jso]}";
  memeplex::run("valley.yaml", "valley.h5");
  const memeplex::Table summary = memeplex::load("valley.h5").table("summary");
  std::cout << "pso: " << summary.number(0, "mean") << ", jso: " << summary.number(1, "mean")
            << '\n';
}
