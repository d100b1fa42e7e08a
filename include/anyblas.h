/* AnyBLAS: a BLAS that runs on a GPU through OpenCL, and on the CPU through OpenBLAS.
 *
 * This header is the reference manual, and anyblas_lapack.h adds the factorizations. Link with
 * `pkg-config --cflags --libs anyblas`.
 *
 *   Storage     is memory with an element type and a length: the caller's, or a buffer.
 *   A view      reads storage as a vector or a matrix. It is a small value that owns nothing.
 *   Operations  take views, so they have no size, stride, transpose or type arguments.
 *
 * Every call that can fail returns a status and leaves a sentence for anyblas_last_error. A refused
 * call writes nothing. The library never aborts, and prints only when asked, or to warn of a
 * damaged tuning file. docs/guarantees.md says what holds of accuracy, threads, fork and failure.
 *
 * A call on buffers alone is queued, in order, and returns. A call that touches host memory is
 * complete on return. Threads may share a context. Indices start at 0.
 *
 * A later version may add values to an enum, and give a meaning to a field named `reserved`. */
#ifndef ANYBLAS_H
#define ANYBLAS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
#include <complex>

/* Laid out and passed as C's double _Complex. */
struct anyblas_scalar {
    double real, imag;
    anyblas_scalar(double value = 0) : real(value), imag(0)
    {
    }
    template <typename T>
    anyblas_scalar(const std::complex<T> &value)
        : real(static_cast<double>(value.real())), imag(static_cast<double>(value.imag()))
    {
    }
};

extern "C" {
#else
/* Written 2.0 or 1.0 + 2.0 * I, and rounded to the operands' precision. Real operands refuse an
 * imaginary part. */
typedef double _Complex anyblas_scalar;
#endif

#pragma GCC visibility push(default)

/* Errors ======================================================================================= */

typedef enum anyblas_status {
    ANYBLAS_OK = 0,
    ANYBLAS_ERROR_ARGUMENT = 1,  /* a null pointer, a malformed view, an output that is read-only */
    ANYBLAS_ERROR_TYPE = 2,      /* element types that do not suit each other or the operation */
    ANYBLAS_ERROR_SHAPE = 3,     /* sizes or structures that do not */
    ANYBLAS_ERROR_BOUNDS = 4,    /* a view that reaches outside its storage */
    ANYBLAS_ERROR_OVERLAP = 5,   /* an output that shares elements with another operand */
    ANYBLAS_ERROR_LIMIT = 6,     /* a size beyond ANYBLAS_MAX_LENGTH or ANYBLAS_MAX_ORDER */
    ANYBLAS_ERROR_SETTING = 7,   /* an unknown value of a setting */
    ANYBLAS_ERROR_NO_DEVICE = 8, /* the backend asked for is not on this machine */
    ANYBLAS_ERROR_MEMORY = 9,    /* too little memory: on the host, the device, or under the cap */
    ANYBLAS_ERROR_DEVICE = 10,   /* the device failed, and a result in a buffer is undefined */
    ANYBLAS_ERROR_OUTPUT = 11    /* a stream or a file could not be written */
} anyblas_status;

/* Why this thread's latest failed call failed, or "". The next failure overwrites the text. */
const char *anyblas_last_error(void);

/* The library's version, as "1.2.3". */
const char *anyblas_version(void);

/* The most elements in one storage, and so the largest size, increment or stride. */
#define ANYBLAS_MAX_LENGTH (INT64_C(1) << 40)
/* The largest dimension or leading dimension of a matrix in a product. */
#define ANYBLAS_MAX_ORDER INT64_C(2147483647)

/* Contexts ===================================================================================== */

typedef struct anyblas_context anyblas_context;

/* Opens a context, with the settings in ANYBLAS_LOG, ANYBLAS_MATH, ANYBLAS_TIER and ANYBLAS_MEMORY.
 * `backend` is one of the following, in any letter case. NULL means ANYBLAS_BACKEND, or else
 * "auto".
 *
 *   auto                 a GPU where there is one and it pays, else OpenBLAS
 *   cpu                  OpenBLAS
 *   opencl               every call on the GPU, or on any OpenCL device if there is no GPU
 *   opencl:INDEX         every call on that device of anyblas_get_device
 *   opencl:PART-OF-NAME  every call on the first device whose name or platform contains the text
 *
 * Under any of them, a device without FP64 leaves F64 and C64 to the CPU. `auto` does not touch
 * OpenCL until a call needs it, and the CPU serves while the GPU gets ready. Under MPI or Slurm,
 * `auto` and `opencl` spread the ranks of a machine over its GPUs. On failure *ctx is NULL. */
anyblas_status anyblas_open(anyblas_context **ctx, const char *backend);

/* Waits for queued work and closes the context. Its buffers may be freed later. Accepts NULL. */
void anyblas_close(anyblas_context *ctx);

/* Waits for all queued work, and reports a failure of any of it. */
anyblas_status anyblas_wait(anyblas_context *ctx);

typedef enum anyblas_log {
    ANYBLAS_LOG_CALLS = 1,   /* a line a call on stderr: where it ran, and why */
    ANYBLAS_LOG_SUMMARY = 2, /* calls and time by routine and backend, at exit; calls then wait */
    ANYBLAS_LOG_CHECK = 4    /* warnings about likely mistakes; reads whole triangular operands */
} anyblas_log;

/* Sets the log to a sum of anyblas_log's flags, as ANYBLAS_LOG does. */
anyblas_status anyblas_set_log(anyblas_context *ctx, unsigned flags);

typedef enum anyblas_math {
    ANYBLAS_MATH_DEFAULT = 0, /* large products may run on the 16-bit or the INT8 tensor cores */
    ANYBLAS_MATH_STRICT = 1,  /* IEEE multiply-adds alone, which the FP64 tensor cores' are too */
    ANYBLAS_MATH_EMULATED = 2 /* a device uses INT8 wherever that is safe, even if it is slower */
} anyblas_math;

/* Sets the arithmetic, as ANYBLAS_MATH does. Each has the same error bound. */
anyblas_status anyblas_set_math(anyblas_context *ctx, anyblas_math math);

/* Each tier of kernels includes those before it. */
typedef enum anyblas_tier {
    ANYBLAS_TIER_DEFAULT = 0,  /* the highest that the device has */
    ANYBLAS_TIER_PORTABLE = 1, /* plain OpenCL C */
    ANYBLAS_TIER_MMA = 2,      /* NVIDIA's cards from compute capability 8.0 */
    ANYBLAS_TIER_WGMMA = 3     /* compute capability 9.0 */
} anyblas_tier;

/* Caps the tier, as ANYBLAS_TIER does. A cap above the device's own tier changes nothing. */
anyblas_status anyblas_set_tier(anyblas_context *ctx, anyblas_tier tier);

/* Caps the device memory that the library takes for itself, as ANYBLAS_MEMORY does. Buffers do not
 * count. 0 restores the default, a quarter of the device's memory. */
anyblas_status anyblas_set_memory(anyblas_context *ctx, int64_t bytes);

typedef struct anyblas_device {
    char name[128], platform[128], driver[64];
    int64_t memory; /* in bytes */
    int units;      /* compute units */
    int capability; /* NVIDIA's compute capability times ten; 0 for other makers */
    bool gpu, fp64;
    int64_t reserved[8];
} anyblas_device;

/* The number of OpenCL devices, over all platforms. */
int anyblas_device_count(void);

/* Describes device `index`, from 0 to anyblas_device_count() - 1. */
anyblas_status anyblas_get_device(int index, anyblas_device *device);

typedef struct anyblas_description {
    const char *backend;   /* "opencl" if the context has a device, else "cpu" */
    const char *reason;    /* why it has this device, or none */
    const char *openblas;  /* OpenBLAS's version and kernels */
    anyblas_device device; /* all zero without one */
    anyblas_tier tier;     /* the highest that the device and the cap allow */
    int64_t reserved[8];
} anyblas_description;

/* Describes a context. It opens its device if need be, and waits for what `auto` is getting ready
 * in the background. The strings last as long as the context. */
anyblas_status anyblas_describe(anyblas_context *ctx, anyblas_description *description);

/* Searches for about `seconds`, at most a day, for the plain gemm kernels' best tiles on the
 * context's device, and measures the rates that `auto` weighs. Keeps them in the tuning file, for
 * this context and every later one. Writes a line for each candidate to `progress`, and what it
 * kept to `report`; either may be NULL. The device does nothing else meanwhile. */
anyblas_status anyblas_tune(anyblas_context *ctx, double seconds, FILE *progress, FILE *report);

typedef struct anyblas_route {
    const char *backend; /* "opencl", "cpu", or "none" if there was nothing to do */
    const char *reason;
    const char *kernel; /* the family and variant, such as "gemm mma 128x128" */
    int64_t reserved[3];
} anyblas_route;

/* Where this thread's latest accepted operation ran. The strings are static; the wording of the
 * last two may change. */
anyblas_route anyblas_last_route(void);

/* Storage ====================================================================================== */

/* Every type can be copied and zeroed. F16 and BF16 also serve gemm, filling and conversion, and I8
 * and I32 gemm. I64 holds the result of anyblas_iamax and anyblas_iamin, pivots and `info`. */
typedef enum anyblas_type {
    ANYBLAS_F32 = 1, /* float */
    ANYBLAS_F64 = 2, /* double */
    ANYBLAS_C32 = 3, /* float _Complex, std::complex<float> */
    ANYBLAS_C64 = 4, /* double _Complex, std::complex<double> */
    ANYBLAS_F16 = 5, /* IEEE binary16 */
    ANYBLAS_BF16 = 6,
    ANYBLAS_I64 = 7, /* int64_t */
    ANYBLAS_I8 = 8,  /* int8_t */
    ANYBLAS_I32 = 9  /* int32_t */
} anyblas_type;

/* The bytes in one element, or 0 if `type` is not a type. */
size_t anyblas_type_size(anyblas_type type);

/* Private. The functions that make storage and views cannot fail: a bad value carries its fault,
 * and the operation that receives it reports it. */
typedef struct anyblas_fault {
    int code;
    int64_t values[4];
} anyblas_fault;

/* Read `type` and `length` freely. The rest is private. */
typedef struct anyblas_storage {
    anyblas_type type;
    bool read_only;
    int64_t length, offset;
    const void *host;
    struct anyblas_buffer *buffer;
    anyblas_fault fault;
    int64_t reserved;
} anyblas_storage;

/* anyblas_host(pointer, count): the caller's array of `count` elements as storage. The type comes
 * from the pointer, and a pointer to const gives read-only storage. The two functions serve the
 * half types and other languages. */
anyblas_storage anyblas_host_typed(void *data, anyblas_type type, int64_t count);
anyblas_storage anyblas_host_const(const void *data, anyblas_type type, int64_t count);

/* Allocates a buffer of `count` elements, with undefined contents, for use with `ctx` alone. It is
 * device memory that is really there, or host memory if the context has no device for `type`. */
anyblas_status anyblas_alloc(anyblas_context *ctx, anyblas_type type, int64_t count,
                             anyblas_storage *storage);

/* Allocates host memory, for use with `ctx` alone, that its device reaches without the copy that
 * the caller's own arrays need. A result that replaces an input still takes that copy, so that a
 * failure loses nothing. Pinning is slow, and the memory cannot be swapped out: allocate once. */
anyblas_status anyblas_alloc_pinned(anyblas_context *ctx, anyblas_type type, int64_t count,
                                    anyblas_storage *storage);

/* The first element of pinned storage, or of a writable array of the caller's; otherwise NULL. */
void *anyblas_pointer(anyblas_storage storage);

/* Frees a buffer or pinned storage once queued work is done with it, and zeroes *storage. Its views
 * and slices must not be used again. Ignores NULL, the caller's arrays and zeroed storage. */
void anyblas_free(anyblas_storage *storage);

/* `count` elements of `storage`, from element `first`. */
anyblas_storage anyblas_slice(anyblas_storage storage, int64_t first, int64_t count);

/* Views ======================================================================================== */

/* Read `storage`, `n` and `count` freely. The rest is private. */
typedef struct anyblas_vector {
    anyblas_storage storage;
    int64_t n, count;
    int64_t inc, stride;
    unsigned flags;
    int64_t reserved;
} anyblas_vector;

/* Read `storage`, `rows`, `cols` and `count` freely. The rest is private. */
typedef struct anyblas_matrix {
    anyblas_storage storage;
    int64_t rows, cols, count;
    int64_t ld, stride, below, above;
    unsigned flags;
    int64_t reserved[2];
} anyblas_matrix;

/* Every element of `storage`, in order. */
anyblas_vector anyblas_whole(anyblas_storage storage);

/* `n` elements, |inc| apart, the first of them at the start of `storage`. A negative increment
 * gives the same elements in reverse. A zero one repeats the first, and cannot be an output. */
anyblas_vector anyblas_strided(anyblas_storage storage, int64_t n, int64_t inc);

/* A matrix stored a row after a row, as in C, or a column after a column, as in Fortran. */
anyblas_matrix anyblas_row_major(anyblas_storage storage, int64_t rows, int64_t cols);
anyblas_matrix anyblas_col_major(anyblas_storage storage, int64_t rows, int64_t cols);

/* `a` with its stored rows (row-major) or columns (column-major) `ld` elements apart. */
anyblas_matrix anyblas_with_ld(anyblas_matrix a, int64_t ld);

/* Parts of a matrix that has no structure yet. A block's corner is element (row, col). */
anyblas_matrix anyblas_block(anyblas_matrix a, int64_t row, int64_t col, int64_t rows,
                             int64_t cols);
anyblas_vector anyblas_row(anyblas_matrix a, int64_t row);
anyblas_vector anyblas_column(anyblas_matrix a, int64_t col);
anyblas_vector anyblas_diagonal(anyblas_matrix a);

/* All the rows or columns of one such matrix, as a batch of vectors. */
anyblas_vector anyblas_rows(anyblas_matrix a);
anyblas_vector anyblas_columns(anyblas_matrix a);

/* The same elements read as the transpose. Nothing moves. */
anyblas_matrix anyblas_transposed(anyblas_matrix a);

/* anyblas_conjugated(view): the same elements read as their conjugates. For inputs only. */
anyblas_vector anyblas_conjugated_vector(anyblas_vector x);
anyblas_matrix anyblas_conjugated_matrix(anyblas_matrix a);

/* One triangle of `a`, with the diagonal. The rest reads as zero, and is never read or written. */
anyblas_matrix anyblas_lower(anyblas_matrix a);
anyblas_matrix anyblas_upper(anyblas_matrix a);

/* A triangle whose diagonal reads as ones, and is never read or written. */
anyblas_matrix anyblas_unit_diagonal(anyblas_matrix triangle);

/* The square matrix of which one triangle is stored: anyblas_symmetric(anyblas_lower(a)). The
 * imaginary parts of a Hermitian diagonal read as zero, and are written as zero. */
anyblas_matrix anyblas_symmetric(anyblas_matrix triangle);
anyblas_matrix anyblas_hermitian(anyblas_matrix triangle);

/* `a` in the BLAS's band storage, with `below` and `above` diagonals beside the main one. Element
 * (i, j) is at above + i - j + j*ld if column-major, and at below + j - i + i*ld if row-major.
 * Unless it is given, ld is below + above + 1. */
anyblas_matrix anyblas_banded(anyblas_matrix a, int64_t below, int64_t above);

/* A square triangle in the BLAS's packed storage: its rows or columns with no gaps. */
anyblas_matrix anyblas_packed(anyblas_matrix triangle);

/* anyblas_batch(view, count, stride): `count` views like this one, `stride` elements apart. Batches
 * serve copy, zero, fill, transpose, gemv, all of level 3, and all of level 1 but swap and the
 * rotations. They take the launches of one member for each 2^20. An input that is not a batch
 * serves every member. */
anyblas_vector anyblas_batch_vector(anyblas_vector x, int64_t count, int64_t stride);
anyblas_matrix anyblas_batch_matrix(anyblas_matrix a, int64_t count, int64_t stride);

/* Moving data ==================================================================================
 *
 * Operands may be on the host or the device in any mix, and have one element type unless stated.
 * An output may not share elements with another operand unless stated. The test for that takes
 * constant time; an overlap that it cannot prove, as between unlike strides, gives an undefined
 * result. */

/* anyblas_copy(ctx, from, to): copies all of one storage, a vector or a matrix, bit for bit. This
 * is also how data reaches and leaves a buffer. Matrices may differ in layout and structure: `from`
 * is read as anyblas_print shows it, and the stored part of `to` is written. A matrix may change
 * its layout in its own storage, under the rule of anyblas_transpose. */
anyblas_status anyblas_copy_storage(anyblas_context *ctx, anyblas_storage x, anyblas_storage y);
anyblas_status anyblas_copy_vector(anyblas_context *ctx, anyblas_vector x, anyblas_vector y);
anyblas_status anyblas_copy_matrix(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b);

/* anyblas_zero(ctx, view): sets the stored elements to 0, whatever they held. */
anyblas_status anyblas_zero_vector(anyblas_context *ctx, anyblas_vector x);
anyblas_status anyblas_zero_matrix(anyblas_context *ctx, anyblas_matrix a);

/* anyblas_fill(ctx, value, view): sets them to `value`, in any floating-point type. */
anyblas_status anyblas_fill_vector(anyblas_context *ctx, anyblas_scalar value, anyblas_vector x);
anyblas_status anyblas_fill_matrix(anyblas_context *ctx, anyblas_scalar value, anyblas_matrix a);

/* y = x in y's type, rounded once, to nearest even. Complex cannot become real. */
anyblas_status anyblas_convert(anyblas_context *ctx, anyblas_vector x, anyblas_vector y);

/* b = the transpose of a; pass anyblas_conjugated(a) for the conjugate transpose. It works in place
 * when a and b start at the same element and have no gaps, or are square with the same ld. If a
 * second copy does not fit under the memory cap, scratch of a few hundredths of one will do. */
anyblas_status anyblas_transpose(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b);

/* anyblas_print(ctx, stream, view): prints a view as the library reads it, a row to a line. */
anyblas_status anyblas_print_vector(anyblas_context *ctx, FILE *stream, anyblas_vector x);
anyblas_status anyblas_print_matrix(anyblas_context *ctx, FILE *stream, anyblas_matrix a);

/* Level 1 ======================================================================================
 *
 * Here and below, an operand whose factor is 0 is not read, so a NaN in it does no harm; scal
 * alone always multiplies. In copy, swap, axpy and axpby, x and y may be the same view. */

/* Exchanges x and y. */
anyblas_status anyblas_swap(anyblas_context *ctx, anyblas_vector x, anyblas_vector y);

/* x = alpha x */
anyblas_status anyblas_scal(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x);

/* y = alpha x + y */
anyblas_status anyblas_axpy(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                            anyblas_vector y);

/* y = alpha x + beta y */
anyblas_status anyblas_axpby(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                             anyblas_scalar beta, anyblas_vector y);

/* z[i] = alpha x[i] y[i] + beta z[i], and z[i] = alpha x[i] / y[i] + beta z[i]. z may be x or y.
 * With a y that repeats one number, anyblas_strided(number, n, 0), these multiply or divide x by a
 * number that stays on the device. */
anyblas_status anyblas_mul(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_vector y, anyblas_scalar beta, anyblas_vector z);
anyblas_status anyblas_div(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_vector y, anyblas_scalar beta, anyblas_vector z);

/* A reduction writes the first element of `result`: anyblas_host(&number, 1), or a buffer. For a
 * batch it writes one element for each member. */

/* The sum of x[i], in x's type. */
anyblas_status anyblas_sum(anyblas_context *ctx, anyblas_vector x, anyblas_storage result);

/* The sum of x[i] y[i]. Pass anyblas_conjugated(x) for the conjugated product. The result has the
 * vectors' type, or is F64 for F32 vectors, which are then multiplied and summed in F64. */
anyblas_status anyblas_dot(anyblas_context *ctx, anyblas_vector x, anyblas_vector y,
                           anyblas_storage result);

/* The Euclidean norm, with no needless overflow or underflow. The result is real, in x's
 * precision. */
anyblas_status anyblas_nrm2(anyblas_context *ctx, anyblas_vector x, anyblas_storage result);

/* The sum of |re x[i]| + |im x[i]|. The result is real, in x's precision. */
anyblas_status anyblas_asum(anyblas_context *ctx, anyblas_vector x, anyblas_storage result);

/* The first i with the largest, or the smallest, |re x[i]| + |im x[i]|, as I64: -1 if x is empty,
 * and some valid index if x holds a NaN. */
anyblas_status anyblas_iamax(anyblas_context *ctx, anyblas_vector x, anyblas_storage result);
anyblas_status anyblas_iamin(anyblas_context *ctx, anyblas_vector x, anyblas_storage result);

/* x, y = c x + s y, c y - conj(s) x */
anyblas_status anyblas_rot(anyblas_context *ctx, anyblas_vector x, anyblas_vector y, double c,
                           anyblas_scalar s);

/* x, y = h11 x + h12 y, h21 x + h22 y. `param` holds five reals of the vectors' precision: a flag,
 * h11, h21, h12 and h22. Flag -1 uses all four; 0 takes h11 = h22 = 1; 1 takes h12 = 1 and
 * h21 = -1; -2 is the identity. If `param` is a buffer, the call waits to read it. */
anyblas_status anyblas_rotm(anyblas_context *ctx, anyblas_vector x, anyblas_vector y,
                            anyblas_storage param);

/* The next two are host arithmetic on the first elements of their operands, and wait for any that
 * is a buffer. */

/* Finds the c (real) and s with which anyblas_rot takes (a, b) to (r, 0), and sets a = r. A real b
 * becomes the BLAS's z, from which c and s can be rebuilt. */
anyblas_status anyblas_rotg(anyblas_context *ctx, anyblas_storage a, anyblas_storage b,
                            anyblas_storage c, anyblas_storage s);

/* Finds the `param` with which anyblas_rotm zeroes y1 in (sqrt(d1) x1, sqrt(d2) y1), and updates
 * d1, d2 and x1. Real types only. All five elements of `param` are written. */
anyblas_status anyblas_rotmg(anyblas_context *ctx, anyblas_storage d1, anyblas_storage d2,
                             anyblas_storage x1, anyblas_storage y1, anyblas_storage param);

/* Level 2 ======================================================================================
 *
 * A matrix here may be in full, band or packed storage, so gbmv is anyblas_gemv and spr is
 * anyblas_syr; only the rank updates refuse a band. Time follows the elements that are stored. For
 * real types, Hermitian and symmetric are the same. */

/* y = alpha a x + beta y, where a is general or banded, symmetric, or Hermitian. As in the BLAS, an
 * empty x leaves y alone. */
anyblas_status anyblas_gemv(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_vector x, anyblas_scalar beta, anyblas_vector y);
anyblas_status anyblas_symv(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_vector x, anyblas_scalar beta, anyblas_vector y);
anyblas_status anyblas_hemv(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_vector x, anyblas_scalar beta, anyblas_vector y);

/* y = a x, for a square triangle a. y may be x. */
anyblas_status anyblas_trmv(anyblas_context *ctx, anyblas_matrix a, anyblas_vector x,
                            anyblas_vector y);

/* Solves a y = x, for a square triangle a. y may be x. A zero on the diagonal gives Inf or NaN. */
anyblas_status anyblas_trsv(anyblas_context *ctx, anyblas_matrix a, anyblas_vector x,
                            anyblas_vector y);

/* a += alpha x y^T. Pass anyblas_conjugated(y) for gerc. */
anyblas_status anyblas_ger(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_vector y, anyblas_matrix a);

/* a += alpha x x^T for a symmetric a, and a += alpha x x^H for a Hermitian one. */
anyblas_status anyblas_syr(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                           anyblas_matrix a);
anyblas_status anyblas_her(anyblas_context *ctx, double alpha, anyblas_vector x, anyblas_matrix a);

/* a += alpha x y^T + alpha y x^T, and a += alpha x y^H + conj(alpha) y x^H. */
anyblas_status anyblas_syr2(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                            anyblas_vector y, anyblas_matrix a);
anyblas_status anyblas_her2(anyblas_context *ctx, anyblas_scalar alpha, anyblas_vector x,
                            anyblas_vector y, anyblas_matrix a);

/* Level 3 ======================================================================================
 *
 * Products take matrices in full storage. An empty sum still scales c by beta. */

/* c = alpha a + beta b, for any layouts and structures. c may be a or b. */
anyblas_status anyblas_geam(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_scalar beta, anyblas_matrix b, anyblas_matrix c);

/* c = diag(x) a, for general matrices: row i is scaled by x[i]. To scale columns, pass both
 * matrices transposed. c may be a. */
anyblas_status anyblas_dgmm(anyblas_context *ctx, anyblas_vector x, anyblas_matrix a,
                            anyblas_matrix c);

/* c = alpha a b + beta c. Factors in F16 or BF16 are multiplied and summed in F32, and c is then of
 * their type, rounded once, or F32. Factors in I8 take a c in I32, and an alpha and a beta that I32
 * can hold. Their result is exact modulo 2^32. */
anyblas_status anyblas_gemm(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_matrix b, anyblas_scalar beta, anyblas_matrix c);

/* The arguments of one anyblas_gemm. */
typedef struct anyblas_product {
    anyblas_scalar alpha;
    anyblas_matrix a, b;
    anyblas_scalar beta;
    anyblas_matrix c;
} anyblas_product;

/* Computes `count` products of any shapes and layouts, in no particular order. They have the same
 * types, which may not be I8 and I32, and each may be a batch. No c may share elements with another
 * operand of any of them. If one product is refused, none is computed.
 *
 * Products whose a, b and c lie in the same three buffers run together, in at most eight launches
 * however many they are; so slice few buffers, rather than allocating many. Those with a host
 * operand run one by one. */
anyblas_status anyblas_gemm_grouped(anyblas_context *ctx, const anyblas_product *products,
                                    int64_t count);

/* The same as anyblas_gemm for a square c that is anyblas_lower or anyblas_upper: gemmtr. */
anyblas_status anyblas_gemmt(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                             anyblas_matrix b, anyblas_scalar beta, anyblas_matrix c);

/* The same where either a or b is symmetric, or Hermitian. */
anyblas_status anyblas_symm(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_matrix b, anyblas_scalar beta, anyblas_matrix c);
anyblas_status anyblas_hemm(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_matrix b, anyblas_scalar beta, anyblas_matrix c);

/* c = alpha a a^T + beta c for a symmetric c, and c = alpha a a^H + beta c for a Hermitian one. */
anyblas_status anyblas_syrk(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_scalar beta, anyblas_matrix c);
anyblas_status anyblas_herk(anyblas_context *ctx, double alpha, anyblas_matrix a, double beta,
                            anyblas_matrix c);

/* c = alpha a b^T + alpha b a^T + beta c, and c = alpha a b^H + conj(alpha) b a^H + beta c. */
anyblas_status anyblas_syr2k(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                             anyblas_matrix b, anyblas_scalar beta, anyblas_matrix c);
anyblas_status anyblas_her2k(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                             anyblas_matrix b, double beta, anyblas_matrix c);

/* c = alpha a b, where either a or b is a square triangle. c may be the other one. The zeros of the
 * triangle next to its diagonal take part in the sums, so an Inf or a NaN in the other factor can
 * reach elements of c that it would not reach in exact arithmetic. */
anyblas_status anyblas_trmm(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_matrix b, anyblas_matrix c);

/* The same with the triangle inverted: solves a c = alpha b, or c b = alpha a. OpenBLAS multiplies
 * by the diagonal's reciprocals, so on the CPU a subnormal there gives Inf; a device divides. */
anyblas_status anyblas_trsm(anyblas_context *ctx, anyblas_scalar alpha, anyblas_matrix a,
                            anyblas_matrix b, anyblas_matrix c);

#pragma GCC visibility pop

/* The names that serve several types =========================================================== */

#ifdef __cplusplus
}

#define ANYBLAS_HOST_OVERLOADS(T, type)                                                            \
    inline anyblas_storage anyblas_host(T *data, int64_t count) /* NOLINT(*-parentheses) */        \
    {                                                                                              \
        return anyblas_host_typed(data, type, count);                                              \
    }                                                                                              \
    inline anyblas_storage anyblas_host(const T *data, int64_t count)                              \
    {                                                                                              \
        return anyblas_host_const(data, type, count);                                              \
    }
ANYBLAS_HOST_OVERLOADS(float, ANYBLAS_F32)
ANYBLAS_HOST_OVERLOADS(double, ANYBLAS_F64)
ANYBLAS_HOST_OVERLOADS(std::complex<float>, ANYBLAS_C32)
ANYBLAS_HOST_OVERLOADS(std::complex<double>, ANYBLAS_C64)
ANYBLAS_HOST_OVERLOADS(int64_t, ANYBLAS_I64)
ANYBLAS_HOST_OVERLOADS(int8_t, ANYBLAS_I8)
ANYBLAS_HOST_OVERLOADS(int32_t, ANYBLAS_I32)
#undef ANYBLAS_HOST_OVERLOADS

inline anyblas_vector anyblas_conjugated(const anyblas_vector &x)
{
    return anyblas_conjugated_vector(x);
}
inline anyblas_matrix anyblas_conjugated(const anyblas_matrix &a)
{
    return anyblas_conjugated_matrix(a);
}
inline anyblas_vector anyblas_batch(const anyblas_vector &x, int64_t count, int64_t stride)
{
    return anyblas_batch_vector(x, count, stride);
}
inline anyblas_matrix anyblas_batch(const anyblas_matrix &a, int64_t count, int64_t stride)
{
    return anyblas_batch_matrix(a, count, stride);
}
inline anyblas_status anyblas_zero(anyblas_context *ctx, anyblas_vector x)
{
    return anyblas_zero_vector(ctx, x);
}
inline anyblas_status anyblas_zero(anyblas_context *ctx, anyblas_matrix a)
{
    return anyblas_zero_matrix(ctx, a);
}
inline anyblas_status anyblas_fill(anyblas_context *ctx, anyblas_scalar value, anyblas_vector x)
{
    return anyblas_fill_vector(ctx, value, x);
}
inline anyblas_status anyblas_fill(anyblas_context *ctx, anyblas_scalar value, anyblas_matrix a)
{
    return anyblas_fill_matrix(ctx, value, a);
}
inline anyblas_status anyblas_copy(anyblas_context *ctx, anyblas_storage x, anyblas_storage y)
{
    return anyblas_copy_storage(ctx, x, y);
}
inline anyblas_status anyblas_copy(anyblas_context *ctx, anyblas_vector x, anyblas_vector y)
{
    return anyblas_copy_vector(ctx, x, y);
}
inline anyblas_status anyblas_copy(anyblas_context *ctx, anyblas_matrix a, anyblas_matrix b)
{
    return anyblas_copy_matrix(ctx, a, b);
}
inline anyblas_status anyblas_print(anyblas_context *ctx, FILE *stream, anyblas_vector x)
{
    return anyblas_print_vector(ctx, stream, x);
}
inline anyblas_status anyblas_print(anyblas_context *ctx, FILE *stream, anyblas_matrix a)
{
    return anyblas_print_matrix(ctx, stream, a);
}

#else

/* clang-format off */
#define anyblas_host(data, count)                                                                  \
    _Generic((data),                                                                               \
        float *: anyblas_host_typed, double *: anyblas_host_typed, int64_t *: anyblas_host_typed,  \
        float _Complex *: anyblas_host_typed, double _Complex *: anyblas_host_typed,               \
        int8_t *: anyblas_host_typed, int32_t *: anyblas_host_typed,                               \
        default: anyblas_host_const)                                                               \
    (data, _Generic((data),                                                                        \
        float *: ANYBLAS_F32,           const float *: ANYBLAS_F32,                                \
        double *: ANYBLAS_F64,          const double *: ANYBLAS_F64,                               \
        float _Complex *: ANYBLAS_C32,  const float _Complex *: ANYBLAS_C32,                       \
        double _Complex *: ANYBLAS_C64, const double _Complex *: ANYBLAS_C64,                      \
        int8_t *: ANYBLAS_I8,           const int8_t *: ANYBLAS_I8,                                \
        int32_t *: ANYBLAS_I32,         const int32_t *: ANYBLAS_I32,                              \
        int64_t *: ANYBLAS_I64,         const int64_t *: ANYBLAS_I64), count)

#define anyblas_conjugated(view) _Generic((view),                                                  \
    anyblas_vector: anyblas_conjugated_vector, anyblas_matrix: anyblas_conjugated_matrix)(view)

#define anyblas_batch(view, count, stride) _Generic((view),                                        \
    anyblas_vector: anyblas_batch_vector, anyblas_matrix: anyblas_batch_matrix)(view, count, stride)

#define anyblas_zero(ctx, view) _Generic((view),                                                   \
    anyblas_vector: anyblas_zero_vector, anyblas_matrix: anyblas_zero_matrix)(ctx, view)

#define anyblas_fill(ctx, value, view) _Generic((view),                                            \
    anyblas_vector: anyblas_fill_vector, anyblas_matrix: anyblas_fill_matrix)(ctx, value, view)

#define anyblas_copy(ctx, from, to) _Generic((from), anyblas_storage: anyblas_copy_storage,        \
    anyblas_vector: anyblas_copy_vector, anyblas_matrix: anyblas_copy_matrix)(ctx, from, to)

#define anyblas_print(ctx, stream, view) _Generic((view),                                          \
    anyblas_vector: anyblas_print_vector, anyblas_matrix: anyblas_print_matrix)(ctx, stream, view)
/* clang-format on */

#endif
#endif
