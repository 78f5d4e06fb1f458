/* Parts of one texture that are copied onto another, such as an atlas's frames on its pages.
 *
 * The texture that has the copies owns these records, and each is on a list of its source, so that
 * an update of the source finds it. Neither texture keeps the other alive. */
#ifndef DIP_CORE_RESOURCE_TEXTURE_COPY_H
#define DIP_CORE_RESOURCE_TEXTURE_COPY_H

#include "core/base/geometry.h"

typedef struct TextureCopy {
    struct Texture *page; /* The texture that has the copy. */
    Rect source;
    int32_t x, y;          /* The upright copy's top left texel, on the page. */
    int32_t quarter_turns; /* From 0 to 3: how the texels lie in the source, clockwise. */
    /* The top left of the copy with its transparent border. A page's copies are in the order of
     * these, row by row. */
    int32_t cell_x, cell_y;
    /* These two outlast the source. */
    uint64_t source_serial;
    dip_size source_size;
    struct Texture *unpacked; /* See unpacked.h. It may be NULL. */
    struct TextureCopy *next;
    struct TextureCopy **link; /* What points at this record; NULL once the source has gone. */
} TextureCopy;

/* Returns where a part of the source lies on the page. */
static inline Rect texture_copy_map(const TextureCopy *copy, Rect part)
{
    dip_size size = rect_size(copy->source);
    part = rect_translate(part, -copy->source.left, -copy->source.top);
    for (int32_t turn = 0; turn < copy->quarter_turns; turn++) {
        part = (Rect){part.top, size.width - part.right, part.bottom, size.width - part.left};
        size = (dip_size){size.height, size.width};
    }
    return rect_translate(part, copy->x, copy->y);
}

/* Returns where a rectangle of the page lies in the source. */
static inline Rect texture_copy_unmap(const TextureCopy *copy, Rect part)
{
    dip_size size = rect_size(texture_copy_map(copy, copy->source));
    part = rect_translate(part, -copy->x, -copy->y);
    for (int32_t turn = 0; turn < copy->quarter_turns; turn++) {
        part = (Rect){size.height - part.bottom, part.left, size.height - part.top, part.right};
        size = (dip_size){size.height, size.width};
    }
    return rect_translate(part, copy->source.left, copy->source.top);
}

static inline void texture_copy_link(TextureCopy *copy, TextureCopy **list)
{
    copy->next = *list;
    copy->link = list;
    if (copy->next)
        copy->next->link = &copy->next;
    *list = copy;
}

static inline void texture_copy_unlink(TextureCopy *copy)
{
    if (!copy->link)
        return;
    *copy->link = copy->next;
    if (copy->next)
        copy->next->link = copy->link;
    copy->link = NULL;
}

#endif
