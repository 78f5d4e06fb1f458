/* Makes animations from Aseprite's tags. A tag's frames are found in one of three ways: by the tag
 * that the frames' names give, by the numbers that they give, or else by their positions in the
 * file. */
#include "core/assets/atlas/aseprite.h"
#include "core/base/check.h"
#include "core/base/hash.h"
#include "core/base/table.h"

#include <stdio.h>
#include <string.h>

enum {
    /* The limit on tags times sequences, since every pair of them may be compared. */
    MOST_PAIRS = 1 << 22
};

#define EXPORT_ADVICE "Export it with Aseprite's default item filename"

static Tag read_tag(Reading *reading, const Element *element)
{
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse",
                                             NULL};
    Tag tag = {.element = element, .from = read_int(reading, element, "from", -1, 0, INT32_MAX)};
    tag.to = read_int(reading, element, "to", -1, tag.from, INT32_MAX);
    int direction = dip_read_choice(reading, element, "direction", directions, true);
    tag.animation =
        (dip_animation_desc){.name = dip_read_text(reading, element, "name", ""),
                             .mode = direction >= 2 ? DIP_PLAY_PING_PONG : DIP_PLAY_LOOP,
                             .reversed = direction % 2};
    tag.animation.passes = read_int(reading, element, "repeat", 0, 0, INT32_MAX);
    return tag;
}

static int64_t last_tagged(const SpriteSheet *sheet)
{
    int32_t last = 0;
    for (size_t i = 0; i < sheet->tag_count; i++)
        last = sheet->tags[i].to > last ? sheet->tags[i].to : last;
    return last;
}

/* If an earlier animation has the same name, the stem is put before it, as in "frog (hat)/sit". */
static void add_animation(SpriteSheet *sheet, const Tag *tag, const NumberedName *names,
                          size_t count, Table *taken)
{
    Reading *reading = &sheet->reader->reading;
    dip_animation_desc animation = tag->animation;
    animation.step_count = count;
    uint64_t key = hash_bytes(0, animation.name, strlen(animation.name));
    uint64_t stem = hash_bytes(0, names->text, names->stem_length);
    uint64_t first_stem = stem;
    if (!table_get(taken, key, &first_stem))
        dip_reading_check(reading, tag->element,
                          dip_table_put(reading->renderer, taken, key, stem));
    const char *mark = strstr(names->text, " #");
    size_t length = mark && mark < names->text + names->stem_length ? (size_t)(mark - names->text)
                                                                    : names->stem_length;
    size_t size = length + strlen(animation.name) + 2;
    char *name =
        first_stem != stem ? dip_reading_allocate(reading, &reading->arena, size, 1) : NULL;
    if (name) {
        snprintf(name, size, "%.*s/%s", (int)length, names->text, animation.name);
        animation.name = name;
    }
    dip_atlas_reader_animate(sheet->reader, tag->element, animation, names);
}

static void warn_of_empty_tag(SpriteSheet *sheet, const Tag *tag)
{
    dip_reading_warn(&sheet->reader->reading, tag->element,
                     "the sheet has no frame of the tag \"%.100s\", which is left out",
                     tag->animation.name);
}

/* ---- By position in the file ---- */

static void animate_by_place(SpriteSheet *sheet)
{
    for (Tag *tag = sheet->tags; tag < sheet->tags + sheet->tag_count; tag++) {
        if ((size_t)tag->to >= sheet->frame_count) {
            dip_reading_fail(&sheet->reader->reading, dip_child(tag->element, "to"),
                             DIP_ERROR_FORMAT,
                             "to is %d, but the sheet has %zu frames, and their names do not tell "
                             "which were left out. " EXPORT_ADVICE ", or with every frame",
                             tag->to, sheet->frame_count);
            return;
        }
        tag->animation.step_count = (size_t)(tag->to - tag->from) + 1;
        dip_atlas_reader_animate(sheet->reader, tag->element, tag->animation,
                                 sheet->names + tag->from);
    }
}

/* Whether the sheet can be one whole sprite, in which each frame that names a tag lies within that
 * tag. A frame names only its innermost tag, so positions are then more exact than names. */
static bool places_agree_with_names(const SpriteSheet *sheet)
{
    bool agree = last_tagged(sheet) < (int64_t)sheet->frame_count;
    for (size_t i = 0; i < sheet->sequence_count && agree; i++) {
        const Sequence *sequence = &sheet->sequences[i];
        ptrdiff_t first = sequence->names - sheet->names;
        const Tag *tag = sequence->tag;
        agree = !tag || (first >= tag->from && first + (ptrdiff_t)sequence->count - 1 <= tag->to);
    }
    /* Default names come from a split, unless their numbers run on from one tag to the next. */
    for (size_t i = 0; i < sheet->frame_count && sheet->sequences->has_default_names; i++)
        agree &= sheet->names[i].number == (int64_t)i;
    return agree;
}

/* ---- By the tags in the names ---- */

static bool is_split_by_tags(const SpriteSheet *sheet)
{
    bool has_mark = false;
    bool all_are_named = sheet->sequence_count > 1;
    for (size_t i = 0; i < sheet->sequence_count; i++)
        has_mark |= sheet->sequences[i].tag && sheet->sequences[i].tag_name.start;
    for (size_t i = 0; i < sheet->tag_count; i++)
        all_are_named &= sheet->tags[i].is_named;
    return has_mark || all_are_named;
}

static void animate_by_tag_names(SpriteSheet *sheet, Table *taken)
{
    for (const Tag *tag = sheet->tags; tag < sheet->tags + sheet->tag_count; tag++) {
        if (!tag->is_named)
            warn_of_empty_tag(sheet, tag);
        for (size_t i = 0; i < sheet->sequence_count; i++) {
            const Sequence *sequence = &sheet->sequences[i];
            if (sequence->tag == tag)
                add_animation(sheet, tag, sequence->names, sequence->count, taken);
        }
    }
}

/* ---- By the numbers in the names ---- */

/* Counts the sequence's frames whose numbers are below `number`. */
static size_t count_below(const Sequence *sequence, int64_t number)
{
    size_t low = 0;
    for (size_t high = sequence->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sequence->names[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_gaps(const Sequence *sequence)
{
    return last_number(sequence) - sequence->names->number >= (int64_t)sequence->count;
}

static void animate_tag_by_numbers(SpriteSheet *sheet, const Tag *tag, Table *taken)
{
    Reading *reading = &sheet->reader->reading;
    int64_t last = -1;
    bool has_frames = false;
    bool skips_frames = false;
    for (size_t i = 0; i < sheet->sequence_count; i++) {
        const Sequence *sequence = &sheet->sequences[i];
        if (sequence->sprite != tag->sprite)
            continue;
        size_t first = count_below(sequence, tag->from);
        size_t end = count_below(sequence, (int64_t)tag->to + 1);
        if (first < end)
            add_animation(sheet, tag, sequence->names + first, end - first, taken);
        has_frames |= first < end;
        skips_frames |= last_number(sequence) >= (int64_t)sequence->count;
        last = last_number(sequence) > last ? last_number(sequence) : last;
    }
    /* A range of frames is numbered from 0 wherever it began, and looks like a sprite cut short. */
    if (!has_frames && !skips_frames)
        dip_reading_fail(
            reading, tag->element, DIP_ERROR_FORMAT,
            "the tag \"%.100s\" begins at frame %d, but the last is %lld, and the names "
            "do not tell which frames were left out. Export every frame, or split by tags",
            tag->animation.name, tag->from, (long long)last);
    else if (!has_frames)
        warn_of_empty_tag(sheet, tag);
    else if (tag->to > last)
        dip_reading_warn(reading, tag->element,
                         "the tag \"%.100s\" ends at frame %d, but the last is %lld: the rest are "
                         "taken as empty frames that were left out",
                         tag->animation.name, tag->to, (long long)last);
}

/* Joins all the sequences into one if the numbers rise throughout, as with "{tag} {frame}". */
static void join_rising_sequences(SpriteSheet *sheet)
{
    bool rises = sheet->sequence_count > 1 && !sheet->sequences->has_default_names;
    for (size_t i = 1; i < sheet->frame_count && rises; i++)
        rises = sheet->names[i].number > sheet->names[i - 1].number;
    if (!rises)
        return;
    sheet->sequences->count = sheet->frame_count;
    sheet->sequence_count = sheet->sprite_count = 1;
}

/* Whether the numbers in the names are the frame numbers that the tags refer to. */
static bool numbers_count_frames(const SpriteSheet *sheet)
{
    int64_t lowest = INT64_MAX;
    int64_t highest = 0;
    for (size_t i = 0; i < sheet->sequence_count; i++) {
        const Sequence *sequence = &sheet->sequences[i];
        lowest = sequence->names->number < lowest ? sequence->names->number : lowest;
        highest = last_number(sequence) > highest ? last_number(sequence) : highest;
    }
    const Sequence *first = sheet->sequences;
    if (lowest < 0)
        return false;
    if (!first->has_default_names) /* Custom numbers may start anywhere, or again with each tag. */
        return lowest == 0 && (sheet->sequence_count == 1 || last_tagged(sheet) <= highest);
    bool counts_from_one = sheet->sequence_count == 1 && lowest == 1 && !has_gaps(first) &&
                           sheet->tags->from == 0 && last_tagged(sheet) == highest - 1;
    return !counts_from_one;
}

/* Numbers that do not count frames can still show that the sheet is not one whole sprite. */
static void check_one_whole_sprite(SpriteSheet *sheet)
{
    const Sequence *first = sheet->sequences;
    bool is_all_tagged = last_tagged(sheet) + 1 >= (int64_t)sheet->frame_count;
    bool restarts = sheet->sequence_count > 1 && first[1].names->number >= 0 &&
                    first[1].names->number == first->names->number &&
                    last_tagged(sheet) < (int64_t)first->count && sheet->tag_count > 1;
    bool tags_restart = false;
    for (size_t i = 1; i < sheet->tag_count; i++)
        tags_restart |= sheet->tags[i].from <= sheet->tags[i - 1].from;
    if ((sheet->sequence_count == 1 && has_gaps(first) && !is_all_tagged) ||
        (restarts && tags_restart))
        dip_reading_fail(&sheet->reader->reading, sheet->tags->element, DIP_ERROR_FORMAT,
                         "the frames' numbers skip or start again, and do not count from 0, so the "
                         "frames of the tags cannot be told. " EXPORT_ADVICE);
}

static void animate_by_numbers(SpriteSheet *sheet, Table *taken)
{
    const Tag *unplaced = dip_aseprite_find_sprites(sheet);
    if (unplaced)
        dip_reading_fail(
            &sheet->reader->reading, unplaced->element, DIP_ERROR_FORMAT,
            "the sheet has %zu sprites, and does not tell which has the tag \"%.100s\". "
            "Export it with --split-tags, or with --tagname-format {title}_{tag}",
            sheet->sprite_count, unplaced->animation.name);
    for (size_t i = 0; i < sheet->tag_count && !sheet->reader->reading.failed; i++)
        animate_tag_by_numbers(sheet, &sheet->tags[i], taken);
}

static void animate_tags(SpriteSheet *sheet, Table *taken)
{
    dip_aseprite_find_named_tags(sheet);
    if (is_split_by_tags(sheet)) {
        if (places_agree_with_names(sheet))
            animate_by_place(sheet);
        else
            animate_by_tag_names(sheet, taken);
        return;
    }
    join_rising_sequences(sheet);
    bool names_tell = sheet->frame_count > 0 && !sheet->has_renamed_frames;
    if (names_tell && numbers_count_frames(sheet)) {
        animate_by_numbers(sheet, taken);
        return;
    }
    if (names_tell)
        check_one_whole_sprite(sheet);
    animate_by_place(sheet);
}

void dip_atlas_read_aseprite_tags(AtlasReader *reader, const Element *meta, size_t frame_count)
{
    Reading *reading = &reader->reading;
    const Element *element = dip_first_item(reading, meta, "frameTags", "");
    SpriteSheet sheet = {.reader = reader, .frame_count = frame_count};
    if (!element)
        return;
    sheet.tags =
        dip_reading_allocate(reading, &reading->arena, dip_count_items(element), sizeof(Tag));
    for (; sheet.tags && element; element = element->next)
        sheet.tags[sheet.tag_count++] = read_tag(reading, element);
    dip_aseprite_keep_title_numbers(&sheet);
    if (!dip_aseprite_find_sequences(&sheet, meta))
        return;
    if ((uint64_t)sheet.tag_count * sheet.sequence_count > MOST_PAIRS)
        dip_reading_fail(reading, meta, DIP_ERROR_LIMIT,
                         "%zu tags times %zu sprites or layers are too many; the limit is %d",
                         sheet.tag_count, sheet.sequence_count, MOST_PAIRS);
    Table taken = {0};
    if (!reading->failed)
        animate_tags(&sheet, &taken);
    dip_free(reading->renderer, taken.slots);
}

void dip_atlas_animate_all(AtlasReader *reader, const Element *where)
{
    SpriteSheet sheet = {.reader = reader, .frame_count = reader->frames.count};
    if (!dip_aseprite_find_sequences(&sheet, NULL))
        return;
    /* An array is in the order that the frames play in, but a hash may have been sorted. */
    const Element *frames = dip_child(where, "frames");
    for (size_t i = 0; (!frames || frames->kind != ELEMENT_OBJECT) && i < sheet.frame_count; i++)
        sheet.names[i].frame = (int32_t)i;
    dip_atlas_reader_animate(reader, where,
                             (dip_animation_desc){.name = "all", .step_count = sheet.frame_count},
                             sheet.names);
}
