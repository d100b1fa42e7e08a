#!/bin/sh
# Intel's OpenCL runtime for CPUs, from Intel's wheels.
# shellcheck source=tests/drivers/driver.sh
. "$(dirname "$0")/driver.sh"

if [ "$(uname -m)" != x86_64 ] || ! /usr/bin/python3 -c 'import ensurepip'; then
    skip "Intel's runtime" 'it needs x86-64, and ./bootstrap --drivers'
    exit
fi

# The wheels bring an OpenCL loader of their own, which is not to replace the system's.
wheels() {
    from_pypi --no-deps intel-opencl-rt==2026.2.1 intel-cmplr-lib-rt==2026.2.1 tbb==2023.2.0 &&
        rm "$prefix"/lib/libOpenCL.so*
}

install_stack intel wheels || exit 0
export LD_LIBRARY_PATH="$prefix/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
check_driver "Intel's runtime" "$prefix/lib/libintelocl.so" 'Intel\(R\) OpenCL, driver 2026\.' z
