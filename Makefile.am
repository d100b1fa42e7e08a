ACLOCAL_AMFLAGS = -I build-aux
AM_CPPFLAGS = -D_GNU_SOURCE -include config.h -I$(srcdir) -I$(srcdir)/include -I$(srcdir)/src \
    $(OPENBLAS_CFLAGS)
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden -Wall -Wextra
AM_CXXFLAGS = -std=c++11 -Wall -Wextra

EXTRA_DIST = README.md bootstrap build-aux/embed $(KERNELS) $(KERNEL_PARTS)
dist_doc_DATA = NEWS README docs/architecture.md docs/drop-in.md docs/guarantees.md docs/guide.md \
    docs/moving.md docs/performance.md docs/settings.md docs/tuning.md
dist_man_MANS = docs/anyblas.1
figuresdir = $(docdir)/figures
dist_figures_DATA = docs/figures/auto.csv docs/figures/charts.gp docs/figures/clients.py \
    docs/figures/sweep.csv docs/figures/sweep.svg \
    docs/figures/targets.csv docs/figures/targets.svg
CLEANFILES = kernels.c

# For the LDFLAGS of whatever is installed and links libanyblas.la. Left to itself, libtool gives no
# run path to a directory in ld.so.conf.
if NEEDS_RUN_PATH
RUN_PATH = -R$(libdir)
endif

# The library

lib_LTLIBRARIES = libanyblas.la
include_HEADERS = include/anyblas.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = anyblas.pc

# Threads and exit handlers outlive a dlclose, so the code stays too.
RESIDENT = -Wl,-z,nodelete
libanyblas_la_LDFLAGS = -version-info 0:0:0 -no-undefined $(RESIDENT) \
    -Wl,--version-script=$(srcdir)/src/core/anyblas.map
EXTRA_DIST += src/core/anyblas.map
libanyblas_la_SOURCES =
libanyblas_la_LIBADD = libcore.la

# What the preloaded library needs before it has opened the rest.
noinst_LTLIBRARIES = libstartup.la
libstartup_la_SOURCES = src/core/error.c src/core/error.h src/core/loader.c src/core/loader.h \
    src/core/settings.c src/core/settings.h

noinst_LTLIBRARIES += libcore.la
libcore_la_LIBADD = libstartup.la $(OPENCL_LIBS) -lm
# Linking records the prefix, so all that follows is linked again after a new ./configure.
EXTRA_libstartup_la_DEPENDENCIES = Makefile
libcore_la_SOURCES = src/core/backend.h src/core/call.c src/core/call.h src/core/choice.c \
    src/core/choice.h src/core/clock.h src/core/export.h src/core/summary.c src/core/summary.h \
    src/core/work.h src/core/context.c src/core/context.h src/core/cost.c src/core/cost.h \
    src/core/dispatch.c src/core/dispatch.h src/core/door.c src/core/door.h \
    src/core/fault.c src/core/fault.h src/core/givens.c src/core/givens.h \
    src/core/inplace.c src/core/inplace.h src/core/integer.h src/core/layout.h src/core/level1.c \
    src/core/level2.c src/core/level3.c src/core/life.c src/core/life.h src/core/lint.c \
    src/core/lint.h src/core/log.c src/core/log.h src/core/operand.c src/core/operand.h \
    src/core/overlap.c src/core/pick.h src/core/print.c src/core/quick.c src/core/quick.h \
    src/core/rearrange.c src/core/rotation.c \
    src/core/shortcuts.h src/core/storage.c src/core/tiles.c src/core/tiles.h src/core/tune.c \
    src/core/types.c src/core/types.h src/core/view.c src/cpu/c32.c src/cpu/c64.c src/cpu/cpu.c \
    src/cpu/f32.c src/cpu/f64.c src/cpu/geam.inc src/cpu/half.c src/cpu/level1.inc \
    src/cpu/level2.inc src/cpu/level3.inc src/cpu/openblas.c src/cpu/openblas.h \
    src/cpu/combine.inc src/cpu/permit.c src/cpu/permit.h src/cpu/simd.inc \
    src/cpu/routines.inc src/cpu/shortcuts.inc src/cpu/typed.h

KERNELS = cl/convert.cl cl/geam.cl cl/gemm.cl cl/map.cl cl/matvec.cl cl/merge.cl \
    cl/nvidia/chain.cl cl/nvidia/gemm_mma16.cl cl/nvidia/gemm_mma64.cl cl/nvidia/gemm_stream64.cl \
    cl/nvidia/gemm_wgmma.cl cl/nvidia/pack_pieces.cl cl/pack.cl cl/permute.cl cl/rank.cl \
    cl/reduce.cl cl/solve.cl cl/symv.cl
KERNEL_PARTS = cl/arguments.h cl/feed_direct.cl cl/feed_packed.cl cl/finish.cl cl/fold.cl \
    cl/gather.cl cl/nvidia/boxes.cl cl/nvidia/doubles.cl cl/nvidia/floats.cl cl/nvidia/hopper.cl \
    cl/nvidia/pieces.cl cl/nvidia/ptx.cl cl/nvidia/ring.cl cl/nvidia/stream.cl cl/nvidia/warps.cl \
    cl/nvidia/wgmma.cl cl/packing.cl cl/product.cl cl/quotient.cl cl/rounding.cl cl/run.cl \
    cl/tile.cl cl/types.cl

if WITH_OPENCL
include_HEADERS += include/anyblas_opencl.h
nodist_libcore_la_SOURCES = kernels.c
libcore_la_SOURCES += src/opencl/bytes.c src/opencl/bytes.h src/opencl/crew.c src/opencl/crew.h \
    src/opencl/device.c src/opencl/device.h src/opencl/exceptions.c src/opencl/exceptions.h \
    src/opencl/failures.c src/opencl/failures.h src/opencl/geam.c src/opencl/gemm.c \
    src/opencl/guard.c src/opencl/guard.h src/opencl/libraries.c src/opencl/libraries.h \
    src/opencl/interop.c src/opencl/link.c src/opencl/link.h src/opencl/map.c src/opencl/matvec.c \
    src/opencl/model.c src/opencl/model.h src/opencl/pack.c src/opencl/pack.h src/opencl/panels.c \
    src/opencl/panels.h src/opencl/piece.c src/opencl/piece.h src/opencl/pipeline.c \
    src/opencl/pipeline.h src/opencl/planner.c src/opencl/planner.h src/opencl/platform.c \
    src/opencl/probe.c src/opencl/probe.h src/opencl/program.c src/opencl/program.h \
    src/opencl/rank.c src/opencl/rates.c src/opencl/rates.h src/opencl/reduce.c \
    src/opencl/search.c src/opencl/search.h src/opencl/seats.c src/opencl/seats.h \
    src/opencl/shapes.c src/opencl/shapes.h src/opencl/solve.c src/opencl/stage.c \
    src/opencl/stage.h src/opencl/status.c src/opencl/symv.c src/opencl/tuner.c \
    src/opencl/tuner.h src/opencl/tuning.c src/opencl/tuning.h src/opencl/tuning_line.c \
    src/opencl/tuning_line.h src/opencl/variants.c src/opencl/variants.h src/opencl/workspace.c \
    src/opencl/workspace.h
else
libcore_la_SOURCES += src/opencl/absent.c
endif

kernels.c: build-aux/embed $(KERNELS) $(KERNEL_PARTS)
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed $(srcdir)/cl $(KERNELS:cl/%=%) >$@.new
	$(AM_V_at)mv $@.new $@

# The drop-in

noinst_LTLIBRARIES += libentries.la
libentries_la_SOURCES = src/blas/arguments.h src/blas/c32.c src/blas/c64.c src/blas/cblas.inc \
    src/blas/entries.inc src/blas/f32.c src/blas/f64.c src/blas/fast.h src/blas/fortran.inc \
    src/blas/handler.c src/blas/handler.h src/blas/level1.c src/blas/level2.c src/blas/level3.c \
    src/blas/numpy.inc src/blas/process.c src/blas/process.h src/blas/results.inc src/blas/routines.h

pkginclude_HEADERS = include/anyblas/cblas.h
pkgconfig_DATA += anyblas-blas.pc
pkglib_LTLIBRARIES = src/blas/libblas.la
src_blas_libblas_la_SOURCES = src/blas/xerbla.c
src_blas_libblas_la_LIBADD = libentries.la libanyblas.la -lm
src_blas_libblas_la_LDFLAGS = -version-info 3:0:0 $(RESIDENT) $(RUN_PATH) \
    -Wl,--version-script=$(srcdir)/src/blas/blas.map

EXTRA_DIST += src/blas/blas.map

# libtool links libblas again as it installs it, against the installed libanyblas. The variable hides
# the rule from Automake, which would drop its own.
install_drop_in = install-pkglibLTLIBRARIES
$(install_drop_in): install-libLTLIBRARIES

# The static libblas.a holds the library too, so that it can be linked alone.
install-exec-hook:
	cd '$(DESTDIR)$(pkglibdir)' && if test -f libblas.a; then \
	    printf '%s\n' 'open libblas.a' 'addlib ../libanyblas.a' save end | $(AR) -M; fi

# What `anyblas run` preloads, and the module that it opens at need

if WITH_PRELOAD
lib_LTLIBRARIES += libanyblas-preload.la libanyblas-run.la
endif
libanyblas_preload_la_SOURCES = src/blas/preload/binding.c src/blas/preload/binding.h \
    src/blas/preload/convention.c src/blas/preload/convention.h src/blas/preload/intercept.c \
    src/blas/preload/library.c src/blas/preload/library.h src/blas/preload/names.def \
    src/blas/preload/provider.c src/blas/preload/provider.h src/blas/preload/sizes.h \
    src/blas/preload/stubs.S src/blas/preload/stubs.h
libanyblas_preload_la_LIBADD = libstartup.la
libanyblas_preload_la_LDFLAGS = -shared -avoid-version $(RESIDENT) -Wl,-z,now \
    -Wl,--version-script=$(srcdir)/src/blas/preload/preload.map

libanyblas_run_la_SOURCES = src/blas/module.c src/blas/module.h
libanyblas_run_la_LIBADD = libentries.la libanyblas.la -lm
libanyblas_run_la_LDFLAGS = -module -shared -avoid-version $(RESIDENT) $(RUN_PATH) \
    -Wl,-Bsymbolic-functions -Wl,$(srcdir)/src/blas/module.ld
EXTRA_DIST += src/blas/module.ld src/blas/preload/preload.map

# The command. The tests share its checks.

noinst_LTLIBRARIES += libcheck.la
libcheck_la_LIBADD = -lm
libcheck_la_SOURCES = src/tool/check/draw.c src/tool/check/guard.c src/tool/check/guard.h \
    src/tool/check/huge.c src/tool/check/huge.h \
    src/tool/check/judge.c src/tool/check/level2.c src/tool/check/level3.c \
    src/tool/check/matrices.c src/tool/check/random.c src/tool/check/rig.c src/tool/check/rig.h \
    src/tool/check/rotations.c src/tool/check/specimen.c src/tool/check/specimen.h \
    src/tool/check/suite.c src/tool/check/suite.h src/tool/check/trial.h src/tool/check/vectors.c \
    src/tool/number.c src/tool/number.h src/tool/threads.c src/tool/threads.h

bin_PROGRAMS = anyblas
anyblas_LDADD = libcheck.la libanyblas.la $(OPENCL_LIBS)
anyblas_LDFLAGS = $(RUN_PATH)
anyblas_SOURCES = src/tool/bench/anyblas.c src/tool/bench/bench.c src/tool/bench/cases.c \
    src/tool/bench/cases.h src/tool/bench/cublas.c src/tool/bench/cublasxt.c \
    src/tool/bench/measure.c src/tool/bench/measure.h src/tool/bench/openblas.c \
    src/tool/bench/parse.c src/tool/bench/problem.c src/tool/bench/problem.h \
    src/tool/bench/rounds.c src/tool/bench/rounds.h src/tool/bench/runner.c \
    src/tool/bench/runner.h src/tool/info.c src/tool/main.c src/tool/run.c src/tool/tool.c \
    src/tool/tool.h src/tool/tune.c src/tool/verify.c
if WITH_OPENCL
anyblas_SOURCES += src/tool/bench/clblast.c src/tool/bench/copy.c
endif

# The examples

EXAMPLES = examples/cholesky examples/conjugate_gradients examples/demo examples/multiply
examples_cholesky_LDADD = libanyblas.la -lm
examples_conjugate_gradients_LDADD = libanyblas.la -lm
examples_demo_LDADD = libanyblas.la -lm
examples_multiply_LDADD = libanyblas.la
if WITH_OPENCL
EXAMPLES += examples/own_queue
examples_own_queue_LDADD = libanyblas.la $(OPENCL_LIBS)
endif
if HAVE_CXX
EXAMPLES += examples/power_method
examples_power_method_SOURCES = examples/power_method.cpp
examples_power_method_LDADD = libanyblas.la
endif
if HAVE_FC
EXAMPLES += examples/normal_equations
examples_normal_equations_SOURCES = examples/normal_equations.f90
examples_normal_equations_LDADD = src/blas/libblas.la
endif

.PHONY: demo
demo: examples/demo$(EXEEXT)
	@examples/demo$(EXEEXT)

# The tests. They choose their own backends and settings.

TEST_EXTENSIONS = .test .sh
TEST_LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(TEST_LOG_DRIVER)
AM_TESTS_ENVIRONMENT = unset ANYBLAS_BACKEND ANYBLAS_LOG ANYBLAS_MATH ANYBLAS_MEMORY \
    ANYBLAS_TIER; export XDG_CONFIG_HOME=$(abs_builddir)/tests/no-config;

check_LTLIBRARIES = tests/libtap.la
tests_libtap_la_SOURCES = tests/job.c tests/job.h tests/literal.c tests/literal.h tests/tap.c \
    tests/tap.h
LDADD = tests/libtap.la libcheck.la libanyblas.la

C_TESTS = tests/operations_z.test tests/operations_c.test tests/operations_d.test \
    tests/operations_s.test tests/hard_vectors.test tests/hard_matrices.test tests/views.test \
    tests/misuse.test tests/overlap.test tests/convert.test tests/rotations.test \
    tests/settings.test tests/accuracy.test tests/stability.test tests/crowded.test \
    tests/large.test tests/properties.test tests/refusals.test tests/limits.test \
    tests/repeats.test tests/threads.test tests/small.test tests/callers.test \
    tests/cpu_kernels.test
SCRIPT_TESTS = tests/life.sh tests/netlib.sh tests/command.sh tests/drop_in.sh tests/examples.sh \
    tests/beside.sh tests/log.sh
check_PROGRAMS = $(C_TESTS) $(EXAMPLES) tests/bits tests/drop_in tests/guest tests/life tests/unload
TESTS = $(C_TESTS) $(SCRIPT_TESTS)
EXTRA_DIST += $(SCRIPT_TESTS) tests/fuzz.c tests/tap.sh tests/beside/as_gpu.c tests/beside/host.c \
    tests/beside/plugin.c tests/beside/stand_in.c

tests_operations_s_test_SOURCES = tests/operations.c
tests_operations_s_test_CPPFLAGS = $(AM_CPPFLAGS) -DFIRST=ANYBLAS_F32
tests_operations_d_test_SOURCES = tests/operations.c
tests_operations_d_test_CPPFLAGS = $(AM_CPPFLAGS) -DFIRST=ANYBLAS_F64
tests_operations_c_test_SOURCES = tests/operations.c
tests_operations_c_test_CPPFLAGS = $(AM_CPPFLAGS) -DFIRST=ANYBLAS_C32
tests_operations_z_test_SOURCES = tests/operations.c
tests_operations_z_test_CPPFLAGS = $(AM_CPPFLAGS) -DFIRST=ANYBLAS_C64
tests_bits_LDADD = $(LDADD) src/blas/libblas.la
tests_drop_in_LDADD = $(LDADD) src/blas/libblas.la
tests_life_LDADD = $(LDADD) src/blas/libblas.la
tests_threads_test_LDADD = $(LDADD) src/blas/libblas.la
tests_small_test_LDADD = tests/libtap.la libcheck.la libcore.la
tests_small_test_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=pthread_mutex_lock
tests_callers_test_LDADD = tests/libtap.la libcheck.la libcore.la
tests_cpu_kernels_test_LDADD = tests/libtap.la libcheck.la libcore.la
tests_unload_LDADD =
tests_guest_LDADD =
tests_guest_LDFLAGS = -export-dynamic
tests_rotations_test_LDADD = $(LDADD) $(OPENBLAS_LIBS)

# Slower, and with more to install: the suites of programs that call the drop-in, and a simulator.

CLIENT_TESTS = tests/oclgrind.sh tests/lapack.sh tests/python.sh tests/scalapack.sh \
    tests/clients/conda.sh tests/clients/pypi.sh tests/clients/debian.sh
EXTRA_DIST += $(CLIENT_TESTS) tests/clients/caller.c tests/clients/exact.R tests/clients/exact.py \
    tests/clients/mistake.c tests/clients/observe.R tests/clients/observe.py \
    tests/clients/process.py tests/clients/stack.sh

.PHONY: check-clients
check-clients: all
	$(MAKE) $(AM_MAKEFLAGS) check TESTS='$(CLIENT_TESTS)' TEST_SUITE_LOG=test-clients.log

if HAVE_CXX
C_TESTS += tests/cxx.test
tests_cxx_test_SOURCES = tests/cxx.cpp
tests_cxx_test_LDADD = libanyblas.la
endif

if WITH_OPENCL
C_TESTS += tests/faults.test tests/pipeline.test tests/choice.test tests/devices.test \
    tests/interop.test tests/ranks.test tests/tuning.test tests/copy_threads.test \
    tests/exceptions.test tests/retirement.test tests/undisturbed.test
check_LTLIBRARIES += tests/libdisguise.la
tests_libdisguise_la_SOURCES = tests/disguise.c tests/disguise.h tests/meddle.c
DISGUISED = tests/libdisguise.la $(LDADD) $(OPENCL_LIBS)
tests_choice_test_LDADD = $(DISGUISED)
tests_devices_test_LDADD = $(DISGUISED)
tests_copy_threads_test_LDADD = tests/libtap.la libcheck.la libcore.la src/blas/libblas.la
tests_copy_threads_test_LDFLAGS = -Wl,--wrap=sched_getaffinity
tests_exceptions_test_LDADD = $(DISGUISED) src/blas/libblas.la
tests_retirement_test_LDADD = $(DISGUISED)
tests_undisturbed_test_LDADD = $(DISGUISED) src/blas/libblas.la
tests_faults_test_LDADD = $(DISGUISED) src/blas/libblas.la
tests_pipeline_test_LDADD = $(DISGUISED)
tests_ranks_test_LDADD = $(DISGUISED)
tests_tuning_test_LDADD = $(DISGUISED)
check_PROGRAMS += tests/simulated
tests_simulated_LDADD = $(DISGUISED)
tests_interop_test_LDADD = $(LDADD) $(OPENCL_LIBS)
check_LTLIBRARIES += tests/libidle.la
tests_libidle_la_SOURCES = tests/idle.c
tests_libidle_la_LDFLAGS = -module -shared -avoid-version -rpath /nowhere
tests_libidle_la_LIBADD = $(OPENCL_LIBS)
endif
