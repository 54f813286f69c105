# Your own optimiser in Python, beside two of ours, with a sweep of its parameter.
runs: 10
dimension: 10
budget: {evaluations: 10000}
problems:
  - {name: rastrigin, shift: true}
  - {name: ackley, shift: true}
algorithms:
  - {name: python, label: wolves, class: "wolves.py:Wolves", sweep: {parameters.a: [1, 2]}}
  - pso
  - jso
