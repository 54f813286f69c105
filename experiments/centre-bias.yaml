# Kudela's test (arXiv 2301.01984): how much worse does each optimiser do when the optimum is moved
# by a tenth of the range? A ratio above 10 means that it is drawn to the centre. For each function:
#   memeplex report centre-bias.h5 --table shifts
study: benchmark
seed: 1
runs: 20
dimension: 30
budget: {evaluations: 50000}
problems:
  - {name: sphere, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: schwefel222, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: schwefel12, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: schwefel221, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: rosenbrock, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: step, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: quartic, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: schwefel226, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: rastrigin, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: ackley, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: griewank, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: penalized1, sweep: {shift: [false, 10%, 10% alternating]}}
  - {name: penalized2, sweep: {shift: [false, 10%, 10% alternating]}}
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
