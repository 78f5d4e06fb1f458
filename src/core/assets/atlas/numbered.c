/* Splits frames' names into a stem and a number, and makes an animation of each numbered series. */
#include "core/assets/atlas/reader.h"

#include <stdlib.h>
#include <string.h>

NumberedName dip_name_split(const char *name, size_t most_digits)
{
    const char *dot = strrchr(name, '.');
    size_t end = dot && !strpbrk(dot, "0123456789/") ? (size_t)(dot - name) : strlen(name);
    size_t start = end;
    while (start > 0 && end - start < most_digits && name[start - 1] >= '0' &&
           name[start - 1] <= '9')
        start--;
    NumberedName split = {.text = name,
                          .stem_length = start,
                          .number = start < end ? strtoll(name + start, NULL, 10) : -1};
    while (split.stem_length > 0 && strchr(" _-./", name[split.stem_length - 1]))
        split.stem_length--;
    return split;
}

static int compare_stems(const NumberedName *a, const NumberedName *b)
{
    int order = strncmp(a->text, b->text,
                        a->stem_length < b->stem_length ? a->stem_length : b->stem_length);
    order = order ? order : (a->stem_length > b->stem_length) - (a->stem_length < b->stem_length);
    return order ? order : b->is_indexed - a->is_indexed;
}

bool dip_names_share_stem(const NumberedName *a, const NumberedName *b)
{
    return compare_stems(a, b) == 0;
}

int dip_names_compare(const void *first, const void *second)
{
    const NumberedName *a = first;
    const NumberedName *b = second;
    int order = compare_stems(a, b);
    order = order ? order : (a->number > b->number) - (a->number < b->number);
    return order ? order : a->frame - b->frame;
}

void dip_atlas_reader_animate_numbered(AtlasReader *reader)
{
    Reading *reading = &reader->reading;
    NumberedName *names =
        dip_reading_allocate(reading, &reading->arena, reader->frames.count, sizeof *names);
    if (!names)
        return;
    size_t count = 0;
    for (size_t i = 0; i < reader->frames.count; i++) {
        if (reader->details.items[i].name.number >= 0)
            names[count++] = reader->details.items[i].name;
    }
    qsort(names, count, sizeof *names, dip_names_compare);
    for (size_t start = 0, length = 1; start < count; start += length, length = 1) {
        const NumberedName *first = &names[start];
        while (start + length < count && dip_names_share_stem(first, first + length))
            length++;
        if (length > 1 || first->is_indexed)
            dip_atlas_reader_animate(
                reader, NULL,
                (dip_animation_desc){.name = dip_reading_copy(reading, first->text,
                                                              first->text + first->stem_length),
                                     .step_count = length},
                first);
    }
}
