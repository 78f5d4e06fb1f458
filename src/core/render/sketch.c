/* Keeping, hashing and writing out what the canvas was told to draw. */
#include "core/render/sketch.h"

#include "core/base/hash.h"

void dip_sketch_clear(dip_renderer *renderer, Sketch *sketch)
{
    for (size_t i = 0; i < sketch->figures.count; i++)
        dip_texture_release(renderer, sketch->figures.items[i].texture);
    for (size_t i = 0; i < sketch->artworks.count;
         i += artwork_at(&sketch->artworks, i)->word_count)
        dip_artwork_release(renderer, artwork_at(&sketch->artworks, i));
    for (size_t i = 0; i < sketch->inks.count; i++) {
        if (sketch->inks.items[i].material)
            dip_material_release(renderer, sketch->inks.items[i].material);
    }
    sketch->figures.count = 0;
    sketch->inks.count = 0;
    sketch->vertices.count = 0;
    sketch->artworks.count = 0;
    sketch->constants.count = 0;
}

void dip_sketch_free(const dip_renderer *renderer, Sketch *sketch)
{
    dip_free(renderer, sketch->figures.items);
    dip_free(renderer, sketch->inks.items);
    dip_free(renderer, sketch->vertices.items);
    dip_free(renderer, sketch->artworks.items);
    dip_free(renderer, sketch->constants.items);
    *sketch = (Sketch){0};
}

static bool inks_look_alike(const Ink *a, const Ink *b)
{
    return a->material == b->material && rect_equal(a->clip, b->clip) &&
           a->constants.first == b->constants.first && a->constants.count == b->constants.count;
}

static bool inks_equal(const Ink *a, const Ink *b)
{
    return inks_look_alike(a, b) && a->user == b->user;
}

bool dip_sketch_add_ink(dip_renderer *renderer, Sketch *sketch, Ink ink, uint32_t *number)
{
    Ink plain = sketch_ink(sketch, 0);
    Ink last = sketch_ink(sketch, (uint32_t)sketch->inks.count);
    if (inks_equal(&ink, &plain) || inks_equal(&ink, &last)) {
        *number = inks_equal(&ink, &plain) ? 0 : (uint32_t)sketch->inks.count;
        return true;
    }
    Ink *added = ARRAY_PUSH(renderer, sketch->inks);
    if (!added)
        return false;
    Constants constants = stored_constants(&sketch->constants, ink.constants);
    ink.hash = hash_word(0, ink.material ? ink.material->serial : 0);
    ink.hash = hash_bytes(ink.hash, &ink.clip, sizeof ink.clip);
    ink.hash = hash_bytes(ink.hash, constants.items, constants.count * sizeof(Constant));
    ink.hash = inks_look_alike(&ink, &plain) ? plain.hash : ink.hash;
    if (ink.material)
        ink.material->users++;
    *added = ink;
    *number = (uint32_t)sketch->inks.count;
    return true;
}

uint64_t dip_figure_hash(const Sketch *sketch, const Figure *figure)
{
    const Artwork *artwork = figure_artwork(sketch, figure);
    uint64_t hash = hash_word(sketch_ink(sketch, figure->ink).hash,
                              artwork ? artwork->hash : figure->texture->serial);
    if (figure->shape.vertex_count == 0)
        return hash_bytes(hash, &figure->shape, sizeof figure->shape);
    Figure bare = *figure;
    bare.shape.box = (Box){0};
    bare.shape.vertex_count = 1;
    return hash_bytes(hash, &bare.shape, sizeof bare.shape);
}

void dip_figure_write(Writer *writer, const Placement *placement, const Sketch *sketch,
                      const Figure *figure, const Material *material)
{
    Ink ink = sketch_ink(sketch, figure->ink);
    Look look = {.kind = figure->shape.vertex_count > 0 ? OBJECT_TRIANGLES : OBJECT_QUADS,
                 .texture = figure->texture,
                 .material = ink.material ? ink.material : material,
                 .constants = stored_constants(&sketch->constants, ink.constants)};
    Pixel tint =
        pixel_from_faded_color(figure->shape.tint, figure->shape.opacity * placement->opacity);
    if (figure->artwork) {
        Pose pose = {.placement = placement,
                     .look = look,
                     .matrix = figure->shape.matrix,
                     .position = figure->shape.position,
                     .bounds = figure_bounds(figure),
                     .tint = tint,
                     .clip = ink.clip};
        dip_artwork_write(writer, figure_artwork(sketch, figure), &pose);
        return;
    }
    if (!dip_writer_open(writer, &look, 1))
        return;
    if (look.kind == OBJECT_TRIANGLES) {
        Geometry geometry = {.vertices = &sketch->vertices.items[figure->first_vertex],
                             .vertex_count = figure->shape.vertex_count,
                             .frame = figure->shape.frame,
                             .matrix = figure->shape.matrix,
                             .position = figure->shape.position,
                             .bounds = figure_bounds(figure),
                             .tint = tint,
                             .clip = ink.clip};
        dip_writer_add_triangles(writer, placement, &geometry);
        return;
    }
    Stamp stamp = place_stamp(placement, figure->shape.matrix, figure->shape.position,
                              figure->shape.box, MOTION_UNKNOWN);
    stamp.frame = figure->shape.frame;
    stamp.trim = figure->shape.trim;
    stamp.flip = figure->shape.flip;
    stamp.tint = tint;
    writer_add_stamp(writer, placement, placement_clip(placement, ink.clip), &stamp);
}
