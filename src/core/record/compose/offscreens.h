/* Offscreens are the targets that groups are composed on. They are ordinary targets to a backend,
 * and are used again as soon as the stage that reads them has closed.
 *
 * The picture of a group that has not changed is *kept* on its offscreen from frame to frame. Kept
 * pictures take no more memory than the cache's budget. */
#ifndef DIP_CORE_RECORD_COMPOSE_OFFSCREENS_H
#define DIP_CORE_RECORD_COMPOSE_OFFSCREENS_H

#include "core/record/writer.h"

typedef struct Offscreen {
    struct Offscreen *next;
    Texture *texture; /* It may be larger than was asked for. */
    Region region;    /* Scratch of the texture's size. */
    uint64_t used_frame;
} Offscreen;

/* A texture or a material that a picture was drawn with. */
typedef struct Ingredient {
    uint32_t slot;
    bool is_texture;
    uint64_t version;
} Ingredient;

typedef ARRAY(Ingredient) Ingredients;

/* What is remembered of one group, as one pass last drew it. */
typedef struct KeptPicture {
    struct KeptPicture *next;
    uint64_t owner, key;
    Ingredients ingredients;
    Offscreen *offscreen; /* NULL unless all of the picture was drawn, and there was room for it. */
    bool is_volatile;     /* It can change without its key or its ingredients doing so. */
    uint64_t used_frame, drawn_frame;
} KeptPicture;

/* A part of a render target that blurs what is behind it. */
typedef struct Backdrop {
    uint32_t target;
    Rect area, reach;
} Backdrop;

typedef struct Offscreens {
    uint64_t frame; /* It counts the frames that were recorded. */
    Offscreen *spare;
    Offscreen *busy;  /* A stack of those that open stages read. */
    Offscreen *taken; /* Those that are being drawn. */
    size_t busy_bytes, kept_bytes;
    KeptPicture **buckets;
    uint64_t swept_frame;
    Ingredients inherited; /* Of the kept pictures inside those that are being drawn. */
    /* Content that changes with time alone, and reports no edit, adds one when it is drawn. */
    uint64_t volatile_count;
    Material plain; /* It draws an offscreen as it is. */
    Constant plain_constants[BUILT_IN_CONSTANTS];
    ARRAY(Backdrop) backdrops; /* Those of the current frame, in drawing order. */
} Offscreens;

/* Sets renderer->offscreens. */
bool dip_offscreens_create(dip_renderer *renderer);
void dip_offscreens_destroy(dip_renderer *renderer);

/* Starts a record, and forgets the kept pictures that the backbuffer may lack. */
void dip_offscreens_begin_frame(dip_renderer *renderer, SurfaceContents contents);
/* Takes back every offscreen that is not kept, and frees those that have long been unused. */
void dip_offscreens_end_frame(dip_renderer *renderer);
/* Frees every offscreen, as after a failure. No record may refer to one. */
void dip_offscreens_purge(dip_renderer *renderer);

/* Returns an offscreen of at least this size, or of exactly that; or NULL after a failure. */
Offscreen *dip_offscreen_take(Writer *writer, dip_size size, bool is_exact);
/* Gives one back once the open stage has closed, or with dip_offscreen_give_back() at once. */
void dip_offscreen_hand_to_stage(Writer *writer, Offscreen *offscreen);
void dip_offscreen_give_back(Writer *writer, Offscreen *offscreen);
/* Gives back those that were handed to stages since `busy` was this. */
void dip_offscreens_release(Offscreens *offscreens, const Offscreen *busy);

/* Finds or adds an owner's picture. Returns NULL after a failure, or if this frame has already used
 * it with another key. */
KeptPicture *dip_picture_find(Writer *writer, uint64_t owner, uint64_t key);
/* Whether the picture was last drawn with this key, and would look the same now. */
bool dip_picture_is_current(const dip_renderer *renderer, const KeptPicture *picture, uint64_t key);
/* Notes that a kept picture is shown in this frame, on these pixels of the open stage. */
void dip_picture_use(Writer *writer, const KeptPicture *picture, Rect shown);
/* Drops the picture's pixels, and returns whether there is room for new ones of this size. */
bool dip_picture_make_room(Writer *writer, KeptPicture *picture, dip_size size);

/* The state from before a picture was drawn. */
typedef struct PictureStart {
    size_t object, inherited;
    uint64_t volatile_count;
} PictureStart;

PictureStart dip_picture_start(const Writer *writer);
/* Notes what the picture was drawn with, and keeps `whole` unless that is NULL. Returns whether it
 * did keep it. */
bool dip_picture_finish(Writer *writer, KeptPicture *picture, PictureStart start, uint64_t key,
                        Offscreen *whole);

/* For kept_pictures.c. */
void dip_pictures_forget(dip_renderer *renderer, uint64_t used_before, uint64_t drawn_from);
void dip_offscreen_leave(Offscreens *offscreens, Offscreen *offscreen);

static inline size_t offscreen_bytes(const Offscreen *offscreen)
{
    return (size_t)rect_area(rect_of_size(offscreen->texture->state.pixmap->size)) * sizeof(Pixel);
}

static inline void offscreen_make_spare(Offscreens *offscreens, Offscreen *offscreen)
{
    offscreen->used_frame = offscreens->frame;
    offscreen->next = offscreens->spare;
    offscreens->spare = offscreen;
}

#endif
