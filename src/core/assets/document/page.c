/* Finds the image that an atlas or a BMFont names. Exporters write the path that the image was
 * saved to, and people then move or rename the two files together, so it is also sought beside the
 * file. */
#include "core/assets/document/document.h"

#include <stdio.h>
#include <string.h>

enum {
    /* A file such as hero.atlas.txt has the stems "hero.atlas" and "hero". */
    MOST_STEMS = 2
};

typedef struct ImageSearch {
    Reading *reading;
    const Element *where;
    dip_texture texture;
    const char *path; /* The last path that was tried. */
} ImageSearch;

/* Whether the search should go on. A missing file is then not a failure. */
static bool goes_on(ImageSearch *search)
{
    Reading *reading = search->reading;
    if (reading->failed && reading->error.code == DIP_ERROR_FILE)
        dip_reading_recover(reading);
    return !reading->failed && !search->texture.id;
}

/* Tries a path made of the start of the document's own path, `middle` and `ending`. */
static void try_path(ImageSearch *search, size_t own_length, const char *middle,
                     size_t middle_length, const char *ending)
{
    Reading *reading = search->reading;
    size_t size = own_length + middle_length + strlen(ending) + 1;
    char *path = goes_on(search) ? dip_reading_allocate(reading, &reading->arena, size, 1) : NULL;
    if (!path)
        return;
    const char *own = document_path(search->where);
    snprintf(path, size, "%.*s%.*s%s", (int)own_length, own, (int)middle_length, middle, ending);
    if (strcmp(path, own) == 0)
        return;
    search->path = path;
    search->texture = dip_reading_image(reading, search->where, path, (dip_color){0});
}

static const char *file_name(const char *path)
{
    for (const char *slash; (slash = strpbrk(path, "/\\")) != NULL;)
        path = slash + 1;
    return path;
}

/* Returns where the last extension before `end` begins, or `end` if there is none. */
static const char *extension_before(const char *name, const char *end)
{
    const char *dot = end;
    while (dot > name && *--dot != '.') {
    }
    return dot > name ? dot : end;
}

/* Returns where a page's number begins, as in "font_1" or "sheet2", or `end` if there is none. */
static const char *page_number_before(const char *name, const char *end)
{
    const char *start = end;
    while (start > name && start[-1] >= '0' && start[-1] <= '9')
        start--;
    return start - (start < end && start > name && strchr("_-", start[-1]));
}

static void try_own_stem(ImageSearch *search, size_t stem_length, const char *name,
                         bool is_first_page)
{
    static const char *const usual[] = {".png", ".jpg", ".jpeg", ".webp"};
    const char *extension = extension_before(name, name + strlen(name));
    const char *number = page_number_before(name, extension);
    if (is_first_page)
        try_path(search, stem_length, "", 0, extension);
    if (number < extension)
        try_path(search, stem_length, number, (size_t)(extension - number), extension);
    for (size_t i = 0; is_first_page && i < COUNT_OF(usual); i++)
        try_path(search, stem_length, "", 0, usual[i]);
}

dip_texture dip_reading_page(Reading *reading, const Element *owner, const Element *name,
                             bool is_first_page)
{
    ImageSearch search = {.reading = reading, .where = name ? name : owner};
    const char *named = name ? dip_element_path(reading, name) : NULL;
    if (named)
        search.texture = dip_reading_image(reading, name, named, (dip_color){0});
    if (!goes_on(&search))
        return search.texture;

    const char *own = document_path(owner);
    const char *own_name = file_name(own);
    const char *image_name = named ? file_name(named) : "";
    if (named)
        try_path(&search, (size_t)(own_name - own), "", 0, image_name);
    const char *stem_end = own + strlen(own);
    for (int i = 0; i < MOST_STEMS; i++) {
        stem_end = extension_before(own_name, stem_end);
        try_own_stem(&search, (size_t)(stem_end - own), image_name, is_first_page);
    }

    if (goes_on(&search) && named) /* This repeats the first failure. */
        return dip_reading_image(reading, name, named, (dip_color){0});
    if (!search.texture.id)
        dip_reading_fail(reading, owner, DIP_ERROR_FORMAT, "the name of the image is missing");
    else if (named)
        dip_reading_warn(reading, name, "\"%.300s\" cannot be read, so \"%.300s\" is used", named,
                         search.path);
    else
        dip_reading_warn(reading, owner, "no image is named, so \"%.300s\" is used", search.path);
    return search.texture;
}
