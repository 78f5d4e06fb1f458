/* The minimap, the count of fires and the list of keys. They are drawn afresh on the canvas in each
 * frame, and the renderer works out what has changed. */
#include "showcase.h"

enum {
    MARGIN = 5,
    BORDER = 4, /* The width of the frame, as far as it shows. */
    MINIMAP_USER = 1
};

static const dip_color INK = {26, 20, 40, 255}, PAPER = {251, 238, 221, 255},
                       FLAME = {255, 200, 72, 255}, CLOAK = {232, 84, 80, 255},
                       ROBE = {164, 184, 236, 255};

static const char KEYS[] = "Arrows, WASD or a click: walk     Enter: read on\n"
                           "B: backend     F: filter     Shift+D: dirty     Space: pause";

static void draw_frame(dip_renderer *renderer, const Stage *stage, dip_box inside)
{
    dip_box box = {inside.x - BORDER, inside.y - BORDER, inside.width + 2 * BORDER,
                   inside.height + 2 * BORDER};
    dip_canvas_panel(renderer,
                     &(dip_panel){.texture = stage->frame, .box = box, .border = {6, 6, 6, 6}});
}

static dip_box minimap_box(dip_renderer *renderer, const Stage *stage)
{
    dip_size size = dip_texture_get_size(renderer, stage->minimap);
    return (dip_box){stage->size.width - size.width - MARGIN - BORDER, MARGIN + BORDER, size.width,
                     size.height};
}

static void draw_pin(dip_renderer *renderer, const Stage *stage, dip_point place, dip_color color)
{
    dip_box box = minimap_box(renderer, stage);
    dip_convert(renderer, stage->minimap_view, stage->things, DIP_SPACE_WORLD, DIP_SPACE_VIEW,
                &place);
    dip_canvas_shape(renderer, &(dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                                            .box = {box.x + floor(place.x) - 2,
                                                    box.y + floor(place.y) - 2, 5, 5},
                                            .color = color,
                                            .border_width = 1,
                                            .border_color = INK});
}

static void draw_minimap(dip_renderer *renderer, const Game *game)
{
    const Stage *stage = &game->stage;
    dip_box box = minimap_box(renderer, stage);
    draw_frame(renderer, stage, box);
    dip_canvas_set_user(renderer, MINIMAP_USER);
    dip_canvas_image(renderer, &(dip_stamp){.texture = stage->minimap, .position = {box.x, box.y}});
    for (int i = 0; i < game->fires.count; i++) {
        const Fire *fire = &game->fires.items[i];
        draw_pin(renderer, stage, fire->position, fire->lit ? FLAME : PAPER);
    }
    draw_pin(renderer, stage, game->keeper, ROBE);
    draw_pin(renderer, stage, game->hero.position, CLOAK);
    dip_canvas_set_user(renderer, 0);
}

/* A column of flames: still and grey, or burning. */
static void draw_count(dip_renderer *renderer, const Stage *stage, const Fires *fires)
{
    dip_box box = {MARGIN + BORDER, MARGIN + BORDER, 12, 2 + 14 * fires->count};
    draw_frame(renderer, stage, box);
    dip_animation flame = dip_atlas_find_animation(renderer, stage->cast, "flame");
    for (int i = 0; i < fires->count; i++) {
        bool lit = i < fires->lit_count;
        double seconds = lit ? dip_time(renderer) + 0.2 * i : 0;
        dip_constant ash[] = {{"tint", .value = {0, 0, 0, 1}},
                              {"flash", .value = {0.3F, 0.29F, 0.44F, 1}}};
        dip_canvas_set_constants(renderer, ash, lit ? 0 : 2);
        dip_canvas_image(renderer, &(dip_stamp){.atlas_frame = dip_animation_frame(renderer, flame,
                                                                                   NULL, seconds),
                                                .position = {box.x + 6, box.y + 2 + 14 * (i + 1)},
                                                .pivot = {0.5F, 1}});
    }
    dip_canvas_set_constants(renderer, NULL, 0);
}

static void draw_keys(dip_renderer *renderer, const Stage *stage)
{
    dip_text_style style = {.font = stage->font,
                            .color = &PAPER,
                            .align = DIP_ALIGN_CENTER,
                            .pivot = {0.5F, 1},
                            .shadow_offset = {1, 1},
                            .shadow_color = INK};
    dip_canvas_text(renderer, (dip_point){stage->size.width / 2.0, stage->size.height - MARGIN},
                    KEYS, &style);
}

void hud_show(dip_renderer *renderer, const Game *game)
{
    dip_canvas_begin(renderer, game->stage.hud);
    draw_minimap(renderer, game);
    draw_count(renderer, &game->stage, &game->fires);
    if (!game->dialogue.page && game->chapter < CHAPTER_ENDING)
        draw_keys(renderer, &game->stage);
}

bool hud_locate(dip_renderer *renderer, const Stage *stage, const dip_hit *hit, dip_point *point)
{
    if (hit->layer.id != stage->hud.id || hit->user != MINIMAP_USER)
        return false;
    dip_box box = minimap_box(renderer, stage);
    dip_convert(renderer, hit->view, hit->layer, DIP_SPACE_LOGICAL, DIP_SPACE_WORLD, point);
    *point = (dip_point){point->x - box.x, point->y - box.y};
    dip_convert(renderer, stage->minimap_view, stage->things, DIP_SPACE_VIEW, DIP_SPACE_WORLD,
                point);
    return true;
}
