/* Stands in for the readers of maps, atlases and SVGs in a build without their libraries. */
#include "core/assets/document/document.h"

#include <diptych/atlas.h>
#include <diptych/map.h>
#include <diptych/svg.h>

void dip_document_parse_xml(Reading *reading, Element *root, const char *bytes, size_t size)
{
    (void)bytes, (void)size;
    dip_reading_fail(reading, NULL, DIP_ERROR_UNSUPPORTED,
                     "%.500s: this build reads no XML or JSON: it was made with DIPTYCH_MAPS=OFF",
                     root->path);
}

void dip_document_parse_json(Reading *reading, Element *root, const char *bytes, size_t size)
{
    dip_document_parse_xml(reading, root, bytes, size);
}

static uint64_t refuse(dip_renderer *renderer, const char *caller)
{
    dip_fail(renderer, DIP_ERROR_UNSUPPORTED,
             "%s: this build reads no maps, atlases or SVGs: it was made with DIPTYCH_MAPS=OFF",
             caller);
    return 0;
}

dip_atlas dip_atlas_load(dip_renderer *renderer, const char *path)
{
    (void)path;
    return (dip_atlas){refuse(renderer, __func__)};
}

dip_map dip_map_load(dip_renderer *renderer, const char *path, const dip_map_desc *desc)
{
    (void)path, (void)desc;
    return (dip_map){refuse(renderer, __func__)};
}

dip_svg dip_svg_import(dip_renderer *renderer, const dip_svg_file *file)
{
    (void)file;
    return (dip_svg){refuse(renderer, __func__)};
}

dip_svg dip_svg_load(dip_renderer *renderer, const char *path)
{
    (void)path;
    return (dip_svg){refuse(renderer, __func__)};
}
