# One swarm against eight islands in each topology, all on the same budget.
study: benchmark
seed: 1
runs: 20
dimension: 30
budget: {evaluations: 400000}
problems:
  - {name: rastrigin, shift: true}
  - {name: griewank, shift: true}
algorithms:
  - {name: pso, population: 240}
  - name: pso
    population: 30
    islands: {count: 8, interval: 20, migrants: 2}
    sweep: {islands.topology: [ring, full, star, random]}
