AC_PREREQ([2.69])
AC_INIT([AnyBLAS], [0.2.0], [], [anyblas])
AC_CONFIG_SRCDIR([include/anyblas.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AC_PROG_FC
AC_PROG_AWK
AM_PROG_AR
AM_PROG_AS
LT_INIT

dnl Only tests and examples need C++ and Fortran.
AM_CONDITIONAL([HAVE_FC], [test "${FC:-no}" != no])
AC_LANG_PUSH([C++])
AC_MSG_CHECKING([whether C++ works])
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <complex>]])], [have_cxx=yes], [have_cxx=no])
AC_MSG_RESULT([$have_cxx])
AC_LANG_POP([C++])
AM_CONDITIONAL([HAVE_CXX], [test "$have_cxx" = yes])

dnl The stubs that `anyblas run` preloads are written in assembly.
AS_CASE([$host_cpu], [x86_64|aarch64], [with_preload=yes],
    [AC_MSG_WARN([anyblas run needs x86-64 or AArch64, and will not work on $host_cpu])])
AM_CONDITIONAL([WITH_PRELOAD], [test "$with_preload" = yes])

AC_SEARCH_LIBS([dlopen], [dl], [], [AC_MSG_ERROR([dlopen was not found: install libc6-dev])])

AB_FIND_OPENBLAS

AC_ARG_WITH([opencl], [AS_HELP_STRING([--without-opencl], [build the CPU backend alone])],
    [], [with_opencl=yes])
AS_IF([test "$with_opencl" != no], [
    AC_CHECK_HEADER([CL/cl.h], [],
        [AC_MSG_ERROR([the OpenCL headers were not found: install opencl-c-headers (Debian, Ubuntu)
or opencl-headers (Fedora), or configure --without-opencl])],
        [#define CL_TARGET_OPENCL_VERSION 120])
    AC_CHECK_LIB([OpenCL], [clEnqueueFillBuffer], [OPENCL_LIBS=-lOpenCL],
        [AC_MSG_ERROR([the OpenCL loader was not found: install ocl-icd-opencl-dev (Debian, Ubuntu)
or ocl-icd-devel (Fedora), or configure --without-opencl])])
    AC_DEFINE([WITH_OPENCL], [1], [Whether the OpenCL backend is built.])
], [AC_DEFINE([WITH_OPENCL], [0])])
AC_SUBST([OPENCL_LIBS])
AM_CONDITIONAL([WITH_OPENCL], [test "$with_opencl" != no])

dnl Binaries carry libdir as their run path, since the loader finds /usr/local/lib only after
dnl ldconfig, and other prefixes never. They do not for a directory that the loader always searches:
dnl distributions forbid that. libdir may refer to exec_prefix, and that to prefix.
full_libdir=$(
    test "$prefix" != NONE || prefix=$ac_default_prefix
    test "$exec_prefix" != NONE || exec_prefix=$prefix
    eval "eval echo \"$libdir\"" | tr -s /)
AS_IF([echo "$full_libdir" | grep -Eqx '(/usr)?/lib(32|64|/[[^/]]+-linux-[[^/]]+)?/?'],
    [PC_RUN_PATH=], [PC_RUN_PATH='-Wl,-rpath,${libdir}'])
AC_SUBST([PC_RUN_PATH])
AM_CONDITIONAL([NEEDS_RUN_PATH], [test -n "$PC_RUN_PATH"])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile anyblas.pc anyblas-blas.pc anyblas-blas64.pc])
AC_OUTPUT
