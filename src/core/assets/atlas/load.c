/* Loads an atlas: detects its format from its contents, and hands it to that format's reader. */
#include "core/assets/atlas/reader.h"
#include "core/components/atlas/atlas.h"

#include <string.h>

static void read_any_format(AtlasReader *reader, const Element *root)
{
    if (!is_xml(root))
        dip_atlas_read_texture_packer(reader, root);
    else if (strcmp(root->name, LIBGDX_ROOT) == 0)
        dip_atlas_read_libgdx(reader, root);
    else
        dip_atlas_read_starling(reader, root);
}

/* Gives the atlas the image files that were read, in their order. */
static bool keep_pages(AtlasReader *reader, Atlas *atlas)
{
    const Reading *reading = &reader->reading;
    dip_renderer *renderer = reading->renderer;
    atlas->pages =
        dip_arena_allocate(renderer, &atlas->arena, reading->files.count, sizeof *atlas->pages);
    bool is_kept = atlas->pages != NULL;
    for (size_t i = 0; is_kept && i < reading->files.count; i++) {
        const Known *file = &reading->files.items[i];
        if (!file->texture.id || !file->path[0])
            continue;
        Texture *texture = texture_in_slot(renderer->resources, id_slot(file->texture.id));
        is_kept = dip_atlas_add_page(renderer, atlas,
                                     (AtlasPage){reader->polygon_texels > 0 ? NULL : texture,
                                                 file->path, file->is_premultiplied});
    }
    return is_kept;
}

static dip_atlas read_atlas(AtlasReader *reader, const Element *root)
{
    Reading *reading = &reader->reading;
    read_any_format(reader, root);
    if (reader->overhang)
        dip_reading_warn(
            reading, reader->overhang,
            "the frame reaches outside its untrimmed picture, which is enlarged to hold it");
    if (reader->borders)
        dip_reading_warn(reading, reader->borders, "nine-patch borders are not read");
    if (reading->failed)
        return (dip_atlas){0};
    dip_atlas atlas = dip_atlas_create(
        reading->renderer, &(dip_atlas_desc){.frames = reader->frames.items,
                                             .frame_count = reader->frames.count,
                                             .animations = reader->animations.items,
                                             .animation_count = reader->animations.count});
    if (dip_reading_check(reading, root,
                          atlas.id && keep_pages(reader, atlas_of(reading->renderer, atlas))))
        return atlas;
    /* The pages' ids are still the reading's. */
    if (atlas.id)
        dip_atlas_discard(reading->renderer, atlas_of(reading->renderer, atlas));
    return (dip_atlas){0};
}

dip_atlas dip_atlas_load(dip_renderer *renderer, const char *path)
{
    AtlasReader reader = {0};
    if (!dip_reading_begin(&reader.reading, renderer, __func__, path, DIP_MAX_SHEET_VALUES))
        return (dip_atlas){0};
    reader.reading.image_metadata = METADATA_APPLIED;
    reader.reading.clones_images = true;
    const Element *root = dip_document_open(&reader.reading, NULL, path, dip_atlas_parse_libgdx);
    dip_atlas atlas = root ? read_atlas(&reader, root) : (dip_atlas){0};
    dip_free(renderer, reader.frames.items);
    dip_free(renderer, reader.details.items);
    dip_free(renderer, reader.animations.items);
    dip_reading_end(&reader.reading);
    return atlas;
}
