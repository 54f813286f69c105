# The models of isfla-table4.yaml on the 17 public COSTA wells (Costa Gomes, Geiger and Arnold 2022,
# Heriot-Watt University, doi 10.17861/6e36e28d-50d9-4e31-9790-18db4bce6e5d). Give their folder:
#   scripts/run experiments/public/costa-table4.yaml --set data.files=FOLDER
study: regression
seed: 1
data:
  files: [costa]
  target: CORE_POR
  inputs: [GR, RHOB, NPHI, RT]
  matrix_density: 2.71
  complete_rows: true
validation: [random, blind]
repeats: 10
models:
  - {name: isfla-bp, <<: &swarm {hidden: 5, epochs: 5000, decay: 0, budget: {iterations: 500}}}
  - {name: sfla-bp, <<: *swarm}
  - {name: pso-bp, <<: *swarm, population: 250, inertia: 0.6, c1: 1.8, c2: 1.8}
  - {name: gwo-bp, <<: *swarm, population: 250}
  - {name: lso-bp, <<: *swarm, population: 250}
  - {name: bp, hidden: 5, epochs: 5000, decay: 0}
