/* Listing the OpenCL devices, and choosing one. */
#include "opencl/runtime/device.h"
#include "opencl/runtime/guard.h"

#include <CL/cl_ext.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLATFORMS = 16, MOST_DEVICES = 64, LONG_TEXT = 16384 };

typedef struct {
    int platforms, count;
    cl_device_id ids[MOST_DEVICES];
} device_list;

/* A platform that fails is one with no devices. PoCL's first listing must not race another. It
 * also sets signal handlers, which this guard undoes without waiting for a device to open. */
static device_list list_devices(void)
{
    AB_GUARD_SETUP();
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint found = 0;
    device_list list = {0};

    pthread_mutex_lock(&lock);
    if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &found) == CL_SUCCESS)
        list.platforms = (int)ab_min(found, MOST_PLATFORMS);
    for (int i = 0; i < list.platforms && list.count < MOST_DEVICES; i++)
        if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, (cl_uint)(MOST_DEVICES - list.count),
                           list.ids + list.count, &found) == CL_SUCCESS)
            list.count = (int)ab_min(list.count + (int64_t)found, MOST_DEVICES);
    pthread_mutex_unlock(&lock);
    return list;
}

/* OpenCL refuses to shorten a string, so it is read whole first. */
static void read_text(cl_device_id id, cl_device_info what, char *text, size_t size)
{
    char whole[LONG_TEXT] = "";
    clGetDeviceInfo(id, what, sizeof whole, whole, NULL);
    snprintf(text, size, "%.*s", (int)size - 1, whole);
}

static int capability_of(cl_device_id id)
{
    char extensions[LONG_TEXT];
    cl_uint major = 0, minor = 0;

    read_text(id, CL_DEVICE_EXTENSIONS, extensions, sizeof extensions);
    if (strstr(extensions, "cl_nv_device_attribute_query")) {
        clGetDeviceInfo(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof major, &major, NULL);
        clGetDeviceInfo(id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, sizeof minor, &minor, NULL);
    }
    return (int)(10 * major + minor);
}

anyblas_status ab_read_facts(cl_device_id id, anyblas_device *facts)
{
    cl_platform_id platform = NULL;
    cl_device_type type = 0;
    cl_device_fp_config doubles = 0;
    cl_ulong memory = 0;
    cl_uint units = 1;

    AB_TRY(ab_cl(clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL),
                 "describing the device"));
    clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetDeviceInfo(id, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof doubles, &doubles, NULL);
    clGetDeviceInfo(id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
    clGetDeviceInfo(id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    /* A simulator claims every type. */
    *facts = (anyblas_device){.memory = (int64_t)memory,
                              .units = (int)units,
                              .capability = capability_of(id),
                              .gpu = type & CL_DEVICE_TYPE_GPU && !(type & CL_DEVICE_TYPE_CPU),
                              .fp64 = doubles != 0};
    read_text(id, CL_DEVICE_NAME, facts->name, sizeof facts->name);
    read_text(id, CL_DRIVER_VERSION, facts->driver, sizeof facts->driver);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof facts->platform, facts->platform, NULL);
    return ANYBLAS_OK;
}

int ab_count_devices(void)
{
    AB_GUARD_SETUP();
    return list_devices().count;
}

anyblas_status ab_describe_device(int index, anyblas_device *facts)
{
    AB_GUARD_SETUP();
    const device_list list = list_devices();

    if (index < 0 || index >= list.count)
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "there is no OpenCL device %d: the count is %d",
                       index, list.count);
    return ab_read_facts(list.ids[index], facts);
}

typedef enum { UNUSABLE, NOT_A_GPU, SHARES_MEMORY, OWN_MEMORY } preference;

static preference preference_of(cl_device_id id)
{
    anyblas_device facts;
    cl_bool available = CL_FALSE, compiles = CL_FALSE, unified = CL_FALSE;
    char language[64];

    clGetDeviceInfo(id, CL_DEVICE_AVAILABLE, sizeof available, &available, NULL);
    clGetDeviceInfo(id, CL_DEVICE_COMPILER_AVAILABLE, sizeof compiles, &compiles, NULL);
    clGetDeviceInfo(id, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified, NULL);
    read_text(id, CL_DEVICE_OPENCL_C_VERSION, language, sizeof language);
    if (!available || !compiles || strcmp(language, "OpenCL C 1.2") < 0 ||
        ab_read_facts(id, &facts))
        return UNUSABLE;
    return !facts.gpu ? NOT_A_GPU : unified ? SHARES_MEMORY : OWN_MEMORY;
}

static anyblas_status find_best(const device_list *list, const ab_choice *choice, cl_device_id *id,
                                const char **reason)
{
    static const char *const reasons[] = {[NOT_A_GPU] =
                                              "the first OpenCL device, since none is a GPU",
                                          [SHARES_MEMORY] = "the first GPU",
                                          [OWN_MEMORY] = "the first GPU with memory of its own"};
    preference best = UNUSABLE;
    cl_device_id equals[MOST_DEVICES];
    int count = 0;

    for (int i = 0; i < list->count; i++) {
        const preference this = preference_of(list->ids[i]);
        if (this > best)
            best = this, count = 0;
        if (this == best)
            equals[count++] = list->ids[i];
    }
    if (!count || best == UNUSABLE)
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "no device is available and compiles OpenCL C 1.2");
    if (best == NOT_A_GPU && choice->mode == AB_AUTO)
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "no OpenCL device is a GPU");
    *id = equals[choice->rank % count];
    *reason = choice->rank && count > 1 ? "its turn, by local rank" : reasons[best];
    return ANYBLAS_OK;
}

/* Digits are an index, or else part of a name, such as 4090. */
static anyblas_status find_named(const device_list *list, const char *wanted, cl_device_id *id)
{
    const bool is_index = strlen(wanted) <= 2 && !wanted[strspn(wanted, "0123456789")];
    char names[AB_SENTENCE / 2] = "";

    for (int i = 0; i < list->count; i++) {
        anyblas_device facts;
        if (ab_read_facts(list->ids[i], &facts) != ANYBLAS_OK)
            continue;
        if (is_index ? strtol(wanted, NULL, 10) == i
                     : strcasestr(facts.name, wanted) || strcasestr(facts.platform, wanted)) {
            *id = list->ids[i];
            return ANYBLAS_OK;
        }
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%d (%.60s)", used ? ", " : "", i,
                 facts.name);
    }
    return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "no OpenCL device matches \"%s\": the devices are %s",
                   wanted, names);
}

anyblas_status ab_find_device(const ab_choice *choice, cl_device_id *id, const char **reason)
{
    const device_list list = list_devices();

    if (!list.platforms)
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "no OpenCL driver is registered");
    if (!list.count)
        return ab_fail(ANYBLAS_ERROR_NO_DEVICE, "no OpenCL driver offers a device");
    *reason = "the device asked for";
    return *choice->device ? find_named(&list, choice->device, id)
                           : find_best(&list, choice, id, reason);
}
