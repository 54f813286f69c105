# The models of fractures.yaml on the public Kuqa fracture data (Ning et al.), which name no well or
# depth, so blind validation is by contiguous blocks. Give its table:
#   scripts/run experiments/public/kuqa-fractures.yaml --set data.files=FOLDER/fractures.csv
study: regression
seed: 1
data: {files: [kuqa/fractures.csv], target: Intensity}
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
