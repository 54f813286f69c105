# The paper's algorithm against ten rivals on the engineering designs.
runs: 25
budget: {evaluations: 30000}
problems: [welded-beam, pressure-vessel, spring, speed-reducer, three-bar-truss, cantilever, gear-train]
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
