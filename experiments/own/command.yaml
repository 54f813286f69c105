# Your own program, started once for each point.
study: benchmark
budget: {evaluations: 1500}
problems:
  - name: command
    label: himmelblau
    run: [awk, -f, simulate.awk]
    dimension: 2
    bounds: [-5, 5]
    timeout: 60
algorithms:
  - {name: pso, population: 20}
