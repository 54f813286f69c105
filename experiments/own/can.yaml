# Your own function in Python, with named variables and a constraint on its output.
budget: {evaluations: 1000}
problems:
  - name: python
    label: can
    function: "can.py:can"
    variables:
      radius: [1, 10]
      height: [1, 20]
      metal: {choices: [steel, aluminium]}
    outputs: [cost, volume]
    constraints: [volume >= 330]
