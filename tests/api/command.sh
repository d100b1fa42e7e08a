#!/bin/sh
# The anyblas command, as a user meets it.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

mkdir "$scratch/nvidia"

# helps COMMAND OPTIONS: whether its --help has those options, and no others.
helps() {
    gives 0 "^usage: anyblas $1" ./anyblas "$1" --help &&
        test "$(sed -n 's/^  --\([a-z]*\).*/\1/p' "$scratch/output" | xargs)" = "$2"
}
ok 'help for info' helps info ''
ok 'help for verify' helps verify 'backend full routine type cases seed'
ok 'help for bench' helps bench 'backend group case shape peer csv seed cases list'
ok 'help for tune' helps tune 'backend seconds'
ok 'help for run' helps run 'backend log math memory'
lists_commands() {
    gives 0 '^usage: anyblas COMMAND' ./anyblas --help &&
        test "$(awk '/^  / { print $1 }' "$scratch/output" | xargs)" = 'info verify bench tune run'
}
ok 'the first help lists the commands alone' lists_commands
ok 'the version' gives 0 '^anyblas [0-9]+\.[0-9]+\.[0-9]+$' ./anyblas --version
ok 'an unknown command' gives 2 'no command "%s"' ./anyblas %s
ok 'an unknown option' gives 2 'no option --fast; see anyblas verify --help' \
    ./anyblas verify --fast
ok 'info names OpenBLAS' gives 0 '^CPU backend: OpenBLAS [0-9]' ./anyblas info
ok 'info with no driver' gives 0 \
    '^auto takes the CPU: (no OpenCL driver is registered|.* built without OpenCL)' \
    no_driver ./anyblas info
ok 'info with a wrong setting' gives 1 'ANYBLAS_MATH cannot be "x"' \
    env ANYBLAS_MATH=x ./anyblas info
ok 'opencl with no driver is an error' gives 1 '^anyblas: open: ' \
    no_driver ./anyblas verify --backend opencl
ok 'verify with no driver' gives 0 '^axpy +d +ok, [0-9]+ calls on the CPU' \
    no_driver ./anyblas verify --routine AXPY
ok 'verify of an unknown routine' gives 2 'no check has' ./anyblas verify --routine gem

ok 'verify runs random cases' gives 0 '^300 random cases passed' \
    ./anyblas verify --backend cpu --cases ' 300 ' --seed 12
ok 'verify refuses a wrong count' gives 2 'cases cannot be "1e6"' ./anyblas verify --cases 1e6

ok 'tune with no driver' gives 1 'tune: there is no device' no_driver ./anyblas tune
ok 'tune refuses a wrong time' gives 2 'cannot be "2m"' ./anyblas tune --seconds 2m

# shellcheck disable=SC2016 # for the program to expand
ok 'run passes --math and --memory on' gives 0 '^ Strict,1.5 gb$' \
    env ANYBLAS_MATH=x ./anyblas run --math ' Strict' --memory='1.5 gb' \
    sh -c 'echo "$ANYBLAS_MATH,$ANYBLAS_MEMORY"'
for option in --backend --log --math --memory; do
    ok "run names a wrong $option" gives 2 "^anyblas: $option: ANYBLAS_[A-Z]+ cannot be \"%s\": use " \
        ./anyblas run "$option" %s true
done
ok 'and a wrong variable, whatever it holds' gives 2 'ANYBLAS_LOG cannot be "ANYBLAS_MATH"' \
    env ANYBLAS_LOG=ANYBLAS_MATH ./anyblas run --math strict true
for command in verify bench tune; do
    ok "$command names a wrong --backend" gives 2 '^anyblas: --backend: the backend cannot be "gpu": use ' \
        ./anyblas "$command" --backend gpu
done

to_full() {
    "$@" >/dev/full
}
to_closed() {
    "$@" >&-
}
# A file that takes only its first few lines. The errors go through a pipe, which has no such limit.
to_small() {
    errors=$(trap '' XFSZ && ulimit -f 1 && "$@" 2>&1 >"$scratch/small")
    set -- $?
    printf '%s\n' "$errors"
    return "$1"
}
unwritten='^anyblas: standard output could not be written$'
for sink in full closed; do
    for command in --help --version info 'run --help'; do
        # shellcheck disable=SC2086 # the words of a command
        ok "$command fails on a $sink output" gives 1 "$unwritten" "to_$sink" ./anyblas $command
    done
done
# stops_before ROUTINE SINK COMMAND...: whether it gives up on its output with that one uncalled.
stops_before() {
    routine=$1 sink=$2
    shift 2
    gives 1 "$unwritten" "to_$sink" env ANYBLAS_LOG=calls "$@" && ! printed "^anyblas: $routine "
}
ok 'verify stops if its heading is lost' stops_before sdot full \
    ./anyblas verify --backend cpu --routine dot --type s --cases 20
ok 'so does bench' stops_before sdot closed \
    ./anyblas bench --backend cpu --case sdot --shape 8
# On one processor the checks run in their order.
ok 'verify stops at the first line that is lost' stops_before strsm small \
    taskset -c "$(taskset -cp $$ | sed 's/.*[ ,-]//')" ./anyblas verify --backend cpu --type s
ok 'so does bench' stops_before 'daxpy 8' small \
    ./anyblas bench --backend cpu --group auto --case daxpy/auto --csv

if ! has_opencl; then
    skip 'OpenCL' 'there is no OpenCL device'
    exit
fi

ok 'tune refuses a file that it cannot write' gives 1 'cannot write /dev/null/anyblas' \
    env XDG_CONFIG_HOME=/dev/null ./anyblas tune --backend opencl
ok 'tune does not search if its output is lost' gives 1 "$unwritten" \
    to_full env XDG_CONFIG_HOME=/dev/null ./anyblas tune --backend opencl
ok 'verify reaches the device' gives 0 'dot +s +ok, [0-9]+ calls: reduce' \
    ./anyblas verify --backend opencl --routine dot --type s
ok 'verify fails on a wrong result' gives 1 'scal +s +MISMATCH: the device: element' \
    idle ./anyblas verify --backend opencl --routine scal --type s
ok 'so do random cases' gives 1 '^To repeat it: ANYBLAS_TIER=[a-z]+ anyblas verify .* --seed [0-9]+$' \
    idle ./anyblas verify --backend opencl --cases 50 --seed 1000
mismatch=$(grep '^MISMATCH: ' "$scratch/output")
repeats() {
    # shellcheck disable=SC2046 # the words of a command
    gives 1 'after 0 had passed' idle env $(sed -n 's/^To repeat it: //p' "$scratch/output") &&
        grep -Fqx "$mismatch" "$scratch/output"
}
ok 'and the command that they print repeats the failure' repeats
ok 'verify fails if no check fits' gives 1 'nothing was checked, for lack of memory' \
    idle ./anyblas verify --backend opencl --full --routine huge-gemm

cp tests/.libs/libidle.so "$scratch/nvidia/libnvidia-opencl.so.1"
ok 'info finds an unregistered NVIDIA driver' gives 0 '> /etc/OpenCL/vendors/nvidia.icd' \
    no_driver LD_LIBRARY_PATH="$scratch/nvidia" ./anyblas info
