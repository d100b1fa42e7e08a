/* The ranks of a job spread over a machine's GPUs. */
#include "tests/support/shim.h"
#include "tests/support/tap.h"

#include <stdlib.h>
#include <string.h>

static void takes(const char *variable, const char *rank, int index)
{
    anyblas_context *ctx;
    anyblas_description about;
    anyblas_device expected;

    setenv(variable, rank, 1);
    need(anyblas_open(&ctx, "auto"));
    need(anyblas_describe(ctx, &about));
    need(anyblas_get_device(index % anyblas_device_count(), &expected));
    ok(!strcmp(about.device.name, expected.name), "%s=%s takes %s", variable, rank,
       about.device.name);
    anyblas_close(ctx);
}

int main(void)
{
    setenv("POCL_DEVICES", "basic pthread", 1); /* two devices, with different names */
    shim.type = CL_DEVICE_TYPE_GPU;
    if (anyblas_device_count() < 2) {
        skip("all", "there are not two OpenCL devices");
        return done();
    }
    takes("SLURM_LOCALID", "x", 0);
    takes("SLURM_LOCALID", "1", 1);
    takes("MPI_LOCALRANKID", "0", 0);
    takes("OMPI_COMM_WORLD_LOCAL_RANK", " 7 ", 7);
    takes("OMPI_COMM_WORLD_LOCAL_RANK", "2", 2);
    return done();
}
