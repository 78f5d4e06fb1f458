/* The paths that a program has created. They are only geometry, which a shape copies. */
#ifndef DIP_CORE_COMPONENTS_PATH_PATHS_H
#define DIP_CORE_COMPONENTS_PATH_PATHS_H

#include "core/base/pool.h"
#include "core/vector/path.h"

#include <diptych/path.h>

/* Sets renderer->paths. */
bool dip_paths_create(dip_renderer *renderer);
void dip_paths_destroy(dip_renderer *renderer);

static inline PathBuilder *find_path(dip_renderer *renderer, const char *caller, dip_path path)
{
    return renderer ? pool_find(renderer, renderer->paths, caller, path.id) : NULL;
}

#endif
