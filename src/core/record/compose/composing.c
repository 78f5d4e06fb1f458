/* Clips a group, composes it on an offscreen, and blends the result. */
#include "core/record/compose/composing.h"

#include "core/base/hash.h"
#include "core/record/compose/effects.h"
#include "core/record/compose/reveal.h"
#include "core/record/compose/stages.h"
#include "core/record/drawable.h"
#include "core/record/tracing.h"

static bool is_whole_box(const Mask *mask)
{
    const RoundedBox *box = &mask->first.box;
    return mask->first.kind == COVERAGE_BOX && !mask->second && mask->formula.op == MASK_FIRST &&
           box->radii[0] + box->radii[1] + box->radii[2] + box->radii[3] == 0 &&
           floorf(box->left) == box->left && floorf(box->top) == box->top &&
           floorf(box->right) == box->right && floorf(box->bottom) == box->bottom;
}

/* Narrows the view's clip and the writer's by the style's. Returns false if nothing is left. The
 * caller restores the writer's. */
static bool enter_clip(Writer *writer, LayerView *view, const GroupStyle *style)
{
    view->clip = dip_style_clip(view, style);
    if (style->reveal.radius > 0 && writer->purpose != PURPOSE_BACKDROPS &&
        !dip_clip_to_reveal(writer, view, &style->reveal))
        return false;
    if (!style->clip_word || writer->purpose == PURPOSE_BACKDROPS)
        return !rect_is_empty(view->clip);
    const Drawable *shape =
        (const void *)((const uint64_t *)(const void *)style + style->clip_word);
    DrawContext context = {.writer = writer,
                           .layer_view = view,
                           .state = {.matrix = {1, 0, 0, 1}, .box = style->clip_box},
                           .clip = view->clip};
    SurfaceTransform surface;
    Mask mask;
    Rect covered;
    if (!dip_drawable_place(&context, shape, shape->origin, &surface) ||
        !shape->kind->cover(&context, shape, &surface, &mask, &covered))
        return false;
    if (is_whole_box(&mask)) {
        RoundedBox box = mask.first.box;
        view->clip = box_pixels((Box){box.left, box.top, box.right, box.bottom}, view->clip);
    } else {
        mask.clip = writer->clip;
        dip_writer_clip(writer, dip_add_operand(writer, &mask));
    }
    return !rect_is_empty(view->clip) && !writer->failed;
}

static void write_clipped(Writer *writer, LayerView view, const GroupDraw *draw)
{
    uint32_t outer = writer->clip;
    if (enter_clip(writer, &view, draw->form.style))
        draw->write_children(writer, &view, draw->context);
    dip_writer_clip(writer, outer);
}

/* Returns the bounds of what has to be drawn of a rectangle. If `into` is not NULL, it gets each
 * part of that, moved and then widened to what `reach` gathers from. */
static Rect find_needed(const Writer *writer, Rect rect, Region *into, dip_size by, Rect reach)
{
    rect = rect_intersect(rect, writer->wanted);
    if (!writer->region || rect_is_empty(rect))
        return rect;
    Rect bounds = {0};
    Rect cells = region_cells(rect);
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        Rect run;
        for (int32_t column = cells.left;
             column < cells.right && dip_region_next_run(writer->region, row, &column, &run);) {
            run = rect_intersect(run, rect);
            bounds = rect_union(bounds, run);
            if (into)
                dip_region_add(into, rect_gather(rect_translate(run, by.width, by.height), reach));
        }
    }
    return bounds;
}

static Rect needed_part(const Writer *writer, Rect rect)
{
    return find_needed(writer, rect, NULL, (dip_size){0}, (Rect){0});
}

static FilterSource stage_source(const Writer *writer, Rect rect)
{
    return (FilterSource){.target = writer->stage.target ? writer->stage.target->slot : MAIN_TARGET,
                          .rect = rect};
}

static void note_backdrop(Writer *writer, Rect area, Rect reach)
{
    Backdrop *added = ARRAY_PUSH(writer->renderer, writer->renderer->offscreens->backdrops);
    writer->failed = writer->failed || !added;
    if (added)
        *added = (Backdrop){.area = area, .reach = reach};
}

static void write_backdrop(Writer *writer, LayerView view, const GroupStyle *style, float opacity)
{
    PlacedEffect blur =
        dip_effect_place(&(GroupEffect){.sigma = style->backdrop_sigma}, view.matrix);
    uint32_t outer = writer->clip;
    Rect needed = enter_clip(writer, &view, style) ? needed_part(writer, view.clip) : (Rect){0};
    if (!rect_is_empty(needed) && writer->purpose == PURPOSE_BACKDROPS) {
        note_backdrop(writer, view.clip, blur.reach);
    } else if (!rect_is_empty(needed)) {
        dip_stage_cut(writer);
        BlurRequest request = {stage_source(writer, view.viewport), 0, 0, blur, GAIN_ONE, needed};
        request.source.clamps = true;
        Blurred blurred = dip_blur(writer, &request);
        if (blurred.offscreen) {
            dip_draw_offscreen(
                writer, blurred.offscreen, blurred.quad,
                (OffscreenPaint){.tint = pixel_from_faded_color(color_or_white(NULL), opacity)});
            dip_offscreen_hand_to_stage(writer, blurred.offscreen);
        }
    }
    dip_writer_clip(writer, outer);
}

/* One composed group, while it is written. */
typedef struct Composing {
    Writer *writer;
    const GroupDraw *draw;
    const LayerView *view;
    LayerView inner;
    GroupFrame frame;
    Rect shown, needed; /* Parts of the frame, in the outer view's pixels. */
} Composing;

static bool mixes_colors(const GroupStyle *style)
{
    return style->blend >= DIP_BLEND_OVERLAY;
}

static dip_blend blend_of(const GroupDraw *draw)
{
    dip_blend blend = draw->form.style->blend;
    return blend == DIP_BLEND_REPLACE && draw->spares_backdrop ? DIP_BLEND_NORMAL : blend;
}

/* Such a blend must stop at the clip, so the clip is applied with it and not to the children. */
static bool clips_result(const GroupStyle *style)
{
    return !style->mask && blend_changes_under_transparency(style->blend);
}

static LayerView inner_view(const LayerView *view, const GroupStyle *style, GroupFrame frame)
{
    LayerView inner = *view;
    layer_view_move(&inner, (dip_size){-frame.rect.left, -frame.rect.top});
    inner.anchor = frame.anchor;
    inner.viewport = inner.clip = rect_of_size(rect_size(frame.rect));
    inner.opacity = 1;
    inner.tint = mixes_colors(style) ? view->tint : color_or_white(NULL);
    inner.style = 0;
    return inner;
}

static uint64_t picture_key(const Composing *composing)
{
    const LayerView *inner = &composing->inner;
    const GroupDraw *draw = composing->draw;
    const int32_t numbers[] = {inner->viewport.right,
                               inner->viewport.bottom,
                               composing->frame.grid_x,
                               composing->frame.grid_y,
                               (int32_t)inner->flags,
                               inner->is_whole | inner->is_smoothed << 1 |
                                   composing->writer->multisampled << 2};
    uint64_t key = hash_join(draw->form.style->picture_hash, composing->writer->draw_hash);
    key = hash_bytes(hash_word(key, draw->version), numbers, sizeof numbers);
    /* No ingredient's version tells of a material whose smooth edges have been switched. */
    key = hash_word(key, composing->writer->renderer->resources->smoothings);
    /* Which rectangles get sharp edges depends on where the logical pixels are. */
    if (draw->has_view_clip ||
        (layer_view_splits_pixels(inner) && !(inner->flags & DIP_LAYER_SNAP)))
        key = hash_bytes(key, &inner->from_view, sizeof inner->from_view);
    key = hash_bytes(key, &inner->tint, sizeof inner->tint);
    key = hash_bytes(key, &inner->matrix, sizeof inner->matrix);
    return hash_bytes(key, &inner->anchor, sizeof inner->anchor);
}

/* Returns the number of a nesting that says where the group's picture goes on the render target. */
static uint32_t add_nesting(const Composing *composing)
{
    Writer *writer = composing->writer;
    const GroupForm *form = &composing->draw->form;
    const Nesting *outer = record_nesting(writer->record, writer->nesting);
    Rect reach = form->reads_anywhere ? REACH_ANYWHERE
                                      : dip_style_reach(form->style, composing->view->matrix, 0);
    Nesting nesting = {composing->frame.rect.left + (outer ? outer->x : 0),
                       composing->frame.rect.top + (outer ? outer->y : 0),
                       outer ? reach_add(outer->spread, reach) : reach,
                       nesting_output(outer, composing->shown)};
    Nesting *added = writer->failed ? NULL : ARRAY_PUSH(writer->renderer, writer->record->nestings);
    writer->failed = !added;
    if (added)
        *added = nesting;
    return added ? (uint32_t)writer->record->nestings.count : 0;
}

/* Erases what a clip's operand leaves out of a rectangle. */
static void erase_outside(Writer *writer, uint32_t clip, Rect rect)
{
    static const double square[4] = {0};
    Mask outside = {.first = dip_box_coverage(box_of_rect(rect), square, rect),
                    .second = clip,
                    .formula.op = MASK_EXCLUDE};
    Quad quad;
    quad_set_solid(&quad, rect, PIXEL_WHITE);
    dip_writer_clip(writer, dip_add_operand(writer, &outside));
    dip_draw_offscreen(writer, NULL, quad,
                       (OffscreenPaint){.tint = PIXEL_WHITE, .blend = DIP_BLEND_ERASE});
    dip_writer_clip(writer, 0);
}

/* A picture is clipped once it is drawn, so no child shows through another at the clip's edge. */
static void draw_and_clip(Writer *writer, LayerView view, const GroupDraw *draw)
{
    bool shows = enter_clip(writer, &view, draw->form.style);
    uint32_t clip = writer->clip;
    dip_writer_clip(writer, 0);
    if (shows)
        draw->write_children(writer, &view, draw->context);
    if (shows && clip && writer_wants(writer, view.clip))
        erase_outside(writer, clip, rect_intersect(view.clip, writer->wanted));
}

static void write_inside(const Composing *composing)
{
    const GroupDraw *draw = composing->draw;
    if (clips_result(draw->form.style))
        draw->write_children(composing->writer, &composing->inner, draw->context);
    else if (composing->writer->purpose == PURPOSE_RENDER)
        draw_and_clip(composing->writer, composing->inner, draw);
    else
        write_clipped(composing->writer, composing->inner, draw);
    dip_writer_close(composing->writer);
}

/* A search needs no offscreen: a nesting takes its quads to the pixels that they change. */
static void search_inside(const Composing *composing)
{
    const GroupStyle *style = composing->draw->form.style;
    write_inside(composing);
    Quad all;
    quad_set_solid(&all, composing->inner.viewport, PIXEL_WHITE);
    for (int32_t i = 0; i < style->effect_count; i++) {
        if (style->effects[i].material)
            dip_draw_offscreen(
                composing->writer, NULL, all,
                (OffscreenPaint){.tint = PIXEL_WHITE, .material = style->effects[i].material});
    }
}

/* Returns the cells of the picture that the dirty region reads, or NULL if that is all of `valid`.
 */
static const Region *find_inner_region(const Composing *composing, const GroupPicture *picture)
{
    const GroupForm *form = &composing->draw->form;
    if (!composing->writer->region || form->reads_anywhere)
        return NULL;
    Region *region = &picture->offscreen->region;
    Rect frame = composing->frame.rect;
    dip_region_clear(region);
    find_needed(composing->writer, composing->needed, region, (dip_size){-frame.left, -frame.top},
                dip_style_reach(form->style, composing->view->matrix, 0));
    return region;
}

static uint64_t area_to_draw(const Region *region, Rect valid)
{
    uint64_t cells = region ? (uint64_t)region->cell_count * CELL_SIZE * CELL_SIZE : UINT64_MAX;
    return cells < rect_area(valid) ? cells : rect_area(valid);
}

/* Draws the group's picture, or only what is needed of it. Returns NULL for a search, and after a
 * failure. */
static Offscreen *draw_picture(const Composing *composing, bool is_whole)
{
    Writer *writer = composing->writer;
    const GroupForm *form = &composing->draw->form;
    const GroupFrame *frame = &composing->frame;
    Rect all = composing->inner.viewport;
    Rect needed =
        is_whole ? all : rect_translate(composing->needed, -frame->rect.left, -frame->rect.top);
    GroupPicture picture = {NULL, rect_size(all), all, frame->grid_x, frame->grid_y};
    if (!form->reads_anywhere)
        picture.valid =
            dip_effects_read(form->style, composing->view->matrix, 0, picture.size, needed);
    if (writer->purpose == PURPOSE_RENDER)
        picture.offscreen = dip_offscreen_take(writer, picture.size, form->style->runs_material);
    const Region *region =
        picture.offscreen && !is_whole ? find_inner_region(composing, &picture) : NULL;

    dip_writer_close(writer);
    const WriterFocus outer = writer_focus(writer);
    writer_set_focus(writer, (WriterFocus){picture.valid, region, 0, add_nesting(composing)});
    if (picture.offscreen) {
        OpenStage stage = dip_stage_open(writer, &picture.offscreen->texture->state, region);
        dip_writer_fill(writer, picture.valid, 0, DIP_BLEND_REPLACE);
        write_inside(composing);
        dip_stage_close(writer, stage);
        writer->renderer->stats.pixels_composed += area_to_draw(region, picture.valid);
        dip_apply_effects(writer, form->style, composing->view->matrix, needed, &picture);
    } else if (!writer->failed) {
        search_inside(composing);
    }
    writer_set_focus(writer, outer);
    return picture.offscreen;
}

Offscreen *dip_compose_tile(Writer *writer, dip_size size, bool is_exact,
                            void (*write)(Writer *writer, void *context), void *context)
{
    Offscreen *tile = dip_offscreen_take(writer, size, is_exact);
    if (!tile)
        return NULL;
    dip_writer_close(writer);
    const WriterFocus outer = writer_focus(writer);
    writer_set_focus(writer, (WriterFocus){rect_of_size(size), NULL, 0, outer.nesting});
    OpenStage stage = dip_stage_open(writer, &tile->texture->state, NULL);
    dip_writer_fill(writer, rect_of_size(size), 0, DIP_BLEND_REPLACE);
    write(writer, context);
    dip_stage_close(writer, stage);
    writer_set_focus(writer, outer);
    writer->renderer->stats.pixels_composed += rect_area(rect_of_size(size));
    return tile;
}

/* All of a picture is drawn, and kept, if all that shows of it is dirty or if it has stood still.
 * `*is_kept` says that the offscreen is not the caller's to give back. */
static Offscreen *find_picture(const Composing *composing, bool *is_kept)
{
    Writer *writer = composing->writer;
    const GroupDraw *draw = composing->draw;
    uint64_t key = draw->owner && composing->frame.is_whole ? picture_key(composing) : 0;
    KeptPicture *kept = key && writer->purpose == PURPOSE_RENDER
                            ? dip_picture_find(writer, hash_word(draw->owner, writer->pass), key)
                            : NULL;
    if (!kept)
        return draw_picture(composing, false);
    bool is_current = dip_picture_is_current(writer->renderer, kept, key);
    if (is_current && kept->offscreen) {
        dip_picture_use(writer, kept, composing->shown);
        *is_kept = true;
        return kept->offscreen;
    }
    bool is_all_dirty = !writer->region || dip_region_covers(writer->region, composing->shown);
    bool is_whole =
        dip_picture_make_room(writer, kept, rect_size(composing->frame.rect)) &&
        (is_current || (is_all_dirty && rect_equal(composing->needed, composing->shown)));
    PictureStart start = dip_picture_start(writer);
    Offscreen *offscreen = draw_picture(composing, is_whole);
    *is_kept = dip_picture_finish(writer, kept, start, key, is_whole ? offscreen : NULL);
    return offscreen;
}

/* Returns an offscreen with the needed part of the picture, mixed with what lies beneath it. */
static Offscreen *mix_colors(const Composing *composing, const Offscreen *picture)
{
    Writer *writer = composing->writer;
    Rect needed = composing->needed;
    FilterPass pass = {.kind = FILTER_BLEND,
                       .rect = rect_of_size(rect_size(needed)),
                       .source = offscreen_source(picture, composing->inner.viewport),
                       .backdrop = stage_source(writer, needed),
                       .blend = composing->draw->form.style->blend};
    pass.source.x = needed.left - composing->frame.rect.left;
    pass.source.y = needed.top - composing->frame.rect.top;
    pass.backdrop.x = needed.left;
    pass.backdrop.y = needed.top;
    dip_stage_cut(writer);
    Offscreen *mixed = dip_offscreen_take(writer, rect_size(needed), false);
    if (mixed)
        dip_stage_filter(writer, &mixed->texture->state, &pass);
    return mixed;
}

static void blend_picture(const Composing *composing, Offscreen *picture, bool is_kept, Pixel tint,
                          Rect bounds)
{
    static const float luminance[16] = {[3] = 0.2125F, [7] = 0.7154F, [11] = 0.0721F};
    Writer *writer = composing->writer;
    const GroupStyle *style = composing->draw->form.style;
    OffscreenPaint paint = {tint, blend_of(composing->draw),
                            style->mask >= DIP_MASK_LUMINANCE ? luminance : NULL, NULL, 0};
    Rect corner = composing->frame.rect;
    if (mixes_colors(style)) {
        Offscreen *mixed = mix_colors(composing, picture);
        if (!is_kept)
            dip_offscreen_give_back(writer, picture);
        picture = mixed;
        is_kept = false;
        corner = composing->needed;
        paint.blend = DIP_BLEND_NORMAL;
    }
    if (picture && !rect_is_empty(bounds))
        dip_draw_offscreen(writer, picture, offscreen_copy(bounds, corner.left, corner.top), paint);
    if (picture && !is_kept)
        dip_offscreen_hand_to_stage(writer, picture);
}

/* Blends transparency over the part of the clip that the picture does not reach. */
static void blend_surroundings(Writer *writer, Rect clip, Rect picture, dip_blend blend)
{
    clip = rect_intersect(clip, writer->wanted);
    picture = rect_intersect(picture, clip);
    Rect parts[4] = {clip};
    if (!rect_is_empty(picture))
        rect_around(clip, picture, parts);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (!writer_wants(writer, parts[i]))
            continue;
        Quad quad;
        quad_set_solid(&quad, parts[i], 0);
        dip_draw_offscreen(writer, NULL, quad, (OffscreenPaint){.blend = blend});
    }
}

static void write_composed(Writer *writer, LayerView view, const GroupDraw *draw, float opacity)
{
    const GroupStyle *style = draw->form.style;
    Pixel tint =
        pixel_from_faded_color(mixes_colors(style) ? color_or_white(NULL) : view.tint, opacity);
    bool is_unbounded = blend_changes_under_transparency(blend_of(draw));
    Composing composing = {writer, draw, &view, .frame = dip_group_frame(&view, &draw->form)};
    composing.inner = inner_view(&view, style, composing.frame);
    composing.shown = rect_intersect(composing.frame.rect, view.clip);
    composing.needed = tint == 0 ? (Rect){0} : needed_part(writer, composing.shown);
    bool is_kept = false;
    Offscreen *picture =
        rect_is_empty(composing.needed) ? NULL : find_picture(&composing, &is_kept);
    if (writer->purpose != PURPOSE_RENDER)
        return;

    /* The parent's clip has been applied to what a mask masks. */
    uint32_t outer = writer->clip;
    dip_writer_clip(writer, style->mask ? 0 : outer);
    if (clips_result(style) && !enter_clip(writer, &view, style))
        view.clip = (Rect){0};
    if (picture)
        blend_picture(&composing, picture, is_kept, tint,
                      rect_intersect(composing.needed, view.clip));
    if (is_unbounded)
        blend_surroundings(writer, view.clip, picture ? composing.needed : (Rect){0}, style->blend);
    dip_writer_clip(writer, outer);
    /* Drawing what there is so far frees the offscreens for the groups that follow. */
    if (writer->renderer->offscreens->busy_bytes > writer->renderer->cache.budget)
        dip_stage_cut(writer);
}

void dip_write_group(Writer *writer, const LayerView *view, const GroupDraw *draw)
{
    const GroupStyle *style = draw->form.style;
    float opacity = view->opacity * style->opacity;
    if (writer->failed || rect_is_empty(rect_intersect(view->clip, writer->wanted)) ||
        (draw->spares_backdrop && clips_result(style) && blend_of(draw) == style->blend))
        return;
    if (writer->purpose == PURPOSE_MEASURE) {
        dip_writer_close(writer);
        dip_writer_fill(writer, dip_group_pixels(view, &draw->form), PIXEL_WHITE, DIP_BLEND_NORMAL);
        return;
    }
    if (style->backdrop_sigma > 0 && opacity > 0 && !draw->spares_backdrop &&
        (writer->purpose == PURPOSE_RENDER || writer->purpose == PURPOSE_BACKDROPS))
        write_backdrop(writer, *view, style, opacity);
    if (!draw->form.is_composed || writer->purpose == PURPOSE_PICK) {
        LayerView faded = *view;
        faded.opacity = opacity;
        write_clipped(writer, faded, draw);
    } else if (writer->purpose != PURPOSE_BACKDROPS) {
        write_composed(writer, *view, draw, opacity);
    }
}
