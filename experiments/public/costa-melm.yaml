# The models of fractures.yaml on the porosity of the public COSTA wells. Give their folder:
#   scripts/run experiments/public/costa-melm.yaml --set data.files=FOLDER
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
  - {name: melm-pso, ridge: 0.0001}
  - {name: melm-ga, ridge: 0.0001}
  - {name: mlp-ga, decay: 0}
  - {name: mlp-pso, decay: 0}
  - {name: bp, decay: 0}
  # Does the swarm help a MELM of one shape?
  - {name: melm-pso, label: melm-pso 5x15, ridge: 0.0001, layers: 5, units: 15}
  - {name: melm, label: melm 5x15, ridge: 0.0001, layers: 5, units: 15}
  # The MLPs with no Levenberg-Marquardt after the swarm.
  - {name: mlp-ga, decay: 0, sweep: {epochs: [0]}}
  - {name: mlp-pso, decay: 0, sweep: {epochs: [0]}}
