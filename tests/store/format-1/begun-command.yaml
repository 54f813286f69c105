{budget: {evaluations: 150}, algorithms: {name: pso, population: 10}, problems: {name: command, run: [awk, -f, square.awk], bounds: [[-5, 5]], timeout: 60}}
