# Pareto fronts of test problems with two, three and five objectives.
study: benchmark
runs: 11
budget: {evaluations: 25000}
problems: [zdt1, zdt3, zdt4, dtlz2, dtlz7, {name: dtlz2, objectives: 5, label: dtlz2 with 5}]
algorithms: [auto, nsga2, nsga3, moead]
