# What each part of ISFLA contributes, at equal evaluations. With `roulette: none` and
# `code: false` it is SFLA.
study: benchmark
seed: 1
runs: 20
dimension: 30
budget: {evaluations: 1250000}
problems:
  - sphere
  - rosenbrock
  - rastrigin
  - ackley
  - {name: sphere, label: shifted sphere, shift: true}
algorithms:
  - {name: isfla, sweep: {roulette: [rank, fitness, order, none], code: [true, false]}}
  - {name: isfla, sweep: {reach: [1, 2], max_step: [1, 50%]}}
  - {name: isfla, sweep: {replacement: [population]}}
  # The readings of the roulette and of the replacement, at the paper's printed settings.
  - {name: isfla, label: printed, reach: 1, max_step: 1,
     sweep: {roulette: [rank, fitness, order, none]}}
  - {name: sfla, label: sfla-printed, reach: 1, max_step: 1,
     sweep: {replacement: [fresh, population]}}
