#!/bin/sh
# ANYBLAS_LOG, from outside: it changes no result, and the summary is always printed, once.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

ok 'the calls run' gives 0 '^hash [0-9a-f]+$' tests/dropin/bits
hash=$(cat "$scratch/output")
for log in check calls summary; do
    ok "$log changes no bit" gives 0 "^$hash$" env ANYBLAS_LOG=$log tests/dropin/bits
done

# lines COUNT PATTERN: whether that many of the last output match.
lines() {
    test "$(grep -Ec -- "$2" "$scratch/output")" -eq "$1"
}
ok 'both interfaces share one summary' lines 1 '^anyblas: routine .* share of [0-9.]+ s$'
ok 'which counts every call' printed '^anyblas: sgemm +cpu +800 +[0-9.]+ +[0-9.]+%$'

shares_are_right() {
    awk '$2 == "routine" { elapsed = $8 } $3 == "cpu" { rows++; error = 100 * $5 - $6 * elapsed
             wrong += error * error > (0.06 + 0.06 * elapsed) ^ 2 }
         END { exit rows != 3 || wrong }' "$scratch/output"
}
ok 'a share is its seconds over the elapsed ones' shares_are_right
ok 'under run, libblas.so.3 counts its calls once' gives 0 '^anyblas: sgemm +cpu +800 ' \
    ./anyblas run --log summary tests/dropin/bits

idle='^anyblas: no BLAS call arrived in [0-9.]+ s$'
ok 'a program with no calls' gives 0 "$idle" ./anyblas run --log summary true
ok 'one that closes stderr as it exits' gives 0 "$idle" ./anyblas run --log summary ls -d .
ok 'its children say nothing' gives 0 "$idle" ./anyblas run --log summary bash -c 'ls -d .; ls -d .; :'
ok 'so it is said once' lines 1 "$idle"
ok 'the native library says so too' gives 0 "$idle" env ANYBLAS_LOG=summary ./anyblas --version
