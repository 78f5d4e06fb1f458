/* Works out from the names of Aseprite's frames which sprite, layer and tag each belongs to. */
#include "core/assets/atlas/aseprite.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATORS " _-./#:|"

enum {
    MOST_LAYERS = 256 /* The most layer names that are looked for in the frames' names. */
};

static bool text_equal(Text a, Text b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

/* Whether a text is a word, or begins with that word and a separator. */
static bool starts_with_word(Text text, Text word)
{
    return word.length > 0 && word.length <= text.length &&
           memcmp(text.start, word.start, word.length) == 0 &&
           (word.length == text.length || strchr(SEPARATORS, text.start[word.length]));
}

static bool ends_with_word(Text text, Text word)
{
    if (word.length == 0 || word.length > text.length)
        return false;
    size_t start = text.length - word.length;
    return memcmp(text.start + start, word.start, word.length) == 0 &&
           (start == 0 || strchr(SEPARATORS, text.start[start - 1]));
}

/* ---- Sequences ---- */

/* A default name ends in the sprite's own extension, and has a space before its number. A sprite or
 * a tag that has one frame gets no number. */
static bool is_default_name(const NumberedName *name)
{
    const char *rest = name->text + name->stem_length;
    if (name->number < 0)
        return is_sprite_extension(rest);
    rest += strspn(rest, "_-./");
    size_t digits = rest[0] == ' ' ? strspn(rest + 1, "0123456789") : 0;
    return digits > 0 && rest[1 + digits] == '.' && (digits == 1 || rest[1] != '0');
}

static void add_sequence(SpriteSheet *sheet, NumberedName *names, size_t count)
{
    Sequence sequence = {.names = names,
                         .count = count,
                         .stem = {names->text, names->stem_length},
                         .has_default_names = is_default_name(names)};
    if (sequence.has_default_names && names->number < 0)
        names->number = 0;
    Text title = sequence.stem;
    const char *tag = find_mark(title, '#');
    if (tag) {
        sequence.tag_name = dip_text_between(tag + 2, title.start + title.length);
        title.length = (size_t)(tag - title.start);
    }
    const char *layer = find_mark(title, '(');
    if (layer && title.start[title.length - 1] == ')')
        title.length = (size_t)(layer - title.start);
    sequence.title = title;
    sheet->sequences[sheet->sequence_count++] = sequence;
}

/* Cuts the names that share a stem into sequences. A formatter may have sorted them as text, so
 * they are sorted by number. If a number repeats, as with two tags of one name, they keep the
 * file's order and are cut wherever the number falls back. */
static void add_stem(SpriteSheet *sheet, size_t start, size_t count)
{
    NumberedName *names = sheet->names + start;
    qsort(names, count, sizeof *names, dip_names_compare);
    bool repeats = false;
    for (size_t i = 1; i < count; i++)
        repeats |= names[i].number == names[i - 1].number;
    for (size_t i = 0; repeats && i < count; i++)
        names[i] = sheet->reader->details.items[start + i].name;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && (names[end].number > names[end - 1].number ||
                               (names[end].number < 0 && !is_default_name(&names[end]))))
            end++;
        add_sequence(sheet, names + first, end - first);
    }
}

/* Whether each stem begins or ends with the name of a layer that the file lists. */
static bool are_listed_layers(const SpriteSheet *sheet, const Element *meta)
{
    Reading *reading = &sheet->reader->reading;
    const Element *first = dip_first_item(reading, meta, "layers", "");
    bool found = first != NULL;
    for (size_t i = 0; i < sheet->sequence_count && found; i++) {
        Text stem = sheet->sequences[i].stem;
        found = false;
        for (const Element *layer = first; layer && layer->place < MOST_LAYERS && !found;
             layer = layer->next) {
            Text name = dip_text(dip_read_text(reading, layer, "name", ""));
            found = starts_with_word(stem, name) || ends_with_word(stem, name);
        }
    }
    return found;
}

/* Decides what a custom name among default names means. If the default names are all numbered by
 * their positions, it is a renamed frame. Otherwise it is a sprite of its own, such as
 * "logo.png". */
static void settle_other_names(SpriteSheet *sheet)
{
    size_t default_count = 0;
    bool is_shifted = false;
    for (size_t i = 0; i < sheet->sequence_count; i++) {
        const Sequence *sequence = &sheet->sequences[i];
        int64_t end = sequence->names - sheet->names + (int64_t)sequence->count;
        default_count += sequence->has_default_names;
        is_shifted |= sequence->has_default_names && last_number(sequence) + 1 != end;
    }
    if (default_count == 0 || default_count == sheet->sequence_count)
        return;
    sheet->has_renamed_frames = !is_shifted;
    for (size_t i = 0; i < sheet->sequence_count && is_shifted; i++) {
        Sequence *sequence = &sheet->sequences[i];
        NumberedName *names = sheet->names + (sequence->names - sheet->names);
        for (size_t frame = 0; !sequence->has_default_names && frame < sequence->count; frame++)
            names[frame].number = (int64_t)frame;
        sequence->has_default_names = true;
    }
}

bool dip_aseprite_find_sequences(SpriteSheet *sheet, const Element *meta)
{
    Reading *reading = &sheet->reader->reading;
    size_t count = sheet->frame_count;
    sheet->names = dip_reading_allocate(reading, &reading->arena, count, sizeof *sheet->names);
    sheet->sequences =
        dip_reading_allocate(reading, &reading->arena, count, sizeof *sheet->sequences);
    if (reading->failed)
        return false;
    for (size_t i = 0; i < count; i++)
        sheet->names[i] = sheet->reader->details.items[i].name;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && dip_names_share_stem(&sheet->names[first], &sheet->names[end]))
            end++;
        add_stem(sheet, first, end - first);
    }
    settle_other_names(sheet);
    bool are_layers = sheet->sequence_count > 1 && !sheet->sequences->has_default_names &&
                      are_listed_layers(sheet, meta);
    for (size_t i = 0; i < sheet->sequence_count; i++) {
        Sequence *sequence = &sheet->sequences[i];
        bool is_layer = i > 0 && (are_layers || (text_equal(sequence->title, sequence[-1].title) &&
                                                 sequence->title.length < sequence->stem.length));
        sheet->sprite_count += !is_layer;
        sequence->sprite = sheet->sprite_count - 1;
    }
    return !reading->failed;
}

/* ---- Tags that the names give ---- */

/* Whether a sequence's names mention a tag. In a custom format, the tag's name ends the stem. A
 * tag's name may also begin with its sprite's title, as in "frog_sit". */
static bool names_tag(const Sequence *sequence, const Tag *tag)
{
    Text name = dip_text(tag->animation.name);
    Text given = sequence->tag_name;
    if (sequence->count > (size_t)(tag->to - tag->from) + 1)
        return false;
    if (!given.start)
        return ends_with_word(sequence->stem, name);
    return text_equal(name, given) ||
           (name.length == sequence->title.length + 1 + given.length &&
            starts_with_word(name, sequence->title) && ends_with_word(name, given));
}

/* Tags are listed in the order of their frames, so among tags with one name the search takes the
 * first from `start` on. If both "run" and "fast_run" match, it takes the longer. */
static Tag *find_named_tag(const SpriteSheet *sheet, const Sequence *sequence, size_t start)
{
    Tag *best = NULL;
    for (size_t i = 0; i < sheet->tag_count; i++) {
        Tag *tag = &sheet->tags[(start + i) % sheet->tag_count];
        if (names_tag(sequence, tag) &&
            (!best || strlen(tag->animation.name) > strlen(best->animation.name)))
            best = tag;
    }
    return best;
}

void dip_aseprite_find_named_tags(SpriteSheet *sheet)
{
    const Sequence *previous = NULL;
    for (Sequence *sequence = sheet->sequences; sequence < sheet->sequences + sheet->sequence_count;
         sequence++) {
        bool is_next_layer = previous && previous->sprite == sequence->sprite &&
                             !text_equal(previous->stem, sequence->stem) &&
                             previous->tag_name.start && sequence->tag_name.start &&
                             text_equal(previous->tag_name, sequence->tag_name);
        size_t start = previous ? (size_t)(previous->tag - sheet->tags) + !is_next_layer : 0;
        Tag *tag = find_named_tag(sheet, sequence, start);
        if (!tag)
            continue;
        tag->is_named = true;
        sequence->tag = tag;
        previous = sequence;
    }
}

/* ---- The sprite of each tag ----
 *
 * The file lists the tags sprite by sprite, and each sprite's tags by their first frames, but does
 * not mark where one sprite's tags end. */

typedef struct SheetSprite {
    Text title;
    int64_t last_number;
} SheetSprite;

/* Returns the sprite whose title begins or ends the tag's name, or `count`. The longest title
 * wins. */
static size_t find_titled_sprite(const SheetSprite *sprites, size_t count, const Tag *tag)
{
    Text name = dip_text(tag->animation.name);
    size_t best = count;
    for (size_t i = 0; i < count; i++) {
        Text title = sprites[i].title;
        if ((starts_with_word(name, title) || ends_with_word(name, title)) &&
            tag->from <= sprites[i].last_number &&
            (best == count || title.length > sprites[best].title.length))
            best = i;
    }
    return best;
}

static bool assign_by_titles(SpriteSheet *sheet, const SheetSprite *sprites)
{
    for (size_t i = 0; i < sheet->tag_count; i++) {
        sheet->tags[i].sprite = find_titled_sprite(sprites, sheet->sprite_count, &sheet->tags[i]);
        if (sheet->tags[i].sprite == sheet->sprite_count)
            return false;
    }
    return true;
}

/* Assigns the tags if every sprite has tags that reach its last frame and begin on different
 * frames. */
static bool assign_by_runs(SpriteSheet *sheet, const SheetSprite *sprites)
{
    size_t sprite = 0;
    int64_t reached = -1;
    for (size_t i = 0; i < sheet->tag_count; i++) {
        Tag *tag = &sheet->tags[i];
        if (i > 0 && tag->from <= tag[-1].from) {
            if (reached < sprites[sprite].last_number || ++sprite == sheet->sprite_count)
                return false;
            reached = -1;
        }
        if (tag->from > sprites[sprite].last_number)
            return false;
        tag->sprite = sprite;
        reached = tag->to > reached ? tag->to : reached;
    }
    return sprite + 1 == sheet->sprite_count && reached >= sprites[sprite].last_number;
}

/* Whether a tag cannot be in the same sprite as the one before it. */
static bool starts_sprite(const Tag *tag)
{
    return tag->from < tag[-1].from || (tag->from == tag[-1].from && tag->to >= tag[-1].to);
}

/* Gives each tag the earliest sprite that it can be in, and checks that this is also the latest.
 * Returns a tag for which the two differ, or NULL. */
static const Tag *assign_by_order(SpriteSheet *sheet, const SheetSprite *sprites)
{
    size_t sprite = 0;
    for (size_t i = 0; i < sheet->tag_count; i++) {
        Tag *tag = &sheet->tags[i];
        sprite += i > 0 && starts_sprite(tag);
        while (sprite < sheet->sprite_count && tag->to > sprites[sprite].last_number)
            sprite++;
        if (sprite >= sheet->sprite_count)
            return tag;
        tag->sprite = sprite;
    }
    sprite = sheet->sprite_count - 1;
    for (size_t i = sheet->tag_count; i-- > 0;) {
        const Tag *tag = &sheet->tags[i];
        while (tag->to > sprites[sprite].last_number)
            sprite--;
        if (sprite != tag->sprite)
            return tag;
        sprite -= i > 0 && starts_sprite(tag);
    }
    return NULL;
}

const Tag *dip_aseprite_find_sprites(SpriteSheet *sheet)
{
    Reading *reading = &sheet->reader->reading;
    SheetSprite *sprites =
        dip_reading_allocate(reading, &reading->arena, sheet->sprite_count, sizeof *sprites);
    if (!sprites || sheet->sprite_count == 1)
        return NULL;
    for (size_t i = 0; i < sheet->sequence_count; i++) {
        const Sequence *sequence = &sheet->sequences[i];
        SheetSprite *sprite = &sprites[sequence->sprite];
        sprite->title = sequence->title;
        if (last_number(sequence) > sprite->last_number)
            sprite->last_number = last_number(sequence);
    }
    return assign_by_titles(sheet, sprites) || assign_by_runs(sheet, sprites)
               ? NULL
               : assign_by_order(sheet, sprites);
}
