{budget: {evaluations: 3000000}, problems: {name: quartic, shift: true, dimension: 3}, algorithms: {name: jso, population: 12}}
