/* The table of benchmark cases, with the target of each. */
#include "bench/cases.h"

#include <math.h>
#include <stddef.h>

/* clang-format off */
#define CUBE(name, n) {"sweep", name, #n "x" #n "x" #n, "cublas", NAN}
#define SWEEP(name)                                                                                \
    CUBE(name, 64), CUBE(name, 99), CUBE(name, 128), CUBE(name, 193), CUBE(name, 256),             \
    CUBE(name, 383), CUBE(name, 512), CUBE(name, 769), CUBE(name, 1024), CUBE(name, 1281),         \
    CUBE(name, 1536), CUBE(name, 2047), CUBE(name, 2560), CUBE(name, 3073), CUBE(name, 4096),      \
    CUBE(name, 6143), CUBE(name, 8192)

/* From the largest size down, so that `auto` has opened the device by the time that it matters. */
#define LINE(name, n) {"auto", name, #n, NULL, NAN}
#define SQUARE(name, n) {"auto", name, #n "x" #n, NULL, NAN}
#define SOLID(name, n) {"auto", name, #n "x" #n "x" #n, NULL, NAN}
#define DESCENT(ROW, name)                                                                         \
    ROW(name, 8192), ROW(name, 4096), ROW(name, 2048), ROW(name, 1024), ROW(name, 768),            \
    ROW(name, 512), ROW(name, 384), ROW(name, 256), ROW(name, 192), ROW(name, 128), ROW(name, 64), \
    ROW(name, 32), ROW(name, 16), ROW(name, 8)
/* clang-format on */

const bench_case bench_cases[] = {{"core", "sgemm/strict", "4096x4096x4096", "cublas", 0.72},
                                  {"core", "dgemm", "4096x4096x4096", "cublas", 0.85},
                                  {"core", "strmm/strict", "4096x4096", "cublas", 0.95},
                                  {"core", "dtrmm", "4096x4096", "cublas", 1.20},
                                  {"core", "saxpy", "67108864", "cublas", 1.05},
                                  {"core", "daxpy", "67108864", "cublas", 0.97},
                                  {"core", "saxpy/incx2", "67108864", "cublas", 1.00},
                                  {"core", "saxpy", "1024", "cublas", 0.65},
                                  {"core", "sdot", "67108864", "cublas", 0.95},
                                  {"core", "ddot", "67108864", "cublas", 0.95},
                                  {"core", "snrm2", "67108864", "cublas", 1.15},
                                  {"core", "dnrm2", "67108864", "cublas", 1.05},
                                  {"core", "stranspose", "8192x8192", "cublas", 0.95},
                                  {"core", "dtranspose", "8192x8192", "cublas", 0.95},
                                  {"core", "dtranspose/inplace", "12000x5000", "copy", 0.15},
                                  {"engine", "sgemm/strict", "4096x4096x4096", "cublas", 0.88},
                                  {"engine", "sgemm", "256x256x256", "cublas", 1.00},
                                  {"engine", "sgemm", "1024x1024x1024", "cublas", 1.00},
                                  {"engine", "sgemm", "4096x4096x4096", "cublas", 2.35},
                                  {"engine", "sgemm/TN", "4096x4096x4096", "cublas", 2.30},
                                  {"engine", "sgemm", "4097x4097x4097", "cublas", 2.20},
                                  {"engine", "sgemm", "8192x8192x8192", "cublas", 2.50},
                                  {"engine", "sgemm", "8192x8192x128", "cublas", 0.95},
                                  {"engine", "sgemm", "128x128x65536", "cublas", 0.85},
                                  {"engine", "sgemm", "8192x16x8192", "cublas", 1.00},
                                  {"engine", "sgemm/batch16384", "32x32x32", "cublas", 1.00},
                                  {"engine", "sgemm/portable", "4096x4096x4096", "cublas", 0.78},
                                  {"engine", "dgemm", "256x256x256", "cublas", 0.85},
                                  {"engine", "dgemm", "1024x1024x1024", "cublas", 0.80},
                                  {"engine", "dgemm", "4096x4096x4096", "cublas", 0.97},
                                  {"engine", "dgemm/NT", "4096x4096x4096", "cublas", 0.95},
                                  {"engine", "dgemm", "4097x4097x4097", "cublas", 1.00},
                                  {"engine", "dgemm", "8192x8192x128", "cublas", 0.80},
                                  {"engine", "dgemm", "128x128x65536", "cublas", 0.80},
                                  {"engine", "dgemm", "8192x16x8192", "cublas", 0.90},
                                  {"engine", "dgemm/batch16384", "32x32x32", "cublas", 0.90},
                                  {"engine", "cgemm", "4096x4096x4096", "cublas", 2.20},
                                  {"engine", "zgemm", "4096x4096x4096", "cublas", 1.00},
                                  {"engine", "hgemm", "4096x4096x4096", "cublas", 0.85},
                                  {"engine", "hgemm", "8192x8192x8192", "cublas", 0.90},
                                  {"engine", "bf16gemm", "8192x8192x8192", "cublas", 0.90},
                                  {"engine", "strmm", "4096x4096", "cublas", 2.40},
                                  {"engine", "dtrmm", "4096x4096", "cublas", 1.45},
                                  {"engine", "strsm", "4096x4096", "cublas", 1.30},
                                  {"engine", "dtrsm", "4096x4096", "cublas", 1.20},
                                  {"engine", "ssyrk", "4096x4096", "cublas", 2.00},
                                  {"engine", "dsyrk", "4096x4096", "cublas", 0.90},
                                  {"engine", "ssymm", "4096x4096", "cublas", 2.80},
                                  {"engine", "dsymm", "4096x4096", "cublas", 1.00},
                                  {"engine", "sgemv/N", "8192x8192", "cublas", 0.95},
                                  {"engine", "sgemv/T", "8192x8192", "cublas", 1.10},
                                  {"engine", "dgemv/N", "8192x8192", "cublas", 0.95},
                                  {"engine", "dgemv/T", "8192x8192", "cublas", 0.95},
                                  {"engine", "ssymv", "8192", "cublas", 0.90},
                                  {"engine", "dsymv", "8192", "cublas", 0.90},
                                  {"engine", "dtrsv", "4096", "cublas", 0.70},
                                  {"host", "dgemm/host", "1024x1024x1024", "cublasxt", 2.00},
                                  {"host", "dgemm/host", "4096x4096x4096", "cublasxt", 2.30},
                                  {"host", "dgemm/host", "8192x8192x8192", "cublasxt", 2.30},
                                  {"host", "dgemm/host", "4096x4096x4096", "openblas", 12.0},
                                  {"host", "dtrsm/host", "8192x8192", "openblas", 12.0},
                                  {"host", "dsyrk/host", "8192x8192", "openblas", 15.0},
                                  {"shapes", "sgemm/batch1000000", "4x4x4", "cublas", 12.0},
                                  {"shapes", "dgemm/batch1000000", "4x4x4", "cublas", 12.0},
                                  {"shapes", "sgemm/batch200000", "8x8x8", "cublas", 4.0},
                                  {"shapes", "sgemm/batch100000", "16x16x16", "cublas", 1.6},
                                  {"shapes", "sgemm/tiny", "4096x4096x4096", "cublas", 0.85},
                                  {"shapes", "sgemm/update", "1000000x48x48", "cublas", 0.95},
                                  {"shapes", "sgemm/update", "700x700x700", "cublas", 0.90},
                                  {"shapes", "dgemm/update", "6000x100x6000", "cublas", 0.95},
                                  {"shapes", "dgemm/update", "9000x9000x256", "cublas", 1.00},
                                  {"shapes", "dgemv/N", "1000x1000", "cublas", 0.90},
                                  {"shapes", "sgemv/N", "20x1000000", "cublas", 0.90},
                                  {"shapes", "zgemv/N", "100000x500", "cublas", 0.95},
                                  {"shapes", "sger", "8000x8000", "cublas", 0.97},
                                  {"shapes", "ssyr2", "8000", "cublas", 0.95},
                                  {"shapes", "dsymm", "8000x64", "cublas", 0.90},
                                  {"shapes", "zsyrk/T", "500x100000", "cublas", 1.00},
                                  {"shapes", "ssyr2k", "8000x64", "cublas", 0.95},
                                  {"shapes", "strsm", "1000x1000", "cublas", 1.00},
                                  {"shapes", "ztrsm", "1000x1000", "cublas", 1.00},
                                  {"shapes", "dtrsm", "8192x64", "cublas", 1.20},
                                  {"shapes", "dtrmm/apart", "4096x4096", "cublas", 1.20},
                                  DESCENT(SOLID, "dgemm/auto"),
                                  DESCENT(SQUARE, "dtrsm/auto"),
                                  DESCENT(SQUARE, "dgemv/auto"),
                                  DESCENT(LINE, "daxpy/auto"),
                                  SWEEP("sgemm/NN"),
                                  SWEEP("sgemm/NT"),
                                  SWEEP("sgemm/TN"),
                                  SWEEP("sgemm/TT"),
                                  SWEEP("dgemm/NN"),
                                  SWEEP("dgemm/NT"),
                                  SWEEP("dgemm/TN"),
                                  SWEEP("dgemm/TT"),
                                  {0}};
