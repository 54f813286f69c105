# Your own optimiser in C. Build it first, from the top of the checkout:
#   cc -O2 -shared -fPIC -I src/problems experiments/own/climber.c -o experiments/own/libclimber.so
runs: 10
dimension: 5
budget: {evaluations: 2000}
problems: [{name: sphere, shift: true}, {name: rastrigin, shift: true}]
algorithms:
  - {name: plugin, label: climber, library: libclimber.so, parameters: {step: 0.1}}
  - pso
