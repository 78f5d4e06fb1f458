/* What transitions do to the picture of a layer or a view, pixel by pixel. */
#include "core/components/tween/tweens.h"

enum {
    LEFT = 5,
    TOP = 3,
    WIDTH = 32,
    HEIGHT = 24,
    OVERHANG = 8, /* The art reaches this far past the viewport. */
    BLOCK = 4
};

#define BLACK OPAQUE(0, 0, 0)
#define ANY_PIXEL 0 /* An antialiased edge passes through the pixel. */

static const dip_vec2 directions[] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                      {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

/* A view that is smaller than the backbuffer, and shows blocks that each have their own colour. */
typedef struct Room {
    dip_renderer *renderer;
    dip_view view;
    dip_sprite art;
} Room;

static Pixel art_at(double x, double y)
{
    return OPAQUE(20 + 16 * (int)((x + OVERHANG) / BLOCK), 20 + 16 * (int)((y + OVERHANG) / BLOCK),
                  200);
}

static bool is_in_viewport(double x, double y)
{
    return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
}

static Room open_room(dip_backend backend)
{
    Room room = {.renderer = mosaic_open(backend, WIDTH + 9, HEIGHT + 7)};
    room.view = dip_default_view(room.renderer);
    ASSERT_OK(room.renderer, dip_view_set_viewport(room.renderer, room.view,
                                                   &(dip_rect){LEFT, TOP, WIDTH, HEIGHT}));
    Picture art = picture_create((dip_size){WIDTH + 2 * OVERHANG, HEIGHT + 2 * OVERHANG});
    for (int32_t y = 0; y < art.size.height; y++) {
        for (int32_t x = 0; x < art.size.width; x++)
            art.pixels[y * art.size.width + x] = art_at(x - OVERHANG, y - OVERHANG);
    }
    dip_texture texture = rig_texture(room.renderer, art.size.width, art.size.height, art.pixels);
    room.art = rig_sprite(
        room.renderer, (dip_sprite_desc){.texture = texture, .position = {-OVERHANG, -OVERHANG}});
    picture_free(&art);
    return room;
}

static dip_tween start_on(const Room *room, bool is_view, dip_tween_desc desc)
{
    if (is_view)
        desc.view = room->view;
    else
        desc.layer = dip_default_layer(room->renderer);
    return start(room->renderer, desc);
}

/* Returns what a transition shows at the centre of a pixel of the viewport, when it has come to a
 * share of its `to`. */
static Pixel expected_at(const dip_tween_desc *desc, double share, double x, double y)
{
    double amount = desc->to.number * share;
    dip_vec2 fractions = desc->center ? *desc->center : (dip_vec2){0.5F, 0.5F};
    dip_point center = {(double)fractions.x * WIDTH, (double)fractions.y * HEIGHT};
    dip_point way = {desc->direction.x, desc->direction.y};
    double depth = INFINITY; /* How far the pixel is within what is uncovered. */
    if (desc->kind == DIP_TWEEN_SLIDE) {
        x -= desc->to.point.x * share * WIDTH;
        y -= desc->to.point.y * share * HEIGHT;
    } else if (desc->kind == DIP_TWEEN_MAGNIFY) {
        x = center.x + (x - center.x) / (1 - share + amount);
        y = center.y + (y - center.y) / (1 - share + amount);
    } else if (desc->kind == DIP_TWEEN_IRIS) {
        depth =
            amount * hypot(fmax(center.x, WIDTH - center.x), fmax(center.y, HEIGHT - center.y)) -
            hypot(x - center.x, y - center.y);
    } else {
        double covered =
            fabs(way.x) * (way.x < 0 ? WIDTH - x : x) + fabs(way.y) * (way.y < 0 ? HEIGHT - y : y);
        depth =
            (amount * (fabs(way.x) * WIDTH + fabs(way.y) * HEIGHT) - covered) / hypot(way.x, way.y);
    }
    bool has_soft_edge = desc->kind == DIP_TWEEN_IRIS || way.x * way.y != 0;
    if (has_soft_edge && amount > 0 && amount < 1 && fabs(depth) < 0.8)
        return ANY_PIXEL;
    return depth > 0 && is_in_viewport(x, y) ? art_at(x, y) : BLACK;
}

/* Paints, and checks every pixel, and that a pick finds the art just where it shows. */
static void assert_room_shows(const Room *room, const dip_tween_desc *desc, double share)
{
    Picture picture = rig_render(room->renderer);
    for (int32_t i = 0; i < picture.size.width * picture.size.height; i++) {
        int32_t row = i / picture.size.width;
        dip_point point = {i % picture.size.width + 0.5, row + 0.5};
        Pixel expected = is_in_viewport(point.x - LEFT, point.y - TOP)
                             ? expected_at(desc, share, point.x - LEFT, point.y - TOP)
                             : BLACK;
        dip_hit hit = {.found = expected != BLACK};
        if (i % 7 == 0)
            ASSERT_OK(room->renderer, dip_pick(room->renderer, point, NULL, &hit));
        if (expected != ANY_PIXEL &&
            (picture.pixels[i] != expected || hit.found != (expected != BLACK)))
            ck_abort_msg("kind %d at %g: (%g, %g) is %08x, not %08x, and a pick finds %d",
                         desc->kind, share, point.x, point.y, picture.pixels[i], expected,
                         hit.found);
    }
    picture_free(&picture);
    ck_assert_double_eq(x_of(room->renderer, room->art), -OVERHANG);
}

/* Plays a transition on the layer and then on the view, and cancels it just before its end. */
static void assert_plays(const Room *room, dip_tween_desc desc)
{
    const dip_tween_desc at_rest = {.kind = DIP_TWEEN_SLIDE};
    const dip_tween_value nothing = {0};
    desc.from = desc.kind == DIP_TWEEN_WIPE || desc.kind == DIP_TWEEN_IRIS ? &nothing : NULL;
    desc.delay_seconds = PAINTS(1);
    desc.seconds = PAINTS(4);
    for (int is_view = 0; is_view < 2; is_view++) {
        dip_tween tween = start_on(room, is_view, desc);
        for (int i = 0; i < 4; i++)
            assert_room_shows(room, &desc, i / 4.0);
        stop(room->renderer, tween, DIP_STOP_AT_START);
        assert_room_shows(room, &at_rest, 0);
    }
}

START_TEST(slides_and_wipes_go_in_eight_directions)
{
    Room room = open_room(THIS_BACKEND);
    for (int i = 0; i < 8; i++) {
        assert_plays(&room, (dip_tween_desc){.kind = DIP_TWEEN_SLIDE,
                                             .to.point = {directions[i].x, directions[i].y}});
        assert_plays(
            &room,
            (dip_tween_desc){.kind = DIP_TWEEN_WIPE, .to.number = 1, .direction = directions[i]});
    }
    dip_renderer_destroy(room.renderer);
}
END_TEST

START_TEST(an_iris_and_a_magnification_are_about_their_centres)
{
    Room room = open_room(THIS_BACKEND);
    const dip_vec2 aside = {0.25F, 0.75F};
    for (int i = 0; i < 2; i++) {
        const dip_vec2 *center = i ? &aside : NULL;
        assert_plays(&room,
                     (dip_tween_desc){.kind = DIP_TWEEN_IRIS, .to.number = 1, .center = center});
        assert_plays(&room,
                     (dip_tween_desc){.kind = DIP_TWEEN_MAGNIFY, .to.number = 5, .center = center});
        dip_tween_desc shrink = {.kind = DIP_TWEEN_MAGNIFY, .to.number = 0.5, .center = center};
        start_on(&room, i, shrink);
        assert_room_shows(&room, &shrink, 1);
        start_on(&room, i, (dip_tween_desc){.kind = DIP_TWEEN_MAGNIFY, .to.number = 1});
    }
    dip_renderer_destroy(room.renderer);
}
END_TEST

START_TEST(a_cancel_restores_the_shape_that_an_earlier_transition_left)
{
    Room room = open_room(THIS_BACKEND);
    const dip_vec2 corner = {0, 0};
    dip_tween_desc kept[] = {{.kind = DIP_TWEEN_WIPE, .to.number = 0.5, .direction = {0, -1}},
                             {.kind = DIP_TWEEN_MAGNIFY, .to.number = 2}};
    for (int i = 0; i < 2; i++) {
        start_on(&room, i, kept[i]);
        dip_tween tween = start_on(&room, i,
                                   (dip_tween_desc){.kind = i ? DIP_TWEEN_MAGNIFY : DIP_TWEEN_IRIS,
                                                    .to.number = 1,
                                                    .center = &corner,
                                                    .seconds = 1});
        rig_paint(room.renderer);
        stop(room.renderer, tween, DIP_STOP_AT_START);
        assert_room_shows(&room, &kept[i], 1);
        start_on(&room, i, (dip_tween_desc){.kind = kept[i].kind, .to.number = 1});
    }
    dip_renderer_destroy(room.renderer);
}
END_TEST

static dip_point on_screen(dip_renderer *renderer, dip_point point)
{
    ASSERT_OK(renderer, dip_convert(renderer, (dip_view){0}, (dip_layer){0}, DIP_SPACE_WORLD,
                                    DIP_SPACE_LOGICAL, &point));
    return point;
}

START_TEST(conversions_and_zooming_see_the_picture_where_it_is)
{
    Room room = open_room(DIP_BACKEND_BITMAP);
    start_on(&room, false, (dip_tween_desc){.kind = DIP_TWEEN_SLIDE, .to.point = {0, 0.25}});
    start_on(&room, true, (dip_tween_desc){.kind = DIP_TWEEN_MAGNIFY, .to.number = 2});
    rig_paint(room.renderer);
    dip_point point = on_screen(room.renderer, (dip_point){20, 4});
    ck_assert(point.x == LEFT + 24 && point.y == TOP + 8);
    ASSERT_OK(room.renderer, dip_view_zoom_about(room.renderer, room.view, point, 3));
    ASSERT_NEAR(on_screen(room.renderer, (dip_point){20, 4}).x, point.x);
    dip_renderer_destroy(room.renderer);
}
END_TEST

START_TEST(an_opaque_view_hides_those_beneath_from_a_pick_only_within_its_iris)
{
    Room room = open_room(DIP_BACKEND_BITMAP);
    dip_layer empty = mosaic_layer(room.renderer, (dip_layer_desc){0});
    room.view = mosaic_view(
        room.renderer,
        (dip_view_desc){.background = mosaic_color('R'), .layers = &empty, .layer_count = 1});
    start_on(&room, true, (dip_tween_desc){.kind = DIP_TWEEN_IRIS, .to.number = 0.3});
    Picture picture = rig_render(room.renderer);
    for (int32_t x = 8; x <= 20; x += 12) {
        dip_hit hit;
        ASSERT_OK(room.renderer, dip_pick(room.renderer, (dip_point){x, 15}, NULL, &hit));
        ck_assert_int_eq(hit.found, x == 8);
        ck_assert_uint_eq(picture_at(&picture, x, 15),
                          hit.found ? art_at(x - LEFT, 15 - TOP) : mosaic_pixel('R'));
    }
    picture_free(&picture);
    dip_renderer_destroy(room.renderer);
}
END_TEST

/* Paints, and checks the first pixel to within the rounding of two blends. */
static void assert_mix(dip_renderer *renderer, double red, double green, double blue)
{
    Picture picture = rig_render(renderer);
    dip_color color = pixel_to_color(picture.pixels[0]);
    picture_free(&picture);
    ck_assert_msg(fabs(color.r - 255 * red) <= 2 && fabs(color.g - 255 * green) <= 2 &&
                      fabs(color.b - 255 * blue) <= 2,
                  "(%d, %d, %d) is not 255 times (%g, %g, %g)", color.r, color.g, color.b, red,
                  green, blue);
}

START_TEST(a_fade_is_of_the_composed_picture)
{
    for (int is_view = 0; is_view < 2; is_view++) {
        Room room = {.renderer = mosaic_open(THIS_BACKEND, 2, 1)};
        room.view = dip_default_view(room.renderer);
        ASSERT_OK(room.renderer, dip_set_clear_color(room.renderer, mosaic_color('B')));
        mosaic_sprite(room.renderer, "GG", (dip_sprite_desc){0});
        mosaic_sprite(room.renderer, "R", (dip_sprite_desc){0});
        start_on(&room, is_view, (dip_tween_desc){.kind = DIP_TWEEN_FADE, .seconds = PAINTS(4)});
        for (int i = 1; i <= 3; i++)
            assert_mix(room.renderer, 1 - i / 4.0, 0, i / 4.0);
        ASSERT_SHOWS(room.renderer, "BB");
        ASSERT_SHOWS(room.renderer, "BB");
        start_on(&room, is_view, (dip_tween_desc){.kind = DIP_TWEEN_FADE, .to.number = 1});
        ASSERT_SHOWS(room.renderer, "RG");
        dip_renderer_destroy(room.renderer);
    }
}
END_TEST

/* Red, green and blue rooms from back to front, over white. Each is a layer and a view of it. */
typedef struct Rooms {
    dip_renderer *renderer;
    dip_layer layers[3];
    dip_view views[3];
    bool by_views;
} Rooms;

static dip_tween_desc on_room(const Rooms *rooms, int room, dip_tween_kind kind, double seconds)
{
    return (dip_tween_desc){.layer.id = rooms->by_views ? 0 : rooms->layers[room].id,
                            .view.id = rooms->by_views ? rooms->views[room].id : 0,
                            .kind = kind,
                            .seconds = seconds};
}

static dip_tween cross(const Rooms *rooms, int old, int room, double delay)
{
    dip_tween_desc desc = on_room(rooms, room, DIP_TWEEN_CROSSFADE, PAINTS(4));
    desc.old_layer = rooms->layers[old];
    desc.old_view = rooms->views[old];
    desc.delay_seconds = delay;
    return start(rooms->renderer, desc);
}

static Rooms open_rooms(dip_backend backend, bool by_views)
{
    Rooms rooms = {.renderer = mosaic_open(backend, 1, 1), .by_views = by_views};
    dip_renderer *renderer = rooms.renderer;
    ASSERT_OK(renderer, dip_view_destroy(renderer, dip_default_view(renderer)));
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('W')));
    for (int i = 0; i < 3; i++) {
        rooms.layers[i] = mosaic_layer(renderer, (dip_layer_desc){0});
        rooms.views[i] =
            mosaic_view(renderer, (dip_view_desc){.layers = &rooms.layers[i], .layer_count = 1});
        mosaic_sprite(renderer, (char[]){"RGB"[i], '\0'},
                      (dip_sprite_desc){.layer = rooms.layers[i]});
    }
    return rooms;
}

START_TEST(crossfades_mix_two_rooms_and_let_nothing_through)
{
    for (int by_views = 0; by_views < 2; by_views++) {
        Rooms rooms = open_rooms(THIS_BACKEND, by_views);
        cross(&rooms, 0, 2, PAINTS(1));
        cross(&rooms, 2, 1, PAINTS(5));
        ASSERT_SHOWS(rooms.renderer, "R");
        for (int i = 1; i <= 4; i++)
            assert_mix(rooms.renderer, 1 - i / 4.0, 0, i / 4.0);
        for (int i = 1; i <= 4; i++)
            assert_mix(rooms.renderer, 0, i / 4.0, 1 - i / 4.0);
        dip_tween tween = cross(&rooms, 1, 0, 0);
        assert_mix(rooms.renderer, 0.25, 0.75, 0);
        stop(rooms.renderer, tween, DIP_STOP_AT_START);
        ASSERT_SHOWS(rooms.renderer, "G");
        start(rooms.renderer, on_room(&rooms, 1, DIP_TWEEN_FADE, 0));
        ASSERT_SHOWS(rooms.renderer, "W");
        dip_renderer_destroy(rooms.renderer);
    }
}
END_TEST

START_TEST(a_crossfade_that_is_cut_short_leaves_no_room_half_shown)
{
    for (int by_views = 0; by_views < 2; by_views++) {
        Rooms rooms = open_rooms(DIP_BACKEND_BITMAP, by_views);
        cross(&rooms, 2, 0, 0);
        start(rooms.renderer, on_room(&rooms, 1, DIP_TWEEN_FADE, 0));
        assert_mix(rooms.renderer, 0.25, 0, 0.75);
        assert_mix(rooms.renderer, 0.5, 0, 0.5);
        cross(&rooms, 0, 2, 0);
        assert_mix(rooms.renderer, 0.375, 0, 0.625);
        dip_tween last = cross(&rooms, 2, 1, 0);
        assert_mix(rooms.renderer, 0, 0.25, 0.75);
        start(rooms.renderer, on_room(&rooms, 2, DIP_TWEEN_FADE, 0));
        ck_assert(!dip_tween_is_running(rooms.renderer, last));
        ASSERT_SHOWS(rooms.renderer, "G");
        start(rooms.renderer, on_room(&rooms, 1, DIP_TWEEN_FADE, 0));
        ASSERT_SHOWS(rooms.renderer, "W");
        dip_renderer_destroy(rooms.renderer);
    }
}
END_TEST

static dip_point shaken_by(dip_renderer *renderer)
{
    dip_point point = on_screen(renderer, (dip_point){0, 0});
    return (dip_point){point.x - LEFT, point.y - TOP};
}

/* The camera follows the art and is held by bounds at the origin. */
START_TEST(a_shake_moves_the_pixels_on_top_of_following_and_bounds_and_dies_away)
{
    for (int is_view = 0; is_view < 2; is_view++) {
        Room room = open_room(THIS_BACKEND);
        dip_renderer *renderer = room.renderer;
        ASSERT_OK(renderer,
                  dip_view_follow(renderer, room.view, &(dip_follow){.sprite = room.art}));
        ASSERT_OK(renderer,
                  dip_view_set_bounds(renderer, room.view, &(dip_box){0, 0, WIDTH, HEIGHT}));
        dip_layer overlay = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
        mosaic_sprite(renderer, "W", (dip_sprite_desc){.layer = overlay});
        start_on(&room, is_view, (dip_tween_desc){.kind = DIP_TWEEN_SHAKE, .seconds = PAINTS(32)});
        double farthest = 0;
        for (int i = 1; i <= 33; i++) {
            Picture picture = rig_render(renderer);
            dip_point by = shaken_by(renderer);
            farthest = fmax(farthest, fmax(fabs(by.x), fabs(by.y)));
            ck_assert_double_le(fmax(fabs(by.x), fabs(by.y)), fmax(8 - i / 4.0, 0));
            ck_assert_uint_eq(picture_at(&picture, LEFT, TOP), mosaic_pixel('W'));
            for (int32_t k = 1; k <= BLOCK; k++)
                ck_assert_uint_eq(picture_at(&picture, LEFT + k, TOP + k),
                                  art_at(k - by.x, k - by.y));
            picture_free(&picture);
        }
        ck_assert_double_ge(farthest, 5);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(a_shake_is_uniform_and_follows_from_its_seed_and_the_time)
{
    Room rooms[3];
    dip_tween tween = {0};
    for (int i = 0; i < 3; i++) {
        rooms[i] = open_room(DIP_BACKEND_BITMAP);
        tween = start_on(
            &rooms[i], true,
            (dip_tween_desc){
                .kind = DIP_TWEEN_SHAKE, .to.number = 2.5, .seconds = 1000, .seed = i < 2 ? 7 : 8});
    }
    int counts[5][5] = {{0}};
    int matches = 0;
    for (int i = 1; i <= 1000; i++) {
        paint_at(rooms[0].renderer, PAINTS(i));
        dip_point by = shaken_by(rooms[0].renderer);
        ck_assert(fabs(by.x) <= 2 && fabs(by.y) <= 2);
        counts[(int)by.x + 2][(int)by.y + 2]++;
        for (int k = 1; k < 3 && i % 10 == 0; k++) {
            paint_at(rooms[k].renderer, PAINTS(i));
            dip_point other = shaken_by(rooms[k].renderer);
            bool is_same = other.x == by.x && other.y == by.y;
            ck_assert(is_same || k == 2);
            matches += is_same && k == 2;
        }
    }
    for (int i = 0; i < 25; i++) /* Each expects 40, with a deviation of 6. */
        ck_assert_int_le(abs(counts[i / 5][i % 5] - 40), 22);
    ck_assert_int_lt(matches, 15);
    stop(rooms[2].renderer, tween, DIP_STOP_HERE);
    ck_assert(shaken_by(rooms[2].renderer).x == 0 && shaken_by(rooms[2].renderer).y == 0);
    for (int i = 0; i < 3; i++)
        dip_renderer_destroy(rooms[i].renderer);
}
END_TEST

START_TEST(a_tween_of_a_layers_opacity_changes_the_layers_own)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 1, 1);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('B')));
    dip_layer layer = dip_layer_create(renderer, &(dip_layer_desc){.opacity = &(float){0}});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.layer = layer});
    start(renderer, (dip_tween_desc){.layer = layer, .kind = DIP_TWEEN_OPACITY, .to.number = 1});
    ASSERT_SHOWS(renderer, "R");
    start(renderer, (dip_tween_desc){.layer = layer, .kind = DIP_TWEEN_OPACITY});
    ASSERT_SHOWS(renderer, "B");
    ASSERT_OK(renderer, dip_layer_set_opacity(renderer, layer, 1));
    ASSERT_SHOWS(renderer, "R");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_tween_of_a_layers_opacity_changes_the_layers_own);
    ADD_ON_BOTH_BACKENDS(tests, slides_and_wipes_go_in_eight_directions);
    ADD_ON_BOTH_BACKENDS(tests, an_iris_and_a_magnification_are_about_their_centres);
    ADD_ON_BOTH_BACKENDS(tests, a_cancel_restores_the_shape_that_an_earlier_transition_left);
    ADD_ON_BOTH_BACKENDS(tests, a_fade_is_of_the_composed_picture);
    ADD_ON_BOTH_BACKENDS(tests, crossfades_mix_two_rooms_and_let_nothing_through);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_shake_moves_the_pixels_on_top_of_following_and_bounds_and_dies_away);
    if (is_rerun_for_es())
        return;
    tcase_add_test(tests, conversions_and_zooming_see_the_picture_where_it_is);
    tcase_add_test(tests, an_opaque_view_hides_those_beneath_from_a_pick_only_within_its_iris);
    tcase_add_test(tests, a_crossfade_that_is_cut_short_leaves_no_room_half_shown);
    tcase_add_test(tests, a_shake_is_uniform_and_follows_from_its_seed_and_the_time);
}
