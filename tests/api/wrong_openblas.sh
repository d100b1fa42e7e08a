#!/bin/sh
# The file that configure chose has since been replaced by a library that AnyBLAS must refuse.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"

openblas=$(configured_openblas)

# refuses REASON FUNCTION CONFIG: with a mock whose one function returns CONFIG, a native program
# and one on the drop-in fail, and give the file and the reason. The mock takes the file's place by
# having its path as soname, since the loader looks at loaded libraries first.
refuses() {
    echo "const char *$2(void) { return \"$3\"; }" |
        cc -shared -fPIC -x c - -Xlinker -soname -Xlinker "$openblas" -o "$scratch/mock.so" || return
    gives 1 "$1" env LD_PRELOAD="$scratch/mock.so" ./anyblas info &&
        grep -Fq "$openblas is" "$scratch/output" &&
        gives 134 "$1" env LD_PRELOAD="$scratch/mock.so" ANYBLAS_BACKEND=cpu tests/dropin/drop_in
}

ok '64-bit integers under the plain names' \
    refuses '64-bit integers' openblas_get_config 'OpenBLAS 0.3.21  USE64BITINT DYNAMIC_ARCH'
for name in openblas_get_config64_ openblas_get_config_64 scipy_openblas_get_config64_; do
    ok "64-bit integers under names like $name" refuses '64-bit integers' $name OpenBLAS
done
ok 'no CBLAS' refuses 'without CBLAS' openblas_get_config 'OpenBLAS 0.3.21 NO_CBLAS'
ok 'another BLAS' refuses 'not an OpenBLAS' cblas_dgemm ''
