# Kudela's test (arXiv 2301.01984): how much worse does each optimiser do when the optimum is moved
# by a tenth of the range? A ratio above 10 means that it is drawn to the centre. For each function:
#   memeplex report centre-bias.h5 --table shifts
study: benchmark
seed: 1
runs: 20
dimension: 30
budget: {evaluations: 50000}
problems:
  - {name: sphere, sweep: {shift: [false, 10%]}}
  - {name: schwefel222, sweep: {shift: [false, 10%]}}
  - {name: schwefel12, sweep: {shift: [false, 10%]}}
  - {name: schwefel221, sweep: {shift: [false, 10%]}}
  - {name: rosenbrock, sweep: {shift: [false, 10%]}}
  - {name: step, sweep: {shift: [false, 10%]}}
  - {name: quartic, sweep: {shift: [false, 10%]}}
  - {name: schwefel226, sweep: {shift: [false, 10%]}}
  - {name: rastrigin, sweep: {shift: [false, 10%]}}
  - {name: ackley, sweep: {shift: [false, 10%]}}
  - {name: griewank, sweep: {shift: [false, 10%]}}
  - {name: penalized1, sweep: {shift: [false, 10%]}}
  - {name: penalized2, sweep: {shift: [false, 10%]}}
algorithms:
  - sfla
  - isfla
  - {name: sfla, label: sfla-printed, reach: 1, max_step: 1}
  - pso
  - gwo
  - lso
  - ga
  - jso
  - lsrtde
  - cmaes
  - de
  - lshade
  - rdex
  - woa
  - hho
  - sca
  - abc
  - tlbo
  - clpso
  - sce
  - auto
