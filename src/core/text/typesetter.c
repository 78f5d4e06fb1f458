/* Cuts a text into paragraphs, finds or makes each, stacks them, and fits the whole to its box. */
#include "core/text/typesetter.h"

#include "core/base/hash.h"

#include <string.h>

enum {
    LARGE_TYPESETTER = 4096, /* In clusters and lines. A smaller typesetter is never freed. */
    SPARSE_TABLE = 16,       /* A table with this many slots to an entry is costly to clear. */
    SHRINKING_STEPS = 64     /* From the smallest size to the style's own. */
};

/* Text must fit a height that was measured from it, and rounded to a float. */
#define LEEWAY (1 + 1e-6)

void dip_typesetter_free(const dip_renderer *renderer, Typesetter *typesetter)
{
    dip_letters_free(renderer, &typesetter->letters);
    dip_free(renderer, typesetter->runs.items);
    dip_free(renderer, typesetter->paragraphs.items);
    dip_free(renderer, typesetter->donated.slots);
    dip_free(renderer, typesetter->shaped.items);
    dip_free(renderer, typesetter->items.items);
    dip_free(renderer, typesetter->clusters.items);
    dip_free(renderer, typesetter->glyphs.items);
    dip_free(renderer, typesetter->lines.items);
    dip_free(renderer, typesetter->order.items);
    *typesetter = (Typesetter){0};
}

void dip_typesetter_age(const dip_renderer *renderer, Typesetter *typesetter)
{
    size_t size = typesetter->letters.codes.capacity + typesetter->paragraphs.capacity +
                  typesetter->runs.capacity;
    if (renderer->cache.frame - typesetter->used_frame > CACHE_MEMORY_FRAMES &&
        size > LARGE_TYPESETTER)
        dip_typesetter_free(renderer, typesetter);
}

static uint64_t hash_string(uint64_t hash, const char *string)
{
    size_t length = strlen(string);
    return hash_bytes(hash_word(hash, length), string, length);
}

/* Hashes the params that every paragraph of a text depends on. */
static uint64_t hash_params(const Typesetter *typesetter)
{
    const LayoutParams *params = typesetter->params;
    const double numbers[] = {params->size,   typesetter->shrinkage,
                              params->width,  params->line_spacing,
                              params->weight, params->align * 2 + params->ellipsis};
    return hash_bytes(hash_word(typesetter->shaping_hash, params->font->serial), numbers,
                      sizeof numbers);
}

/* Takes in the runs that can move a glyph, as far as they lie within `length` bytes from `start`.
 */
static uint64_t hash_runs(uint64_t hash, const LayoutParams *params, const ParagraphSource *source)
{
    for (const TextRun *run = source->runs; run < source->runs + source->run_count; run++) {
        if (!run->image && run->font == params->font && run->size == params->size &&
            run->weight == params->weight)
            continue;
        dip_size frame = rect_size(run->frame);
        const double numbers[] = {
            max_real((double)run->start - (double)source->start, 0),
            min_real((double)(run->end - source->start), (double)source->length),
            run->size,
            run->weight,
            frame.width,
            frame.height};
        hash = hash_bytes(hash_word(hash, run->font->serial), numbers, sizeof numbers);
    }
    return hash;
}

static uint64_t hash_source(uint64_t hash, const LayoutParams *params,
                            const ParagraphSource *source)
{
    hash = hash_word(hash, source->length << 2 | (uint64_t)source->direction);
    return hash_runs(hash_bytes(hash, source->text, source->length), params, source);
}

static bool take_donor(Typesetter *typesetter, const Paragraph *donor)
{
    typesetter->donor = donor;
    Table *donated = &typesetter->donated;
    if (donated->count > 0 &&
        donated->capacity > LARGE_TYPESETTER + SPARSE_TABLE * donated->count) {
        dip_free(typesetter->renderer, donated->slots);
        *donated = (Table){0};
    }
    dip_table_clear(donated);
    for (uint32_t i = 0; donor && i < donor->item_count; i++) {
        if (donor->items[i].key &&
            !dip_table_put(typesetter->renderer, donated, donor->items[i].key, i))
            return false;
    }
    return true;
}

/* Returns a paragraph with one more user, or NULL. The limit on lines is a part of its key only if
 * that cuts it short, so a paragraph that moves up or down a limited text is still found. */
static Paragraph *take_paragraph(Typesetter *typesetter, const ParagraphSource *source,
                                 CacheEntry like)
{
    Cache *cache = &typesetter->renderer->cache;
    uint64_t cut_key = hash_word(like.key, (uint64_t)source->max_lines << 1 | source->is_followed);
    Paragraph *paragraph = dip_cache_find(cache, like.key);
    if (!paragraph || paragraph->line_count + source->is_followed > (uint32_t)source->max_lines)
        paragraph = dip_cache_find(cache, cut_key);
    if (paragraph) {
        dip_cache_retain(cache, &paragraph->entry);
        return paragraph;
    }
    typesetter->items.count = typesetter->clusters.count = typesetter->glyphs.count = 0;
    if (!take_donor(typesetter, source->donor) || !dip_typeset_items(typesetter, source) ||
        !dip_typeset_lines(typesetter, source))
        return NULL;
    like.key = typesetter->is_truncated ? cut_key : like.key;
    return dip_typeset_paragraph(typesetter, like);
}

/* Returns the length of the paragraph that a string starts with, and gives that of its ending. */
static size_t paragraph_length(const char *text, size_t *ending)
{
    const char *end = text + strcspn(text, "\r\n\xe2");
    while (*end == '\xe2' && !(end[1] == '\x80' && (end[2] == '\xa8' || end[2] == '\xa9')))
        end += 1 + strcspn(end + 1, "\r\n\xe2");
    *ending = *end == '\xe2' ? 3U : (*end != 0) + (size_t)(end[0] == '\r' && end[1] == '\n');
    return (size_t)(end - text);
}

void dip_typeset_end(dip_renderer *renderer)
{
    Typesetter *typesetter = renderer->fonts->typesetter;
    for (size_t i = 0; i < typesetter->paragraphs.count; i++)
        dip_cache_release(renderer, &typesetter->paragraphs.items[i].paragraph->entry);
    typesetter->paragraphs.count = 0;
}

/* Points a source at its runs. Those of the paragraph before are where the search starts. */
static void find_runs(const LayoutParams *params, ParagraphSource *source)
{
    const TextRun *end = params->runs + params->run_count;
    while (source->runs < end && source->runs->end <= source->start)
        source->runs++;
    source->run_count = 0;
    while (source->runs + source->run_count < end &&
           source->runs[source->run_count].start < source->start + source->length)
        source->run_count++;
}

/* Replaces the typesetter's paragraphs with those of the text. */
static bool take_paragraphs(Typesetter *typesetter, const TextRequest *request, int32_t max_lines)
{
    const LayoutParams *params = typesetter->params;
    const TextBlock *replaced = request->replaced;
    uint64_t hash = hash_params(typesetter);
    ParagraphSource source = {
        .runs = params->runs, .max_lines = max_lines, .direction = params->direction};
    dip_typeset_end(typesetter->renderer);
    for (size_t index = 0, ending = 1; ending > 0 && source.max_lines > 0; index++) {
        source.text = request->text + source.start;
        source.length = paragraph_length(source.text, &ending);
        source.is_followed = max_lines < INT32_MAX && source.text[source.length + ending] != 0;
        source.donor =
            replaced && index < replaced->count ? replaced->paragraphs[index].paragraph : NULL;
        find_runs(params, &source);
        CacheEntry like = {.key = hash_source(hash, params, &source),
                           .is_findable = true,
                           .is_transient = request->is_transient};
        Paragraph *paragraph =
            ARRAY_RESERVE(typesetter->renderer, typesetter->paragraphs, index + 1)
                ? take_paragraph(typesetter, &source, like)
                : NULL;
        if (!paragraph)
            return false;
        typesetter->paragraphs.items[typesetter->paragraphs.count++] =
            (PlacedParagraph){.paragraph = paragraph, .start = (uint32_t)source.start};
        source.max_lines -= max_lines < INT32_MAX ? (int32_t)paragraph->line_count : 0;
        /* A line separator does not end the paragraph as far as direction goes. */
        source.direction = params->direction;
        if (ending == 3 && source.text[source.length + 2] == '\xa8')
            source.direction =
                paragraph->starts_on_right ? DIP_TEXT_RIGHT_TO_LEFT : DIP_TEXT_LEFT_TO_RIGHT;
        source.start += source.length + ending;
    }
    return true;
}

/* Gives each paragraph its place below the first, and measures all but the box's position. */
static dip_text_metrics stack_paragraphs(Typesetter *typesetter)
{
    const LayoutParams *params = typesetter->params;
    double size = params->size * typesetter->shrinkage;
    const FontMetrics *font = &params->font->metrics;
    dip_text_metrics metrics = {
        .line_height = (float)(font->line_height * (size / font->em) * params->line_spacing),
        .size = (float)size};
    double baseline = 0;
    double descent = 0;
    for (size_t i = 0; i < typesetter->paragraphs.count; i++) {
        PlacedParagraph *placed = &typesetter->paragraphs.items[i];
        const Paragraph *paragraph = placed->paragraph;
        double ascent = paragraph->lines[0].ascent;
        placed->origin.y = i == 0 ? ascent : baseline + (descent + ascent) * params->line_spacing;
        placed->first_order = metrics.glyph_count;
        placed->first_line = metrics.line_count;
        baseline = placed->origin.y + paragraph->lines[paragraph->line_count - 1].baseline;
        descent = paragraph->lines[paragraph->line_count - 1].descent;
        metrics.box.width = max_real(metrics.box.width, paragraph->widest);
        metrics.advance = (float)max_real(metrics.advance, paragraph->advance);
        metrics.line_count += (int32_t)paragraph->line_count;
        metrics.glyph_count += paragraph->clusters[paragraph->cluster_count].order;
        metrics.truncated = paragraph->is_truncated;
    }
    metrics.baseline = (float)typesetter->paragraphs.items[0].origin.y;
    metrics.widest = (float)metrics.box.width;
    metrics.box.width = params->width > 0 ? params->width : metrics.box.width;
    metrics.box.height = baseline + descent;
    return metrics;
}

static TextBlock place_block(Typesetter *typesetter)
{
    const LayoutParams *params = typesetter->params;
    TextBlock block = {typesetter->paragraphs.items,
                       typesetter->paragraphs.count,
                       stack_paragraphs(typesetter),
                       typesetter->shrinkage,
                       hash_bytes(params->on_baseline, &params->pivot, sizeof params->pivot),
                       NO_BOX,
                       NO_BOX};
    dip_box *box = &block.metrics.box;
    box->x = 0 - box->width * params->pivot.x;
    box->y = 0 - (params->on_baseline ? block.metrics.baseline : box->height * params->pivot.y);
    for (size_t i = 0; i < block.count; i++) {
        PlacedParagraph *placed = &typesetter->paragraphs.items[i];
        const Paragraph *paragraph = placed->paragraph;
        double room = params->width > 0 ? 0 : box->width - paragraph->widest;
        dip_point origin = {box->x +
                                room * share_on_left(params->align, paragraph->starts_on_right),
                            box->y + placed->origin.y};
        placed->origin = origin;
        block.hash = hash_join(block.hash + placed->start, paragraph->entry.key);
        block.ink = box_union(block.ink, box_translate(paragraph->ink, origin.x, origin.y));
        block.extent =
            box_union(block.extent, box_translate(paragraph->extent, origin.x, origin.y));
    }
    return block;
}

/* How a text was made to fit its box. It is cached, since finding it takes several layouts. */
typedef struct Fit {
    CacheEntry entry;
    double shrinkage;
    int32_t max_lines;
} Fit;

/* Lays the text out at the fit's size, and lowers its limit on lines to what the height allows.
 * `*is_whole` says that no line is left out and no word broken. */
static bool try_fit(Typesetter *typesetter, const TextRequest *request, Fit *fit, bool *is_whole)
{
    const LayoutParams *params = typesetter->params;
    double height = params->height > 0 ? params->height * LEEWAY : (double)INFINITY;
    double least_step = params->font->metrics.line_height / params->font->metrics.em *
                        params->size * fit->shrinkage * params->line_spacing;
    typesetter->shrinkage = fit->shrinkage;
    fit->max_lines = (int32_t)min_real(params->max_lines, height / least_step + 2);
    if (!take_paragraphs(typesetter, request, fit->max_lines))
        return false;
    *is_whole = !stack_paragraphs(typesetter).truncated;
    for (size_t i = 0; i < typesetter->paragraphs.count; i++) {
        const PlacedParagraph *placed = &typesetter->paragraphs.items[i];
        const Line *lines = placed->paragraph->lines;
        *is_whole &= !placed->paragraph->breaks_word;
        for (uint32_t j = 0; j < placed->paragraph->line_count; j++) {
            if (placed->origin.y + lines[j].baseline + lines[j].descent > height) {
                fit->max_lines = max_int(placed->first_line + (int32_t)j, 1);
                *is_whole = false;
                return true;
            }
        }
    }
    return true;
}

/* Finds the largest size at which the text is whole, or else takes the smallest. */
static bool search_fit(Typesetter *typesetter, const TextRequest *request, Fit *fit)
{
    const LayoutParams *params = typesetter->params;
    double least = params->min_size > 0 ? min_real(params->min_size / params->size, 1) : 1;
    bool is_whole = false;
    fit->shrinkage = 1;
    if (!try_fit(typesetter, request, fit, &is_whole))
        return false;
    if (is_whole || least == 1)
        return true;
    int32_t best = 0;
    for (int32_t step = SHRINKING_STEPS / 2; step > 0; step /= 2) {
        fit->shrinkage = least + (1 - least) * (best + step) / SHRINKING_STEPS;
        if (!try_fit(typesetter, request, fit, &is_whole))
            return false;
        best += is_whole ? step : 0;
    }
    fit->shrinkage = least + (1 - least) * best / SHRINKING_STEPS;
    return try_fit(typesetter, request, fit, &is_whole);
}

static bool find_fit(Typesetter *typesetter, const TextRequest *request, Fit *fit)
{
    dip_renderer *renderer = typesetter->renderer;
    const LayoutParams *params = typesetter->params;
    ParagraphSource all = {
        request->text,     request->length,   0,     params->runs, params->run_count,
        params->max_lines, params->direction, false, NULL};
    const double limits[] = {params->height, params->min_size, params->max_lines};
    uint64_t key =
        hash_source(hash_bytes(hash_params(typesetter), limits, sizeof limits), params, &all);
    Fit *kept = dip_cache_find(&renderer->cache, key);
    if (kept) {
        dip_cache_retain(&renderer->cache, &kept->entry);
        *fit = *kept;
    } else {
        TextRequest trial = *request;
        trial.is_transient = true;
        if (!search_fit(typesetter, &trial, fit))
            return false;
        dip_cache_make_room(renderer, sizeof *kept, renderer->cache.budget, true);
        kept = dip_cache_add(renderer, (CacheEntry){.key = key, .is_findable = true}, sizeof *kept);
        if (!kept)
            return false;
        *kept = (Fit){kept->entry, fit->shrinkage, fit->max_lines};
    }
    dip_cache_release(renderer, &kept->entry);
    return true;
}

/* Letters that are spaced apart form no optional ligatures, unless the features ask for them. */
static void read_features(Typesetter *typesetter)
{
    const LayoutParams *params = typesetter->params;
    size_t implied = params->letter_spacing != 0 ? 2 : 0;
    typesetter->features[0] = (FontFeature){{'l', 'i', 'g', 'a'}, 0};
    typesetter->features[1] = (FontFeature){{'c', 'l', 'i', 'g'}, 0};
    dip_features_parse(params->features, typesetter->features + implied,
                       &typesetter->feature_count);
    typesetter->feature_count += implied;
    typesetter->shaping_hash =
        hash_bytes(hash_string(hash_string(0, params->features), params->language),
                   &params->letter_spacing, sizeof params->letter_spacing);
}

bool dip_typeset(dip_renderer *renderer, const TextRequest *request, TextBlock *block)
{
    Typesetter *typesetter = renderer->fonts->typesetter;
    const LayoutParams *params = request->params;
    typesetter->renderer = renderer;
    typesetter->used_frame = renderer->cache.frame;
    typesetter->params = params;
    typesetter->shrinkage = 1;
    read_features(typesetter);
    Fit fit = {.shrinkage = 1, .max_lines = params->max_lines};
    bool is_set =
        (params->height == 0 && params->min_size == 0) || find_fit(typesetter, request, &fit);
    typesetter->shrinkage = fit.shrinkage;
    if (!is_set || !take_paragraphs(typesetter, request, fit.max_lines)) {
        dip_typeset_end(renderer);
        return false;
    }
    *block = place_block(typesetter);
    return true;
}
