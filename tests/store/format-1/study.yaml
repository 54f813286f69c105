budget: {evaluations: 2000000}
problems: {name: quartic, shift: true, dimension: 3}
algorithms:
  - {name: gwo, label: in the file, population: 20}
  - {name: ga, label: in a journal, population: 20}
  - {name: sfla, memeplexes: 2, frogs: 3}
  - {name: isfla, memeplexes: 2, frogs: 3}
  - {name: pso, population: 5}
  - {name: gwo, population: 5}
  - {name: lso, population: 5}
  - {name: ga, population: 5, islands: {count: 2, interval: 5000}}
