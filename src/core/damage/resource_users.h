/* Finds the pixels that show a texture or a material that has changed.
 *
 * Each frame notes roughly where its record draws each resource (core/resource/usage.h). When some
 * change, a *search* records only that part of each render target, and only the component types
 * that drew them. The resulting quads say exactly which pixels read the changed texels. */
#ifndef DIP_CORE_DAMAGE_RESOURCE_USERS_H
#define DIP_CORE_DAMAGE_RESOURCE_USERS_H

#include "core/damage/sink.h"

/* Adds a run of the record's objects, on a render target of this size, to their resources' usage.
 */
void dip_note_usage(Resources *resources, const FrameRecord *record, Range objects, dip_size size);

/* Returns the part of a render target that this frame has to search, or NULL if there is none. The
 * region lasts until the next call. */
const Region *dip_search_region(dip_renderer *renderer, const RenderTarget *target);

/* Damages the pixels of a search's record that show something that has changed. */
void dip_damage_resource_users(dip_renderer *renderer, const FrameRecord *record, uint32_t target);

/* Whether all that is drawn with a material has to be found by this frame's search. */
static inline bool material_is_searched(const Resources *resources, const Material *material)
{
    bool is_searched = material->changed_frame == resources->frame;
    for (int i = 0; material->shader && i < DIP_MATERIAL_TEXTURES; i++)
        is_searched |= material->textures[i]->searched_frame == resources->frame;
    return is_searched;
}

/* Whether the writer can leave out the entries that use no searched resource. */
static inline bool writer_prunes_by_resources(const Writer *writer)
{
    return writer->purpose == PURPOSE_SEARCH &&
           !(writer->material &&
             material_is_searched(writer->renderer->resources, writer->material));
}

#endif
