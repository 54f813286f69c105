# A truss of two bars (Deb and Srinivasan 2006): its volume against its greatest stress.
budget: {evaluations: 5000}
problems:
  - name: expression
    label: truss
    variables:
      left: [1e-5, 0.01]    # cross-sections, in square metres
      right: [1e-5, 0.01]
      height: [1, 3]
    formula:
      - left * sqrt(16 + height^2) + right * sqrt(1 + height^2)
      - max(20 * sqrt(16 + height^2) / (height * left), 80 * sqrt(1 + height^2) / (height * right))
    objectives: [volume, stress]
    constraints: [stress <= 1e5]
