# Table 4 of Liu, Yao, Guo and Chen 2022. Its wells are private, so this runs on the synthetic
# example field, with the paper's 11 candidate inputs. docs/isfla.md has the outcome.
study: regression
seed: 1
data:
  example: true
  complete_rows: true
  target: POR
  inputs: [DEPTH, SAND, VSH, GRAIN_MD, RXO, RLLS, RLLD, GR, HAC, DEN, SP]
select: {method: grey, keep: 5, either_sign: false}
validation: [random, blind]
repeats: 10
models:
  - {name: isfla-bp, <<: &swarm {hidden: 5, epochs: 5000, decay: 0, budget: {iterations: 500}}}
  - {name: sfla-bp, <<: *swarm}
  - {name: pso-bp, <<: *swarm, population: 250, inertia: 0.6, c1: 1.8, c2: 1.8}
  - {name: gwo-bp, <<: *swarm, population: 250}
  - {name: lso-bp, <<: *swarm, population: 250}
  - {name: bp, hidden: 5, epochs: 5000, decay: 0}
