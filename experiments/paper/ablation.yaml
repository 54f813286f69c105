# What each of the algorithm's three changes contributes.
runs: 30
dimension: 10
budget: {evaluations: 200000}
target: 1e-8
problems:
  - {name: cec2022, data: cec2022/input_data}
algorithms:
  - {name: python, label: DGWO, class: &own "dgwo.py:Dgwo"}
  - {name: python, label: no difference, class: *own, parameters: {difference: false}}
  - {name: python, label: no crossover, class: *own, parameters: {crossover: false}}
  - {name: python, label: no memory, class: *own, parameters: {memory: false}}
