# The paper's algorithm against ten rivals, by the protocol of CEC 2017.
runs: 51
dimension: [10, 30]
budget: {evaluations_per_dimension: 10000}
target: 1e-8
problems:
  - {name: cec2017, data: cec2017/input_data}
algorithms:
  - {name: python, label: DGWO, class: "dgwo.py:Dgwo"}
  - {name: gwo, label: GWO}
  - {name: woa, label: WOA}
  - {name: hho, label: HHO}
  - {name: sca, label: SCA}
  - {name: abc, label: ABC}
  - {name: tlbo, label: TLBO}
  - {name: clpso, label: CLPSO}
  - {name: de, label: DE}
  - {name: lshade, label: L-SHADE}
  - {name: rdex, label: RDEx}
  # A table of another paper, with the columns function, dimension, mean and std:
  # - {name: imported, label: Theirs, file: theirs.csv, runs: 51}
