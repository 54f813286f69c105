# Labels that mean something to HTML, gnuplot, LaTeX, a shell or a spreadsheet, on 12 algorithms.
runs: 3
dimension: 2
budget: {evaluations: 300}
problems:
  - {name: sphere, label: "../../<script>alert(1)</script>"}
  - {name: step, label: "`touch pwned` $(touch pwned)"}
algorithms:
  - {name: pso, label: "=1+1 %s %n"}
  - {name: ga, label: "<script>alert(2)</script>"}
  - {name: gwo, label: "`touch pwned`"}
  - {name: lso, label: "a\"; system 'touch pwned'; \""}
  - {name: sfla, label: "_ % & \\ ^ ~ # $ {x} @y \\"}
  - {name: isfla, label: "../../up"}
  - {name: pso, label: "\\input{absent} [1] *a* |b|", inertia: 0.5}
  - {name: pso, label: "&#x3c;b ]]> -- 井 ö Ж", inertia: 0.4}
  - {name: pso, sweep: {inertia: [0, 0.1, 0.2, 0.3]}}
