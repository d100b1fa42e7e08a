# shellcheck shell=bash disable=SC2154,SC2164 # .ci/run sets root, work, jobs and -e
# The step that configures against OpenBLAS as other distributions lay it out, and runs each build
# of it. Debian's builds stand in for theirs.

# lay_out DIRECTORY NAME=BUILD...: makes libNAME.so.0 there a link to that build.
lay_out() {
    mkdir -p "$1"
    for pair in "${@:2}"; do
        ln -sf "$PWD/builds/${pair#*=}" "$1/lib${pair%=*}.so.0"
    done
}

# The 64-bit package is only unpacked: installing it would change the system's libblas64.so.3.
gather_builds() {
    local debian
    debian=/usr/lib/$(cc -print-multiarch)
    mkdir builds
    for build in pthread openmp serial; do
        cp "$debian/openblas-$build/libopenblas.so.0" builds/$build
    done
    apt-get -qq download libopenblas64-0-pthread 2>log || { cat log && false; }
    dpkg -x ./*.deb unpacked
    cp unpacked/usr/lib/*/*/libopenblas64.so.0 builds/ilp64
    echo 'char *openblas_get_config64_(void) { return ""; }' | cc -shared -x c - -o builds/suffixed
}

# bare COMMAND...: as on a machine without pkg-config or any file of OpenBLAS, which a private mount
# namespace hides.
bare() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare --map-root-user --mount sh -ec '
        for directory in /usr/local /usr/lib/*/openblas*-* /usr/include/*/openblas*-*; do
            mount -t tmpfs none "$directory"
        done
        PATH=$0 exec "$@"' "$work/distributions/bin" "$@"
}

# configured STATUS TEXT [bare] ARGUMENT...: configure exits so, and prints the text. The runs share
# a cache, without its record of the variables, so that each takes little more than the search.
configured() {
    local status=0 command=(env -u CONDA_PREFIX -u PKG_CONFIG_PATH -u LIBRARY_PATH) arguments=("${@:3}")
    [[ ${3-} != bare ]] || command=(bare "${command[@]}") arguments=("${@:4}")
    sed -i '/ac_cv_env_\|PKG_CONFIG/d' config.cache
    "${command[@]}" ./configure -C --no-create --disable-static --disable-dependency-tracking \
        --without-opencl CC=gcc CXX=no FC=no CFLAGS=-O0 "${arguments[@]}" >log 2>&1 || status=$?
    if ((status != $1)) || ! grep -Fq -- "$2" log; then
        echo "configure ${*:3}: expected status $1 and: $2" && tail -n 8 log && return 1
    fi
}

# chooses FILE THREADING [bare] ARGUMENT...
chooses() {
    configured 0 "checking for OpenBLAS... $PWD/$1 ($2)" "${@:3}"
}

check_searches() {
    local pthreads='threaded, with pthreads' openmp='threaded, with OpenMP'

    lay_out fedora/lib64 openblas=serial openblasp=pthread openblaso=openmp openblas64=ilp64 \
        openblasp64=ilp64 openblasp64_=suffixed
    lay_out no-pthreads/lib64 openblas=serial openblaso=openmp openblas64=ilp64
    lay_out serial/lib openblas=serial
    lay_out conda/lib openblas=pthread
    printf '%s\n' "libdir=$PWD/serial/lib" 'Name: openblas' 'Description: serial' 'Version: 0' >serial/openblas.pc

    chooses fedora/lib64/libopenblasp.so.0 "$pthreads" bare LIBRARY_PATH="$PWD/fedora/lib64"
    chooses no-pthreads/lib64/libopenblaso.so.0 "$openmp" --prefix="$PWD/no-pthreads"
    chooses conda/lib/libopenblas.so.0 "$pthreads" bare CONDA_PREFIX="$PWD/conda" LIBRARY_PATH="$PWD/serial/lib"
    chooses conda/lib/libopenblas.so.0 "$pthreads" LDFLAGS='-Wl,-O1 -L conda/lib' --prefix="$PWD/fedora"
    chooses serial/lib/libopenblas.so.0 serial PKG_CONFIG_PATH="$PWD/serial" --prefix="$PWD/conda"
    grep -q 'WARNING: this OpenBLAS is serial' log
    chooses fedora/lib64/libopenblasp.so.0 "$pthreads" OPENBLAS_CFLAGS=-Ifedora/include/openblas \
        OPENBLAS_LIBS='-Lfedora/lib64 -lopenblas'
    configured 0 "OpenBLAS... $(realpath -s "$(pkg-config --variable=libdir openblas)")/libopenblas.so.0" \
        CONDA_PREFIX="$PWD/conda"
    configured 0 'OpenBLAS... libopenblas.so.0 (threaded' OPENBLAS_LIBRARY=libopenblas.so.0
}

check_refusals() {
    local wide='is an OpenBLAS with 64-bit integers'

    lay_out wide/lib openblas=ilp64 openblas64_=suffixed
    configured 1 'no usable OpenBLAS was found' bare --prefix="$PWD/wide"
    grep -Fq "wide/lib/libopenblas.so.0 $wide" log
    grep -Fq "wide/lib/libopenblas64_.so.0 $wide" log
    configured 1 "builds/ilp64 $wide" OPENBLAS_LIBRARY=builds/ilp64
    configured 1 'No such file' OPENBLAS_LIBRARY="$PWD/missing.so"
    configured 1 'libm.so.6 is not an OpenBLAS' OPENBLAS_LIBRARY=libm.so.6
    configured 1 'has a quotation mark' OPENBLAS_LIBRARY='a"b.so'
}

# One build of ours, from a relative path with a space, behind which the file is then replaced.
check_builds() {
    local tests=(tests/api/{hard_vectors,hard_matrices,rotations,callers}.test)

    lay_out 'my blas' openblas=pthread
    chooses 'my blas/libopenblas.so.0' 'threaded, with pthreads' bare OPENBLAS_LIBRARY='my blas/libopenblas.so.0'
    bare ./config.status --quiet
    bare make -s -j"$jobs" anyblas "${tests[@]}" >/dev/null
    for build in openmp serial; do
        lay_out 'my blas' openblas=$build
        for test in "${tests[@]}"; do
            if ! "$test" >log 2>&1 || grep -q '^not ok' log || ! grep -q '^ok' log; then
                echo "$test failed on the $build build:" && grep -v '^ok' log && return 1
            fi
        done
    done
    lay_out 'my blas' openblas=ilp64
    if ./anyblas info >log 2>&1; then false; fi
    grep -Fq "$PWD/my blas/libopenblas.so.0 is an OpenBLAS with 64-bit integers" log
}

distributions() {
    mkdir -p "$work/distributions/bin"
    cd "$work/distributions"
    tar -xf "$root"/anyblas-*.tar.gz --strip-components 1
    ln -s /usr/bin/* bin
    rm bin/*pkg*conf*
    touch config.cache
    gather_builds
    check_searches
    check_refusals
    check_builds
}
