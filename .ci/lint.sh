# shellcheck shell=bash disable=SC2154,SC2164 # .ci/run sets root, work, jobs and -e
# The steps that read the source.

format() {
    sources '*.c' '*.h' '*.inc' '*.cl' '*.cpp' | xargs -0 clang-format --dry-run --Werror
}

tidy() {
    local flags=(-D_GNU_SOURCE -include config.h -I. -Iinclude -Isrc)
    sources '*.c' | xargs -0 -P "$jobs" -I{} clang-tidy --quiet {} -- -std=c11 "${flags[@]}" 2>&1 |
        { grep -v 'warnings\? generated' || true; }
    sources '*.cpp' | xargs -0 -I{} clang-tidy --quiet {} -- -std=c++11 -Iinclude
}

# CI has no GPU to run the NVIDIA kernels, but they must at least compile.
# NVIDIA's own compiler has a generic address space, as OpenCL C 2.0 does.
ptx() {
    local structured=0 trims=0
    compile() {
        build-aux/embed --text cl "$1" >"$work/kernel.cl"
        for standard in CL1.2 CL2.0; do
            clang -cl-std=$standard -cl-no-stdinc -include opencl-c.h -target nvptx64--nvidiacl \
                -march=sm_80 -Werror -Wno-parentheses -O1 -S -o /dev/null "$work/kernel.cl" \
                -DGROUP=128 -DEDGE=32 "${@:2}"
        done
    }
    # product KERNEL RESULT FACTORS TILE(3) ITEM(2) A_FORM B_FORM CAPABILITY OPTION...
    product() {
        compile "$1" -DTYPE="${2/*16/F32}" -DRESULT="$2" -DFACTORS="$3" -DTILE_ROWS="$4" \
            -DTILE_COLS="$5" -DTILE_DEPTH="$6" -DITEM_ROWS="$7" -DITEM_COLS="$8" -DA_FORM="$9" \
            -DB_FORM="${10}" -DCAPABILITY="${11}" -DSTAGES=3 -DOPERATION="$structured" "${@:12}" \
            -DTRIMS="$trims" -DSLICES="$([[ $3 == ?32 ]] && echo 3 || echo 1)"
    }
    product nvidia/gemm_mma64.cl F64 F64 64 64 16 32 32 3 2 80
    structured=1 product nvidia/gemm_mma64.cl F64 F64 64 64 16 32 32 2 3 90
    product nvidia/gemm_mma64.cl C64 C64 64 32 32 32 16 2 3 90
    product nvidia/gemm_tma64.cl F64 F64 128 128 32 64 32 2 3 90
    trims=1 product nvidia/gemm_tma64.cl C64 C64 128 64 64 64 16 3 2 90
    product nvidia/gemm_mma16.cl F16 F16 128 128 32 64 64 1 1 86
    product nvidia/gemm_mma16.cl C32 C32 128 128 32 64 32 1 1 80
    product nvidia/gemm_wgmma.cl BF16 BF16 256 128 64 256 16 2 3 90
    product nvidia/gemm_wgmma.cl F32 F32 128 128 32 128 16 1 1 90
    product nvidia/gemm_mma16.cl I32 I8 128 128 32 64 64 1 1 86
    structured=3 product nvidia/gemm_wgmma.cl I32 I8 256 128 64 256 16 1 1 90 -DCONDITION=1
    compile gemm/pack_int8.cl -D{TYPE,RESULT}=C64 -DTILE_DEPTH=64 -DENGINE=TMA -DCAPABILITY=90
    compile nvidia/pack_slices.cl -D{TYPE,RESULT}=C32 -DSLICES=3 -DTILE_DEPTH=32
    compile nvidia/pack_slices.cl -D{TYPE,RESULT}=F16 -DSLICES=1 -DTILE_DEPTH=64
    compile nvidia/chain.cl -DTYPE=F32
    compile nvidia/chain.cl -DTYPE=C64
    # At -O1, clang cannot unroll all the loops of these three.
    compile nvidia/substitute.cl -DTYPE=C32 -DITEMS=4 -Wno-pass-failed
    compile nvidia/lu_panel.cl -DTYPE=F64 -DITEMS=0 -Wno-pass-failed
    compile nvidia/qr_panel.cl -DTYPE=C32 -DITEMS=0 -Wno-pass-failed
    trims=1 product nvidia/gemm_wgmma.cl F16 F16 64 128 64 64 16 3 2 90
    product nvidia/gemm_mma64.cl F64 F64 64 64 16 32 32 3 2 90 -DMANY=1
    product nvidia/gemm_direct16.cl F16 F16 128 64 64 64 16 2 3 90
    structured=2 product nvidia/gemm_mma64.cl C64 C64 64 32 32 32 16 3 2 90
    structured=1 product gemm/gemm.cl C32 C32 64 64 8 4 8 0 0 90 -DENGINE=INTERLEAVED -DPADDING=4
    product gemm/gemm_batch.cl F16 F16 8 8 8 1 4 0 0 90 -DMANY=1
    for kernel in cl/level[12]/*.cl cl/lapack/*.cl; do
        compile "${kernel#cl/}" -D{TYPE,RESULT}=C32 -DOPERATION=1 -DITEMS=4 -DMANY=0 \
            -DA_FORM=3 -DB_FORM=0
    done
}

scripts() {
    sources '*.sh' bootstrap build-aux/embed .ci/run .ci/plant-faults .ci/check-layers \
        .ci/test-check-layers .ci/check-skips | xargs -0 shellcheck -x
}

layers() {
    .ci/test-check-layers
    .ci/check-layers .
}

# The man page is sound, and each command's section has the options of its --help, and no others.
manual() {
    local commands section
    test -z "$(groff -man -ww -z docs/anyblas.1 2>&1)"
    commands=$(./anyblas --help | awk '/^  [a-z]/ { print $1 }')
    test "$commands" = "$(sed -n 's/^\.SS //p' docs/anyblas.1)"
    for command in $commands; do
        section=$(sed -n "/^\.SS $command\$/,/^\.S[HS]/p" docs/anyblas.1)
        diff <(./anyblas "$command" --help | sed -n 's/^  --\([a-z]*\).*/\1/p' | grep -vx backend) \
            <(sed -n '/^\.TP$/{n;s/^\.BI\? \\-\\-\([a-z]*\).*/\1/p;}' <<<"$section")
    done
}
