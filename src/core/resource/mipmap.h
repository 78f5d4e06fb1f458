/* Mip levels: which ones a shrunk frame is sampled from, and what their texels are.
 *
 * Levels belong to a frame, not to its texture, so that unpadded art does not bleed. The two axes
 * are halved separately, so that art which is squeezed one way stays sharp the other way. A level's
 * texel is the mean of an aligned block of the frame, and follows from the frame's texels alone. */
#ifndef DIP_CORE_RESOURCE_MIPMAP_H
#define DIP_CORE_RESOURCE_MIPMAP_H

#include "core/base/geometry.h"
#include "core/resource/bilinear.h"

enum {
    SHARE_BITS = 8, /* The weights of the samples in a sum add up to SHARE_ONE. */
    SHARE_ONE = 1 << SHARE_BITS,
    WIDEST_BOX = 64 /* In texels. */
};

/* The three levels that are mixed. The coarse one is the fine one halved on both axes. The middle
 * one is halved only on the axis that is nearer to its next level. */
typedef enum MipRole {
    MIP_FINE,
    MIP_MIDDLE,
    MIP_COARSE,
    MIP_ROLES
} MipRole;

typedef enum MinifyMethod {
    MINIFY_NONE,
    MINIFY_LEVELS_U, /* The middle level is halved across. */
    MINIFY_LEVELS_V, /* The middle level is halved down. */
    MINIFY_BOX
} MinifyMethod;

typedef struct ShortPoint {
    uint16_t x, y;
} ShortPoint;

static inline ShortPoint short_point(int32_t x, int32_t y)
{
    return (ShortPoint){(uint16_t)x, (uint16_t)y};
}

/* How one minified quad is sampled. All zero, it stands for a quad that is sampled plainly.
 *
 * The window is the part of the frame that levels are made of: all of it, unless it is trimmed. The
 * texels that trimming kept begin at the quad's (frame_x, frame_y) in the texture. */
typedef struct Minification {
    ShortPoint window_size;
    ShortPoint quad_start; /* Where in the window the quad's u and v are zero. */
    ShortPoint kept_start, kept_size;
    union {
        ShortPoint places[MIP_ROLES]; /* Where each level is on its page. */
        ShortPoint box;               /* The box's sides, with FINE_BITS fraction bits. */
    };
    uint8_t method;
    uint8_t fine_levels; /* How often u is halved in the low four bits, and v in the high ones. */
    uint8_t middle_share, coarse_share;
    /* For each level, the index of its page among the frame record's plus one. It is zero for the
     * frame's own texels, and for a level that has no share. */
    uint32_t pages[MIP_ROLES];
} Minification;

/* How many texels a side has after it is halved `level` times. */
static inline int32_t mip_side(int32_t side, int level)
{
    return ((side - 1) >> level) + 1;
}

static inline uint32_t mip_share(const Minification *minification, MipRole role)
{
    if (role == MIP_FINE)
        return (uint32_t)SHARE_ONE - minification->middle_share - minification->coarse_share;
    return role == MIP_MIDDLE ? minification->middle_share : minification->coarse_share;
}

static inline int mip_u_level(const Minification *minification, MipRole role)
{
    bool halves =
        role == MIP_COARSE || (role == MIP_MIDDLE && minification->method == MINIFY_LEVELS_U);
    return (minification->fine_levels & 15) + halves;
}

static inline int mip_v_level(const Minification *minification, MipRole role)
{
    bool halves =
        role == MIP_COARSE || (role == MIP_MIDDLE && minification->method == MINIFY_LEVELS_V);
    return (minification->fine_levels >> 4) + halves;
}

/* How many samples a side of a box has on each side of its middle one. */
static inline int32_t box_reach(int32_t side)
{
    return (side + FINE_ONE - 1) / (2 * FINE_ONE);
}

/* Down to this scale, one bilinear sample leaves no texel out by much, and stays the sharpest. */
#define LEAST_PLAIN_SCALE 0.75

/* How many texels of each axis one pixel spans. */
typedef struct MipFootprint {
    double u, v;
} MipFootprint;

static inline MipFootprint footprint_max(MipFootprint a, MipFootprint b)
{
    return (MipFootprint){max_real(a.u, b.u), max_real(a.v, b.v)};
}

/* A quick test of whether a quad is minified at all. `matrix` takes texels to pixels. */
static inline bool matrix_minifies(Matrix matrix)
{
    double area = matrix_determinant(matrix);
    return max_real(matrix.xy * matrix.xy + matrix.yy * matrix.yy,
                    matrix.xx * matrix.xx + matrix.yx * matrix.yx) *
               (LEAST_PLAIN_SCALE * LEAST_PLAIN_SCALE) >
           area * area;
}

/* `matrix` takes texels to pixels. If it has no area, the footprint is not minified. */
static inline MipFootprint matrix_footprint(Matrix matrix)
{
    double area = fabs(matrix_determinant(matrix));
    if (area == 0)
        return (MipFootprint){0, 0};
    if (matrix.xy == 0 && matrix.yx == 0)
        return (MipFootprint){fabs(matrix.yy) / area, fabs(matrix.xx) / area};
    return (MipFootprint){sqrt(matrix.xy * matrix.xy + matrix.yy * matrix.yy) / area,
                          sqrt(matrix.xx * matrix.xx + matrix.yx * matrix.yx) / area};
}

/* The level of detail of each axis: its level, with the next level's share as SHARE_BITS fraction
 * bits. Both are zero for a frame that is to be sampled plainly. */
typedef struct MipDetail {
    int32_t u, v;
} MipDetail;

MipDetail dip_mip_detail(MipFootprint footprint, dip_size frame);

static inline void minification_set_shares(Minification *minification, MipDetail detail)
{
    int32_t u_share = detail.u % SHARE_ONE;
    int32_t v_share = detail.v % SHARE_ONE;
    minification->coarse_share = (uint8_t)min_int(u_share, v_share);
    minification->middle_share = (uint8_t)max_int(u_share - v_share, v_share - u_share);
}

/* Returns a number that is the same for details that read the same levels. It is not zero if they
 * minify. */
static inline uint32_t detail_levels(MipDetail detail)
{
    int32_t u_share = detail.u % SHARE_ONE;
    int32_t v_share = detail.v % SHARE_ONE;
    return (uint32_t)(detail.u / SHARE_ONE | detail.v / SHARE_ONE << 4 | (u_share > v_share) << 8 |
                      (u_share < v_share) << 9 | (min_int(u_share, v_share) > 0) << 10);
}

/* Chooses the levels and their shares, or with `has_levels` false the box, for a frame of which
 * trimming kept `kept`, and gives the window within the frame. `quad_start`, `places` and `pages`
 * are left to the caller. Returns false if the frame is to be sampled plainly. */
bool dip_minification_choose(MipFootprint footprint, dip_size frame, Rect kept, bool has_levels,
                             Minification *minification, Rect *window);

/* The window that holds a level of a frame, whichever role the level has. A quad's own window is
 * that of its fine level. */
Rect dip_mip_window(dip_size frame, Rect kept, int u_level, int v_level);

/* How many texels from a pixel's centre a texel may lie and still change the pixel. */
dip_size dip_minification_reach(const Minification *minification);

/* One level of a window, and the texels that it is made from. */
typedef struct MipLevel {
    const Pixel *kept; /* The first of the window's texels that are stored. The rest are clear. */
    ptrdiff_t kept_stride;
    Rect kept_rect; /* Within the window. */
    dip_size window;
    int u_level, v_level;
    Pixel *texels;
    ptrdiff_t stride;
} MipLevel;

/* Makes a rectangle of a level's texels. Returns those that it wrote, which may be a few more. */
Rect dip_mip_level_build(const MipLevel *level, Rect part);

#endif
