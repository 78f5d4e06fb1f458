/* The scene: layers, the members that lie on them, and the views that show them.
 *
 * The scene is only data and knows nothing of damage. A member's setters report theirs to the
 * damage sink. Layers and views report none: a frame compares its layer views with the last
 * frame's. */
#ifndef DIP_CORE_SCENE_SCENE_H
#define DIP_CORE_SCENE_SCENE_H

#include "core/base/check.h"
#include "core/base/pool.h"
#include "core/resource/target_mapping.h"
#include "core/resource/texture_state.h"
#include "core/scene/group_view.h"
#include "core/scene/spatial_index.h"
#include "core/scene/transition.h"

#include <diptych/camera.h>
#include <diptych/view.h>

enum {
    ALL_LAYER_FLAGS = DIP_LAYER_OVERLAY | DIP_LAYER_Y_SORT | DIP_LAYER_FREE_ORDER | DIP_LAYER_SNAP
};

/* A longer time since the last frame means that the program was asleep, and not that it is owed. */
#define LONGEST_FRAME_SECONDS 0.1

typedef ARRAY(Rank *) Ranking;

/* What has ever been inside a group, or inside a layer's groups: a bit for each MemberKind, and
 * these. A sprite counts only once it has fallen asleep. */
enum {
    HOLDS_BACKDROP = 1 << MEMBER_KINDS,
    HOLDS_VIEW_CLIP = 2 << MEMBER_KINDS /* A node with a clip in view pixels. */
};

/* The content of a group's node. See group.h. */
typedef struct Group {
    Node *node;
    SpatialIndex members; /* The children, of every kind. */
    Words style;          /* It is empty for the plain style. */
    Box content;          /* These two are as in GroupForm. */
    int32_t margin;
    uint32_t holds;
    uint32_t mask_count;      /* How many of the children are masks that are shown. */
    bool is_stale, is_edited; /* Its bounds, and its version, have yet to follow a change. */
    uint64_t version;         /* It goes up when anything inside changes. */
    struct Group *next_active, **active_link;
} Group;

/* A layer's clock read `reading` when the scene's read `since`. */
typedef struct LayerClock {
    double scale, since, reading;
} LayerClock;

typedef struct Layer {
    Rank rank; /* An overlay's order is raised above every world layer's. */
    dip_layer id;
    int32_t order;
    uint32_t flags;
    bool visible;
    bool clipped;
    float opacity;
    dip_point parallax, offset;
    dip_point repeat;
    bool has_warned; /* A view has needed too many copies of it. */
    LayerClock clock;
    Transition transition;
    Rect clip;
    SpatialIndex members[MEMBER_KINDS];
    uint32_t holds;
    Words style;
} Layer;

/* When this is zeroed, the camera follows nothing. */
typedef struct Following {
    bool is_active;
    dip_follow desc;      /* Its pointer is not used. */
    const Member *member; /* The sprite or the node, for as long as `pool` has `id`; or NULL. */
    const Pool *pool;
    uint64_t id;
    dip_point point; /* What is followed if there is no member. */
    /* The middle of the dead zone at `time`, on the target's layer. Without one, that is where the
     * target was. */
    dip_point position;
    double time;
    dip_point trail; /* The offset from where the camera is heading to where it is. */
} Following;

/* The last target that a view was drawn on. */
typedef struct ViewTarget {
    uint32_t render_target;
    dip_size size;
    /* The mapping from the backbuffer's pixels. A target that has not been found is taken to fill
     * the logical picture. */
    TargetMapping mapping;
} ViewTarget;

typedef struct View {
    Rank rank;
    dip_view id;
    bool visible;
    bool fills_surface;
    Rect viewport;       /* The viewport at the size of Scene.viewport_basis. */
    dip_camera camera;   /* The camera before bounds: see dip_view_resolve(). */
    dip_point direction; /* The cosine and sine of the camera's rotation. */
    Following following;
    Transition transition;
    bool was_panned; /* A tween has moved the camera since it last followed anything. */
    bool is_held;    /* This scene frame has moved the camera, and is not to move it again. */
    bool was_drawn;
    bool is_on_target; /* Questions about the view are answered for `target`. */
    ViewTarget target;
    bool bounded;
    Box bounds;
    dip_color background;
    Words style;
    bool shows_all;
    uint64_t shown[DIP_MAX_LAYERS / 64]; /* A bit for each layer slot. */
} View;

/* What has lately happened to the members that have one value of Member.page. */
typedef struct PageMarks {
    uint64_t changed_frame;
    bool is_reordered; /* One has come or gone, or has another z, material or texture. */
} PageMarks;

typedef struct Scene {
    Pool layers, views;
    Ranking layer_order, view_order; /* Both are in order from back to front. */
    dip_layer default_layer;
    dip_view default_view;
    ARRAY(Group *) groups; /* By the slots of their nodes. */
    Group *active_groups;
    int32_t group_margin;  /* The largest margin that any group's node has had. */
    size_t backdrop_count; /* How many styles, wherever they are kept, blur a backdrop. */

    ViewSurface surface; /* The backbuffer. Its size, the logical size, is 0x0 until it is known. */
    /* The logical size when a viewport was last set. Scaling always starts from here, so rounding
     * does not build up, and all views share it, so those that meet go on meeting. */
    dip_size viewport_basis;

    double time;        /* The animation clock. Each paint sets it before its steps. */
    uint64_t retimings; /* How often the clock of any layer, or of any member, has changed. */
    uint64_t frame;     /* How often the edits of a frame have ended. */
    ARRAY(PageMarks) page_marks;
    uint64_t last_serial;
    uint64_t last_drawn_serial; /* Members up to this one were there in the last frame. */
    Pixel clear;
    /* The last frame's edits changed a member or moved a camera or a layer, even if out of sight or
     * by less than snapping shows. */
    bool has_changed;
    /* How many of this frame's changed members only stepped an animation, which is no such edit. */
    size_t animated_count;
    uint64_t positions_hash; /* A hash of the cameras' and layers' positions at that frame. */
} Scene;

/* Sets renderer->scene, which dip_scene_destroy() frees even after a failure. */
bool dip_scene_create(dip_renderer *renderer);
void dip_scene_destroy(dip_renderer *renderer);

void dip_scene_set_surface(Scene *scene, ViewSurface surface);

/* Ends the edits of one frame. Their damage must have been reported. */
void dip_scene_end_edits(const dip_renderer *renderer);

/* Destroys a layer that has no members left. */
void dip_scene_remove_layer(dip_renderer *renderer, Layer *layer);

/* Adds a rank in its place. The ranking must have room for it. */
void dip_ranking_insert(Ranking *ranking, Rank *rank);
void dip_ranking_remove(Ranking *ranking, const Rank *rank);

/* Returns the viewport at the current logical size. It may reach past the surface. */
Rect dip_view_viewport(const Scene *scene, const View *view);

/* Returns the viewport on the backbuffer or on a target. */
static inline Rect view_viewport_on(const Scene *scene, const View *view, ViewSurface surface)
{
    return view->fills_surface ? rect_of_size(surface.size) : dip_view_viewport(scene, view);
}

/* Returns the map from the world to pixels, about the camera's position and its anchor. */
static inline Matrix view_matrix(const View *view)
{
    double cosine = view->direction.x * view->camera.zoom;
    double sine = view->direction.y * view->camera.zoom;
    return (Matrix){cosine, sine, -sine, cosine};
}

static inline dip_point view_anchor(const View *view, Rect viewport)
{
    dip_size size = rect_size(viewport);
    return (dip_point){viewport.left + (double)view->camera.anchor.x * size.width,
                       viewport.top + (double)view->camera.anchor.y * size.height};
}

/* Returns the surface for which questions about the view are answered. */
static inline ViewSurface view_surface(const Scene *scene, const View *view)
{
    return view->is_on_target ? unscaled_surface(view->target.size) : scene->surface;
}

void dip_view_set_surface(View *view, uint32_t render_target, dip_size size);

/* These convert between logical pixels and the pixels of the surface that the view is drawn on. */
dip_point dip_view_from_logical(const Scene *scene, const View *view, dip_point logical);
dip_point dip_view_to_logical(const Scene *scene, const View *view, dip_point point);

/* Whether the view is visible, and its viewport appears at the point. */
bool dip_view_shows_point(const Scene *scene, const View *view, dip_point logical);

/* Returns a copy of the view with its camera where a frame drawn now, on this surface,
 * would have it: after following, and within the bounds. */
View dip_view_resolve(const Scene *scene, const View *view, ViewSurface surface);

/* Returns the layer whose coordinates the target is in. */
const Layer *dip_followed_layer(const Scene *scene, const Following *following);
/* Moves a following camera on to the scene's time. */
void dip_view_catch_up(const Scene *scene, View *view);
/* Catches up only once in a scene frame, so that all of the frame's passes and answers agree. */
void dip_view_hold(const Scene *scene, View *view);
/* Moves on the cameras that are not held, and releases those that are. Returns whether any has
 * further to go. */
bool dip_cameras_advance(Scene *scene);

/* Works as edit_view() does. A position that a script then sets lasts for its frame, even while
 * following. */
View *dip_view_edit_camera(dip_renderer *renderer, const char *caller, dip_view id);

/* Makes the layer view of a view's own pixels on a surface, as its transition leaves them. */
LayerView dip_place_view(const Scene *scene, const View *view, ViewSurface surface);
/* Makes the layer view of a layer. The view must have been resolved for the surface, and `pixels`
 * shows its pixels there. */
LayerView dip_place_layer(const Scene *scene, const View *view, const Layer *layer,
                          const LayerView *pixels, Displacement to_pixels);

/* These report a bad id, and give NULL for it or for a NULL renderer. */
static inline Layer *find_layer(dip_renderer *renderer, const char *caller, dip_layer id)
{
    return renderer ? pool_find(renderer, &renderer->scene->layers, caller, id.id) : NULL;
}

static inline View *find_view(dip_renderer *renderer, const char *caller, dip_view id)
{
    return renderer ? pool_find(renderer, &renderer->scene->views, caller, id.id) : NULL;
}

bool dip_check_layers(dip_renderer *renderer, const char *caller, const dip_layer *layers,
                      size_t count);

/* These are like the `find_` functions, for a caller that is about to make a change. */
static inline Layer *edit_layer(dip_renderer *renderer, const char *caller, dip_layer id)
{
    return dip_check_editable(renderer, caller) ? find_layer(renderer, caller, id) : NULL;
}

static inline View *edit_view(dip_renderer *renderer, const char *caller, dip_view id)
{
    return dip_check_editable(renderer, caller) ? find_view(renderer, caller, id) : NULL;
}

static inline Layer *find_layer_or_default(dip_renderer *renderer, const char *caller, dip_layer id)
{
    return find_layer(renderer, caller, id.id ? id : dip_default_layer(renderer));
}

static inline View *find_view_or_default(dip_renderer *renderer, const char *caller, dip_view id)
{
    return find_view(renderer, caller, id.id ? id : dip_default_view(renderer));
}

static inline Layer *scene_layer(const Scene *scene, uint32_t slot)
{
    return pool_at(&scene->layers, slot);
}

/* Returns NULL for a member that lies directly on its layer. */
static inline Group *member_parent(const Scene *scene, const Member *member)
{
    return member_has_parent(member) ? scene->groups.items[member->container - DIP_MAX_LAYERS]
                                     : NULL;
}

/* Returns the member's outermost ancestor, or itself. */
static inline const Member *member_root(const Scene *scene, const Member *member)
{
    while (member_has_parent(member))
        member = &scene->groups.items[member->container - DIP_MAX_LAYERS]->node->member;
    return member;
}

static inline Layer *member_layer(const Scene *scene, const Member *member)
{
    return scene_layer(scene, member_root(scene, member)->container);
}

/* Returns what a layer's clock reads at a time of the scene's. */
static inline double layer_time(const Layer *layer, double scene_time)
{
    return layer->clock.reading + max_real(scene_time - layer->clock.since, 0) * layer->clock.scale;
}

/* Returns how long the scene's clock takes for a wait on a layer's. */
static inline double layer_wait(const Layer *layer, double seconds)
{
    return layer->clock.scale > 0 ? seconds / layer->clock.scale : INFINITY;
}

static inline SpatialIndex *member_index(const Scene *scene, const Member *member)
{
    return member_has_parent(member)
               ? &scene->groups.items[member->container - DIP_MAX_LAYERS]->members
               : &scene_layer(scene, member->container)->members[member->kind];
}

/* Notes that something inside a group has changed. */
void dip_group_touch(Scene *scene, Group *group);

static inline void member_touch_parent(Scene *scene, const Member *member)
{
    if (member_has_parent(member))
        dip_group_touch(scene, member_parent(scene, member));
}

/* Tells a member's ancestors and its layer what they now hold. */
static inline void member_note_held(const Scene *scene, const Member *member, uint32_t bits)
{
    for (Group *group = NULL; (group = member_parent(scene, member)); member = &group->node->member)
        group->holds |= bits;
    scene_layer(scene, member->container)->holds |= bits;
}

/* Call this before growing the extent of a member that reports the damage within it by itself. */
static inline void member_will_grow(Scene *scene, Member *member)
{
    member_touch_parent(scene, member);
    if (member->state == MEMBER_STATIC)
        dip_index_make_dynamic(member_index(scene, member), member);
}

static inline Layer *layer_in_order(const Scene *scene, size_t index)
{
    return (Layer *)scene->layer_order.items[index];
}

static inline View *view_in_order(const Scene *scene, size_t index)
{
    return (View *)scene->view_order.items[index];
}

static inline bool view_shows(const View *view, const Layer *layer)
{
    uint32_t slot = id_slot(layer->id.id);
    return layer->visible && (view->shows_all || view->shown[slot / 64] >> slot % 64 & 1);
}

#endif
