# shellcheck shell=sh
# The checks that every OpenCL driver must pass: a quick set, or with DRIVERS_FULL=1 all of them.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"
# shellcheck source=tests/support/install.sh
. "$(dirname "$0")/../support/install.sh"

# verifies PATTERN OPTION...: whether `anyblas verify` passes on $device. A warning is a failure,
# since it may say that another kernel or the CPU has taken the place of a wrong kernel.
verifies() {
    verdict=$1
    shift
    gives 0 "$verdict" ./anyblas verify --backend opencl "$@" &&
        grep -Fq "Checking $device, at tier" "$scratch/output" && ! printed 'anyblas: warning'
}

# check_driver NAME LIBRARY PLATFORM TYPE: makes the library the only driver, and checks it.
# PLATFORM is a pattern for what `anyblas info` is to show of it, and TYPE is its widest.
check_driver() {
    unset OCL_ICD_FILENAMES
    export OCL_ICD_VENDORS="$scratch/vendors" XDG_CACHE_HOME="$scratch/cache"
    mkdir "$OCL_ICD_VENDORS"
    echo "$2" >"$OCL_ICD_VENDORS/driver.icd"

    ok "$1: it offers a device" gives 0 "^     $3" ./anyblas info
    device=$(sed -n 's/^  0: //p' "$scratch/output")
    echo "# $device"
    if [ -n "${DRIVERS_FULL-}" ]; then
        ok "$1: anyblas verify" verifies '^All checks passed'
        ok "$1: 10,000 random cases" verifies '^10000 random cases passed' --cases 10000
    else
        for type in s "$4"; do
            ok "$1: 1,000 random cases of type $type" \
                verifies '^1000 random cases passed' --cases 1000 --type "$type"
        done
    fi
}
