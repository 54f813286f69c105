# Table 3 of Liu, Yao, Guo and Chen 2022 (doi 10.1007/s44196-022-00093-6).
# docs/isfla.md has the outcome, and how we read the paper.
study: benchmark
seed: 1
runs: 100
dimension: 30
budget: {iterations: 5000}
problems: [sphere, schwefel222, schwefel12, schwefel221, rosenbrock, step,
           schwefel226, rastrigin, ackley, griewank, penalized1, penalized2]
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
