/* Finds the numbers in Aseprite's frame names that belong to a sprite's title or a tag's name.
 *
 * A sprite or a tag that has one frame gets no frame number. So "tile 7.ase" is either frame 7 of
 * "tile" or the only frame of "tile 7", and only the tags tell which. */
#include "core/assets/atlas/aseprite.h"
#include "core/base/hash.h"
#include "core/base/table.h"

/* What the tags and the numbers reveal about the whole sheet. */
typedef struct NumberClues {
    Table frame_counts;     /* Each tag's frame count, by the hash of its name. */
    size_t lone_tag_count;  /* Tags of frame 0 alone, with no tag of a later frame after them. */
    int64_t last_tagged;    /* The last frame of any tag. */
    int64_t last_from_zero; /* The highest number of any stem that has a frame 0. */
} NumberClues;

static NumberedName *frame_name(const SpriteSheet *sheet, size_t frame)
{
    return &sheet->reader->details.items[frame].name;
}

/* Neighbouring frames that share a stem, and the range of their numbers. */
typedef struct StemRun {
    size_t first, end;
    int64_t lowest, highest;
} StemRun;

static StemRun find_run(const SpriteSheet *sheet, size_t first)
{
    StemRun run = {first, first, INT64_MAX, -1};
    for (; run.end < sheet->frame_count &&
           dip_names_share_stem(frame_name(sheet, first), frame_name(sheet, run.end));
         run.end++) {
        int64_t number = frame_name(sheet, run.end)->number;
        run.lowest = number < run.lowest ? number : run.lowest;
        run.highest = number > run.highest ? number : run.highest;
    }
    return run;
}

/* Returns the frame count of the tag with that name, or zero if there is no such tag. */
static uint64_t tag_frame_count(const NumberClues *clues, const char *name, const char *end)
{
    uint64_t count = 0;
    if (name <= end)
        table_get(&clues->frame_counts, hash_bytes(0, name, (size_t)(end - name)), &count);
    return count;
}

static NumberClues gather_clues(const SpriteSheet *sheet)
{
    Reading *reading = &sheet->reader->reading;
    NumberClues clues = {0};
    for (size_t i = 0; i < sheet->tag_count && !reading->failed; i++) {
        const Tag *tag = &sheet->tags[i];
        const char *name = tag->animation.name;
        uint64_t count = (uint64_t)(tag->to - tag->from) + 1;
        if (count > tag_frame_count(&clues, name, name + strlen(name)))
            dip_reading_check(reading, tag->element,
                              dip_table_put(reading->renderer, &clues.frame_counts,
                                            hash_bytes(0, name, strlen(name)), count));
        clues.lone_tag_count += tag->to == 0 && (i + 1 == sheet->tag_count || tag[1].from == 0);
        clues.last_tagged = tag->to > clues.last_tagged ? tag->to : clues.last_tagged;
    }
    for (StemRun run = {0}; run.end < sheet->frame_count;) {
        run = find_run(sheet, run.end);
        if (run.lowest == 0 && run.highest > clues.last_from_zero)
            clues.last_from_zero = run.highest;
    }
    return clues;
}

/* Whether each frame of the run is a sprite of its own: there are enough tags for such sprites, and
 * no tag needs the run's numbers. */
static bool are_lone_sprites(const NumberClues *clues, StemRun run)
{
    return run.lowest > 0 && run.end - run.first <= clues->lone_tag_count &&
           (clues->last_tagged < run.lowest || clues->last_tagged <= clues->last_from_zero);
}

/* Whether "a #hit 2.ase" is the only frame of the tag "hit 2", and no frame of a tag "hit". */
static bool is_lone_tag(const NumberClues *clues, const NumberedName *name, const char *tag_name,
                        const char *extension)
{
    uint64_t others = tag_frame_count(clues, tag_name, name->text + name->stem_length);
    return tag_frame_count(clues, tag_name, extension) == 1 &&
           (others <= 1 || others <= (uint64_t)name->number);
}

void dip_aseprite_keep_title_numbers(const SpriteSheet *sheet)
{
    NumberClues clues = gather_clues(sheet);
    for (StemRun run = {0}; run.end < sheet->frame_count;) {
        run = find_run(sheet, run.end);
        for (size_t i = run.first; i < run.end; i++) {
            NumberedName *name = frame_name(sheet, i);
            const char *extension = strrchr(name->text, '.');
            if (name->number < 0 || !is_sprite_extension(extension))
                continue;
            const char *mark = find_mark(dip_text_between(name->text, extension), '#');
            if (mark ? is_lone_tag(&clues, name, mark + 2, extension)
                     : are_lone_sprites(&clues, run)) {
                name->stem_length = (size_t)(extension - name->text);
                name->number = -1;
            }
        }
    }
    dip_free(sheet->reader->reading.renderer, clues.frame_counts.slots);
}
