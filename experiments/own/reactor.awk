# A made-up simulator: A -> B -> C in a row of stirred tanks, where B is the product.
# It reads a deck of "name = value" lines, and prints the cost of a tonne of B, the stress in the
# wall in MPa and the share of A that is converted.
$2 == "=" { deck[$1] = $3 }

END {
  stirring["paddle"] = 0.6; stirring["turbine"] = 0.9; stirring["jet"] = 1
  power["paddle"] = 1; power["turbine"] = 2.5; power["jet"] = 7
  T = deck["temperature"]; V = deck["volume"]; n = deck["tanks"]; mixer = deck["mixer"]

  k1 = 40 * stirring[mixer] * deck["catalyst"] / (1 + deck["catalyst"]) * exp(6000 * (1 / 380 - 1 / T))
  k2 = 0.25 * (1 + deck["catalyst"]) * exp(9000 * (1 / 380 - 1 / T))
  hours = V / deck["flow"]
  a = 1; b = 0
  for (tank = 1; tank <= n; tank++) {
    left = a / (1 + k1 * hours)
    if (tank == 1) heat = (a - left) * deck["flow"] / V ^ (2 / 3)
    b = (b + a - left) / (1 + k2 * hours)
    a = left
  }
  if (heat > 60) {
    print "thermal runaway in tank 1 at " T " K" > "/dev/stderr"
    exit 1
  }

  radius = (V / 6.283) ^ (1 / 3)
  stress = 0.6 * exp(3500 * (1 / 380 - 1 / T)) * radius / (deck["wall"] / 1000)
  plant = n * (40 + 12 * V ^ (2 / 3) * deck["wall"] + 6 * power[mixer] * V + 25 * deck["catalyst"] * V)
  feed = deck["flow"] * (100 + 0.4 * (T - 300))
  printf "%.10g %.10g %.10g\n", (plant + feed) / (deck["flow"] * b), stress, 1 - a
}
