# shellcheck shell=sh disable=SC2154 # tap.sh sets scratch
# Checking the benchmark's peers. Source tap.sh first.

# peers_agree CASE SHAPE [PEERS]: every peer that is present must agree with the reference, or the
# benchmark calls it wrongly. An error of NaN leaves its field empty. Only `copy`, which computes
# nothing, may have none.
peers_agree() {
    gives 0 ",openblas," ./anyblas bench --backend opencl --csv --case "$1" --shape "$2" \
        ${3:+--peer "$3"} &&
        awk -F, -v name="$1" '$1 == name && $3 != "copy" && !($9 != "" && $9 < 1e-5) { exit 1 }' \
            "$scratch/output"
}
