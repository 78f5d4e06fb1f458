/* The dialog. One group blurs and dims the screen and holds the card, so one opacity fades it
 * all. */
#include "dashboard.h"

#include <math.h>

#define FADE_SECONDS 0.15

static const dip_box CARD = {440, 172, 400, 360};

static void add_line(dip_renderer *renderer, dip_node card, double y, const char *name,
                     const char *value)
{
    add_shape(renderer, card, &(dip_shape){.box = {32, y - 27, CARD.width - 64, 1}, .color = MIST});
    text_create(renderer, card, (dip_point){33, y}, name, (TextStyle){15, SLATE, REGULAR, 0});
    text_create(renderer, card, (dip_point){CARD.width - 33, y}, value,
                (TextStyle){15, NAVY, BOLD, 1});
}

void dialog_create(dip_renderer *renderer, Dialog *dialog, dip_svg icons)
{
    dip_node group = dip_group_create(renderer, &(dip_node_desc){.z = 1, .hidden = true},
                                      &(dip_group_desc){.backdrop_sigma = 9});
    /* The dimming reaches far past the stage, for a window of any shape. */
    add_shape(renderer, group,
              &(dip_shape){.box = {-20000, -20000, 40000, 40000}, .color = {30, 34, 104, 96}});

    dip_node card = add_card(renderer, group, CARD, NULL);
    double middle = CARD.width / 2;
    add_badge(renderer, card, (dip_point){middle, 64}, 34, (Icon){icons, "tick"}, TEAL);
    text_create(renderer, card, (dip_point){middle, 136}, "Payment approved",
                (TextStyle){25, NAVY, BOLD, 0.5F});
    text_create(renderer, card, (dip_point){middle, 163}, "You pay only for what you use.",
                (TextStyle){15, SLATE, REGULAR, 0.5F});
    add_line(renderer, card, 214, "Card", "ending 4821");
    add_line(renderer, card, 256, "Price", "$0.42 per kWh");
    add_button(renderer, card, (dip_box){32, CARD.height - 80, CARD.width - 64, 50}, "Done");
    *dialog = (Dialog){.group = group, .card = card, .changed_seconds = -FADE_SECONDS};
}

void dialog_set_open(dip_renderer *renderer, Dialog *dialog, bool open)
{
    if (open == dialog->open)
        return;
    dialog->open = open;
    dialog->changed_seconds = dip_time(renderer);
}

void dialog_update(dip_renderer *renderer, Dialog *dialog, bool paused)
{
    if (paused)
        dialog->changed_seconds = -FADE_SECONDS;
    double share = fmin((dip_time(renderer) - dialog->changed_seconds) / FADE_SECONDS, 1);
    double shown = dialog->open ? share : 1 - share;
    dip_node_set_visible(renderer, dialog->group, shown > 0);
    dip_node_set_opacity(renderer, dialog->group, (float)shown);
    dip_node_set_position(renderer, dialog->card,
                          (dip_point){CARD.x, CARD.y + round(20 * (1 - shown) * (1 - shown))});
}
