/* Puts the survivors of a draw in drawing order.
 *
 * A sort key is several 64-bit words, each of them exact. Each layer is sorted by itself, from the
 * least significant word up, by a stable radix sort over only the bits that vary. */
#include "core/frame/sort.h"

#include "core/base/compiler.h"

#include <string.h>

/* The words of a key, most significant first. */
enum {
    WORD_Z,
    WORD_Y,
    WORD_TYPE,
    WORD_BATCH_KEY, /* This outranks the material, so that a type can impose its own order. */
    WORD_MATERIAL,
    WORD_SERIAL,
    WORD_COUNT
};

enum {
    LONGEST_INSERTION_SORT = 24
};

/* Only the bits of `mask` count in each word, and those of `invert` sort in reverse. */
typedef struct KeyRule {
    uint64_t mask[WORD_COUNT];
    uint64_t invert[WORD_COUNT];
} KeyRule;

/* Returns an integer that sorts as the number does. Adding zero makes -0 and +0 the same. */
static uint64_t ordered_double(double value)
{
    uint64_t bits = 0;
    value += 0.0;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

static uint32_t ordered_float(float value)
{
    uint32_t bits = 0;
    value += 0.0F;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static ALWAYS_INLINE uint64_t key_word(const KeyRule *rule, const Entry *entry, int word)
{
    uint64_t value = entry->serial;
    if (word == WORD_Z)
        value = ordered_float(entry->z);
    else if (word == WORD_Y)
        value = ordered_double(entry->y);
    else if (word == WORD_TYPE)
        value = entry->type;
    else if (word == WORD_MATERIAL)
        value = entry->material;
    else if (word == WORD_BATCH_KEY)
        value = entry->batch_key;
    return (value ^ rule->invert[word]) & rule->mask[word];
}

static ALWAYS_INLINE bool precedes(const KeyRule *rule, const Entry *a, const Entry *b)
{
#pragma GCC unroll 6
    for (int word = 0; word < WORD_COUNT; word++) {
        if (!rule->mask[word])
            continue;
        uint64_t first = key_word(rule, a, word);
        uint64_t second = key_word(rule, b, word);
        if (first != second)
            return first < second;
    }
    return false;
}

static KeyRule choose_rule(uint32_t layer_flags, dip_draw_order order)
{
    KeyRule rule = {.mask[WORD_SERIAL] = UINT64_MAX};
    if (order == DIP_ORDER_CREATION)
        return rule;
    rule.mask[WORD_Z] = UINT64_MAX;
    if (layer_flags & DIP_LAYER_Y_SORT)
        rule.mask[WORD_Y] = UINT64_MAX;
    if (layer_flags & DIP_LAYER_FREE_ORDER)
        rule.mask[WORD_TYPE] = rule.mask[WORD_MATERIAL] = rule.mask[WORD_BATCH_KEY] = UINT64_MAX;
    if (order == DIP_ORDER_FRONT_TO_BACK)
        rule.invert[WORD_Z] = rule.invert[WORD_Y] = UINT64_MAX;
    return rule;
}

/* Drops from the rule the words that are the same in every entry. Returns whether the serials
 * ascend. It is the only pass over entries that are in order, so it is kept simple. */
static bool simplify_rule(KeyRule *rule, const Entry **entries, size_t count)
{
    const Entry first = *entries[0];
    bool z_varies = false;
    bool y_varies = false;
    uint64_t batch_varies = 0;
    bool descends = false;
    uint64_t serial = first.serial;
    for (size_t i = 1; i < count; i++) {
        const Entry *entry = entries[i];
        z_varies |= entry->z != first.z;
        if (rule->mask[WORD_Y])
            y_varies |= entry->y != first.y;
        if (rule->mask[WORD_BATCH_KEY])
            batch_varies |= (entry->batch_key ^ first.batch_key) |
                            (uint64_t)(entry->type ^ first.type) |
                            (uint64_t)(entry->material ^ first.material);
        descends |= entry->serial < serial;
        serial = entry->serial;
    }
    rule->mask[WORD_Z] &= z_varies ? UINT64_MAX : 0;
    rule->mask[WORD_Y] &= y_varies ? UINT64_MAX : 0;
    if (!batch_varies)
        rule->mask[WORD_TYPE] = rule->mask[WORD_BATCH_KEY] = rule->mask[WORD_MATERIAL] = 0;
    return !descends;
}

static bool is_sorted(const KeyRule *rule, const Entry **entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (precedes(rule, entries[i], entries[i - 1]))
            return false;
    }
    return true;
}

static void insertion_sort(const KeyRule *rule, const Entry **entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const Entry *entry = entries[i];
        size_t place = i;
        for (; place > 0 && precedes(rule, entry, entries[place - 1]); place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

/* `items` has room for twice the count. */
static void sort_by_word(const KeyRule *rule, int word, const Entry **entries, size_t count,
                         SortItem *items)
{
    for (size_t i = 0; i < count; i++)
        items[i] = (SortItem){key_word(rule, entries[i], word), entries[i]};
    const SortItem *sorted = dip_radix_sort(items, count);
    for (size_t i = 0; i < count; i++)
        entries[i] = sorted[i].data;
}

static bool sort_run(dip_renderer *renderer, SortScratch *scratch, const Entry **entries,
                     size_t count, KeyRule rule)
{
    if (count <= LONGEST_INSERTION_SORT) {
        insertion_sort(&rule, entries, count);
        return true;
    }
    /* The sort is stable, so entries that already come in serial order need no serial in the
     * key. */
    if (simplify_rule(&rule, entries, count))
        rule.mask[WORD_SERIAL] = 0;
    uint64_t any = 0;
    for (int word = 0; word < WORD_COUNT; word++)
        any |= rule.mask[word];
    if (!any || is_sorted(&rule, entries, count))
        return true;
    if (!ARRAY_RESERVE(renderer, *scratch, 2 * count))
        return false;
    for (int word = WORD_COUNT - 1; word >= 0; word--) {
        if (rule.mask[word])
            sort_by_word(&rule, word, entries, count, scratch->items);
    }
    return true;
}

static void reverse(const Entry **entries, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const Entry *entry = entries[i];
        entries[i] = entries[count - 1 - i];
        entries[count - 1 - i] = entry;
    }
}

/* Returns the length of the run of one layer's entries, in all of its copies, that starts the
 * array. */
static size_t layer_run(const Entry **entries, size_t count, const LayerView *layer_views)
{
    size_t low = 1;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (layer_views[entries[middle]->layer_view].layer.id ==
            layer_views[entries[0]->layer_view].layer.id)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

bool dip_sort_entries(dip_renderer *renderer, SortScratch *scratch, const Entry **entries,
                      size_t count, const LayerView *layer_views, dip_draw_order order)
{
    if (order == DIP_ORDER_CREATION)
        return sort_run(renderer, scratch, entries, count, choose_rule(0, order));
    if (order == DIP_ORDER_FRONT_TO_BACK)
        reverse(entries, count);
    for (size_t start = 0, length = 0; start < count; start += length) {
        length = layer_run(entries + start, count - start, layer_views);
        if (order == DIP_ORDER_FRONT_TO_BACK)
            reverse(entries + start, length); /* Ties must keep their order. */
        KeyRule rule = choose_rule(layer_views[entries[start]->layer_view].flags, order);
        if (!sort_run(renderer, scratch, entries + start, length, rule))
            return false;
    }
    return true;
}
