/* Tells what a file is, and makes a scene of it. */
#include "subject.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef enum Kind {
    KIND_MAP,
    KIND_ATLAS,
    KIND_SVG,
    KIND_IMAGE
} Kind;

enum {
    GAP = 4 /* The gap between the pictures of an atlas. */
};

/* Rows of pictures. */
typedef struct Shelves {
    double width;
    dip_point next;
    dip_box bounds;
} Shelves;

static bool file_has(const char *path, const char *key)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t matched = 0;
    for (int byte = getc(file); byte != EOF && key[matched]; byte = getc(file)) {
        if (byte != 0) /* XML may be in UTF-16. */
            matched = byte == key[matched] ? matched + 1 : byte == key[0];
    }
    fclose(file);
    return !key[matched];
}

/* Whatever is wrong with the file, the library says when it is loaded. */
static Kind kind_of(const char *path)
{
    char extension[8] = "";
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof extension; i++)
        extension[i] = (char)(dot[i] >= 'A' && dot[i] <= 'Z' ? dot[i] - 'A' + 'a' : dot[i]);
    if (strcmp(extension, ".tmx") == 0 || strcmp(extension, ".tmj") == 0)
        return KIND_MAP;
    if (strcmp(extension, ".svg") == 0 || strcmp(extension, ".svgz") == 0)
        return KIND_SVG;
    /* Maps and atlases can both be XML or JSON. */
    if (strcmp(extension, ".xml") == 0)
        return file_has(path, "<SubTexture") ? KIND_ATLAS : KIND_MAP;
    if (strcmp(extension, ".json") == 0)
        return file_has(path, "\"tilewidth\"") ? KIND_MAP : KIND_ATLAS;
    bool is_libgdx = strcmp(extension, ".atlas") == 0 || strcmp(extension, ".pack") == 0 ||
                     strcmp(extension, ".txt") == 0;
    return is_libgdx ? KIND_ATLAS : KIND_IMAGE;
}

static void start_shelf(Shelves *shelves)
{
    shelves->next = (dip_point){0, shelves->bounds.height > 0 ? shelves->bounds.height + GAP : 0};
}

static dip_sprite shelve(dip_renderer *renderer, Shelves *shelves, dip_atlas_frame frame,
                         dip_size size)
{
    if (shelves->next.x > 0 && shelves->next.x + size.width > shelves->width)
        start_shelf(shelves);
    dip_sprite sprite = dip_sprite_create(
        renderer, &(dip_sprite_desc){.atlas_frame = frame, .position = shelves->next});
    dip_sprite_set_pivot(renderer, sprite, (dip_vec2){0, 0});
    shelves->bounds.width = fmax(shelves->bounds.width, shelves->next.x + size.width);
    shelves->bounds.height = fmax(shelves->bounds.height, shelves->next.y + size.height);
    shelves->next.x += size.width + GAP;
    return sprite;
}

static dip_size frame_size(dip_renderer *renderer, dip_atlas atlas, int32_t index)
{
    dip_frame_info info = {0};
    dip_atlas_get_frame(renderer, (dip_atlas_frame){atlas, index}, &info);
    return info.size;
}

static void shelve_animation(dip_renderer *renderer, Shelves *shelves, dip_animation animation)
{
    dip_animation_info info;
    dip_animation_get(renderer, animation, &info);
    dip_size room = {0};
    for (size_t i = 0; i < info.step_count; i++) {
        dip_size size = frame_size(renderer, animation.atlas, info.steps[i].frame);
        room.width = size.width > room.width ? size.width : room.width;
        room.height = size.height > room.height ? size.height : room.height;
    }
    dip_sprite sprite = shelve(renderer, shelves, (dip_atlas_frame){animation.atlas, 0}, room);
    dip_sprite_play(renderer, sprite, animation, &(dip_playback){.mode = info.mode});
}

/* Shows an atlas's animations, playing for ever, and beneath them each of its frames. */
static bool load_atlas(dip_renderer *renderer, const char *path, Subject *subject)
{
    dip_atlas atlas = dip_atlas_load(renderer, path);
    dip_atlas_info info;
    if (!atlas.id || dip_atlas_get(renderer, atlas, &info) != DIP_OK)
        return false;
    double area = 0;
    for (int32_t i = 0; i < info.frame_count; i++) {
        dip_size size = frame_size(renderer, atlas, i);
        area += (double)(size.width + GAP) * (size.height + GAP);
    }
    Shelves shelves = {.width = sqrt(2 * area)};
    for (int32_t i = 0; i < info.animation_count; i++)
        shelve_animation(renderer, &shelves, (dip_animation){atlas, i});
    start_shelf(&shelves);
    for (int32_t i = 0; i < info.frame_count; i++)
        shelve(renderer, &shelves, (dip_atlas_frame){atlas, i}, frame_size(renderer, atlas, i));
    subject->bounds = shelves.bounds;
    return true;
}

static bool load_map(dip_renderer *renderer, const char *path, bool as_exported, Subject *subject)
{
    dip_map map = dip_map_load(renderer, path, &(dip_map_desc){.as_exported = as_exported});
    const dip_map_info *info = map.id ? dip_map_get(renderer, map) : NULL;
    if (info)
        *subject = (Subject){info->exported_bounds, info->background, false};
    return info != NULL;
}

static bool load_image(dip_renderer *renderer, const char *path, Subject *subject)
{
    dip_texture texture = dip_texture_load(renderer, path);
    if (!texture.id)
        return false;
    dip_size size = dip_texture_get_size(renderer, texture);
    subject->bounds = (dip_box){0, 0, size.width, size.height};
    return dip_sprite_create(renderer, &(dip_sprite_desc){.texture = texture}).id != 0;
}

static bool load_svg(dip_renderer *renderer, const char *path, Subject *subject)
{
    dip_svg svg = dip_svg_load(renderer, path);
    subject->background = (dip_color){255, 255, 255, 255};
    subject->is_scalable = true;
    return svg.id && dip_svg_get_bounds(renderer, svg, NULL, &subject->bounds) == DIP_OK &&
           dip_svg_node_create(renderer, NULL, &(dip_svg_picture){.svg = svg}).id != 0;
}

bool subject_load(dip_renderer *renderer, const char *path, bool as_exported, Subject *subject)
{
    *subject = (Subject){0};
    dip_material_set_sampler(renderer, dip_default_material(renderer), DIP_SAMPLER_NEAREST);
    Kind kind = kind_of(path);
    if (kind == KIND_SVG)
        return load_svg(renderer, path, subject);
    if (kind == KIND_MAP)
        return load_map(renderer, path, as_exported, subject);
    return kind == KIND_ATLAS ? load_atlas(renderer, path, subject)
                              : load_image(renderer, path, subject);
}
