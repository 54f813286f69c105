# The seven engineering designs.
runs: 25
budget: {evaluations: 30000}
problems: [welded-beam, pressure-vessel, spring, speed-reducer, three-bar-truss, cantilever, gear-train]
algorithms: [jso]
