#!/bin/sh
# libblas64.so.3 with integers beyond 32 bits, and beyond its limit.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"

find_backends
for backend in $backends; do
    ok "$backend: steps, bands and errors" gives 0 '^1\.\.[1-9]' on_drop_in "$backend" tests/dropin/ilp64
    ok "$backend: they ran there" ran_on "$backend"
done
ok 'a long vector' gives 0 '^1\.\.2$' env ANYBLAS_LOG=calls tests/dropin/ilp64 long
ok 'is kept from the kernels of level 2' printed '^anyblas: sgemv 1x2147483656 -> cpu \(too long for a device\)$'

# shellcheck disable=SC3045 # dash and bash have it
ulimit -c 0
number=0
for routine in scopy sdot isamax sgbmv sspr sgemm simatcopy; do
    number=$((number + 1))
    ok "$routine aborts beyond the limit" gives 134 \
        "^anyblas: cblas_$routine: an array spans more than the limit of 2\\^40 elements$" \
        tests/dropin/ilp64 limit $number
done
