#!/bin/sh
# Forking, exiting and unloading, with the device in use.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/drop_in.sh
. "$(dirname "$0")/../support/drop_in.sh"

if ! has_opencl; then
    skip 'OpenCL' 'there is no OpenCL device'
    exit
fi

# scenario NAME [PATTERN]: runs one of life.c. One that hangs ends itself.
scenario() {
    gives 0 "${2:-^the scenario is over$}" tests/device/life "$1"
}

# With nothing in PoCL's cache, it is compiling while the process ends.
scenario_cold() {
    (POCL_CACHE_DIR=$(mktemp -d "$scratch/XXXXXX") && export POCL_CACHE_DIR && scenario "$@")
}

# A child has none of its parent's other threads, so what they held looks like a leak.
scenario_forked() {
    (export LSAN_OPTIONS=detect_leaks=0 && scenario "$@")
}

# Unlike glibc's, AddressSanitizer's malloc takes no locks for a fork (as of GCC 12). A child then
# waits for ever for one that another thread held.
if nm -D "$drop_in/libblas.so.3" | grep -q __asan_init; then
    export FORK_WHEN_QUIET=1
    skip 'a fork while another thread has the device' "AddressSanitizer's malloc may hang a child"
else
    ok 'a fork while another thread has the device' scenario_forked fork-busy
fi
ok 'a child computes on the CPU, and its parent goes on' scenario_forked fork
ok 'a child has the device if its parent had not used it' scenario fork-early
ok 'a handler from before the device was opened' scenario_cold early-handler '^the handler ran$'
ok 'a handler from after that' scenario_cold late-handler '^the handler ran$'
ok 'exit with work queued' scenario_cold exit-queued
ok 'exit while another thread has the device' scenario exit-busy
ok 'freeing a buffer in use, and closing before freeing' scenario free
ok 'dlclose' gives 0 '^result: 800$' on_drop_in opencl tests/device/unload "$drop_in/libblas.so.3"
ok 'which ran on the device' ran_on opencl
