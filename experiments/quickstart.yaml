# The five algorithms of the ISFLA paper, and a genetic algorithm, on four of its functions.
# The last problem is the sphere with its optimum moved: see which algorithms only find the centre.
study: benchmark
seed: 1
runs: 20
dimension: 30
budget: {evaluations: 300000}
problems:
  - sphere
  - rosenbrock
  - rastrigin
  - ackley
  - {name: sphere, label: shifted sphere, shift: true}
algorithms: [isfla, sfla, pso, gwo, lso, ga]
