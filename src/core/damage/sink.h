/* How changes are reported to whoever repaints only what changed. */
#ifndef DIP_CORE_DAMAGE_SINK_H
#define DIP_CORE_DAMAGE_SINK_H

#include "core/base/geometry.h"

/* A render target is what a frame draws on: the backbuffer, or the target in that texture slot. */
enum {
    MAIN_TARGET = 0
};

typedef enum DamageKind {
    DAMAGE_LAYER,  /* `box` on the layer in slot `layer`, wherever that is shown. */
    DAMAGE_SURFACE /* `rect`, in pixels of `render_target`. It may be empty, or reach past that. */
} DamageKind;

typedef struct Damage {
    DamageKind kind;
    uint32_t layer, render_target;
    Box box;
    int32_t margin; /* Pixels around the box that have changed too. */
    Rect rect;
} Damage;

typedef struct DamageSink {
    /* Returns false once it needs to hear no more before the next scene frame. */
    bool (*take)(void *context, const Damage *damage);
    void *context;
    bool listening; /* While it is false, nobody need work out any damage. */
} DamageSink;

static inline void damage_layer(DamageSink *sink, uint32_t layer, Box box, int32_t margin)
{
    if (sink->listening)
        sink->listening = sink->take(
            sink->context,
            &(Damage){.kind = DAMAGE_LAYER, .layer = layer, .box = box, .margin = margin});
}

static inline void damage_surface(DamageSink *sink, uint32_t render_target, Rect rect)
{
    if (sink->listening)
        sink->listening = sink->take(
            sink->context,
            &(Damage){.kind = DAMAGE_SURFACE, .render_target = render_target, .rect = rect});
}

#endif
