# isfla-table3.yaml on fair terms: no optimum lies at the centre of its box, and every algorithm
# gets the evaluations that 5,000 iterations give a population of 250.
study: benchmark
seed: 1
runs: 100
dimension: 30
budget: {evaluations: 1250000}
problems:
  - {name: sphere, shift: true}
  - {name: schwefel222, shift: true}
  - {name: schwefel12, shift: true}
  - {name: schwefel221, shift: true}
  - {name: rosenbrock, shift: true}
  - {name: step, shift: true}
  - {name: schwefel226, shift: true}
  - {name: rastrigin, shift: true}
  - {name: ackley, shift: true}
  - {name: griewank, shift: true}
  - {name: penalized1, shift: true}
  - {name: penalized2, shift: true}
algorithms:
  - {name: isfla, memeplexes: 25, frogs: 10, steps: 5}
  - {name: sfla, memeplexes: 25, frogs: 10, steps: 5}
  # Eq. 1 and the step limit as printed, with the reading of the roulette that does best there.
  - {name: isfla, label: isfla-printed, memeplexes: 25, frogs: 10, steps: 5,
     reach: 1, max_step: 1, roulette: order}
  - {name: sfla, label: sfla-printed, memeplexes: 25, frogs: 10, steps: 5, reach: 1, max_step: 1}
  - {name: pso, population: 250, inertia: 0.6, c1: 1.8, c2: 1.8}
  - {name: gwo, population: 250}
  - {name: lso, population: 250, adults: 0.2, disturbance: 0.1}
