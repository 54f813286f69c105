#!/usr/bin/env bash
# make.sh CEC2017_DATA CEC2022_DATA [OPTION]...
# Runs the paper's five studies, and writes their tables, their figures and paper.pdf to the current
# folder. The first two arguments are the organisers' input_data folders, and the options go to each
# `memeplex run`, as in --set runs=5. MEMEPLEX names the program, and LAUNCHER may be mpirun.
set -euo pipefail
if (($# < 2)); then
  echo "usage: $0 CEC2017_DATA CEC2022_DATA [OPTION]..." >&2
  exit 2
fi
here=$(dirname "$0")
memeplex=${MEMEPLEX:-memeplex}
read -ra launcher <<<"${LAUNCHER:-}"
cec2017=problems.cec2017.data=$1 cec2022=problems.cec2022.data=$2
options=("${@:3}")

# study NAME [OPTION]...
study() {
  "${launcher[@]}" "$memeplex" run "$here/$1.yaml" "${@:2}" "${options[@]}" >/dev/null
  "$memeplex" report "$1.h5" --figures "$1" --html "$1.html" >/dev/null
}
# table STUDY TABLE [OPTION]...
table() {
  "$memeplex" report "$1.h5" --format latex --table "${@:2}" >"$1/$2.tex"
}

study parameters
table parameters sweep
study ablation --set "$cec2022"
table ablation summary --statistics mean,std
study cec2017 --set "$cec2017"
for dimension in 10 30; do
  "$memeplex" report cec2017.h5 --format latex --table summary --statistics mean,std \
    --dimensions "$dimension" --label "cec2017-d$dimension" >"cec2017/summary-d$dimension.tex"
done
table cec2017 ranks-by-dimension
table cec2017 signed-rank
study cec2022 --set "$cec2022"
table cec2022 summary --statistics mean,std,best,median,worst
table cec2022 ranks-by-dimension
study designs
table designs summary --statistics mean,std,best,worst
table designs ranks

# The second pass fills in the references.
for _ in 1 2; do pdflatex -interaction=nonstopmode -halt-on-error "$here/paper.tex" >/dev/null; done
echo "wrote paper.pdf"
