# The protocol of the CEC 2022 competition. It needs the organisers' input_data folder, from
# CEC2022.zip in github.com/P-N-Suganthan/2022-SO-BO:
#   scripts/run experiments/public/cec2022.yaml --set problems.cec2022.data=FOLDER
study: benchmark
seed: 1
runs: 30
target: 1e-8
problems:
  - {name: cec2022, data: input_data, dimension: 10, budget: {evaluations: 200000}}
  - {name: cec2022, data: input_data, dimension: 20, budget: {evaluations: 1000000}}
algorithms: [auto, lsrtde, jso, cmaes]
