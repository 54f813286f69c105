# The 22 solvable problems of CEC 2006, by the contest's protocol.
runs: 25
budget: {evaluations: 500000}
target: 1e-4
problems:
  - {name: cec2006, functions: [1-19, 21, 23, 24]}
algorithms: [jso]
