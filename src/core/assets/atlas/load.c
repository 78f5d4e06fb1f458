/* Loads an atlas: detects its format from its contents, and hands it to that format's reader. */
#include "core/assets/atlas/reader.h"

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
    dip_reading_check(reading, root, atlas.id);
    return atlas;
}

dip_atlas dip_atlas_load(dip_renderer *renderer, const char *path)
{
    AtlasReader reader = {0};
    if (!dip_reading_begin(&reader.reading, renderer, __func__, path, DIP_MAX_SHEET_VALUES))
        return (dip_atlas){0};
    reader.reading.image_metadata = METADATA_APPLIED;
    const Element *root = dip_document_open(&reader.reading, NULL, path, dip_atlas_parse_libgdx);
    dip_atlas atlas = root ? read_atlas(&reader, root) : (dip_atlas){0};
    dip_free(renderer, reader.frames.items);
    dip_free(renderer, reader.details.items);
    dip_free(renderer, reader.animations.items);
    dip_reading_end(&reader.reading);
    return atlas;
}
