# shellcheck shell=sh
# The checks of the kernels that a GPU would take, with its compiler and without the GPU.
#
# The script that sources this defines `compile TARGET SOURCE OPTION...`. From the compiler's own
# report, that prints the bytes of private memory outside registers, and then those of local memory.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/install.sh
. "$(dirname "$0")/../support/install.sh"

if ! has_opencl; then
    skip 'compilers' 'they need an OpenCL device, and AnyBLAS built with OpenCL'
    exit
fi

# reports_both TARGET: whether `compile` finds both kinds of memory in a kernel that needs them.
reports_both() {
    cat >"$scratch/spills.cl" <<'END'
kernel void spills(global int *x)
{
    local int shared[100];
    int own[1000];
    for (int i = 0; i < x[0]; i++)
        own[x[i]] = shared[x[i]] = i;
    barrier(CLK_LOCAL_MEM_FENCE);
    x[0] = own[x[1]] + shared[x[2]];
}
END
    gives 0 '^[1-9][0-9]{3,} [1-9][0-9]{2,}$' compile "$1" "$scratch/spills.cl"
}

# Filters a sorted list of kernels. The quick set has each gemm variant in each type but BF16, and
# each other source once in F32 and once in a complex type, the widest that the device has.
choose() {
    awk -v full="${DRIVERS_FULL-}" 'full { print; next }
        /gemm(_int8)?-[0-9]*\.cl/ { if (!/BF16/) print; next }
        /-DTYPE=F32/ { real[$1] = $0 }
        /-DTYPE=C/ { complex[$1] = $0 }
        END {
            for (source in real) print real[source]
            for (source in complex) print complex[source]
        }'
}

# lists POSE...: whether the library names its kernels, each plain one among them. They
# go to $scratch/kernels.
lists() {
    tests/drivers/kernels "$scratch" "$@" >"$scratch/all" 2>"$scratch/output" || return
    sort -u "$scratch/all" | choose >"$scratch/kernels"
    for plain in "$(dirname "$0")"/../../cl/level*/*.cl getf2 potf2 trti2 lauu2 laswp \
        find_zero geqrt larfg latrd labrd laed singular gemm pack merge \
        gemm_int8 pack_int8 measure scale_lines judge rebuild; do
        grep -q "/$(basename "$plain" .cl)-" "$scratch/kernels" && continue
        echo "$plain is missing" >"$scratch/output"
        return 1
    done
    echo 'gemm_batch is missing' >"$scratch/output"
    grep -q '=BATCH' "$scratch/kernels"
}

# compiles TARGET: whether they all do. Each one's line goes to $scratch/reports, after its figures.
compiles() {
    : >"$scratch/reports"
    while read -r source options; do
        # shellcheck disable=SC2086 # a list of words
        if ! gives 0 '^[0-9]+ [0-9]+$' compile "$1" "$source" $options; then
            echo "in $source $options" >>"$scratch/output"
            return 1
        fi
        echo "$(tail -n 1 "$scratch/output") ${source##*/} $options" >>"$scratch/reports"
    done <"$scratch/kernels"
}

# finds_none PROGRAM: whether there are reports, and that awk program prints nothing from them.
finds_none() {
    awk "$1" "$scratch/reports" >"$scratch/output" &&
        [ -s "$scratch/reports" ] && [ ! -s "$scratch/output" ]
}

# check_target TARGET VENDOR CAPABILITY FP64 MAX_GROUP LOCAL_BYTES: the figures are the device's.
# Siblings are kernels that differ only in the sizes of their groups and tiles.
# shellcheck disable=SC2016 # awk's fields
check_target() {
    target=$1 local_bytes=$6
    shift
    ok "$target: the compiler reports memory" reports_both "$target"
    ok "$target: the library lists its kernels" lists "$@"
    ok "$target: all $(wc -l <"$scratch/kernels") compile" compiles "$target"
    sed 's/^/# /' "$scratch/reports"
    ok "$target: none spills" finds_none '$1 > 0'
    ok "$target: each, or a sibling, is within local memory" finds_none '{
            family = $3
            for (i = 4; i <= NF; i++)
                if ($i ~ /^-D(TYPE|RESULT|OPERATION|FACTORS|ENGINE)=/) family = family " " $i
            fits[family] += $2 <= '"$local_bytes"'
        }
        END { for (family in fits) if (!fits[family]) print family }'
}
