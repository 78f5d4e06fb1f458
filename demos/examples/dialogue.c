/* Dialogue that is typed out, with coloured words, an icon in the line, and a link. It is one
 * label. A click on the link gets an answer. */
#include <diptych/diptych.h>

#include <string.h>

#define LINK 1
#define GLYPHS_A_SECOND 90

static const dip_color PINK = {255, 160, 190, 255};
static const dip_color GOLD = {249, 199, 96, 255};
static const dip_color BLUE = {120, 200, 255, 255};

typedef struct Dialogue {
    dip_node label;
    double start_seconds;
} Dialogue;

/* Gives a run the range of a phrase in the text. */
static dip_text_run over(const char *text, const char *phrase, dip_text_run run)
{
    run.start = (size_t)(strstr(text, phrase) - text);
    run.end = run.start + strlen(phrase);
    return run;
}

static bool init(dip_renderer *renderer, void *user)
{
    dip_frame_desc lily = {.texture = dip_texture_load(renderer, DEMO_ASSETS "lily.png")};
    if (!lily.texture.id)
        return false;
    dip_atlas icons =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &lily, .frame_count = 1});

    const char *text = "Ferryman\nBring me a * water lily before dusk, and I will row you over for "
                       "nothing.\nAsk where they grow";
    dip_text_run runs[] = {
        over(text, "Ferryman", (dip_text_run){.size = 20, .weight = 700, .color = &GOLD}),
        over(text, "*", (dip_text_run){.image = {icons, 0}}),
        over(text, "water lily", (dip_text_run){.weight = 700, .color = &PINK}),
        over(text, "Ask where they grow",
             (dip_text_run){.color = &BLUE, .underline = true, .user = LINK})};
    dip_text_style style = {
        .size = 26, .width = 500, .line_spacing = 1.15F, .runs = runs, .run_count = 4};

    dip_set_clear_color(renderer, (dip_color){24, 26, 44, 255});
    dip_shape panel = {.box = {40, 80, 560, 200}, .radius = 18, .color = {44, 50, 92, 255}};
    dip_shape_create(renderer, NULL, &panel);
    Dialogue *dialogue = user;
    dialogue->label =
        dip_label_create(renderer, &(dip_node_desc){.position = {70, 102}}, text, &style);
    return dialogue->label.id != 0;
}

static void frame(dip_renderer *renderer, void *user)
{
    const Dialogue *dialogue = user;
    double seconds = dip_time(renderer) - dialogue->start_seconds;
    dip_label_reveal(renderer, dialogue->label,
                     seconds < 60 ? (int32_t)(GLYPHS_A_SECOND * seconds) : INT32_MAX);
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Dialogue *dialogue = user;
    dip_hit hit;
    if (event->type == DIP_EVENT_POINTER_DOWN &&
        dip_pick(renderer, event->position, NULL, &hit) == DIP_OK && hit.run_user == LINK) {
        dip_label_set_text(renderer, dialogue->label, "In the pond, of course. Mind the koi.");
        dialogue->start_seconds = dip_time(renderer);
    }
}

int main(int argc, char **argv)
{
    Dialogue dialogue = {0};
    dip_app_desc app = {.config.logical = {640, 360},
                        .init = init,
                        .frame = frame,
                        .event = handle_event,
                        .user = &dialogue};
    return dip_run(&app, argc, argv);
}
