# Your own simulator, with an input deck, named variables and constraints. It needs no wrapper.
budget: {evaluations: 1000}
problems:
  - name: command
    label: reactor
    run: [awk, -f, reactor.awk, reactor.deck]
    templates: [reactor.deck]
    variables:
      temperature: {bounds: [330, 430], start: 360}             # K
      flow: {bounds: [1, 40], start: 10}                        # t/h
      volume: {bounds: [0.05, 20], scale: log, start: 2}        # m3, of each tank
      catalyst: {bounds: [0.01, 10], scale: log, start: 0.5}    # kg/m3
      tanks: {bounds: [1, 12], type: integer, start: 3}
      wall: {bounds: [2, 20], step: 0.5, start: 8}              # mm
      mixer: {choices: [paddle, turbine, jet], start: paddle}
    outputs: [cost, stress, conversion]
    constraints: [stress <= 120, conversion >= 0.97, tanks * volume <= 8]
    timeout: 60
