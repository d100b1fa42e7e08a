# shellcheck shell=bash disable=SC2154,SC2164 # .ci/run sets root, work, jobs and -e
# The step that upgrades an installation of 0.1.0, and runs the programs that were built against it.
# Today's installation is the one that from_tarball left in $work/prefix.

release=76e364f

# The release is built without these, to save time.
static_libraries='lib/libanyblas.a lib/anyblas/libblas.a'

# install_release PREFIX
install_release() {
    mkdir source
    git -C "$root" archive $release | tar -x -C source
    (
        cd source
        autoreconf --install >/dev/null 2>&1
        ./configure --quiet --disable-static --disable-dependency-tracking --prefix="$1" CFLAGS=-O0
        make -s -j"$jobs" install >/dev/null
    )
}

# build_old_programs PREFIX: into the current directory.
build_old_programs() {
    local native blas
    export PKG_CONFIG_PATH=$1/lib/pkgconfig
    read -ra native <<<"$(pkg-config --cflags --libs anyblas) -Wl,-rpath,$1/lib"
    read -ra blas <<<"$(pkg-config --cflags --libs anyblas-blas) -Wl,-rpath,$1/lib/anyblas"

    for example in cholesky conjugate_gradients demo multiply own_queue; do
        cc source/examples/$example.c "${native[@]}" -lOpenCL -lm -o $example
    done
    c++ source/examples/power_method.cpp "${native[@]}" -o power_method
    gfortran source/examples/normal_equations.f90 "${blas[@]}" -o normal_equations
    cc -D_GNU_SOURCE -Isource/src source/tests/{drop_in,tap}.c source/src/tool/number.c \
        "${blas[@]}" "${native[@]}" -lm -o drop_in
    cc -D_GNU_SOURCE -rdynamic source/tests/guest.c -ldl -o guest
    cp "$1/bin/anyblas" .
}

# With their versions. Whether a version is the default one does not matter to a built program.
exported_symbols() {
    nm -D --defined-only "$1" | awk '{ sub(/@@/, "@", $3); print $3 }' | sort
}

# keeps_names OLD NEW: every file and exported symbol of one prefix is in the other.
keeps_names() {
    {
        for file in $(find "$1" ! -type d -printf '%P\n') $static_libraries; do
            test -e "$2/$file" || echo "$file is no longer installed"
        done
        for library in libanyblas.so.0 anyblas/libblas.so.3 libanyblas-preload.so; do
            exported_symbols "$1/lib/$library" >old-symbols
            test -s old-symbols
            exported_symbols "$2/lib/$library" | comm -13 - old-symbols |
                sed "s|\$| is no longer exported by $library|"
        done
    } >lost
    if grep . lost; then false; fi
}

# still_runs BACKEND STATUS PATTERN PROGRAM...: it exits so, prints that, and computes on the backend.
# The loader's own log must show that each of our libraries that it started is today's.
still_runs() {
    local status=0 libraries
    rm -f loader.*
    ANYBLAS_BACKEND=$1 ANYBLAS_LOG=calls LD_DEBUG=libs LD_DEBUG_OUTPUT=loader "${@:4}" >out 2>log ||
        status=$?
    if ((status != $2)) || ! grep -Eq "$3" out || ! grep -q -- "-> $1 " log ||
        grep -q 'computing on the CPU$' log; then
        echo "${*:4} exited with $status on $1:" && tail -n 20 out log && return 1
    fi
    libraries=$(sed -nE 's,.*calling init: (.*/lib(anyblas[^/]*|blas\.so\.3))$,\1,p' loader.*)
    test -n "$libraries"
    for library in $libraries; do
        cmp "$library" "$work/prefix/lib/${library##*/lib/}"
    done
}

run_old_programs() {
    for backend in cpu opencl; do
        still_runs $backend 0 '^139 154$' ./multiply
        still_runs $backend 0 '^Backend: ' ./demo
        still_runs $backend 0 '^order 1000' ./cholesky
        still_runs $backend 0 '^[0-9]+ steps' ./conjugate_gradients
        still_runs $backend 0 'is 3$' ./power_method
        still_runs $backend 0 '^y = 3.000 \+ 2.000 x$' ./normal_equations
        still_runs $backend 0 '^1\.\.[1-9]' ./drop_in
        still_runs $backend 0 '^All checks passed' ./anyblas verify --routine axpy --type d
        still_runs $backend 42 '^gemm: 7 10 15 22$' ./anyblas run ./guest
        grep -qx 'own handler: SGEMM  4' out
        grep -qx 'scipy: 4' out
        grep -qx 'syrk: 10 14 15 20' out
    done
    still_runs opencl 0 'sum to 16$' ./own_queue
}

upgrade() {
    local old=$work/upgrade/prefix
    mkdir "$work/upgrade"
    cd "$work/upgrade"
    install_release "$old"
    build_old_programs "$old"
    rm -r source
    keeps_names "$old" "$work/prefix"
    cp -a --remove-destination "$work/prefix/." "$old"
    run_old_programs
}
