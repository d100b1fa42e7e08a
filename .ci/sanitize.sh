# shellcheck shell=bash disable=SC2154,SC2164 # .ci/run sets root, work, jobs and -e
# The steps that run instrumented code.

# sanitized NAME FLAGS ARGUMENT...: `make check` with those arguments, under a sanitizer. It must
# skip just the tests that expected-skips lists for NAME.
sanitized() {
    local flags="-O1 -g -fno-omit-frame-pointer $2"
    unpack "$1" --disable-static CFLAGS="$flags" CXXFLAGS="$flags"
    make -s -j"$jobs" check "${@:3}" >check.log || { cat test-suite.log && false; }
    grep '^# PASS:' check.log
    "$root/.ci/check-skips" "$1" .
}

# Programs that were built without the sanitizer load the drop-in, so its runtime cannot be first.
# The tests ask for absurd amounts of memory on purpose. GCC 12's leak check misjudges the size of
# glibc's dynamic thread-local blocks, and can crash in them.
addresses() {
    export ASAN_OPTIONS=verify_asan_link_order=0:allocator_may_return_null=1:intercept_tls_get_addr=0
    export LSAN_OPTIONS=suppressions=$root/.ci/leaks:print_suppressions=0
    sanitized addresses '-fsanitize=address,undefined -fno-sanitize-recover=all'
}

# OpenBLAS and PoCL are not instrumented, so their own locks would go unseen.
races() {
    export TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1 OPENBLAS_NUM_THREADS=1
    export CC=clang CXX=clang++ FC=no
    sanitized races -fsanitize=thread TESTS='tests/api/threads.test tests/device/pipeline.test tests/device/transfers.test'
}

fuzz() {
    mkdir -p "$work/fuzz/anyblas" "$work/fuzz/corpus"
    cd "$work/fuzz"
    clang -std=c11 -D_GNU_SOURCE -include config.h -I"$root" -I"$root/include" -I"$root/src" \
        -O1 -g -o fuzz \
        -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all "$root/tests/device/fuzz.c" \
        "$root"/src/base/{error,settings,types}.c "$root"/src/opencl/tune/tuning*.c \
        "$root"/src/opencl/gemm/{variants,engine_*}.c "$root/kernels.c"
    printf '%s\n' 'version 1' 'gemm f32 thin tile 128x16x16 item 4x4 speed 120% on model 7' \
        'rates cpu 30 link 20 f32 9000 f64 400 on model 7' >corpus/tuning
    for value in 'calls, check' 1.5GiB opencl:0 strict wgmma; do echo "$value" >"corpus/$value"; done
    XDG_CONFIG_HOME=$PWD ./fuzz -max_total_time=30 -max_len=2048 -timeout=10 -close_fd_mask=2 corpus 2>log ||
        { tail -n 60 log && false; }
    tail -n 1 log
}
