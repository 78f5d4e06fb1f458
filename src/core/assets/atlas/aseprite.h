/* The reader of Aseprite's tags: what its parts share.
 *
 * A tag is a range of a sprite's frames. That is a range of the sheet's only if the sheet has one
 * sprite, whole. Otherwise the frames' names tell: by default they are "title (layer) #tag 7.ase",
 * with a layer or a tag only if the sheet was split by those. The number counts from 0, within the
 * tag if there is one, and counts the frames that were left out for being empty. */
#ifndef DIP_CORE_ASSETS_ATLAS_ASEPRITE_H
#define DIP_CORE_ASSETS_ATLAS_ASEPRITE_H

#include "core/assets/atlas/reader.h"
#include "core/base/strings.h"

#include <string.h>

/* Neighbouring frames whose names differ only in a rising number. */
typedef struct Sequence {
    const NumberedName *names;
    size_t count;
    Text stem, title, tag_name; /* `tag_name.start` is NULL if the stem has no "#". */
    bool has_default_names;
    size_t sprite;         /* The layers of one sprite share it. */
    const struct Tag *tag; /* The one that the names give, or NULL. */
} Sequence;

typedef struct Tag {
    const Element *element;
    dip_animation_desc animation;
    int32_t from, to;
    size_t sprite;
    bool is_named; /* By a sequence. */
} Tag;

typedef struct SpriteSheet {
    AtlasReader *reader;
    NumberedName
        *names; /* Of all the frames. Within a stem they are in the order of their numbers. */
    Sequence *sequences;
    Tag *tags;
    size_t frame_count, sequence_count, tag_count, sprite_count;
    bool has_renamed_frames; /* It is one whole sprite, some of whose names say nothing. */
} SpriteSheet;

/* Moves each number that ends a title or a tag's name into its frame's stem. It needs the tags. */
void dip_aseprite_keep_title_numbers(const SpriteSheet *sheet);
/* Fills in the names and the sequences. `meta` may list the layers. False on failure. */
bool dip_aseprite_find_sequences(SpriteSheet *sheet, const Element *meta);
/* Gives each sequence the tag that its names have in them, if they have one. */
void dip_aseprite_find_named_tags(SpriteSheet *sheet);
/* Gives each tag its sprite. Returns a tag whose sprite cannot be told, or NULL. */
const Tag *dip_aseprite_find_sprites(SpriteSheet *sheet);

static inline const char *find_mark(Text text, char mark)
{
    for (size_t i = 0; i + 1 < text.length; i++) {
        if (text.start[i] == ' ' && text.start[i + 1] == mark)
            return text.start + i;
    }
    return NULL;
}

static inline bool is_sprite_extension(const char *text)
{
    return text && (strcmp(text, ".ase") == 0 || strcmp(text, ".aseprite") == 0);
}

static inline int64_t last_number(const Sequence *sequence)
{
    return sequence->names[sequence->count - 1].number;
}

#endif
