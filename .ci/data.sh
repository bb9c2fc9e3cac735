# Sets $data to the folder of other people's inputs, which is optional and not part of the repository.
data=${GRIDBENCH_DATA:-../shared}
if [ ! -d "$data" ]; then
  echo "There is no outside data in $data, so its checks are skipped. GRIDBENCH_DATA names the folder."
fi
