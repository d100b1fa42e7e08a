/* anyblas info: the devices, and the choice among them. */
#include "tool/number.h"
#include "tool/tool.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#define NVIDIA_DRIVER "libnvidia-opencl.so.1"

static const char usage[] =
    "usage: anyblas info\n"
    "\n"
    "Lists the OpenCL devices, the one that `auto` takes and why, and the OpenBLAS in use.\n";

static void print_device(int index, const anyblas_device *device)
{
    printf("  %d: %s\n", index, device->name);
    printf("     %s, %.1f GiB, %d compute units, %s", device->gpu ? "GPU" : "not a GPU",
           (double)device->memory / (1 << 30), device->units, device->fp64 ? "FP64" : "no FP64");
    if (device->capability)
        printf(", compute capability %d.%d", device->capability / 10, device->capability % 10);
    printf("\n     %s, driver %s\n", device->platform, device->driver);
}

static bool print_choice(const char *label, const char *backend)
{
    anyblas_context *ctx;
    anyblas_description about;

    if (anyblas_open(&ctx, backend) != ANYBLAS_OK) {
        fprintf(stderr, "anyblas: %s\n", anyblas_last_error());
        return false;
    }
    must(anyblas_describe(ctx, &about));
    if (backend)
        printf("CPU backend: %s\n", about.openblas);
    printf("%s takes %s: %s\n", label, *about.device.name ? about.device.name : "the CPU",
           about.reason);
    if (*about.device.name)
        printf("Its kernels are of tier %s.\n", tier_name(about.tier));
    anyblas_close(ctx);
    return true;
}

/* Containers often have the driver's library without the file that tells the loader of it. */
static void advise_on_nvidia(void)
{
    if (WITH_OPENCL && dlopen(NVIDIA_DRIVER, RTLD_LAZY | RTLD_LOCAL))
        printf("\nNVIDIA's OpenCL driver is installed, but the OpenCL loader does not offer it.\n"
               "To register it, run as root:\n\n"
               "    mkdir -p /etc/OpenCL/vendors\n"
               "    echo " NVIDIA_DRIVER " > /etc/OpenCL/vendors/nvidia.icd\n\n"
               "Without root, some loaders take OCL_ICD_FILENAMES=" NVIDIA_DRIVER ".\n"
               "If it is registered already, the driver sees no GPU: try nvidia-smi.\n");
}

int info_command(int argc, char **argv)
{
    const char *setting = getenv("ANYBLAS_BACKEND");
    bool nvidia = false;

    next_option(argc, argv, &(struct option){0}, usage);
    refuse_operands(argc, argv);
    const int count = anyblas_device_count();
    printf("AnyBLAS %s\nOpenCL devices:%s\n", anyblas_version(), count ? "" : " none");
    for (int i = 0; i < count; i++) {
        anyblas_device device;
        if (anyblas_get_device(i, &device) != ANYBLAS_OK) {
            printf("  %d: %s\n", i, anyblas_last_error());
            continue;
        }
        print_device(i, &device);
        nvidia |= device.capability != 0;
    }
    const bool opened = print_choice("auto", "auto") &&
                        (!setting || !*setting || print_choice("ANYBLAS_BACKEND", NULL));
    if (!nvidia)
        advise_on_nvidia();
    return opened ? EXIT_SUCCESS : EXIT_FAILURE;
}
