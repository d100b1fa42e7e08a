#!/bin/sh
# The plain kernels on Oclgrind, a small OpenCL 1.2 device that reports races, stray accesses and
# wrong calls. It does so in its output alone.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

if ! command -v oclgrind >/dev/null || ! has_opencl; then
    skip 'Oclgrind' './bootstrap --clients installs it'
    exit
fi

ok 'the results are right' gives 0 '^ok 1 - Oclgrind' \
    oclgrind --data-races --check-api --inst-counts tests/device/simulated
cp "$scratch/output" "$scratch/all"
# To reach each gemm variant, the test makes the builds of the others fail.
grep -Ev -e '^(ok |1\.\.|Instructions executed| *[0-9,]+ - |$)' \
    -e '^anyblas: warning: .* "gemm .* cannot compile' "$scratch/all" | head -n 50 >"$scratch/output"
ok 'it has no complaint' test ! -s "$scratch/output"
kernels=$(grep -l '^KERNEL(' "$(dirname "$0")"/../../cl/*/*.cl | grep -v /nvidia/ |
    xargs sed -n '/^KERNEL(/{n;s/^void \([a-z0-9_]*\).*/\1/p;}' | sort -u)
ok 'there are kernels to look for' test -n "$kernels"
for name in $kernels; do
    ok "$name ran" grep -q "^Instructions executed for kernel '$name'" "$scratch/all"
done
