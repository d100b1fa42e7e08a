/* A program with its own OpenCL queue, buffer and kernel: AnyBLAS multiplies, the kernel clips the
 * result at zero, and AnyBLAS sums that. The queue orders the three, so there are no events. */
#include <anyblas_opencl.h>

#include <stdlib.h>

static const char *source = "kernel void clip(global float *x)"
                            "{ x[get_global_id(0)] = fmax(x[get_global_id(0)], 0.0f); }";

static void must(anyblas_status status)
{
    if (status == ANYBLAS_OK)
        return;
    fprintf(stderr, "%s\n", anyblas_last_error());
    exit(EXIT_FAILURE);
}

static void must_cl(cl_int error)
{
    if (error == CL_SUCCESS)
        return;
    fprintf(stderr, "OpenCL error %d\n", error);
    exit(EXIT_FAILURE);
}

static cl_kernel build(cl_context context)
{
    cl_int error;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);

    must_cl(error);
    must_cl(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    cl_kernel clip = clCreateKernel(program, "clip", &error);
    must_cl(error);
    clReleaseProgram(program);
    return clip;
}

static float clipped_sum(cl_command_queue queue, cl_kernel clip, cl_mem memory)
{
    const float numbers[] = {1, -2, 3, -4};
    const anyblas_matrix a = anyblas_row_major(anyblas_host(numbers, 4), 2, 2);
    const size_t count = 4;
    anyblas_context *ctx;
    anyblas_storage c;
    float sum;

    must(anyblas_opencl_open(&ctx, queue));
    must(anyblas_opencl_wrap(ctx, memory, ANYBLAS_F32, &c));
    must(anyblas_gemm(ctx, 1, a, a, 0, anyblas_row_major(c, 2, 2)));
    must_cl(clSetKernelArg(clip, 0, sizeof(cl_mem), &memory));
    must_cl(clEnqueueNDRangeKernel(queue, clip, 1, NULL, &count, &count, 0, NULL, NULL));
    must(anyblas_asum(ctx, anyblas_whole(c), anyblas_host(&sum, 1)));
    anyblas_free(&c);
    anyblas_close(ctx);
    return sum;
}

int main(void)
{
    cl_platform_id platform;
    cl_device_id device;
    cl_int error;

    must_cl(clGetPlatformIDs(1, &platform, NULL));
    must_cl(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    must_cl(error);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &error);
    must_cl(error);
    cl_mem memory = clCreateBuffer(context, CL_MEM_READ_WRITE, 4 * sizeof(float), NULL, &error);
    must_cl(error);
    cl_kernel clip = build(context);

    const float sum = clipped_sum(queue, clip, memory);
    printf("the positive elements sum to %g\n", sum);
    clReleaseKernel(clip), clReleaseMemObject(memory);
    clReleaseCommandQueue(queue), clReleaseContext(context);
    return sum == 16 ? EXIT_SUCCESS : EXIT_FAILURE;
}
