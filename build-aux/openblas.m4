dnl AB_FIND_OPENBLAS chooses the OpenBLAS that the library opens at run time, and defines
dnl AB_OPENBLAS_PATH. OpenBLAS is never linked or included, so its shared library is all that is
dnl needed. docs/settings.md gives the order of the search. This must follow LT_INIT.

AC_DEFUN([AB_FIND_OPENBLAS], [
AC_ARG_VAR([OPENBLAS_LIBRARY], [the OpenBLAS shared library to open at run time])
AC_ARG_VAR([OPENBLAS_LIBS], [linker flags whose -L directories are searched first for OpenBLAS])
AC_ARG_VAR([PKG_CONFIG], [the pkg-config program, which is optional])
AC_ARG_VAR([PKG_CONFIG_PATH], [directories to add to pkg-config's search path])
AC_ARG_VAR([PKG_CONFIG_LIBDIR], [directories that replace pkg-config's own search path])
AC_ARG_VAR([CONDA_PREFIX], [the active conda environment, which is searched last for OpenBLAS])
AC_PATH_TOOL([PKG_CONFIG], [pkg-config], [false])

dnl The probe is not named conftest, since Autoconf removes those files.
AC_LINK_IFELSE([AC_LANG_SOURCE([[#include "$srcdir/build-aux/probe_openblas.c"]])],
    [mv conftest$EXEEXT probe_openblas$EXEEXT],
    [AC_MSG_FAILURE([build-aux/probe_openblas.c does not compile])])

# ab_try_file FILE: chooses it, unless it is serial and one is chosen already. If it cannot be
# used, this fails with the reason in ab_verdict.
ab_try_file () {
    AS_CASE([$[]1],
        [*\"* | *\\*], [ab_verdict='has a quotation mark or a backslash in its name'; return 1])
    if test "$cross_compiling" = yes; then
        ab_verdict='not examined, since this is a cross build'
    else
        ab_verdict=$(OPENBLAS_NUM_THREADS=1 ./probe_openblas$EXEEXT "$[]1" 2>&AS_MESSAGE_LOG_FD) ||
            { ab_verdict=${ab_verdict:-crashes when it is loaded}; return 1; }
    fi
    if test -z "$ab_openblas" || test "$ab_verdict" != serial; then
        ab_openblas=$[]1 ab_threading=$ab_verdict
    fi
}

# ab_try_directory DIRECTORY: looks there, unless a threaded build is chosen already. Fedora marks
# its pthreads and OpenMP builds with p and o. The 64-bit names are tried to say why they do not do.
ab_try_directory () {
    test -d "$[]1" && ab_directory=$(CDPATH= cd "$[]1" && pwd) || return 0
    for ab_file in "$ab_directory"/libopenblasp.so.0 "$ab_directory"/libopenblas.so.0 \
        "$ab_directory"/libopenblaso.so.0 "$ab_directory"/libopenblas*64*.so.0; do
        if test "${ab_threading:-serial}" = serial && test -e "$ab_file"; then
            ab_try_file "$ab_file" || AC_MSG_WARN([$ab_file $ab_verdict])
        fi
    done
}

# ab_try_named DIRECTORY...: of those that the user named, the first with an OpenBLAS decides.
ab_try_named () {
    for ab_named; do
        test -n "$ab_openblas" || ab_try_directory "$ab_named"
    done
}

# ab_try_flags FLAG...: the same for the directories of -L flags.
ab_try_flags () {
    ab_previous=
    for ab_flag; do
        AS_CASE([$ab_previous$ab_flag], [-L], [ab_previous=-L; continue],
            [-L*], [ab_try_named "${ab_flag@%:@-L}"])
        ab_previous=
    done
}

ab_pkg_config_libdir () {
    $PKG_CONFIG --variable=libdir openblas 2>&AS_MESSAGE_LOG_FD
}

ab_openblas= ab_threading=
AS_IF([test -n "$OPENBLAS_LIBRARY"], [
    dnl A bare name that is not in this directory is left for the loader to find.
    AS_CASE([$OPENBLAS_LIBRARY], [/*], [],
        [*/*], [OPENBLAS_LIBRARY=$ac_pwd/$OPENBLAS_LIBRARY],
        [test ! -e "$OPENBLAS_LIBRARY" || OPENBLAS_LIBRARY=$ac_pwd/$OPENBLAS_LIBRARY])
    ab_try_file "$OPENBLAS_LIBRARY"
], [
    ab_try_flags $OPENBLAS_LIBS
    dnl An empty PKG_CONFIG_LIBDIR keeps pkg-config out of the system's directories.
    ab_try_named "$(export PKG_CONFIG_LIBDIR="$PKG_CONFIG_LIBDIR"; ab_pkg_config_libdir)"
    ab_try_flags $LDFLAGS
    test "$prefix" = NONE || ab_try_named "$prefix/lib64" "$prefix/lib"
    dnl libtool has listed the directories that the compiler and the loader search.
    test -n "$ab_openblas" ||
        for ab_place in "$(ab_pkg_config_libdir)" $sys_lib_search_path_spec \
            $sys_lib_dlsearch_path_spec "${CONDA_PREFIX:+$CONDA_PREFIX/lib}"; do
            ab_try_directory "$ab_place"
        done
])
rm -f probe_openblas$EXEEXT

AC_MSG_CHECKING([for OpenBLAS])
AC_MSG_RESULT([${ab_openblas:-no}${ab_openblas:+ ($ab_threading)}])
AS_IF([test -n "$ab_openblas"], [],
    [test -n "$OPENBLAS_LIBRARY"], [AC_MSG_ERROR([OPENBLAS_LIBRARY: $OPENBLAS_LIBRARY $ab_verdict])],
    [AC_MSG_ERROR([no usable OpenBLAS was found: install libopenblas-dev (Debian, Ubuntu),
openblas-threads (Fedora) or libopenblas (conda), or set OPENBLAS_LIBRARY to its shared library])])
AS_IF([test "$ab_threading" = serial],
    [AC_MSG_WARN([this OpenBLAS is serial, so products on the CPU will use one core])])
AC_DEFINE_UNQUOTED([AB_OPENBLAS_PATH], ["$ab_openblas"], [The OpenBLAS to open.])
])
