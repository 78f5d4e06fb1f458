/* Checks a dip_group_desc, and makes a style of it. */
#ifndef DIP_CORE_COMPONENTS_GROUP_GROUP_DESC_H
#define DIP_CORE_COMPONENTS_GROUP_GROUP_DESC_H

#include "core/scene/group_style.h"

/* The fields of a descriptor that not everything may have. */
enum {
    ALLOWS_MASK = 1,
    ALLOWS_Y_SORT = 2
};

/* Returns a style that lasts until the next draft, or NULL. `desc` may be NULL. */
const GroupStyle *dip_style_draft(dip_renderer *renderer, const char *caller,
                                  const dip_group_desc *desc, uint32_t allowed);

#endif
