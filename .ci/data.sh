# Sets $data to the folder of other people's inputs, which is optional and not part of the repository.
# GRIDBENCH_DATA names it. Its subfolders are:
#
#   cases/PROBLEM  Contest inputs with their answers
#   maps           Maps from https://movingai.com/benchmarks/grids.html, each with its diameter in
#                  NAME.out, and maze512-1-0.map.scen
#   scenarios      Scenarios with their four-way answers in NAME.out
#   octile         Scenarios with their own eight-way lengths
data=${GRIDBENCH_DATA:-../shared}
if [ ! -d "$data" ]; then
  echo "There is no outside data in $data, so its checks are skipped. GRIDBENCH_DATA names the folder."
fi
