ACLOCAL_AMFLAGS = -I build-aux
AM_CPPFLAGS = -D_GNU_SOURCE -include config.h -I$(srcdir) -I$(srcdir)/include -I$(srcdir)/src
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden -Wall -Wextra
AM_CXXFLAGS = -std=c++11 -Wall -Wextra

EXTRA_DIST = README.md bootstrap build-aux/embed build-aux/probe_openblas.c $(KERNELS) \
    $(KERNEL_PARTS)
dist_doc_DATA = NEWS README docs/architecture.md docs/drop-in.md docs/guarantees.md docs/guide.md \
    docs/drivers.md docs/emulation.md docs/moving.md docs/performance.md docs/settings.md \
    docs/tuning.md
dist_man_MANS = docs/anyblas.1
figuresdir = $(docdir)/figures
dist_figures_DATA = docs/figures/auto.csv docs/figures/charts.gp docs/figures/clients.py \
    docs/figures/numpy.csv docs/figures/numpy.svg \
    docs/figures/survey.csv docs/figures/sweep.csv docs/figures/sweep.svg \
    docs/figures/targets.csv docs/figures/targets.svg
CLEANFILES = kernels.c

# For the LDFLAGS of whatever is installed and links libanyblas.la. Left to itself, libtool gives no
# run path to a directory in ld.so.conf.
if NEEDS_RUN_PATH
RUN_PATH = -R$(libdir)
endif

# The library

lib_LTLIBRARIES = libanyblas.la
include_HEADERS = include/anyblas.h include/anyblas_lapack.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = anyblas.pc

# Threads and exit handlers outlive a dlclose, so the code stays too.
RESIDENT = -Wl,-z,nodelete
# The file keeps its name from release to release. The symbols' versions say what each has added.
libanyblas_la_LDFLAGS = -version-info 0:0:0 -no-undefined $(RESIDENT) \
    -Wl,--version-script=$(srcdir)/src/api/anyblas.map
EXTRA_DIST += src/api/anyblas.map
libanyblas_la_SOURCES =
libanyblas_la_LIBADD = libcore.la

# What the preloaded library needs before it has opened the rest.
noinst_LTLIBRARIES = libstartup.la
libstartup_la_SOURCES = src/base/error.c src/base/error.h src/base/loader.c src/base/loader.h \
    src/base/settings.c src/base/settings.h

noinst_LTLIBRARIES += libcore.la
libcore_la_LIBADD = libstartup.la $(OPENCL_LIBS) -lm
# Linking records the prefix, so all that follows is linked again after a new ./configure.
EXTRA_libstartup_la_DEPENDENCIES = Makefile
libcore_la_SOURCES = src/base/clock.h src/base/export.h src/base/integer.h src/base/log.c \
    src/base/log.h src/base/pick.h src/base/process.c src/base/process.h src/base/signals.h \
    src/base/summary.c src/base/summary.h src/base/types.c src/base/types.h src/call/backend.h \
    src/call/call.c src/call/call.h src/call/fast_path.h src/call/givens.c src/call/givens.h \
    src/call/group.c src/call/group.h \
    src/call/inplace.c src/call/inplace.h src/call/layout.h src/call/operand.c src/call/operand.h \
    src/call/operation.c src/call/operation.h src/call/overlap.c src/call/tiles.c src/call/tiles.h \
    src/call/work.h src/cpu/c32.c src/cpu/c64.c src/cpu/combine.inc src/cpu/cpu.c src/cpu/extensions.inc \
    src/cpu/f32.c \
    src/cpu/f64.c src/cpu/fast_path.inc src/cpu/geam.inc src/cpu/narrow.c src/cpu/level1.inc \
    src/cpu/level2.inc src/cpu/level3.inc src/cpu/openblas.c src/cpu/openblas.h \
    src/cpu/openblas_check.h src/cpu/permit.c \
    src/cpu/permit.h src/cpu/routines.inc src/cpu/simd.inc src/cpu/typed.h src/route/choice.c \
    src/route/choice.h src/route/context.c src/route/context.h src/route/cost.c src/route/cost.h \
    src/route/dispatch.c src/route/dispatch.h src/api/checks.c src/api/checks.h \
    src/api/fast_path.c src/api/fast_path.h src/api/fault.c src/api/fault.h src/api/level1.c \
    src/api/level2.c src/api/level3.c src/api/level3.h src/api/grouped.c \
    src/api/print.c src/api/rearrange.c src/api/rotation.c \
    src/api/storage.c src/api/tune.c src/api/view.c src/api/warnings.c src/api/warnings.h \
    src/api/lapack.c src/cpu/lapack.inc src/lapack/algorithms.h src/lapack/cholesky.c \
    src/lapack/lapack.c src/lapack/lapack.h src/lapack/lu.c src/lapack/steps.c src/lapack/steps.h \
    src/lapack/triangle.c src/route/out_of_core.c src/route/out_of_core.h \
    src/route/warm_up.c src/route/warm_up.h src/base/background.c src/base/background.h \
    src/base/priority.c src/base/priority.h
libcore_la_SOURCES += src/api/qr.c src/cpu/reflectors.inc src/lapack/qr.c src/lapack/reflectors.c \
    src/lapack/reflectors.h src/api/spectral.c src/call/tridiagonal.c src/call/tridiagonal.h \
    src/lapack/bidiagonal.c src/lapack/bidiagonal.h src/lapack/svd.c src/lapack/syev.c \
    src/lapack/tridiagonal.c src/lapack/tridiagonal.h

KERNELS = cl/gemm/gemm.cl cl/gemm/gemm_batch.cl cl/level1/elementwise.cl \
    cl/gemm/merge.cl cl/gemm/pack.cl cl/level1/convert.cl cl/level1/geam.cl \
    cl/level1/map.cl cl/level1/permute.cl cl/level1/reduce.cl cl/level2/matvec.cl \
    cl/level2/rank.cl cl/level2/solve.cl cl/level2/symv.cl cl/nvidia/chain.cl \
    cl/nvidia/gemm_mma16.cl cl/nvidia/gemm_mma64.cl cl/nvidia/gemm_tma64.cl \
    cl/nvidia/gemm_wgmma.cl cl/nvidia/pack_slices.cl cl/lapack/find_zero.cl cl/lapack/getf2.cl \
    cl/lapack/laswp.cl cl/lapack/lauu2.cl cl/lapack/potf2.cl cl/lapack/trti2.cl \
    cl/level1/geam_direct.cl cl/level2/solve_tiny.cl cl/level2/gemv.cl \
    cl/nvidia/gemm_direct16.cl cl/nvidia/lu_panel.cl cl/nvidia/substitute.cl
KERNELS += cl/gemm/gemm_int8.cl cl/gemm/pack_int8.cl cl/emulation/judge.cl cl/emulation/measure.cl \
    cl/emulation/rebuild.cl cl/emulation/scale_lines.cl
KERNEL_PARTS = cl/common/arguments.h cl/common/group_sum.cl cl/common/partial_sums.cl \
    cl/common/quotient.cl cl/common/rounding.cl cl/common/segment.cl cl/common/tile.cl \
    cl/common/types.cl cl/gemm/epilogue.cl cl/gemm/grouped.cl cl/nvidia/fallback.cl \
    cl/gemm/load_direct.cl cl/gemm/load_packed.cl cl/lapack/leaf.cl \
    cl/gemm/pack_tile.cl cl/gemm/tiling.cl cl/nvidia/hopper.cl cl/nvidia/multistage.cl \
    cl/nvidia/persistent.cl cl/nvidia/ptx.cl cl/nvidia/slices.cl cl/nvidia/tma.cl \
    cl/nvidia/load_tma.cl cl/nvidia/epilogue_half.cl cl/nvidia/forms.cl cl/nvidia/mma16.cl \
    cl/nvidia/warp_f32.cl cl/nvidia/warp_f64.cl cl/nvidia/warps.cl cl/nvidia/wgmma.cl \
    cl/gemm/factor.cl cl/gemm/structured.cl cl/nvidia/mailbox.cl cl/nvidia/shuffle.cl \
    cl/common/geam_operation.cl cl/emulation/arguments.h cl/emulation/line.cl \
    cl/emulation/moduli.cl cl/emulation/residues.cl cl/gemm/bytes.cl cl/gemm/epilogue_int8.cl \
    cl/gemm/swizzle.cl cl/nvidia/accumulators.cl cl/nvidia/bytes.cl cl/nvidia/warp_i32.cl
KERNELS += cl/lapack/geqrt.cl cl/lapack/labrd.cl cl/lapack/laed.cl cl/lapack/larfg.cl \
    cl/lapack/latrd.cl cl/lapack/singular.cl cl/nvidia/qr_panel.cl
KERNEL_PARTS += cl/common/exponent.cl cl/lapack/reflector.cl src/call/bisection.h src/call/secular.h

if WITH_OPENCL
include_HEADERS += include/anyblas_opencl.h
nodist_libcore_la_SOURCES = kernels.c
libcore_la_SOURCES += src/api/opencl.c src/opencl/backend.c src/opencl/backend.h \
    src/opencl/runtime/device.h src/opencl/runtime/failures.c src/opencl/runtime/failures.h \
    src/opencl/runtime/guard.c src/opencl/runtime/guard.h src/opencl/runtime/libraries.c \
    src/opencl/runtime/libraries.h src/opencl/runtime/platform.c src/opencl/runtime/profile.c \
    src/opencl/runtime/profile.h src/opencl/runtime/program.c src/opencl/runtime/program.h \
    src/opencl/runtime/dry_run.c src/opencl/runtime/dry_run.h src/opencl/runtime/kernel.c \
    src/opencl/runtime/kernel.h src/opencl/runtime/reference.c src/opencl/runtime/reference.h \
    src/opencl/runtime/sample.c src/opencl/runtime/sample.h src/opencl/runtime/either.c \
    src/opencl/runtime/either.h src/opencl/ops/gemv.c src/opencl/ops/substitute.c \
    src/opencl/ops/substitute.h \
    src/opencl/runtime/status.c src/opencl/runtime/workspace.c src/opencl/runtime/workspace.h \
    src/opencl/runtime/upload.c src/opencl/runtime/upload.h \
    src/opencl/gemm/engine.h src/opencl/gemm/engine_fp64.c src/opencl/gemm/engine_half.c \
    src/opencl/gemm/engine_portable.c src/opencl/gemm/engine_split.c src/opencl/gemm/gemm.c \
    src/opencl/gemm/gemm.h src/opencl/gemm/grouped.c src/opencl/gemm/grouped.h \
    src/opencl/gemm/engine_batch.c src/opencl/ops/elementwise.c src/opencl/ops/syr2k.c \
    src/opencl/gemm/model.c src/opencl/gemm/model.h src/opencl/gemm/pack.c \
    src/opencl/gemm/pack.h src/opencl/gemm/panels.c src/opencl/gemm/panels.h \
    src/opencl/gemm/product.c src/opencl/gemm/product.h src/opencl/gemm/ordinary.c \
    src/opencl/gemm/ordinary.h src/opencl/gemm/engine_int8.c src/opencl/gemm/int8.c \
    src/opencl/gemm/int8.h src/opencl/gemm/emulation.c src/opencl/gemm/emulation.h \
    src/opencl/gemm/moduli.c src/opencl/gemm/moduli.h \
    src/opencl/gemm/variants.c src/opencl/gemm/variants.h src/opencl/ops/geam.c \
    src/opencl/ops/map.c src/opencl/ops/matvec.c src/opencl/ops/planner.c src/opencl/ops/planner.h \
    src/opencl/ops/rank.c src/opencl/ops/reduce.c src/opencl/ops/solve.c src/opencl/ops/symv.c \
    src/opencl/ops/find_zero.c src/opencl/ops/lapack.c src/opencl/ops/laswp.c \
    src/opencl/ops/transpose.c src/opencl/transfer/mapping.c src/opencl/transfer/mapping.h \
    src/opencl/transfer/block_cache.c src/opencl/transfer/block_cache.h \
    src/opencl/transfer/backup.c src/opencl/transfer/backup.h \
    src/opencl/transfer/bytes.c src/opencl/transfer/bytes.h src/opencl/transfer/chunk.c \
    src/opencl/transfer/chunk.h src/opencl/transfer/copy_threads.c \
    src/opencl/transfer/copy_threads.h src/opencl/transfer/exceptions.c \
    src/opencl/transfer/exceptions.h src/opencl/transfer/pinned_ring.c \
    src/opencl/transfer/pinned_ring.h src/opencl/transfer/pipeline.c \
    src/opencl/transfer/pipeline.h src/opencl/transfer/staging.c src/opencl/transfer/staging.h \
    src/opencl/tune/probe.c src/opencl/tune/probe.h src/opencl/tune/search.c \
    src/opencl/tune/search.h src/opencl/tune/tuner.c src/opencl/tune/tuner.h \
    src/opencl/tune/tuning.c src/opencl/tune/tuning.h src/opencl/tune/tuning_line.c \
    src/opencl/tune/tuning_line.h
libcore_la_SOURCES += src/opencl/ops/geqrt.c src/opencl/ops/spectral.c \
    src/opencl/runtime/reference_reflectors.c
else
libcore_la_SOURCES += src/opencl/absent.c
endif

kernels.c: build-aux/embed $(KERNELS) $(KERNEL_PARTS)
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed $(srcdir)/cl $(KERNELS:cl/%=%) >$@.new
	$(AM_V_at)mv $@.new $@

# The drop-in

noinst_LTLIBRARIES += libentries.la libentries64.la
libentries_la_SOURCES = src/dropin/arguments.h src/dropin/c32.c src/dropin/c64.c \
    src/dropin/cblas.inc src/dropin/context.c src/dropin/context.h src/dropin/entries.inc \
    src/dropin/f32.c src/dropin/f64.c src/dropin/fortran.inc src/dropin/handler.c \
    src/dropin/handler.h src/dropin/level1.inc src/dropin/level2.inc src/dropin/level3.inc \
    src/dropin/limit.h src/dropin/results.inc src/dropin/submit.inc
libentries64_la_SOURCES = $(libentries_la_SOURCES)
libentries64_la_CPPFLAGS = $(AM_CPPFLAGS) -DANYBLAS_ILP64
# The static libraries take these objects as PIC too, so libtool need not compile each twice.
libentries_la_LIBTOOLFLAGS = --tag=disable-static
libentries64_la_LIBTOOLFLAGS = --tag=disable-static

pkginclude_HEADERS = include/anyblas/cblas.h include/anyblas/cblas64.h
pkgconfig_DATA += anyblas-blas.pc anyblas-blas64.pc
pkglib_LTLIBRARIES = src/dropin/libblas.la src/dropin/libblas64.la
src_dropin_libblas_la_SOURCES = src/dropin/xerbla.c
src_dropin_libblas_la_LIBADD = libentries.la libanyblas.la -lm
src_dropin_libblas_la_LDFLAGS = -version-info 3:0:0 $(RESIDENT) $(RUN_PATH) \
    -Wl,--version-script=$(srcdir)/src/dropin/blas.map
src_dropin_libblas64_la_SOURCES = src/dropin/xerbla.c
src_dropin_libblas64_la_CPPFLAGS = $(libentries64_la_CPPFLAGS)
src_dropin_libblas64_la_LIBADD = libentries64.la libanyblas.la -lm
src_dropin_libblas64_la_LDFLAGS = $(src_dropin_libblas_la_LDFLAGS)

EXTRA_DIST += src/dropin/blas.map

# libtool links libblas again as it installs it, against the installed libanyblas. The variable hides
# the rule from Automake, which would drop its own.
install_drop_in = install-pkglibLTLIBRARIES
$(install_drop_in): install-libLTLIBRARIES

# The static libblas.a and libblas64.a hold the library too, so that each can be linked alone.
install-exec-hook:
	cd '$(DESTDIR)$(pkglibdir)' && for archive in libblas.a libblas64.a; do test ! -f $$archive || \
	    printf '%s\n' "open $$archive" 'addlib ../libanyblas.a' save end | $(AR) -M || exit; done

# What `anyblas run` preloads, and the modules that it opens at need

if WITH_PRELOAD
lib_LTLIBRARIES += libanyblas-preload.la libanyblas-run.la libanyblas-run64.la
endif
libanyblas_preload_la_SOURCES = src/dropin/preload/binding.c src/dropin/preload/binding.h \
    src/dropin/preload/convention.c src/dropin/preload/convention.h src/dropin/preload/intercept.c \
    src/dropin/preload/library.c src/dropin/preload/library.h src/dropin/preload/names.def \
    src/dropin/preload/provider.c src/dropin/preload/provider.h src/dropin/preload/sizes.h \
    src/dropin/preload/stubs.S src/dropin/preload/stubs.h src/dropin/preload/trampoline.c
libanyblas_preload_la_LIBADD = libstartup.la
libanyblas_preload_la_LDFLAGS = -shared -avoid-version $(RESIDENT) -Wl,-z,now \
    -Wl,--version-script=$(srcdir)/src/dropin/preload/preload.map

libanyblas_run_la_SOURCES = src/dropin/lapack.c src/dropin/lapack_entry.h src/dropin/module.c \
    src/dropin/module.h src/dropin/qr.c src/dropin/spectral.c
libanyblas_run_la_LIBADD = libentries.la libanyblas.la -lm
libanyblas_run_la_LDFLAGS = -module -shared -avoid-version $(RESIDENT) $(RUN_PATH) \
    -Wl,-Bsymbolic-functions
libanyblas_run64_la_SOURCES = $(libanyblas_run_la_SOURCES)
libanyblas_run64_la_CPPFLAGS = $(libentries64_la_CPPFLAGS)
libanyblas_run64_la_LIBADD = libentries64.la libanyblas.la -lm
libanyblas_run64_la_LDFLAGS = $(libanyblas_run_la_LDFLAGS)
EXTRA_DIST += src/dropin/preload/preload.map

# The command

bin_PROGRAMS = anyblas
anyblas_LDADD = libverify.la libanyblas.la $(OPENCL_LIBS)
anyblas_LDFLAGS = $(RUN_PATH)
anyblas_SOURCES = src/tool/info.c src/tool/main.c src/tool/run.c src/tool/tool.c src/tool/tool.h \
    src/tool/tune.c src/tool/verify.c
include src/bench/bench.am
include src/verify/verify.am

# The examples

examplesdir = $(docdir)/examples
dist_examples_DATA = examples/cholesky.c examples/conjugate_gradients.c examples/demo.c \
    examples/multiply.c examples/normal_equations.f90 examples/own_queue.c \
    examples/power_method.cpp examples/randomized_svd.c
EXAMPLES = examples/cholesky examples/conjugate_gradients examples/demo examples/multiply \
    examples/randomized_svd
examples_cholesky_LDADD = libanyblas.la -lm
examples_conjugate_gradients_LDADD = libanyblas.la -lm
examples_demo_LDADD = libanyblas.la -lm
examples_multiply_LDADD = libanyblas.la
examples_randomized_svd_LDADD = libanyblas.la -lm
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
examples_normal_equations_LDADD = src/dropin/libblas.la
endif

.PHONY: demo
demo: examples/demo$(EXEEXT)
	@examples/demo$(EXEEXT)

include tests/tests.am
