#!/bin/sh
# The cases of anyblas bench, and its survey.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/peers.sh
. "$(dirname "$0")/../support/peers.sh"

survey() {
    ./anyblas bench --group survey --list "$@"
}
survey --seed 1 >"$scratch/drawn"
ok 'the survey draws 300 cases' test "$(wc -l <"$scratch/drawn")" -eq 300
ok 'a seed gives the same cases on every machine' test "$(cksum <"$scratch/drawn")" = '2471623647 7429'
ok 'fewer cases are the first of them' \
    test "$(survey --seed 1 --cases 7)" = "$(head -n 7 "$scratch/drawn")"
survey --seed 2 >"$scratch/other"
ok 'another seed gives others' test "$(grep -cvxFf "$scratch/drawn" "$scratch/other")" -gt 290

# are_right OPTION...: whether the case and shape on each line of the input give a right result, in
# AnyBLAS and in each peer that has it.
are_right() {
    while read -r name shape; do
        gives 0 "^$name,$shape," ./anyblas bench --csv --case "$name" --shape "$shape" "$@" &&
            ! printed 'is wrong' || return 1
    done
}
# The first case that is drawn of each routine, with small sizes.
survey --cases 1000 | awk '{
    routine = $1
    sub(/\/.*/, "", routine); sub(/^(bf16|.)/, "", routine)
    if (seen[routine]++) next
    sub(/batch[0-9]+/, "batch3", $1)
    count = split($2, sizes, "x")
    for (i = 1; i <= count; i++) $2 = (i > 1 ? $2 "x" : "") (sizes[i] % 19 + 2)
    print
}' >"$scratch/small"
ok 'the survey draws every routine that cuBLAS has' test "$(wc -l <"$scratch/small")" -eq 50
ok 'each can be typed back, and is right' are_right --backend cpu --peer openblas <"$scratch/small"
ok 'so are the cases that it does not draw' are_right --backend cpu --peer openblas <<'EOF'
zaxpby/update/incy2 30
szero/incx3 30
cmatzero/pad1 5x4
dconvert/to-bf16/offset1 30
sdot/to-d 9
sgemm/tiny 30x20x40
dgemm/emulated/mma/TN 30x20x200
dgemm/emulated/sparse 30x20x200
dgemm/emulated/spiky 30x20x200
ctrsm/apart/right/C 9x8
dgbmv/T 9x14x0x3
dgemmt/TT/upper 9x5
zgemm/CN/grouped/batch5/update/offset1 20x9x30
ssum 90
csum/batch3/incx2 9
diamin/batch70 9
zdotc/batch3/offset1 9
hfill/batch2 9
cmul/update/incy2 9
ddiv 30
strmm/batch3 5x4
dtrsm/host/unit/pad1/offset1 9x8
sgetrf 300x40
zgetrf/host/pad1/offset1 9x14
cgetrf/batch70 9x9
spotrf/host 300
zpotrf/upper/pad2 20
dpotrf/batch3/offset1 1
EOF
ok 'so are those with reflectors, which OpenBLAS does not run' are_right <<'EOF'
sgeqrf 300x40
zgeqrf/host/pad1/offset1 9x14
dsyevd/upper/pad1 70
dgesvd 9x14
sgesvd/offset1 70x33
EOF

bench() {
    ./anyblas bench --backend cpu "$@"
}
ok 'a peer says what it lacks' gives 0 \
    '^anyblas: openblas has no counterpart here for dtrmm/apart$' \
    bench --case dtrmm/apart --shape 9x8 --peer openblas
ok 'all has the rows of shapes' gives 0 '^zsyrk/T 500x100000$' bench --group all --list
ok 'factor has its eleven rows' \
    test "$(bench --group factor --list | grep -Ec '^[sd](ge|po)trf')" -eq 11
ok 'and spectral its seven' \
    test "$(bench --group spectral --list | grep -Ec '^[sd](geqrf|syevd|gesvd)')" -eq 7

# Whether the summary's median and worst case are those of the three rows.
sums_up() {
    gives 0 '^Seed 579: 3 ratios against openblas' \
        bench --group survey --seed 579 --cases 3 --peer openblas --csv &&
        awk -F, '$3 == "openblas" { print $6 }' "$scratch/output" | sort -n >"$scratch/ratios" &&
        printed "^Median: $(sed -n 2p "$scratch/ratios")\$" &&
        sed -n '/^The worst:/{n;p;}' "$scratch/output" |
        grep -q "^  $(head -n 1 "$scratch/ratios")  --case "
}
ok 'the survey sums up its rows' sums_up
ok 'and fails if its peer runs nothing' gives 1 'cublasxt ran no case' \
    bench --group survey --seed 579 --cases 1 --peer cublasxt

ok 'a wrong routine lists the right ones' gives 2 ' \[cz\]herk' bench --case dherk --shape 8x8
ok 'so does a wrong variant' gives 2 'dgemv has no variant "upper": it has one of the letters NT, ' \
    bench --case dgemv/upper --shape 8x8
for name in zherk/T zsyrk/C dspmv/pad1 dscal/incy2 dgemm/to-s zconvert/to-d dgemm/offset dgemm/; do
    ok "$name is refused" gives 2 'has no variant' bench --case "$name" --shape 8x8
done
ok 'a case with no target needs a shape' gives 2 'needs --shape MxN' bench --case dgemv
ok 'a band needs its widths' gives 2 'is MxNxLxU' bench --case dgbmv --shape 8x8
ok 'padding counts towards the limit' gives 2 'limit' bench --case dgemv/pad2147483647 --shape 8x8
ok 'a seed needs the survey' gives 2 'seed needs --group survey' bench --seed 1
ok 'a wrong seed' gives 2 'seed cannot be "x"' bench --group survey --seed x
ok 'the survey refuses two peers' gives 2 'one peer' bench --group survey --peer cublas,openblas

number='[0-9.e+-]+'
ok 'bench prints CSV' gives 0 \
    "^dgemm/TN,33x20x9,openblas,$number,$number,$number,,$number,$number,\"" \
    ./anyblas bench --case dgemm/TN --shape 33x20x9 --peer 'Target, openblas' --csv
ok 'with its header' printed '^case,shape,peer,us,peer_us,ratio,target,error,peer_error,device$'
ok 'bench refuses a short shape' gives 2 'is MxNxK' ./anyblas bench --case sgemm --shape 8x8
ok 'bench refuses an absurd shape' gives 2 'limit' \
    ./anyblas bench --case sgemm --shape 2000000000x2000000000x1
ok 'bench refuses an unknown case' gives 2 'no case "sfoo"' ./anyblas bench --case sfoo
ok 'bench refuses an unknown group' gives 2 'use core' ./anyblas bench --group none

# measures SHAPES COMMAND...: whether, with no driver, its CSV is a header and rows of those shapes.
measures() {
    shapes=$1
    shift
    no_driver "$@" --csv --peer openblas >"$scratch/csv" 2>"$scratch/output" &&
        test "$(cut -d, -f2 "$scratch/csv" | xargs)" = "shape $shapes"
}
for group in '' '--group engine' '--group host' '--group all' '--group auto' '--case dgemm'; do
    # shellcheck disable=SC2086 # an option and its value
    ok "bench ${group:-alone} with no GPU times one small case" \
        measures 512x512x512 ./anyblas bench $group
done
ok 'and says why' printed '^anyblas: there is no GPU .*--backend cpu'
ok 'a small case keeps its shape' measures 64x64x64 ./anyblas bench --group sweep --backend auto
ok 'so does one with --shape' measures 600x2x2 ./anyblas bench --case sgemm --shape 600x2x2
ok 'and bench says that there is no GPU' printed '^anyblas: there is no GPU'
ok '--backend cpu times the full size' measures 4096 ./anyblas bench --case dtrsv --backend cpu
ok 'so does the variable' measures 4096 ANYBLAS_BACKEND=' CPU' ./anyblas bench --case dtrsv

if ! has_opencl; then
    skip 'OpenCL' 'there is no OpenCL device'
    exit
fi
ok 'bench: axpy' peers_agree saxpy/incx2 1000
ok 'bench: dot' peers_agree zdot 1000
ok 'bench: nrm2' peers_agree cnrm2 1000
ok 'bench: transpose' peers_agree dtranspose 70x33
ok 'bench: gemm' peers_agree sgemm/NT/host 33x20x9
ok 'bench: auto' peers_agree dgemm/auto 33x20x9
ok 'bench: pinned' peers_agree dsyrk/pinned 40x9
ok 'bench: trmm' peers_agree dtrmm 40x9 openblas,cublas
ok 'bench: gemv' peers_agree sgemv/T 40x9
ok 'bench: symv' peers_agree dsymv 40
ok 'bench: trsv' peers_agree dtrsv 40
ok 'bench: symm' peers_agree dsymm 40x9 openblas,cublas
ok 'bench: syrk' peers_agree dsyrk 40x9 openblas,cublas
ok 'bench: trsm' peers_agree dtrsm 40x9 openblas,cublas
ok 'bench: a 16-bit batch' gives 0 '^hgemm/batch3 +9x8x7 ' \
    ./anyblas bench --backend opencl --case hgemm/batch3 --shape 9x8x7
ok 'bench: in place' gives 0 '^dtranspose/inplace +300x200 +copy ' \
    ./anyblas bench --backend opencl --case dtranspose/inplace --shape 300x200
ok 'factorizations are right on the device' are_right --backend opencl --peer openblas <<'EOF'
sgetrf/batch3 9x9
spotrf 9
EOF
# With the kernels idle, each kind of check must see it.
for case in 'saxpy 100' 'sswap 30' 'szero 30' 'siamax 30' 'stpsv 30' 'sgetrf 9x9' 'spotrf 9' \
    'sgeqrf 9x9' 'ssyevd 9' 'sgesvd 9x9'; do
    ok "a wrong result fails ${case% *}" gives 1 "^anyblas: $case is wrong:" \
        idle ./anyblas bench --backend opencl --case "${case% *}" --shape "${case#* }" --peer openblas
done
