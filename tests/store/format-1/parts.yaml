runs: 6
dimension: 2
budget: {evaluations: 120}
keep: [improvements, positions]
problems: [ackley, {name: ackley, label: moved, shift: true}]
algorithms: [{name: pso, population: 6, islands: {count: 2, interval: 3}}, {name: jso, population: 6}]
