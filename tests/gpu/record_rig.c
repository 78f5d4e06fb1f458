/* Writes frame records without a scene, and draws them one pixel at a time. */
#include "gpu/record_rig.h"

#include <stdlib.h>
#include <string.h>

static void ignore_log(dip_log_level level, const char *message, void *user)
{
    (void)level, (void)message, (void)user;
}

void record_rig_restart(RecordRig *record_rig)
{
    if (record_rig->gpu)
        record_rig->gpu->ops->destroy(record_rig->gpu, false);
    GpuDriver driver;
    dip_error error = {0};
    record_rig->gpu = dip_gpu_create(&record_rig->renderer, spy_load, &driver, &error);
    ck_assert_msg(record_rig->gpu, "%s", error.message);
}

void record_rig_open(RecordRig *record_rig, dip_size size, int32_t samples)
{
    *record_rig =
        (RecordRig){.renderer = {.logger = {.write = ignore_log}}, .random = {test_seed(1)}};
    ck_assert(ARRAY_EXTEND(&record_rig->renderer, record_rig->record.stages, 1));
    owner_open(&record_rig->owner);
    record_rig_restart(record_rig);
    bool is_new = false;
    if (!size_is_empty(size))
        ck_assert_int_eq(record_rig_ensure(record_rig, size, samples, &is_new), DIP_OK);
}

void record_rig_close(RecordRig *record_rig)
{
    record_rig->gpu->ops->destroy(record_rig->gpu, false);
    ck_assert_int_eq(spy()->live_objects, 0);
    owner_close(&record_rig->owner);
    for (size_t i = 0; i < record_rig->textures.count; i++) {
        free(record_rig->textures.items[i].pixmap->pixels);
        free(record_rig->textures.items[i].pixmap);
    }
    free(record_rig->textures.items);
    free(record_rig->record.objects.items);
    free(record_rig->record.quads.items);
    free(record_rig->record.stages.items);
}

dip_result record_rig_ensure(RecordRig *record_rig, dip_size size, int32_t samples, bool *is_new)
{
    SurfaceDesc desc = {.size = size, .samples = samples, .threads = 1};
    SurfaceContents contents = SURFACE_BEHIND;
    dip_result result = record_rig->gpu->ops->ensure(record_rig->gpu, &desc, &contents);
    *is_new = contents != SURFACE_CURRENT;
    if (result == DIP_OK)
        record_rig->size = size;
    return result;
}

Pixel record_rig_random_pixel(RecordRig *record_rig)
{
    int32_t alpha = clamp_int(random_int(&record_rig->random, -30, 350), 0, 255);
    Pixel pixel = (Pixel)alpha << 24;
    for (int i = 0; i < 3; i++)
        pixel |= (Pixel)random_int(&record_rig->random, 0, alpha) << 8 * i;
    return pixel;
}

TextureState record_rig_texture(RecordRig *record_rig, uint32_t slot, dip_size size)
{
    Pixmap *pixmap = calloc(1, sizeof *pixmap);
    pixmap->size = size;
    pixmap->stride = size.width + 3;
    size_t count = (size_t)pixmap->stride * (size_t)(size.height + 1) + PIXMAP_SLACK;
    pixmap->pixels = calloc(count, sizeof(Pixel));
    for (size_t i = 0; i < count; i++)
        pixmap->pixels[i] = record_rig_random_pixel(record_rig);
    ck_assert(
        ARRAY_RESERVE(&record_rig->renderer, record_rig->textures, record_rig->textures.count + 1));
    TextureState texture = {.pixmap = pixmap, .slot = slot, .version = ++record_rig->last_version};
    record_rig->textures.items[record_rig->textures.count++] = texture;
    return texture;
}

static void add_object(RecordRig *record_rig, RenderObject object)
{
    FrameRecord *record = &record_rig->record;
    ck_assert(ARRAY_RESERVE(&record_rig->renderer, record->objects, record->objects.count + 1));
    object.first_quad = (uint32_t)record->quads.count;
    record->objects.items[record->objects.count++] = object;
    record->stages.items[0].objects.end = record->objects.count;
}

void record_rig_quad(RecordRig *record_rig, Quad quad)
{
    FrameRecord *record = &record_rig->record;
    ck_assert(ARRAY_RESERVE(&record_rig->renderer, record->quads, record->quads.count + 1));
    record->quads.items[record->quads.count++] = quad;
    RenderObject *object = &record->objects.items[record->objects.count - 1];
    object->quad_count++;
    if (quad.kind > object->most_general)
        object->most_general = (QuadKind)quad.kind;
}

static Quad plain_quad(Rect bounds, dip_rect frame, QuadKind kind)
{
    return (Quad){.left = (int16_t)bounds.left,
                  .top = (int16_t)bounds.top,
                  .right = (int16_t)bounds.right,
                  .bottom = (int16_t)bounds.bottom,
                  .frame_x = (uint16_t)frame.x,
                  .frame_y = (uint16_t)frame.y,
                  .frame_width = (uint16_t)frame.width,
                  .frame_height = (uint16_t)frame.height,
                  .tint = PIXEL_WHITE,
                  .kind = (uint8_t)kind,
                  .u_shift = 16,
                  .v_shift = 15};
}

void record_rig_clear(RecordRig *record_rig, Rect bounds, Pixel color)
{
    Quad quad = plain_quad(bounds, (dip_rect){0}, QUAD_COPY);
    quad.tint = color;
    add_object(record_rig, (RenderObject){.kind = OBJECT_CLEAR});
    record_rig_quad(record_rig, quad);
}

void record_rig_begin(RecordRig *record_rig)
{
    record_rig->record.objects.count = 0;
    record_rig->record.quads.count = 0;
    record_rig_clear(record_rig, rect_of_size(record_rig->size), RECORD_RIG_BACKGROUND);
}

void record_rig_batch(RecordRig *record_rig, TextureState texture, dip_blend blend,
                      dip_sampler sampler)
{
    add_object(record_rig,
               (RenderObject){
                   .kind = OBJECT_QUADS, .blend = blend, .sampler = sampler, .texture = texture});
}

Quad copy_quad(dip_rect frame, int32_t x, int32_t y)
{
    Quad quad = plain_quad((Rect){x, y, x + frame.width, y + frame.height}, frame, QUAD_COPY);
    quad.du_dx = 1 << quad.u_shift;
    quad.dv_dy = 1 << quad.v_shift;
    quad.u = quad.du_dx / 2;
    quad.v = quad.dv_dy / 2;
    return quad;
}

Quad turned_quad(dip_rect frame, dip_point centre, dip_point scale, double degrees, Rect clip)
{
    Quad quad = plain_quad(clip, frame, QUAD_OBLIQUE);
    dip_point turn = dip_direction(degrees);
    double u_one = 1 << quad.u_shift;
    double v_one = 1 << quad.v_shift;
    Matrix steps = {turn.x * u_one / scale.x, turn.y * u_one / scale.x, -turn.y * v_one / scale.y,
                    turn.x * v_one / scale.y};
    dip_point start =
        matrix_apply(steps, (dip_point){clip.left + 0.5 - centre.x, clip.top + 0.5 - centre.y});
    quad.u = (int32_t)lround(start.x + frame.width * u_one / 2);
    quad.v = (int32_t)lround(start.y + frame.height * v_one / 2);
    quad.du_dx = (int32_t)lround(steps.xx);
    quad.du_dy = (int32_t)lround(steps.xy);
    quad.dv_dx = (int32_t)lround(steps.yx);
    quad.dv_dy = (int32_t)lround(steps.yy);
    return quad;
}

static Pixel blend_pixel(dip_blend blend, Pixel source, Pixel destination)
{
    Pixel blended = 0;
    uint32_t rest = 255 - pixel_alpha(source);
    for (int i = 0; i < 4; i++) {
        uint32_t s = pixel_channel(source, i);
        uint32_t d = pixel_channel(destination, i);
        const uint32_t results[] = {[DIP_BLEND_NORMAL] = s + divide_255(d * rest),
                                    [DIP_BLEND_ADD] = s + d < 255 ? s + d : 255,
                                    [DIP_BLEND_MULTIPLY] = divide_255(d * (s + rest)),
                                    [DIP_BLEND_SCREEN] = s + divide_255(d * (255 - s)),
                                    [DIP_BLEND_REPLACE] = s,
                                    [DIP_BLEND_ERASE] = divide_255(d * rest),
                                    [DIP_BLEND_KEEP_INSIDE] = divide_255(d * (255 - rest))};
        blended |= results[blend] << 8 * i;
    }
    return blended;
}

static void draw_quad(const RenderObject *object, const Quad *quad, Pixel *pixels, int32_t width)
{
    for (int32_t y = quad->top; y < quad->bottom; y++) {
        for (int32_t x = quad->left; x < quad->right; x++) {
            Pixel *pixel = &pixels[y * width + x];
            int32_t u = quad_u(quad, x, y);
            int32_t v = quad_v(quad, x, y);
            if (object->kind == OBJECT_CLEAR) {
                *pixel = quad->tint;
            } else if (quad_covers(quad, u, v)) {
                Pixel sample = quad_sample(quad, object->texture.pixmap, object->sampler, u, v);
                *pixel = blend_pixel(object->blend, tint_pixel(sample, quad->tint), *pixel);
            }
        }
    }
}

static Pixel *new_picture(const RecordRig *record_rig)
{
    return calloc((size_t)record_rig->size.width * (size_t)record_rig->size.height, sizeof(Pixel));
}

Pixel *record_rig_reference(const RecordRig *record_rig)
{
    Pixel *pixels = new_picture(record_rig);
    const FrameRecord *record = &record_rig->record;
    for (size_t i = 0; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        for (uint32_t j = 0; j < object->quad_count; j++)
            draw_quad(object, &record->quads.items[object->first_quad + j], pixels,
                      record_rig->size.width);
    }
    return pixels;
}

Pixel *record_rig_read(RecordRig *record_rig)
{
    Pixel *pixels = new_picture(record_rig);
    ck_assert_int_eq(record_rig->gpu->ops->read(record_rig->gpu, NULL, pixels), DIP_OK);
    return pixels;
}

Pixel *record_rig_render(RecordRig *record_rig)
{
    dip_result result = record_rig->gpu->ops->render(record_rig->gpu, &record_rig->record, NULL);
    ck_assert_msg(result == DIP_OK, "%s", record_rig->renderer.error.message);
    return record_rig_read(record_rig);
}

void record_rig_assert_renders_reference(RecordRig *record_rig, int32_t tolerance)
{
    Pixel *actual = record_rig_render(record_rig);
    Pixel *expected = record_rig_reference(record_rig);
    assert_same_picture(actual, expected, record_rig->size, tolerance);
    free(actual);
    free(expected);
}
