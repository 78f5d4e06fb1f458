/* Writes a group into the frame record: one mechanism for nodes, layers, views and the canvas.
 *
 * A plain group only narrows the clip. A composed one has its children drawn on an offscreen,
 * through a view whose pixels count from that offscreen's corner. Only what the dirty region can
 * show of it is drawn, unless the picture is worth keeping. */
#ifndef DIP_CORE_RECORD_COMPOSE_COMPOSING_H
#define DIP_CORE_RECORD_COMPOSE_COMPOSING_H

#include "core/record/writer.h"
#include "core/scene/group_view.h"

typedef struct GroupDraw {
    GroupForm form;
    /* Writes the children, and then their masks. It may be called for any of the writer's purposes,
     * or not at all. */
    void (*write_children)(Writer *writer, const LayerView *view, void *context);
    void *context;

    /* The picture may be kept if `owner` is not zero. That tells the group from others, and
     * `version` tells its contents apart. */
    uint64_t owner, version;
    bool has_view_clip; /* Something inside is clipped in view pixels. */
    /* Another draw is the one in which the group blurs or wipes what is behind it. In this one a
     * group that replaces blends normally, and one that keeps inside is left out. */
    bool spares_backdrop;
} GroupDraw;

/* `view` has entered the group. */
void dip_write_group(Writer *writer, const LayerView *view, const GroupDraw *draw);

/* Draws all of an offscreen of this size, to be used as a paint. The caller then hands it to the
 * stage. `is_exact` is as for dip_offscreen_take(). Returns NULL after a failure. */
struct Offscreen *dip_compose_tile(Writer *writer, dip_size size, bool is_exact,
                                   void (*write)(Writer *writer, void *context), void *context);

#endif
