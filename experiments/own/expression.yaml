# Your own formulas. `memeplex list expression` shows the options.
study: benchmark
runs: 5
budget: {evaluations: 50000}
problems:
  - name: expression
    label: branin
    formula: (x2 - 5.1 / (4 * pi^2) * x1^2 + 5 / pi * x1 - 6)^2 + 10 * (1 - 1 / (8 * pi)) * cos(x1) + 10
    bounds: [[-5, 10], [0, 15]]
  - name: expression
    label: hill
    formula: exp(-sum((x - i / D)^2))
    dimension: 5
    bounds: [-2, 2]
    goal: maximize
    optimum: 1
algorithms: [isfla, pso]
