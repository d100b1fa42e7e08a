#!/bin/sh
# Every example, on each backend. Each checks its own result.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"

# example NAME PATTERN
example() {
    if [ ! -x "examples/$1" ]; then
        skip "$backend: $1" 'it needs a compiler that configure did not find'
        return
    fi
    ok "$backend: $1" gives 0 "$2" on_drop_in "$backend" "examples/$1"
    # The demo shows this warning on purpose.
    sed -i '/^anyblas: warning: trmm: the lower triangle of a/d' "$scratch/output"
    ok "$backend: it ran there" ran_on "$backend"
}

find_backends
[ "$backends" = cpu ] || ok 'own_queue' gives 0 'sum to 16$' examples/own_queue
for backend in $backends; do
    example multiply '^139 154$'
    example demo '^Backend: '
    example conjugate_gradients '^[0-9]+ steps'
    example cholesky '^order 1000'
    example randomized_svd '^singular values 1.000000 0.500000 0.250000 '
    example power_method 'is 3$'
    example normal_equations '^y = 3.000 \+ 2.000 x$'
done

ok 'the demo with no driver' gives 0 '^Backend: cpu' no_driver examples/demo
ok 'the summary' gives 0 '^anyblas: sgemm +cpu +1 +[0-9.]+ +[0-9.]+%$' \
    env ANYBLAS_LOG=summary ANYBLAS_BACKEND=cpu examples/multiply

source=$(dirname "$0")/../..
# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```c$/,/^```$/{/```/!p}' "$source/README" >"$scratch/readme.c"
ok "the README's example is multiply.c" cmp "$scratch/readme.c" "$source/examples/multiply.c"
