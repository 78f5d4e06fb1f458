/* Groups as nodes, for the parts of the library that make them. */
#ifndef DIP_CORE_COMPONENTS_GROUP_GROUP_NODE_H
#define DIP_CORE_COMPONENTS_GROUP_GROUP_NODE_H

#include <diptych/group.h>

/* Works as dip_group_create() does, and names `caller` in any error. */
dip_node dip_group_add(dip_renderer *renderer, const char *caller, const dip_node_desc *node,
                       const dip_group_desc *desc);

#endif
