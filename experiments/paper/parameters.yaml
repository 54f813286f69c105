# The parameter study. It uses bbob, so that the suites of the comparison are not tuned on.
runs: 15
dimension: 10
budget: {evaluations: 50000}
target: 1e-8
problems: [bbob]
algorithms:
  - {name: python, label: DGWO, class: "dgwo.py:Dgwo",
     sweep: {parameters.f: [0.3, 0.5, 0.7, 0.9], parameters.cr: [0.1, 0.5, 0.7, 0.9]}}
  - {name: python, label: DGWO pack, class: "dgwo.py:Dgwo", sweep: {parameters.wolves: [25, 50, 100, 200]}}
