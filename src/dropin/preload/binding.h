/* Giving each reference to a BLAS name a stub, and deciding at its first call where its calls go.
 */
#ifndef AB_DROPIN_PRELOAD_BINDING_H
#define AB_DROPIN_PRELOAD_BINDING_H

#include "dropin/preload/stubs.h"

/* Binds a stub, at a call that returns to `caller`. While a provider is being probed, its calls to
 * itself only have their provider found, and `offers` stays AB_UNBOUND. */
void ab_bind(ab_binding *binding, const void *caller);

/* A new stub in front of `provider`, or NULL if it would only pass every call on. */
ab_function ab_stub_before(ab_name *name, ab_function provider);

#endif
