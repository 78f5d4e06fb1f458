/* Turns the tags of an Aseprite sprite sheet into animations. This header is what the parts of that
 * reader share.
 *
 * A tag is a range of a sprite's frames. It is also a range of the sheet's frames only if the sheet
 * holds exactly one whole sprite. Otherwise the reader works from the frames' names. By default
 * they are "title (layer) #tag 7.ase", with a layer or a tag only if the sheet was split by layers
 * or tags. The number counts from 0, within the tag if there is one, and counts the frames that
 * were left out for being empty. */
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
    size_t sprite;         /* The sprite's index. All the layers of one sprite have the same one. */
    const struct Tag *tag; /* The tag that the frames' names mention, or NULL. */
} Sequence;

typedef struct Tag {
    const Element *element;
    dip_animation_desc animation;
    int32_t from, to;
    size_t sprite;
    bool is_named; /* Some sequence's names mention this tag. */
} Tag;

typedef struct SpriteSheet {
    AtlasReader *reader;
    NumberedName *names; /* Every frame's name. Names with one stem are sorted by number. */
    Sequence *sequences;
    Tag *tags;
    size_t frame_count, sequence_count, tag_count, sprite_count;
    bool has_renamed_frames; /* The sheet is one whole sprite, but some frames were renamed. */
} SpriteSheet;

/* Moves each number that ends a title or a tag's name into its frame's stem. It needs the tags. */
void dip_aseprite_keep_title_numbers(const SpriteSheet *sheet);
/* Fills in the sheet's names and sequences. `meta` may list the layers. Returns false on
 * failure. */
bool dip_aseprite_find_sequences(SpriteSheet *sheet, const Element *meta);
/* Gives each sequence the tag that its frames' names mention, if there is one. */
void dip_aseprite_find_named_tags(SpriteSheet *sheet);
/* Gives each tag its sprite. Returns a tag whose sprite is ambiguous, or NULL if there is none. */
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
