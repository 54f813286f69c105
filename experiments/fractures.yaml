# Rajabi et al. 2021 on the synthetic example field, since its wells are private: wrapper selection
# among its 15 logs, its four models, a 70/15/15 split and a blind well. docs/claims.md says which
# table of `memeplex report` stands for each of the paper's.
study: regression
seed: 1
data:
  example: true
  complete_rows: true
  target: FVDC
  inputs: [BS, CALI, DRHO, NPHI, PEF, POTA, URAN, THOR, TKRT, TURT, UKRT, RHOB, GR, RLLD, RLLS]
select: {method: wrapper}
validation: {name: random, test: 0.15, validation: 0.15, blind: SYNTH-6}
models:
  - {name: melm-pso, ridge: 0.0001}
  - {name: melm-ga, ridge: 0.0001}
  - {name: mlp-ga, decay: 0}
  - {name: mlp-pso, decay: 0}
  - {name: melm, label: melm-grid, ridge: 0.0001, layers: [3, 9], units: [5, 25]}
