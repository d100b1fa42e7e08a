/* The calls that need arithmetic, compiled once a type from routines.inc. */
#ifndef AB_TYPED_H
#define AB_TYPED_H

#include "core/call.h"

void ab_cpu_run_f32(const ab_call *call);
void ab_cpu_run_f64(const ab_call *call);
void ab_cpu_run_c32(const ab_call *call);
void ab_cpu_run_c64(const ab_call *call);

#endif
