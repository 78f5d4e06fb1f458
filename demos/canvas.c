/* A game of bricks that draws everything on every frame with the canvas. Only the demos' legend
 * is retained. Press D on the bitmap backend to see how little of that is repainted.
 *
 * It plays itself until a click, Enter, an arrow key or a gamepad starts a game. */
#include "demo.h"

#include <math.h>
#include <stdio.h>

/* The ball rests on the paddle this long before it is served. */
#define SERVING_SECONDS 1.0
/* A final score shows this long before a click dismisses it, since the player may be mid-click. */
#define ENDING_SECONDS 1.0
#define STICK_DEAD_ZONE 0.2F

enum {
    COLUMNS = 14,
    ROWS = 6,
    BRICK_WIDTH = 72,
    BRICK_HEIGHT = 30,
    PADDLE_WIDTH = 150,
    PADDLE_TOP = 630,
    BALL_RADIUS = 13,
    PADDLE_REACH = PADDLE_WIDTH / 2 + BALL_RADIUS,
    LIVES = 3,
    SHARDS = 48,
    TRAIL = 24,
    ARROW_LEFT = 1,
    ARROW_RIGHT = 2
};

static const dip_box COURT = {136, 70, COLUMNS *BRICK_WIDTH, STAGE_HEIGHT - 70};
static const char INVITATION[] = "Click, touch or press Enter to play";
static const double WALL_TOP = 130;
static const dip_color CREAM = {251, 238, 221, 255};
static const dip_color ROW_COLORS[ROWS] = {{239, 93, 96, 255},  {244, 143, 86, 255},
                                           {249, 199, 96, 255}, {127, 200, 138, 255},
                                           {84, 176, 201, 255}, {141, 133, 224, 255}};

typedef struct Shard {
    dip_point at, velocity;
    dip_color color;
    double life; /* The life falls from 1 to 0. */
} Shard;

typedef struct Game {
    Demo demo;
    dip_texture ball_texture;
    dip_size size;
    bool automatic;
    uint32_t held; /* Bits of the arrow keys, and the dip_gamepad_button of each direction. */
    float stick;
    bool has_pointed; /* The pointer has moved to `pointer_x` since the last step. */
    double pointer_x;

    bool bricks[ROWS][COLUMNS];
    int bricks_left, score, lives;
    double wait_seconds; /* This counts down from each serve, and from the end. */
    double paddle;
    dip_point ball, velocity, trail[TRAIL];
    Shard shards[SHARDS];
    int next_shard;
} Game;

/* ---- The rules ---- */

static dip_box brick_box(int row, int column)
{
    return (dip_box){COURT.x + column * BRICK_WIDTH, WALL_TOP + row * BRICK_HEIGHT, BRICK_WIDTH,
                     BRICK_HEIGHT};
}

static void serve(Game *game)
{
    game->ball = (dip_point){game->paddle, PADDLE_TOP - BALL_RADIUS};
    game->velocity = (dip_point){demo_random(&game->demo, -260, 260), -520};
    game->wait_seconds = game->automatic ? 0 : SERVING_SECONDS;
    for (int i = 0; i < TRAIL; i++)
        game->trail[i] = game->ball;
}

static void begin(Game *game, bool automatic)
{
    for (int i = 0; i < ROWS * COLUMNS; i++)
        game->bricks[i / COLUMNS][i % COLUMNS] = true;
    game->bricks_left = ROWS * COLUMNS;
    game->score = 0;
    game->lives = LIVES;
    game->paddle = STAGE_WIDTH / 2.0;
    game->automatic = automatic;
    serve(game);
}

static bool is_over(const Game *game)
{
    return game->lives == 0 || game->bricks_left == 0;
}

static bool can_restart(const Game *game)
{
    return is_over(game) && game->wait_seconds <= 0;
}

static const char *verdict(const Game *game)
{
    return game->bricks_left == 0 ? "The wall is down" : "Game over";
}

/* Breaks the brick at a point, if there is one. */
static bool strike(Game *game, double x, double y)
{
    int row = (int)floor((y - WALL_TOP) / BRICK_HEIGHT);
    int column = (int)floor((x - COURT.x) / BRICK_WIDTH);
    if (row < 0 || row >= ROWS || column < 0 || column >= COLUMNS || !game->bricks[row][column])
        return false;
    game->bricks[row][column] = false;
    game->bricks_left--;
    game->score += 10 * (ROWS - row);
    dip_box box = brick_box(row, column);
    for (int i = 0; i < 8; i++) {
        Shard shard = {{box.x + 9 * i, box.y + box.height / 2}, {0, 0}, ROW_COLORS[row], 1};
        shard.velocity.x = 30 * (i - 3.5) + demo_random(&game->demo, -40, 40);
        shard.velocity.y = demo_random(&game->demo, -120, 80);
        game->shards[game->next_shard++ % SHARDS] = shard;
    }
    return true;
}

static void move_ball(Game *game, double seconds)
{
    dip_point *ball = &game->ball;
    dip_point *velocity = &game->velocity;
    ball->x += velocity->x * seconds;
    ball->y += velocity->y * seconds;
    double front_x = ball->x + copysign(BALL_RADIUS, velocity->x);
    double front_y = ball->y + copysign(BALL_RADIUS, velocity->y);
    if (front_x < COURT.x || front_x > COURT.x + COURT.width || strike(game, front_x, ball->y))
        velocity->x = -velocity->x;
    if (front_y < COURT.y || strike(game, ball->x, front_y))
        velocity->y = -velocity->y;

    /* The further from the paddle's middle the ball lands, the wider it leaves. A little chance
     * keeps it from going round the same empty path for ever. */
    double off_centre = (ball->x - game->paddle) / PADDLE_REACH;
    if (velocity->y > 0 && front_y >= PADDLE_TOP && ball->y < PADDLE_TOP && fabs(off_centre) <= 1) {
        double angle = off_centre + demo_random(&game->demo, -0.05, 0.05);
        *velocity = (dip_point){600 * sin(angle), -600 * cos(angle)};
    }
}

/* Where the ball will come down to the paddle, after any bounces off the sides. */
static double landing_x(const Game *game)
{
    double left = COURT.x + BALL_RADIUS;
    double span = COURT.width - 2 * BALL_RADIUS;
    double seconds = fmax((PADDLE_TOP - BALL_RADIUS - game->ball.y) / game->velocity.y, 0);
    return left + fabs(remainder(game->ball.x + game->velocity.x * seconds - left, 2 * span));
}

/* Where the paddle must be to send the ball at the last brick that stands. */
static double automatic_place(const Game *game)
{
    if (game->velocity.y <= 0)
        return game->ball.x;
    int last = ROWS * COLUMNS - 1;
    while (last > 0 && !game->bricks[last / COLUMNS][last % COLUMNS])
        last--;
    dip_box target = brick_box(last / COLUMNS, last % COLUMNS);
    double x = landing_x(game);
    double angle = atan2(target.x + target.width / 2 - x, PADDLE_TOP - target.y - target.height);
    return x - fmin(fmax(angle, -0.8), 0.8) * PADDLE_REACH;
}

/* Returns from -1, which is full speed to the left, to 1. */
static double steering(const Game *game)
{
    bool left = game->held & (ARROW_LEFT | DIP_GAMEPAD_DPAD_LEFT);
    bool right = game->held & (ARROW_RIGHT | DIP_GAMEPAD_DPAD_RIGHT);
    return left || right ? right - left : (double)game->stick;
}

/* Events only say where the paddle should go, so it stands still while no step runs. */
static void move_paddle(Game *game, double seconds)
{
    if (game->automatic)
        game->paddle += 12 * seconds * (automatic_place(game) - game->paddle);
    else if (game->has_pointed)
        game->paddle = game->pointer_x;
    else
        game->paddle += 900 * seconds * steering(game);
    game->has_pointed = false;
    game->paddle = fmin(fmax(game->paddle, COURT.x + PADDLE_WIDTH / 2.0),
                        COURT.x + COURT.width - PADDLE_WIDTH / 2.0);
}

static void play(Game *game, double seconds)
{
    move_paddle(game, seconds);
    if (game->wait_seconds > 0)
        game->ball.x = game->paddle;
    else
        move_ball(game, seconds);
    if (game->ball.y > STAGE_HEIGHT + 200 && --game->lives > 0)
        serve(game);
    if (is_over(game)) {
        game->wait_seconds = ENDING_SECONDS;
        fprintf(stderr, "%s. The final score is %d.\n", verdict(game), game->score);
    }
}

static void step(dip_renderer *renderer, double seconds, void *user)
{
    (void)renderer;
    Game *game = user;
    game->wait_seconds -= seconds;
    if (!is_over(game))
        play(game, seconds);
    else if (game->automatic && game->wait_seconds < -3 * ENDING_SECONDS)
        begin(game, true);

    for (int i = TRAIL - 1; i >= 0; i--)
        game->trail[i] = i > 0 ? game->trail[i - 1] : game->ball;
    for (Shard *shard = game->shards; shard < game->shards + SHARDS; shard++) {
        shard->velocity.y += 700 * seconds;
        shard->at.x += shard->velocity.x * seconds;
        shard->at.y += shard->velocity.y * seconds;
        shard->life -= seconds;
    }
}

/* ---- The picture ---- */

static dip_color faded(dip_color color, double opacity)
{
    color.a = (uint8_t)(255 * opacity);
    return color;
}

static void draw_gradient(dip_renderer *renderer, dip_box box, dip_color top, dip_color bottom)
{
    dip_vertex corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (dip_vertex){.position = {(float)(box.x + (i & 1 ? box.width : 0)),
                                               (float)(box.y + (i & 2 ? box.height : 0))},
                                  .color = i & 2 ? bottom : top};
    dip_canvas_triangles(renderer, &(dip_triangles){.vertices = corners,
                                                    .vertex_count = 4,
                                                    .indices = (uint32_t[]){0, 1, 2, 1, 2, 3},
                                                    .index_count = 6});
}

static void draw_hills(dip_renderer *renderer, double pitch, double height, dip_color color)
{
    for (int i = -2; i * pitch < STAGE_WIDTH + 2 * pitch; i++) {
        float x = (float)(i * pitch);
        float top = STAGE_HEIGHT - (float)(height * (1 + 0.35 * sin(2.4 * i + height)));
        dip_vertex hill[] = {{.position = {x - 2 * (float)pitch, STAGE_HEIGHT}, .color = color},
                             {.position = {x, top}, .color = color},
                             {.position = {x + 2 * (float)pitch, STAGE_HEIGHT}, .color = color}};
        dip_canvas_triangles(renderer, &(dip_triangles){.vertices = hill, .vertex_count = 3});
    }
}

static void draw_bricks(dip_renderer *renderer, const Game *game)
{
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        if (!game->bricks[i / COLUMNS][i % COLUMNS])
            continue;
        dip_box box = brick_box(i / COLUMNS, i % COLUMNS);
        box = (dip_box){box.x + 2, box.y + 2, box.width - 4, box.height - 4};
        dip_canvas_rect(renderer, box, ROW_COLORS[i / COLUMNS]);
        dip_canvas_rect(renderer, (dip_box){box.x, box.y, box.width, 4}, faded(CREAM, 0.45));
        dip_canvas_rect(renderer, (dip_box){box.x, box.y + box.height, box.width, -4},
                        (dip_color){20, 16, 50, 70});
    }
    for (const Shard *shard = game->shards; shard < game->shards + SHARDS; shard++) {
        if (shard->life <= 0)
            continue;
        dip_canvas_save(renderer);
        dip_canvas_translate(renderer, shard->at.x, shard->at.y);
        dip_canvas_rotate(renderer, 3 * shard->life * shard->velocity.x);
        dip_canvas_rect(renderer, (dip_box){-6, -4, 12, 8}, faded(shard->color, shard->life));
        dip_canvas_restore(renderer);
    }
}

static void draw_ball(dip_renderer *renderer, const Game *game, dip_point at, double degrees)
{
    dip_canvas_image(renderer, &(dip_stamp){.texture = game->ball_texture,
                                            .position = at,
                                            .size = &(dip_vec2){36, 36},
                                            .pivot = {0.5F, 0.5F},
                                            .rotation_degrees = (float)degrees});
}

static void draw_score(dip_renderer *renderer, int score)
{
    char text[32];
    snprintf(text, sizeof text, "Score  %05d", score);
    dip_color quiet = faded(CREAM, 0.65);
    dip_text_run caption = {.end = sizeof "Score", .size = 20, .weight = 400, .color = &quiet};
    dip_canvas_text(renderer, (dip_point){COURT.x - 4, 36}, text,
                    &(dip_text_style){.size = 36,
                                      .weight = 700,
                                      .color = &CREAM,
                                      .pivot = {0, 0.5F},
                                      .runs = &caption,
                                      .run_count = 1});
}

static void draw_line(dip_renderer *renderer, double y, float size, double opacity,
                      const char *text)
{
    dip_color color = faded(CREAM, opacity);
    dip_canvas_text(
        renderer, (dip_point){STAGE_WIDTH / 2.0, y}, text,
        &(dip_text_style){.size = size, .weight = 600, .color = &color, .pivot = {0.5F, 0.5F}});
}

static void draw_ending(dip_renderer *renderer, const Game *game)
{
    dip_canvas_shape(renderer, &(dip_shape){.box = {COURT.x + 124, 220, COURT.width - 248, 300},
                                            .radius = 24,
                                            .color = {12, 14, 34, 225}});
    char text[32];
    snprintf(text, sizeof text, "Final score %d", game->score);
    draw_line(renderer, 295, 72, 1, verdict(game));
    draw_line(renderer, 380, 48, 1, text);
    if (can_restart(game))
        draw_line(renderer, 460, 34, 0.65, INVITATION);
}

/* The court is fitted into the picture, standing on its bottom edge. */
static dip_transform stage_transform(dip_size size)
{
    double zoom = fmin(size.width / (COURT.width + 32), (double)size.height / STAGE_HEIGHT);
    return (dip_transform){.xx = zoom,
                           .yy = zoom,
                           .dx = (size.width - zoom * STAGE_WIDTH) / 2,
                           .dy = size.height - zoom * STAGE_HEIGHT};
}

static void frame(dip_renderer *renderer, void *user)
{
    Game *game = user;
    dip_transform stage = stage_transform(game->size);
    dip_canvas_begin(renderer, dip_default_layer(renderer));
    draw_gradient(renderer, (dip_box){0, 0, game->size.width, game->size.height},
                  (dip_color){22, 20, 62, 255}, (dip_color){206, 104, 118, 255});
    dip_canvas_transform(renderer, &stage);
    draw_hills(renderer, 170, 190, (dip_color){96, 56, 104, 255});
    draw_hills(renderer, 130, 110, (dip_color){50, 34, 78, 255});
    dip_canvas_outline(renderer, (dip_box){COURT.x - 4, COURT.y - 4, COURT.width + 8, 999}, 2,
                       faded(CREAM, 0.4));

    draw_bricks(renderer, game);
    for (int i = 4; i < TRAIL; i += 3)
        dip_canvas_line(renderer, game->trail[i], game->trail[i], (float)(TRAIL - i) / 2,
                        faded(CREAM, 0.4));
    draw_ball(renderer, game, game->ball, 200 * dip_time(renderer));
    dip_box paddle = {round(game->paddle) - PADDLE_WIDTH / 2.0, PADDLE_TOP, PADDLE_WIDTH, 16};
    draw_gradient(renderer, paddle, CREAM, (dip_color){214, 170, 150, 255});

    draw_score(renderer, game->score);
    for (int i = 0; i < game->lives; i++)
        draw_ball(renderer, game, (dip_point){COURT.x + COURT.width - 14 - 40 * i, 36}, 0);
    if (is_over(game))
        draw_ending(renderer, game);
    else if (game->automatic)
        draw_line(renderer, 38, 28, 0.65, INVITATION);
    demo_frame(renderer, &game->demo);
}

/* ---- The program ---- */

static bool init(dip_renderer *renderer, void *user)
{
    Game *game = user;
    game->ball_texture = dip_texture_load(renderer, DEMO_ASSETS "lily.png");
    begin(game, true);
    return game->ball_texture.id && demo_init(renderer, &game->demo);
}

static void resized(dip_renderer *renderer, dip_size logical, void *user)
{
    Game *game = user;
    game->size = logical;
    demo_resized(renderer, &game->demo, logical);
}

/* This runs during a pause too, so that no release is missed. */
static void follow_controls(Game *game, const dip_event *event)
{
    uint32_t arrow = event->key == DIP_KEY_LEFT    ? ARROW_LEFT
                     : event->key == DIP_KEY_RIGHT ? ARROW_RIGHT
                                                   : 0;
    if (demo_pressed(event) || event->type == DIP_EVENT_GAMEPAD_DOWN)
        game->held |= arrow | event->button;
    else if (event->type == DIP_EVENT_KEY_UP || event->type == DIP_EVENT_GAMEPAD_UP)
        game->held &= ~(arrow | event->button);
    else if (event->type == DIP_EVENT_GAMEPAD_AXIS && event->axis == DIP_AXIS_LEFT_X)
        game->stick = fabsf(event->value) > STICK_DEAD_ZONE ? event->value : 0;
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Game *game = user;
    demo_event(renderer, event);
    follow_controls(game, event);
    if (dip_is_paused(renderer))
        return;

    bool click = event->type == DIP_EVENT_POINTER_DOWN && event->button == DIP_BUTTON_LEFT;
    if (click || event->type == DIP_EVENT_POINTER_MOVE) {
        dip_transform stage = stage_transform(game->size);
        game->pointer_x = (event->position.x - stage.dx) / stage.xx;
        game->has_pointed = true;
    }
    /* Steering takes over from the game's own play, but does not dismiss a final score. */
    bool starts = click || (demo_pressed(event) && event->key == DIP_KEY_ENTER) ||
                  (event->type == DIP_EVENT_GAMEPAD_DOWN && event->button == DIP_GAMEPAD_SOUTH);
    if (game->automatic ? starts || steering(game) != 0 : starts && can_restart(game))
        begin(game, false);
}

int main(int argc, char **argv)
{
    Game game = {.demo = {.name = "Diptych bricks", .seed = 5}};
    dip_app_desc app = {.title = game.demo.name,
                        .config.backend = DIP_BACKEND_BITMAP,
                        .user = &game,
                        .init = init,
                        .step = step,
                        .frame = frame,
                        .resized = resized,
                        .event = handle_event};
    return dip_run(&app, argc, argv);
}
