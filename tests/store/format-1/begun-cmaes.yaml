{budget: {evaluations: 600000}, problems: {name: quartic, shift: true, dimension: 3}, algorithms: {name: cmaes, population: 12}}
