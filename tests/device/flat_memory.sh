#!/bin/sh
# Going on for long with the device in use: life.c's two longest scenarios.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

if ! has_opencl; then
    skip 'OpenCL' 'there is no OpenCL device'
    exit
fi

# A sanitizer holds freed memory back, and finds leaks itself.
export ASAN_OPTIONS="${ASAN_OPTIONS:-}:quarantine_size_mb=0"
ok 'memory is flat over 200 reopenings' gives 0 '^the scenario is over$' tests/device/life reopen
ok 'and over a million calls' gives 0 '^the scenario is over$' tests/device/life calls
