#!/bin/sh
# AnyBLAS beside other libraries: who gets a call under `anyblas run`, and which OpenBLAS is whose.
# The programs and libraries of beside/ are built here, each in several ways.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"

source=$(cd "$(dirname "$0")" && pwd)
build=$PWD
openblas=$(configured_openblas)
find_backends
cd "$scratch" || exit

# compile FILE SOURCE ARGUMENT...: it finds its dependencies in its own directory.
compile() {
    file=$1 text=$source/beside/$2.c
    shift 2
    # shellcheck disable=SC2016 # $ORIGIN is the loader's
    cc -O2 -fPIC -pthread -D_GNU_SOURCE -I"$source/../../include" -o "$file" "$text" \
        -Wl,--no-as-needed,-rpath,'$ORIGIN' -L"$(dirname "$file")" "$@" || exit
}

# with_own_blas NAME FLAG...: the plugin NAME.so, and its mock BLAS libNAME.so.
with_own_blas() {
    name=$1
    shift
    compile "lib$name.so" mock_blas -shared -Wl,-soname,"lib$name.so" "$@"
    compile "$name.so" plugin -shared -l"$name" "$@"
}

# prints RESULTS COMMAND...: whether ./host printed just those, and ended.
prints() {
    results=$1
    shift
    gives 0 "^$results end\$" timeout 120 "$@"
}

# alike RESULTS ARGUMENT...: whether ./host prints them alone, and under `auto` with and without the
# log, and with and without ANYBLAS_NO_GPU_ON, which `run` sets.
alike() {
    expected=$1
    shift
    prints "$expected" "$@" &&
        prints "$expected" "$build/anyblas" run "$@" &&
        prints "$expected" "$build/anyblas" run env -u ANYBLAS_NO_GPU_ON "$@" &&
        prints "$expected" "$build/anyblas" run --log summary env -u ANYBLAS_NO_GPU_ON "$@"
}

compile host host
with_own_blas one -DMARK=1
with_own_blas two -DMARK=2 -fno-plt -Wl,--hash-style=sysv
with_own_blas wide -DMARK=4 -DWIDE
with_own_blas f2c -DMARK=5 -DF2C
with_own_blas terse -DMARK=6 -DTERSE
with_own_blas suffixed -DMARK=7 -DWIDE -Ddgemm_=dgemm_64_ -Ddgetrf_=dgetrf_64_
compile bare.so plugin -shared
compile libblastrampoline.so.5 mock_blas -shared -DMARK=3 -DWIDE -Ddgemm_=dgemm_64_ \
    -Wl,-soname,libblastrampoline.so.5,--hash-style=sysv
compile julia.so plugin -shared -DWIDE -DBY_HANDLE='"./libblastrampoline.so.5"' -lwide

for binding in now lazy; do
    ok "$binding: each plugin has its own provider, after a tail call too" \
        alike '1 2 1 2 2 1' ./host $binding ./one.so $binding ./two.so $binding ./one.so call asum \
        $binding ./two.so call asum $binding ./one.so call small $binding ./two.so call small \
        call large $binding ./one.so call large
    ok "$binding: a global provider comes first" \
        alike '2 2' ./host global ./libtwo.so $binding ./one.so call asum call large
done
ok 'one that comes later takes no bound reference' \
    alike 1 ./host now ./one.so global ./libtwo.so now ./one.so call asum
ok 'but takes a lazy one' alike 2 ./host lazy ./one.so global ./libtwo.so lazy ./one.so call asum
ok 'plugins that come and go at one address' alike '2000 4000' ./host swap ./one.so swap ./two.so

ok 'providers with 64-bit integers keep their calls' alike '4 7 3' \
    ./host now ./wide.so call large now ./suffixed.so call large now ./julia.so call large

ok "each plugin has its own LAPACK" alike '1001 1001 2002 4004' ./host now ./one.so call small_lu \
    call large_lu now ./two.so call large_lu now ./wide.so call large_lu

with_own_blas needy -DMARK=3 -DNEEDY
ok "a LAPACK keeps its results when AnyBLAS is its only BLAS" prints 3003 \
    "$build/anyblas" run env -u ANYBLAS_NO_GPU_ON ./host now ./needy.so call large_lu

compile linked host -ltwo
ok "the program's own provider comes first" alike '2 2' ./linked now ./one.so call asum call large

compile libouter.so host -shared -l:bare.so -ltwo
ok 'a provider that the plugin brought for its dependency' \
    alike 2 ./host now ./one.so now ./libouter.so call asum

# As in a conda prefix, the name that the plugin needs is only a symbolic link.
compile libalias.so mock_blas -shared
compile aliased.so plugin -shared -lalias
ln -sf libtwo.so libalias.so
ok 'a provider behind a symbolic link' alike 2 ./host now ./one.so now ./two.so now ./aliased.so call asum

compile bind.so bind -shared
ok 'the program has every processor that run was given' \
    gives 0 "^$(grep Cpus_allowed_list /proc/self/status)\$" \
    env LD_PRELOAD="$scratch/bind.so" "$build/anyblas" run grep Cpus_allowed_list /proc/self/status

mkdir no-drivers
without_gpu() {
    # shellcheck disable=SC2030 # it is meant for this command alone
    (unset OCL_ICD_FILENAMES && export OCL_ICD_VENDORS="$scratch/no-drivers" MOCK_BLAS_IS_SLOW=1 && "$@")
}
ok 'with no GPU, nothing else is loaded' without_gpu prints '1 1 1 1 1 1 no no no' \
    "$build/anyblas" run ./host now ./one.so call large call large call large call large call large \
    call large maps openblas maps OpenCL maps libanyblas.so
ok 'nor is OpenBLAS for the log' without_gpu prints '1 1 no' \
    "$build/anyblas" run --log calls ./host now ./one.so call asum call large maps openblas
ok 'which says why' printed '^anyblas: dgemm 200x200x200 -> cpu \(no GPU\)$'

for backend in auto $backends; do
    run="$build/anyblas run --backend $backend --log calls"
    # shellcheck disable=SC2086 # the words of a command
    {
        ok "$backend: 64-bit integers" prints '14 4 4' $run ./host now ./wide.so call dot call asum call vast
        ok "$backend: the log says why" printed '^anyblas: dasum -> cpu \(its BLAS has 64-bit integers\)$'
        ok "$backend: f2c's results" prints '14 6' $run ./host now ./f2c.so call dot call dotc
        ok "$backend: gfortran's" prints '14 6' $run ./host now ./one.so call dot call dotc
        ok "$backend: a width that cannot be told" prints '6 6' $run ./host now ./terse.so call asum call large
        ok "$backend: wrong arguments are the provider's" prints -1 $run ./host now ./one.so call wrong
        ok "$backend: as are LAPACK's, and its queries" prints '999 1 1 3996' \
            $run ./host now ./one.so call wrong_lu call wrong_pivots call query now ./wide.so call wrong_lu
        ok "$backend: LAPACK of a width that cannot be told" prints 6006 $run ./host now ./terse.so call large_lu
        ok "$backend: LAPACK with no provider" prints '3002 200' $run ./host now ./bare.so call small_lu call query
        ok "$backend: which reports wrong arguments" gives 0 '^-4 -4 end$' $run ./host now ./bare.so \
            call wrong_lu call wrong_pivots
        ok "$backend: a name with no provider" prints '7 200' $run ./host now ./bare.so call asum call large
    }
done
ok "the workspace that a call recommends would do for LAPACK's next" prints '2 884 4703' \
    "$build/anyblas" run --backend cpu ./host now ./bare.so call svd_length call fit_integers call fit_reals
for backend in $backends; do
    ok "$backend: it takes the calls that it can" prints '7 3 200 7 3' \
        "$build/anyblas" run --backend "$backend" --log summary ./host now ./one.so call asum call small \
        call large now ./f2c.so call asum call small
    ok "$backend: and they ran there" ran_on "$backend"
    ok "$backend: and LAPACK's, in each width" prints '3002 3002 3002 3002' \
        "$build/anyblas" run --backend "$backend" --log summary ./host now ./one.so call small_lu \
        call large_lu now ./wide.so call large_lu now ./suffixed.so call small_lu
    ok "$backend: which ran there" ran_on "$backend"
    for plugin in wide suffixed julia; do
        ok "$backend: $plugin: it takes level 3 with 64-bit integers" prints '3 200 -[347]' \
            "$build/anyblas" run --backend "$backend" --log summary ./host now ./$plugin.so call small \
            call large call wrong
        ok "$backend: $plugin: which ran there" ran_on "$backend"
    done
done

if [ "$backends" != cpu ]; then
    compile as_gpu.so as_gpu -shared -lOpenCL
    with_gpu() {
        # shellcheck disable=SC2031 # it is meant for this command alone
        (export LD_PRELOAD="$scratch/as_gpu.so" MOCK_BLAS_IS_SLOW=1 && "$@")
    }
    ok 'with a GPU, only large products leave the provider' with_gpu prints '200 1 1 no' \
        "$build/anyblas" run ./host now ./one.so call many call small call asum maps openblas
    ok 'and large factorizations' with_gpu prints '3002 1001 no' \
        "$build/anyblas" run ./host now ./one.so call many_lu call small_lu maps openblas
    ok "so do Julia's" with_gpu prints '200 3' "$build/anyblas" run ./host now ./julia.so call many call small
    ok 'both widths share the device that one has opened' with_gpu prints '200 200' \
        "$build/anyblas" run ./host now ./one.so call many now ./wide.so call large
    ok 'a child has the provider again' with_gpu prints '200 1' \
        "$build/anyblas" run ./host now ./one.so call many fork large
    ok 'as has a call that the device has no room for' with_gpu prints '1 1001 1001 1001' \
        "$build/anyblas" run --log calls env ANYBLAS_MEMORY=1K ./host now ./one.so \
        call some call large_lu call large_lu wait 1 call large_lu
    ok 'a product was tried' printed 'dgemm .*no room on the device'
    ok 'and a factorization' printed 'dgetrf .*no room on the device'
fi

# The first call comes while dlopen holds the loader's lock.
with_own_blas eager -DMARK=8 -DEAGER
compile eager_drop_in.so plugin -shared -DEAGER -L"$drop_in" -Wl,-rpath,"$drop_in" -lblas
compile eager_native.so plugin -shared -DEAGER -DNATIVE -L"$build/.libs" -Wl,-rpath,"$build/.libs" -lanyblas -lone
# Loaded only with a plugin, AddressSanitizer would serve some of the driver's C++ allocations.
sanitizer=$(ldd "$build/.libs/libanyblas.so" | awk '/libasan/ { print $3 }')
ok "in a constructor's thread: auto" alike '8 8' ./host now ./one.so lazy ./eager.so call early call asum
for backend in auto $backends; do
    ok "in a constructor's thread: run, $backend" prints '(8|200)' \
        "$build/anyblas" run --backend "$backend" ./host now ./eager.so call early
    for way in drop_in native; do
        ok "in a constructor's thread: $way, $backend" prints '200 200' env ANYBLAS_LOG=calls \
            LD_PRELOAD="$sanitizer" ANYBLAS_BACKEND="$backend" ./host now ./eager_$way.so call early wait 1 call large
        [ "$backend" != opencl ] || ok 'the device serves afterwards' printed ' -> opencl '
    done
done

# Another OpenBLAS, with the soname of ours.
mkdir other
compile other/libopenblas.so.0 mock_blas -shared -DMARK=9 -DINNER -Wl,-soname,libopenblas.so.0
compile other/plugin.so plugin -shared -l:libopenblas.so.0
compile native.so plugin -shared -DNATIVE -L"$build/.libs" -Wl,-rpath,"$build/.libs" -lanyblas -lone
compile drop_in.so plugin -shared -L"$drop_in" -Wl,-rpath,"$drop_in" -lblas
compile other/host host -l:libopenblas.so.0
compile other/relinked host -L"$drop_in" -Wl,-rpath,"$drop_in" -lblas -l:libopenblas.so.0

ok 'beside another OpenBLAS: the native API' prints '200 9' other/host now ./native.so call large call asum
ok 'beside another OpenBLAS: libblas.so.3' prints '200 7' other/relinked now ./bare.so call large call asum
ok 'beside another OpenBLAS: run' prints '200 7' \
    "$build/anyblas" run --backend cpu other/host now ./bare.so call large call asum
ok 'one that comes later' prints 200 \
    ./host now ./native.so global other/libopenblas.so.0 now ./native.so call large
ok 'one that the program has loaded ours behind, and a child' prints '200 200' \
    other/host lazy "$openblas" now ./native.so call large fork large
for way in drop_in native; do
    ok "after a call of the $way, a plugin gets its own OpenBLAS" prints '200 9' \
        ./host now ./$way.so call large now other/plugin.so call large
done
ok 'and after one under run' prints '7 200' "$build/anyblas" run --backend cpu \
    ./host now ./bare.so call asum now other/plugin.so call large
ok 'whose wrong arguments reach that one' prints '7 -9' "$build/anyblas" run --backend cpu \
    ./host now ./bare.so call asum now other/plugin.so call wrong
