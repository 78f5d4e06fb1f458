/* Draws an SVG into a texture, with a bitmap backbuffer that lasts only for that. */
#include "core/components/svg/svg.h"
#include "core/record/compose/offscreens.h"
#include "core/record/compose/stages.h"
#include "present/presenter.h"

static bool record_picture(dip_renderer *renderer, const Backbuffer *backbuffer,
                           FrameRecord *record, const Drawable *picture, dip_size size)
{
    Writer writer;
    dip_writer_start(&writer, renderer, record, PURPOSE_RENDER, backbuffer);
    writer.wanted = rect_of_size(size);
    writer.target_size = size;
    LayerView view = dip_place_pixels(writer.wanted, unscaled_surface(size));
    DrawContext context = {&writer,
                           &view,
                           {{1, 0, 0, 1}, picture->origin, picture->box, color_or_white(NULL), 1},
                           {.kind = OBJECT_QUADS, .material = &renderer->offscreens->plain},
                           view.clip,
                           false};
    OpenStage none = dip_stage_open(&writer, NULL, NULL);
    dip_writer_fill(&writer, writer.wanted, 0, DIP_BLEND_REPLACE);
    dip_drawable_write(&context, picture, (dip_point){0, 0});
    dip_stage_close(&writer, none);
    return !writer.failed;
}

static bool render_picture(dip_renderer *renderer, const Drawable *picture, dip_size size,
                           Pixel *pixels)
{
    Backbuffer *backbuffer = dip_backend_create_aside(renderer);
    if (!backbuffer)
        return false;
    FrameRecord record = {0};
    SurfaceContents contents;
    dip_stats stats = renderer->stats;
    bool succeeded = backbuffer->ops->ensure(backbuffer, &(SurfaceDesc){size, 1, 1, renderer->simd},
                                             &contents) == DIP_OK &&
                     record_picture(renderer, backbuffer, &record, picture, size) &&
                     backbuffer->ops->render(backbuffer, &record, NULL) == DIP_OK &&
                     backbuffer->ops->read(backbuffer, NULL, pixels) == DIP_OK;
    renderer->stats = stats;
    backbuffer->ops->destroy(backbuffer, false);
    dip_record_reset(renderer, &record);
    dip_record_free(renderer, &record);
    dip_offscreens_end_frame(renderer);
    return succeeded;
}

dip_texture dip_svg_to_texture(dip_renderer *renderer, const dip_svg_picture *picture)
{
    const SvgPicture *draft =
        dip_check_open(renderer, __func__) ? dip_svg_draft(renderer, __func__, picture) : NULL;
    if (!draft)
        return (dip_texture){0};
    /* A size that was worked out from proportions may be a hair over a whole number. */
    dip_point corner = point_add(draft->drawable.origin, draft->size);
    corner = (dip_point){ceil(corner.x - 1e-6), ceil(corner.y - 1e-6)};
    if (!dip_check_limit(renderer, __func__, "the texture's width", corner.x, 1, DIP_MAX_SIZE) ||
        !dip_check_limit(renderer, __func__, "the texture's height", corner.y, 1, DIP_MAX_SIZE))
        return (dip_texture){0};
    dip_image image = {.size = {(int32_t)corner.x, (int32_t)corner.y}, .premultiplied = true};
    Pixel *pixels =
        dip_allocate(renderer, (size_t)rect_area(rect_of_size(image.size)), sizeof *pixels);
    image.pixels = pixels;
    dip_texture texture = pixels && render_picture(renderer, &draft->drawable, image.size, pixels)
                              ? dip_texture_create(renderer, &image)
                              : (dip_texture){0};
    dip_free(renderer, pixels);
    return texture;
}
