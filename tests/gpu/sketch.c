/* Writing frame records by hand, and drawing them one pixel at a time. */
#include "gpu/sketch.h"

#include <stdlib.h>
#include <string.h>

static void ignore_log(dip_log_level level, const char *message, void *user)
{
    (void)level, (void)message, (void)user;
}

void sketch_restart(Sketch *sketch)
{
    if (sketch->gpu)
        sketch->gpu->ops->destroy(sketch->gpu, false);
    GpuDriver driver;
    dip_error error = {0};
    sketch->gpu = dip_gpu_create(&sketch->renderer, spy_load, &driver, &error);
    ck_assert_msg(sketch->gpu, "%s", error.message);
}

void sketch_open(Sketch *sketch, dip_size size, int32_t samples)
{
    *sketch = (Sketch){.renderer = {.logger = {.write = ignore_log}}, .random = {test_seed(1)}};
    owner_open(&sketch->owner);
    sketch_restart(sketch);
    bool is_new = false;
    if (!size_is_empty(size))
        ck_assert_int_eq(sketch_ensure(sketch, size, samples, &is_new), DIP_OK);
}

void sketch_close(Sketch *sketch)
{
    sketch->gpu->ops->destroy(sketch->gpu, false);
    ck_assert_int_eq(spy()->live_objects, 0);
    owner_close(&sketch->owner);
    for (size_t i = 0; i < sketch->textures.count; i++) {
        free(sketch->textures.items[i].pixmap->pixels);
        free(sketch->textures.items[i].pixmap);
    }
    free(sketch->textures.items);
    free(sketch->record.objects.items);
    free(sketch->record.quads.items);
}

dip_result sketch_ensure(Sketch *sketch, dip_size size, int32_t samples, bool *is_new)
{
    SurfaceDesc desc = {.size = size, .samples = samples, .threads = 1};
    dip_result result = sketch->gpu->ops->ensure(sketch->gpu, &desc, is_new);
    if (result == DIP_OK)
        sketch->size = size;
    return result;
}

Pixel sketch_random_pixel(Sketch *sketch)
{
    int32_t alpha = clamp_int(random_int(&sketch->random, -30, 350), 0, 255);
    Pixel pixel = (Pixel)alpha << 24;
    for (int i = 0; i < 3; i++)
        pixel |= (Pixel)random_int(&sketch->random, 0, alpha) << 8 * i;
    return pixel;
}

TextureState sketch_texture(Sketch *sketch, uint32_t slot, dip_size size)
{
    Pixmap *pixmap = calloc(1, sizeof *pixmap);
    pixmap->size = size;
    pixmap->stride = size.width + 3;
    size_t count = (size_t)pixmap->stride * (size_t)(size.height + 1) + PIXMAP_SLACK;
    pixmap->pixels = calloc(count, sizeof(Pixel));
    for (size_t i = 0; i < count; i++)
        pixmap->pixels[i] = sketch_random_pixel(sketch);
    ck_assert(ARRAY_RESERVE(&sketch->renderer, sketch->textures, sketch->textures.count + 1));
    TextureState texture = {.pixmap = pixmap, .slot = slot, .version = ++sketch->last_version};
    sketch->textures.items[sketch->textures.count++] = texture;
    return texture;
}

static void add_object(Sketch *sketch, RenderObject object)
{
    FrameRecord *record = &sketch->record;
    ck_assert(ARRAY_RESERVE(&sketch->renderer, record->objects, record->objects.count + 1));
    object.first_quad = (uint32_t)record->quads.count;
    record->objects.items[record->objects.count++] = object;
}

void sketch_quad(Sketch *sketch, Quad quad)
{
    FrameRecord *record = &sketch->record;
    ck_assert(ARRAY_RESERVE(&sketch->renderer, record->quads, record->quads.count + 1));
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

void sketch_clear(Sketch *sketch, Rect bounds, Pixel color)
{
    Quad quad = plain_quad(bounds, (dip_rect){0}, QUAD_COPY);
    quad.tint = color;
    add_object(sketch, (RenderObject){.kind = OBJECT_CLEAR});
    sketch_quad(sketch, quad);
}

void sketch_begin(Sketch *sketch)
{
    sketch->record.objects.count = 0;
    sketch->record.quads.count = 0;
    sketch_clear(sketch, rect_of_size(sketch->size), SKETCH_BACKGROUND);
}

void sketch_batch(Sketch *sketch, TextureState texture, dip_blend blend, dip_sampler sampler)
{
    add_object(sketch,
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
                                    [DIP_BLEND_REPLACE] = s};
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

static Pixel *new_picture(const Sketch *sketch)
{
    return calloc((size_t)sketch->size.width * (size_t)sketch->size.height, sizeof(Pixel));
}

Pixel *sketch_reference(const Sketch *sketch)
{
    Pixel *pixels = new_picture(sketch);
    const FrameRecord *record = &sketch->record;
    for (size_t i = 0; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        for (uint32_t j = 0; j < object->quad_count; j++)
            draw_quad(object, &record->quads.items[object->first_quad + j], pixels,
                      sketch->size.width);
    }
    return pixels;
}

Pixel *sketch_read(Sketch *sketch)
{
    Pixel *pixels = new_picture(sketch);
    ck_assert_int_eq(sketch->gpu->ops->read(sketch->gpu, NULL, pixels), DIP_OK);
    return pixels;
}

Pixel *sketch_render(Sketch *sketch)
{
    dip_result result = sketch->gpu->ops->render(sketch->gpu, &sketch->record);
    ck_assert_msg(result == DIP_OK, "%s", sketch->renderer.error.message);
    return sketch_read(sketch);
}

void sketch_assert_renders_reference(Sketch *sketch, int32_t tolerance)
{
    Pixel *actual = sketch_render(sketch);
    Pixel *expected = sketch_reference(sketch);
    assert_same_picture(actual, expected, sketch->size, tolerance);
    free(actual);
    free(expected);
}
