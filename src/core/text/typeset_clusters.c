/* Makes the clusters of an item: copies them from the donor paragraph, or else shapes them. */
#include "core/text/typesetter.h"

#include "core/base/hash.h"

enum {
    SPACES_TO_A_TAB = 4,
    CONTEXT_LETTERS = 5 /* Shaping looks no further than this beyond an item. */
};

/* One item, while its clusters are made. */
typedef struct Shaping {
    Typesetter *typesetter;
    FontInstance *instance;
    double scale;
} Shaping;

/* Shapes one character by itself. The glyph is MISSING_GLYPH if the font lacks it. */
static bool shape_alone(const Shaping *shaping, uint32_t code, ShapedGlyph *glyph)
{
    int8_t level = 0;
    Letter details[] = {{.place = STARTS_GRAPHEME}, {.place = STARTS_GRAPHEME}};
    Letters alone = {.codes = {&code, 1, 1}, .levels = {&level, 1, 1}, .details = {details, 2, 2}};
    ShapedGlyphs *shaped = &shaping->typesetter->shaped;
    size_t count = shaped->count;
    if (!shaping->instance->font->kind->shape(shaping->typesetter->renderer, shaping->instance,
                                              &(ShapeRequest){.letters = &alone, .end = 1}, shaped))
        return false;
    *glyph = shaped->count > count ? shaped->items[count] : (ShapedGlyph){0};
    shaped->count = count;
    return true;
}

/* Gives the width of a space that the font has no glyph for. */
static bool measure_gap(const Shaping *shaping, uint32_t code, double *advance)
{
    /* In ems, from U+2000 to U+200A. The figure and punctuation spaces are measured instead. */
    static const double widths[] = {0.5, 1, 0.5, 1, 1 / 3.0, 0.25, 1 / 6.0, 0, 0, 0.2, 0.1};
    const Font *font = shaping->instance->font;
    double ems = code == IDEOGRAPHIC_SPACE ? 1 : code == 0x205f ? 4 / 18.0 : 0;
    if (code >= 0x2000 && code < 0x2000 + COUNT_OF(widths))
        ems = widths[code - 0x2000];
    ShapedGlyph like = {0};
    if (ems == 0 && !shape_alone(shaping, code == 0x2007 ? '0' : code == 0x2008 ? '.' : ' ', &like))
        return false;
    *advance = like.id != MISSING_GLYPH ? like.advance : font->metrics.em * (ems > 0 ? ems : 0.25);
    if (ems > 0 && font->pages.count > 0)
        *advance = max_real(floor(*advance + 0.5), 1);
    *advance *= code == '\t' ? SPACES_TO_A_TAB : 1;
    return true;
}

/* Adds a glyph at the pen, and moves that. A glyph with no ink only moves it. */
static bool place_glyph(const Shaping *shaping, ShapedGlyph shaped, double *pen)
{
    Typesetter *typesetter = shaping->typesetter;
    uint32_t index = MISSING_GLYPH;
    if (!dip_instance_glyph(typesetter->renderer, shaping->instance, shaped.id, &index) ||
        !ARRAY_RESERVE(typesetter->renderer, typesetter->glyphs, typesetter->glyphs.count + 1))
        return false;
    const Glyph *glyph = &shaping->instance->glyphs.items[index];
    if (index == MISSING_GLYPH)
        shaped = (ShapedGlyph){.advance = glyph->advance};
    if (glyph_has_ink(glyph))
        typesetter->glyphs.items[typesetter->glyphs.count++] =
            (PlacedGlyph){index,
                          {(float)((*pen + shaped.offset.x) * shaping->scale),
                           (float)(shaped.offset.y * shaping->scale)}};
    *pen += shaped.advance;
    return true;
}

/* Adds the shaped glyphs from `first` up to `end`, whose first character is `code`, and gives their
 * advance in the font's units. A grapheme that the font lacks altogether is one box. */
static bool place_glyphs(const Shaping *shaping, uint32_t code, size_t first, size_t end,
                         double *advance)
{
    Typesetter *typesetter = shaping->typesetter;
    bool is_missing = true;
    for (size_t i = first; i < end; i++)
        is_missing &= typesetter->shaped.items[i].id == MISSING_GLYPH;
    *advance = 0;
    if (code == '\t' || (is_missing && is_space(code)))
        return measure_gap(shaping, code, advance);
    size_t count = typesetter->glyphs.count;
    for (size_t i = first; i < end && !is_missing; i++) {
        if (!place_glyph(shaping, typesetter->shaped.items[i], advance))
            return false;
    }
    /* A colour font's empty outline stands for a picture in a form that cannot be drawn. */
    is_missing |=
        shaping->instance->font->has_color && typesetter->glyphs.count == count && !is_space(code);
    *advance = is_missing ? 0 : *advance;
    return !is_missing || place_glyph(shaping, (ShapedGlyph){0}, advance);
}

/* A soft hyphen has the hyphen's glyph and advance, and is hidden unless it ends a line. */
static bool add_hyphen(const Shaping *shaping, Cluster *cluster)
{
    ShapedGlyph hyphen;
    double advance = 0;
    if (!shape_alone(shaping, '-', &hyphen) ||
        (hyphen.id != MISSING_GLYPH && !place_glyph(shaping, hyphen, &advance)))
        return false;
    cluster->advance = (float)(advance * shaping->scale + letter_spacing(shaping->typesetter));
    return true;
}

/* Arabic, Syriac, N'Ko, Mongolian and their kin, whose letters must not be drawn apart. */
static bool is_cursive(uint32_t code)
{
    return (code >= 0x600 && code <= 0x8ff) || (code >= 0x1800 && code <= 0x18af) ||
           (code >= 0xfb50 && code <= 0xfdff) || (code >= 0xfe70 && code <= 0xfefc);
}

static void join_ligature(Cluster *part)
{
    part->flags =
        (part->flags & (CLUSTER_IS_HIDDEN | CLUSTER_IS_UNSPACED)) | CLUSTER_IS_IN_LIGATURE;
}

/* Shares the advance of a cluster's glyphs among it and the rest of its ligature, up to `end`. */
static void share_advance(Typesetter *typesetter, Cluster *cluster, const Cluster *end,
                          double advance)
{
    int32_t count = 0;
    for (const Cluster *part = cluster; part < end; part++)
        count += !(part->flags & CLUSTER_IS_HIDDEN);
    for (Cluster *part = cluster; part < end; part++)
        part->advance = (float)(advance / count);
    for (Cluster *part = cluster + 1; part < end; part++) {
        join_ligature(part);
        part->first_glyph = (uint32_t)typesetter->glyphs.count;
    }
    /* Read from the right, the first cluster is not where the glyphs start. */
    for (size_t i = cluster->first_glyph; cluster->level % 2 && i < typesetter->glyphs.count; i++)
        typesetter->glyphs.items[i].offset.x -= (float)(advance - cluster->advance);
}

/* Returns the end of the clusters that a shaped cluster stands for, which are more than one in a
 * ligature. `*letter` moves past them. */
static Cluster *find_ligature_end(const Letters *letters, Cluster *cluster, size_t *letter,
                                  size_t end_letter)
{
    Cluster *end = cluster + 1;
    *letter = next_grapheme(letters, *letter);
    for (size_t next = *letter; next < end_letter;) {
        next = next_grapheme(letters, next);
        if (!((++cluster)->flags & CLUSTER_IS_HIDDEN)) {
            end = cluster + 1;
            *letter = next;
        }
    }
    return end;
}

static bool shape_clusters(Typesetter *typesetter, const Item *item, size_t letter,
                           size_t end_letter)
{
    const Letters *letters = &typesetter->letters;
    const char *language = typesetter->params->language;
    ShapeRequest request = {letters,
                            letter,
                            end_letter,
                            *language ? language : NULL,
                            typesetter->features,
                            typesetter->feature_count};
    Shaping shaping = {typesetter, item->instance, item_scale(item)};
    ShapedGlyphs *shaped = &typesetter->shaped;
    shaped->count = 0;
    typesetter->renderer->visits.primitives += end_letter - letter;
    if (!item->instance->font->kind->shape(typesetter->renderer, item->instance, &request, shaped))
        return false;

    Cluster *cluster = &typesetter->clusters.items[item->first_cluster];
    for (size_t first = 0, end = 0; letter < end_letter;) {
        cluster->first_glyph = (uint32_t)typesetter->glyphs.count;
        if (cluster->flags & CLUSTER_IS_HIDDEN) {
            if (cluster->flags & CLUSTER_IS_SOFT_HYPHEN && !add_hyphen(&shaping, cluster))
                return false;
            letter = next_grapheme(letters, letter);
            cluster++;
            continue;
        }
        /* Any glyphs of hidden clusters before it go with this one, since they may be its own. */
        while (end < shaped->count && shaped->items[end].letter <= letter)
            end++;
        uint32_t code = letters->codes.items[letter];
        double advance = 0;
        if (!place_glyphs(&shaping, code, first, end, &advance))
            return false;
        Cluster *next =
            find_ligature_end(letters, cluster, &letter,
                              end < shaped->count ? shaped->items[end].letter : end_letter);
        share_advance(typesetter, cluster, next,
                      advance * shaping.scale + cluster_spacing(typesetter, cluster));
        cluster = next;
        first = end;
    }
    return true;
}

static bool copy_clusters(Typesetter *typesetter, const Item *item, const Item *donated)
{
    const Paragraph *donor = typesetter->donor;
    const Cluster *from = &donor->clusters[donated->first_cluster];
    size_t count = from[item->cluster_count].first_glyph - from->first_glyph;
    if (!ARRAY_RESERVE(typesetter->renderer, typesetter->glyphs, typesetter->glyphs.count + count))
        return false;
    for (uint32_t i = 0; i < item->cluster_count; i++) {
        Cluster *cluster = &typesetter->clusters.items[item->first_cluster + i];
        cluster->advance = from[i].advance;
        cluster->first_glyph =
            (uint32_t)typesetter->glyphs.count + from[i].first_glyph - from->first_glyph;
        if (from[i].flags & CLUSTER_IS_IN_LIGATURE)
            join_ligature(cluster);
    }
    for (size_t i = 0; i < count; i++)
        typesetter->glyphs.items[typesetter->glyphs.count++] = donor->glyphs[from->first_glyph + i];
    return true;
}

static uint64_t item_key(const Typesetter *typesetter, const Item *item, size_t first, size_t end)
{
    const Letters *letters = &typesetter->letters;
    size_t before = first < CONTEXT_LETTERS ? first : CONTEXT_LETTERS;
    size_t left = letters->codes.count - end;
    size_t count = before + end - first + (left < CONTEXT_LETTERS ? left : CONTEXT_LETTERS);
    const uint64_t numbers[] = {item->instance->serial, before, end - first,
                                (uint64_t)letters->levels.items[first] % 2};
    uint64_t key = hash_bytes(typesetter->shaping_hash, numbers, sizeof numbers);
    const double lengths[] = {item->size, letter_spacing(typesetter)};
    key = hash_bytes(key, lengths, sizeof lengths);
    return hash_bytes(key, &letters->codes.items[first - before], count * sizeof(uint32_t));
}

static uint8_t cluster_flags(const Letters *letters, size_t first, size_t end)
{
    uint32_t code = letters->codes.items[first];
    bool is_hidden = true;
    for (size_t i = first; i < end; i++)
        is_hidden &= (letters->details.items[i].properties & IS_IGNORABLE) != 0;
    return (is_breaking_space(code) && end - first == 1 ? CLUSTER_IS_SPACE : 0) |
           (letters->details.items[first].place & MAY_START_LINE ? CLUSTER_MAY_START_LINE : 0) |
           (is_cursive(code) || code == OBJECT_REPLACEMENT ? CLUSTER_IS_UNSPACED : 0) |
           (code == SOFT_HYPHEN ? CLUSTER_IS_SOFT_HYPHEN : 0) | (is_hidden ? CLUSTER_IS_HIDDEN : 0);
}

bool dip_typeset_clusters(Typesetter *typesetter, Item item, double aspect, size_t first_letter,
                          size_t end_letter)
{
    const Letters *letters = &typesetter->letters;
    item.first_cluster = (uint32_t)typesetter->clusters.count;
    for (size_t i = first_letter, next = 0; i < end_letter; i = next, item.cluster_count++) {
        next = next_grapheme(letters, i);
        typesetter->clusters.items[typesetter->clusters.count++] =
            (Cluster){.advance = (float)(item.size * aspect),
                      .start = letters->details.items[i].offset,
                      .first_glyph = (uint32_t)typesetter->glyphs.count,
                      .item = (uint32_t)typesetter->items.count,
                      .level = letters->levels.items[first_letter],
                      .flags = cluster_flags(letters, i, next)};
    }
    item.key = item.instance ? item_key(typesetter, &item, first_letter, end_letter) : 0;
    Item *added = ARRAY_PUSH(typesetter->renderer, typesetter->items);
    if (added)
        *added = item;
    if (!added || !item.instance)
        return added != NULL;
    uint64_t index = 0;
    if (table_get(&typesetter->donated, item.key, &index) &&
        typesetter->donor->items[index].cluster_count == item.cluster_count)
        return copy_clusters(typesetter, &item, &typesetter->donor->items[index]);
    return shape_clusters(typesetter, &item, first_letter, end_letter);
}
