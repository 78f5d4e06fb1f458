/* The built-in component types, as one module. */
#ifndef DIP_CORE_COMPONENTS_COMPONENTS_H
#define DIP_CORE_COMPONENTS_COMPONENTS_H

#include "core/base/renderer.h"

/* It needs the pipeline. dip_components_destroy() frees them even after a failure. */
bool dip_components_create(dip_renderer *renderer);
void dip_components_destroy(dip_renderer *renderer);

#endif
