/* Drafting, keeping and placing artworks. */
#include "core/render/pipeline.h"

void *dip_artwork_draft(dip_renderer *renderer, const ArtworkKind *kind, size_t size)
{
    Words *draft = &renderer->pipeline->draft;
    draft->count = 0;
    if (!ARRAY_EXTEND(renderer, *draft, (size + sizeof(uint64_t) - 1) / sizeof(uint64_t)))
        return NULL;
    Artwork *artwork = (void *)draft->items;
    artwork->kind = kind;
    artwork->word_count = draft->count;
    return artwork;
}

void dip_artwork_keep(Words *words, const Artwork *artwork)
{
    memcpy(&words->items[words->count], artwork, artwork->word_count * sizeof(uint64_t));
    words->count += artwork->word_count;
    if (artwork->kind->retain)
        artwork->kind->retain(artwork);
}

void dip_artwork_release(dip_renderer *renderer, const Artwork *artwork)
{
    if (artwork->kind->release)
        artwork->kind->release(renderer, artwork);
}

void dip_artwork_write(Writer *writer, const Artwork *artwork, const Pose *pose)
{
    const Placement *placement = pose->placement;
    SurfacePose surface = {matrix_multiply(placement->matrix, pose->matrix),
                           placement_position(placement, pose->position, placement->is_whole),
                           placement_clip(placement, pose->clip)};
    dip_point origin = matrix_apply(surface.matrix, pose->origin);
    surface.position = (dip_point){surface.position.x + origin.x, surface.position.y + origin.y};
    surface.clip = rect_intersect(rect_intersect(surface.clip, writer->wanted),
                                  placement_reach(placement, pose->bounds, FRINGE_PIXELS));
    if (!rect_is_empty(surface.clip) && !writer->failed)
        artwork->kind->write(writer, artwork, pose, surface);
}
