# Do swarm starts beat random restarts at equal CPU time? `report --table timings` shows the times.
#   scripts/run experiments/public/costa-restarts.yaml --set data.files=FOLDER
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
  - {name: isfla-bp, decay: 0}
  - {name: bp, decay: 0, sweep: {starts: [4]}}
