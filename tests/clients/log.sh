# shellcheck shell=sh disable=SC2154 # tap.sh sets scratch
# Telling where a program's calls ran, from the log in the last output. Source tap.sh first.

# took BACKEND ROUTINE...: whether the last summary has calls of each routine there.
took() {
    backend=$1
    shift
    for routine; do
        printed "^anyblas: $routine +$backend +[1-9]" || return
    done
}

# took_in_turn BACKEND: whether, in the last log of calls, the routines on each line that starts
# with "expect" ran there before the next such line.
took_in_turn() {
    awk -v backend="$1" '
        function settle() { for (routine in awaited) missed = 1 }
        $1 == "expect" { settle(); turns++; for (i = 2; i <= NF; i++) awaited[$i] }
        $1 == "anyblas:" && index($0, " -> " backend " (") { delete awaited[$2] }
        END { settle(); exit missed || !turns }' "$scratch/output"
}
