/* Creates and destroys the built-in component types together, so that the renderer need not know
 * them one by one. */
#ifndef DIP_CORE_COMPONENTS_COMPONENTS_H
#define DIP_CORE_COMPONENTS_COMPONENTS_H

#include "core/base/renderer.h"

/* This needs the pipeline. Call dip_components_destroy() even after a failure. */
bool dip_components_create(dip_renderer *renderer);
void dip_components_destroy(dip_renderer *renderer);

#endif
