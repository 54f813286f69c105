# The paper's algorithm against ten rivals, by the protocol of CEC 2022.
runs: 30
target: 1e-8
problems:
  - {name: cec2022, data: cec2022/input_data, dimension: 10, budget: {evaluations: 200000}}
  - {name: cec2022, data: cec2022/input_data, dimension: 20, budget: {evaluations: 1000000}}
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
  # The runs of the competition's winner, with the columns function, dimension and error:
  # - {name: imported, label: EA4eig, file: ea4eig.csv}
