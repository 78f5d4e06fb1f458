/* A group style is a checked dip_group_desc, as one block of memory that points to nothing but its
 * materials. Groups, layers, views and the canvas each keep a plain copy of it.
 *
 * An effect's sizes are in the group's units. This module also turns them into pixels, and says how
 * far they carry a change. Drawing and damage both ask here, so they cannot disagree. */
#ifndef DIP_CORE_SCENE_GROUP_STYLE_H
#define DIP_CORE_SCENE_GROUP_STYLE_H

#include "core/primitive/quad.h"
#include "core/resource/resources.h"

#include <diptych/group.h>

enum {
    MOST_SHADER_REACH = 256 /* A shader that reaches further counts as reading anywhere. */
};

typedef struct GroupEffect {
    dip_effect_kind kind;
    float sigma, spread;
    dip_vec2 offset;
    dip_vec2 sharpness; /* The part of the sigma that each of the group's axes goes without. */
    dip_color color;
    float matrix[16];
    Material *material;
} GroupEffect;

/* What a transition has uncovered, in view pixels: a circle, or with a normal a rectangle that lies
 * behind the line through the centre. A radius of zero means that nothing is covered. */
typedef struct Reveal {
    dip_point center, normal;
    double radius;
} Reveal;

typedef struct GroupStyle {
    size_t word_count; /* The size of the whole block. */
    uint64_t hash;
    uint64_t picture_hash; /* Of only what the composed picture depends on, before it is blended. */
    float opacity, backdrop_sigma;
    dip_blend blend; /* A mask's is keep-inside or erase. */
    dip_mask mask;
    bool is_isolated, sorts_by_y;
    bool runs_material; /* An effect may paint where the children do not. */
    bool reads_anywhere;
    uint32_t clip_word; /* Where in the block the clip's drawable starts, or zero. */
    Box clip_box;
    Reveal reveal; /* A second clip, which only a plan's copy of a style can have. */
    /* All the effects together reach no further than this many units, and then pixels. */
    Box reach;
    int32_t margin;
    int32_t effect_count;
    GroupEffect effects[];
} GroupStyle;

/* A Gaussian blur along one axis: halve so many times, convolve, and enlarge again. */
typedef struct BlurAxis {
    int32_t halvings, radius;
    double variance; /* Of the convolution, which is what halving and enlarging leave to do. */
} BlurAxis;

/* An effect in pixels. */
typedef struct PlacedEffect {
    BlurAxis x, y;
    double spread;
    dip_point offset;
    /* A pixel p of the input can change the output from p + (left, top) to p + (right, bottom). */
    Rect reach;
} PlacedEffect;

/* Returns the style of a zeroed descriptor. */
const GroupStyle *dip_plain_style(void);

/* Appends a copy of the style to `words`, which must have room. */
void dip_style_keep(dip_renderer *renderer, Words *words, const GroupStyle *style);
/* Releases all the styles in `words`, and empties it. */
void dip_styles_release(dip_renderer *renderer, Words *words);
/* Makes `words` hold only a copy of the style. On failure it is unchanged. */
bool dip_style_replace(dip_renderer *renderer, Words *words, const GroupStyle *style);

/* Adds an effect's reach to the style's. */
void dip_style_measure_effect(GroupStyle *style, const GroupEffect *effect);

/* `matrix` takes the group's units to pixels. */
PlacedEffect dip_effect_place(const GroupEffect *effect, Matrix matrix);
/* Returns the reach of the style's effects from `first` on, leaving out any that reads anywhere. */
Rect dip_style_reach(const GroupStyle *style, Matrix matrix, int32_t first);

static inline const GroupStyle *style_at(const Words *words, size_t index)
{
    return (const GroupStyle *)(const void *)&words->items[index];
}

/* Returns the one style in `words`, or the plain one if there is none. */
static inline const GroupStyle *style_in(const Words *words)
{
    return words->count > 0 ? style_at(words, 0) : dip_plain_style();
}

/* Whether the style changes pixels wherever its clip lets it, however little content there is. */
static inline bool style_is_unbounded(const GroupStyle *style)
{
    return style->backdrop_sigma > 0 || blend_changes_under_transparency(style->blend);
}

/* Returns the pixels that a change in `rect` can reach. */
static inline Rect rect_spread(Rect rect, Rect reach)
{
    if (rect_is_empty(rect))
        return (Rect){0};
    return (Rect){rect.left + reach.left, rect.top + reach.top, rect.right + reach.right,
                  rect.bottom + reach.bottom};
}

/* Returns the pixels that can reach `rect`. */
static inline Rect rect_gather(Rect rect, Rect reach)
{
    return rect_spread(rect, (Rect){-reach.right, -reach.bottom, -reach.left, -reach.top});
}

static inline Rect reach_add(Rect a, Rect b)
{
    const int32_t most = 2 * DIP_MAX_SIZE;
    return (Rect){max_int(a.left + b.left, -most), max_int(a.top + b.top, -most),
                  min_int(a.right + b.right, most), min_int(a.bottom + b.bottom, most)};
}

#define REACH_ANYWHERE rect_grow((Rect){0}, 2 * DIP_MAX_SIZE)

#endif
