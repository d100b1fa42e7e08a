#!/bin/sh
# Forking, exiting, unloading and going on for long, with the device in use.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

if ! has_opencl; then
    skip 'OpenCL' 'there is no OpenCL device'
    exit
fi

# plays SCENE [PATTERN]. A scene that hangs ends itself.
plays() {
    gives 0 "${2:-^the scene is over$}" tests/device/life "$1"
}

# With nothing in PoCL's cache, it is compiling while the process ends.
plays_cold() {
    (POCL_CACHE_DIR=$(mktemp -d "$scratch/XXXXXX") && export POCL_CACHE_DIR && plays "$@")
}

# A child has none of its parent's other threads, so what they held looks like a leak.
plays_forked() {
    (export LSAN_OPTIONS=detect_leaks=0 && plays "$@")
}

# Unlike glibc's, AddressSanitizer's malloc takes no locks for a fork (as of GCC 12). A child then
# waits for ever for one that another thread held.
if nm -D "$drop_in/libblas.so.3" | grep -q __asan_init; then
    export FORK_WHEN_QUIET=1
    skip 'a fork while another thread has the device' "AddressSanitizer's malloc may hang a child"
else
    verdict 'a fork while another thread has the device' plays_forked fork-busy
fi
verdict 'a child computes on the CPU, and its parent goes on' plays_forked fork
verdict 'a child has the device if its parent had not used it' plays fork-early
verdict 'a handler from before the device was opened' plays_cold early-handler '^the handler ran$'
verdict 'a handler from after that' plays_cold late-handler '^the handler ran$'
verdict 'exit with work queued' plays_cold exit-queued
verdict 'exit while another thread has the device' plays exit-busy
verdict 'freeing a buffer in use, and closing before freeing' plays free
verdict 'dlclose' gives 0 '^result: 800$' on_drop_in opencl tests/device/unload "$drop_in/libblas.so.3"
verdict 'which ran on the device' ran_on opencl

# A sanitizer holds freed memory back, and finds leaks itself.
export ASAN_OPTIONS="${ASAN_OPTIONS:-}:quarantine_size_mb=0"
verdict 'memory is flat over 200 reopenings' plays reopen
verdict 'and over a million calls' plays calls
