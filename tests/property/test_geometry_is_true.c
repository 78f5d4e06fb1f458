/* The backends share their geometry, so their agreeing does not make it right. Here random sprites
 * under random cameras are checked against the documented transform, worked out in floating point
 * with nothing from the library. */
#include "support/random.h"
#include "support/rig.h"

#include <math.h>

enum {
    SIDE = 96,
    TEXTURE_SIDE = 24,
    SPRITES = 400
};

/* Nearer than this to a texel's edge, in texels, either side of it is accepted. */
#define DOUBT 1e-3

typedef struct Pose {
    dip_camera camera;
    dip_sprite_desc sprite;
    dip_vec2 scale;
} Pose;

static dip_point turn(dip_point point, double degrees)
{
    double radians = degrees * acos(-1) / 180;
    return (dip_point){point.x * cos(radians) - point.y * sin(radians),
                       point.x * sin(radians) + point.y * cos(radians)};
}

/* Where a pixel's centre is in the frame, in texels. */
static dip_point unproject(const Pose *pose, int32_t x, int32_t y)
{
    const dip_camera *camera = &pose->camera;
    const dip_sprite_desc *sprite = &pose->sprite;
    dip_point p = {x + 0.5 - camera->anchor.x * SIDE, y + 0.5 - camera->anchor.y * SIDE};
    p = turn(p, camera->rotation_degrees);
    p.x = p.x / camera->zoom + (camera->position.x - sprite->position.x);
    p.y = p.y / camera->zoom + (camera->position.y - sprite->position.y);
    p = turn(p, -sprite->rotation_degrees);
    p.x = p.x / pose->scale.x + (double)sprite->pivot.x * sprite->frame.width;
    p.y = p.y / pose->scale.y + (double)sprite->pivot.y * sprite->frame.height;
    return (dip_point){sprite->flip & DIP_FLIP_X ? sprite->frame.width - p.x : p.x,
                       sprite->flip & DIP_FLIP_Y ? sprite->frame.height - p.y : p.y};
}

static Pixel texel(const Picture *texture, dip_rect frame, double x, double y)
{
    return picture_at(texture, frame.x + (int32_t)fmin(fmax(floor(x), 0), frame.width - 1),
                      frame.y + (int32_t)fmin(fmax(floor(y), 0), frame.height - 1));
}

static double filtered(const Picture *texture, dip_rect frame, dip_point at, int channel)
{
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        double x = floor(at.x - 0.5) + (corner & 1) + 0.5;
        double y = floor(at.y - 0.5) + (corner >> 1) + 0.5;
        sum += pixel_channel(texel(texture, frame, x, y), channel) * (1 - fabs(at.x - x)) *
               (1 - fabs(at.y - y));
    }
    return sum;
}

static double any_turn(Random *random)
{
    return one_in(random, 2) ? 90 * random_int(random, -1, 2) : random_real(random, -400, 400);
}

static Pose any_pose(Random *random)
{
    Pose pose = {.camera.anchor = {0.5F, 0.25F}};
    double far = one_in(random, 2) ? 0 : 1e6;
    pose.camera.position.x = far + random_real(random, -9, 9);
    pose.camera.position.y = -far + random_real(random, -9, 9);
    pose.camera.zoom = one_in(random, 2) ? 1 : random_real(random, 0.5, 9);
    pose.camera.rotation_degrees = one_in(random, 2) ? 0 : any_turn(random);
    pose.sprite.position = (dip_point){far, -far};
    pose.sprite.frame = (dip_rect){3, 2, random_int(random, 1, 20), random_int(random, 1, 20)};
    pose.sprite.pivot =
        (dip_vec2){(float)random_real(random, 0, 1), (float)random_real(random, 0, 1)};
    pose.sprite.rotation_degrees = one_in(random, 2) ? 0 : (float)any_turn(random);
    pose.sprite.flip = one_in(random, 2) ? DIP_FLIP_NONE : random_bits(random) % 4;
    pose.scale = (dip_vec2){1, 1};
    if (one_in(random, 2))
        pose.scale =
            (dip_vec2){(float)random_real(random, -4, 4), (float)random_real(random, 0.3, 4)};
    return pose;
}

/* Returns whether the sprite covers the pixel. */
static bool check_pixel(const Pose *pose, const Picture *texture, dip_sampler sampler, Pixel found,
                        dip_point at)
{
    dip_rect frame = pose->sprite.frame;
    if (fabs(at.x - round(at.x)) < DOUBT || fabs(at.y - round(at.y)) < DOUBT)
        return false;
    bool covered = at.x > 0 && at.y > 0 && at.x < frame.width && at.y < frame.height;
    if (!covered || sampler == DIP_SAMPLER_NEAREST) {
        Pixel expected = covered ? texel(texture, frame, at.x, at.y) : 0;
        if (found != expected)
            ck_abort_msg("at texel (%g, %g): %08x, not %08x", at.x, at.y, found, expected);
        return covered;
    }
    /* Shrunk art is blurred, which test_minification.c checks, but covers the same pixels. */
    if (fminf(fabsf(pose->scale.x), pose->scale.y) * pose->camera.zoom < 0.751) {
        ck_assert_uint_eq(pixel_alpha(found), 255);
        return true;
    }
    /* Each of two weights may be out by 1/256 of a step of 255 levels; then there is rounding. */
    for (int channel = 0; channel < 4; channel++) {
        double expected = filtered(texture, frame, at, channel);
        if (fabs(pixel_channel(found, channel) - expected) > 2.5)
            ck_abort_msg("at texel (%g, %g): %08x, but channel %d should be %g", at.x, at.y, found,
                         channel, expected);
    }
    return true;
}

START_TEST(sprites_land_where_the_transform_says)
{
    dip_sampler sampler = (dip_sampler)_i;
    Random random = {test_seed(31)};
    Picture texture = picture_create((dip_size){TEXTURE_SIDE, TEXTURE_SIDE});
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++)
        texture.pixels[i] = random_bits(&random) | OPAQUE(0, 0, 0);
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, SIDE, SIDE);
    dip_texture id = rig_texture(renderer, TEXTURE_SIDE, TEXTURE_SIDE, texture.pixels);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0}));
    ASSERT_OK(renderer,
              dip_material_set_sampler(renderer, dip_default_material(renderer), sampler));

    int32_t covered = 0;
    for (int i = 0; i < SPRITES; i++) {
        Pose pose = any_pose(&random);
        pose.sprite.texture = id;
        pose.sprite.scale = &pose.scale;
        dip_sprite sprite = rig_sprite(renderer, pose.sprite);
        ASSERT_OK(renderer,
                  dip_view_set_camera(renderer, dip_default_view(renderer), &pose.camera));
        Picture picture = rig_render(renderer);
        for (int32_t p = 0; p < SIDE * SIDE; p++)
            covered += check_pixel(&pose, &texture, sampler, picture.pixels[p],
                                   unproject(&pose, p % SIDE, p / SIDE));
        picture_free(&picture);
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    }
    ck_assert_int_gt(covered, 100 * SPRITES);
    picture_free(&texture);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sprites_land_where_the_transform_says, DIP_SAMPLER_LINEAR,
                        DIP_SAMPLER_NEAREST + 1);
}
