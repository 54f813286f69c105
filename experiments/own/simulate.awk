# An example program: it reads a point as one line and prints Himmelblau's function there.
{ printf "%.17g\n", ($1 ^ 2 + $2 - 11) ^ 2 + ($1 + $2 ^ 2 - 7) ^ 2 }
