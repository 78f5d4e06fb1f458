/* Files in memory, behind a renderer's file reader. */
#include "core/assets/archive.h"

#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t find_file(const Archive *archive, const char *path)
{
    size_t index = 0;
    while (index < archive->file_count && strcmp(archive->files[index].path, path) != 0)
        index++;
    return index;
}

static const void *read_file(const char *path, size_t *size, void *user)
{
    Archive *archive = user;
    size_t index = find_file(archive, path);
    if (index == archive->file_count)
        return NULL;
    archive->open_files++;
    *size = archive->files[index].size;
    return archive->files[index].bytes;
}

static void release_file(const void *bytes, void *user)
{
    (void)bytes;
    ((Archive *)user)->open_files--;
}

static void keep_warning(dip_log_level level, const char *message, void *user)
{
    Archive *archive = user;
    size_t used = strlen(archive->warnings);
    if (level == DIP_LOG_WARNING)
        snprintf(archive->warnings + used, sizeof archive->warnings - used, "%s\n", message);
}

dip_renderer *archive_open(Archive *archive, int32_t width, int32_t height)
{
    *archive = (Archive){0};
    dip_renderer *renderer = rig_create(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {width, height}},
                            .allocator = ledger_allocator(&archive->ledger),
                            .logger = {keep_warning, archive}});
    archive->renderer = renderer;
    ASSERT_OK(renderer, dip_open_headless(renderer));
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0}));
    ASSERT_OK(renderer, dip_set_file_reader(renderer, &(dip_file_reader){.read = read_file,
                                                                         .release = release_file,
                                                                         .user = archive}));
    archive_put_image(archive, "rgbw.png", "RGBW");
    return renderer;
}

void archive_close(Archive *archive)
{
    dip_renderer_destroy(archive->renderer);
    ck_assert_int_eq(archive->open_files, 0);
    ck_assert_uint_eq(archive->ledger.blocks, 0);
    for (size_t i = 0; i < archive->file_count; i++)
        free(archive->files[i].bytes);
}

/* No NUL follows the copy, so a reader that looks past its end is caught by the sanitizers. */
void archive_put(Archive *archive, const char *path, const void *bytes, size_t size)
{
    size_t index = find_file(archive, path);
    ck_assert_uint_lt(index, sizeof archive->files / sizeof *archive->files);
    archive->file_count += index == archive->file_count;
    free(archive->files[index].bytes);
    archive->files[index].path = path;
    archive->files[index].size = size;
    archive->files[index].bytes = malloc(size > 0 ? size : 1);
    memcpy(archive->files[index].bytes, bytes, size);
}

void archive_put_text(Archive *archive, const char *path, const char *text)
{
    archive_put(archive, path, text, strlen(text));
    char *bytes = archive->files[find_file(archive, path)].bytes;
    for (size_t i = 0; text[i]; i++) {
        if (text[i] == '\'')
            bytes[i] = '"';
    }
}

void archive_put_image(Archive *archive, const char *path, const char *mosaic)
{
    dip_color colors[sizeof(Mosaic)];
    int32_t count = 0;
    int32_t width = (int32_t)strcspn(mosaic, "|");
    for (; *mosaic; mosaic++) {
        if (*mosaic != '|')
            colors[count++] = mosaic_color(*mosaic);
    }
    ASSERT_OK(archive->renderer, dip_save_png(archive->renderer, "image.png",
                                              (dip_size){width, count / width}, colors));
    char bytes[2048];
    archive_put(archive, path, bytes, read_whole_file("image.png", bytes, sizeof bytes));
}

const dip_map_info *archive_load_map(Archive *archive, const char *text, const dip_map_desc *desc)
{
    archive_put_text(archive, "map", text);
    dip_map map = {must_exist(archive->renderer, dip_map_load(archive->renderer, "map", desc).id)};
    return dip_map_get(archive->renderer, map);
}

const char *archive_animations(Archive *archive, dip_atlas atlas)
{
    dip_renderer *renderer = archive->renderer;
    char *text = archive->animations;
    dip_atlas_info info;
    must_exist(renderer, atlas.id);
    ASSERT_OK(renderer, dip_atlas_get(renderer, atlas, &info));
    text[0] = '\0';
    for (int32_t i = 0; i < info.animation_count; i++) {
        dip_animation_info animation;
        ASSERT_OK(renderer, dip_animation_get(renderer, (dip_animation){atlas, i}, &animation));
        size_t used = strlen(text);
        snprintf(text + used, sizeof archive->animations - used, "%s%s", i ? "; " : "",
                 animation.name);
        for (size_t step = 0; step < animation.step_count; step++) {
            used = strlen(text);
            snprintf(text + used, sizeof archive->animations - used, "%c%d", step ? ',' : ' ',
                     animation.steps[step].frame);
        }
    }
    return text;
}
