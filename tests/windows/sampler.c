/* Draws maps, every kind of image and shaped text, from a folder whose name no ANSI code page can
 * spell. Its config file is there too. It needs no C library, so that it can be built for MSVC's
 * ABI without Microsoft's headers. */
#include <diptych/diptych.h>

#define FOLDER "é-Ж-絵-🌱/"

static const char *const IMAGES[] = {
    FOLDER "rgba.png",      FOLDER "interlaced16.png", FOLDER "swapped_primaries.png",
    FOLDER "baseline.jpg",  FOLDER "progressive.jpg",  FOLDER "turned.jpg",
    FOLDER "lossless.webp", FOLDER "lossy.webp",       FOLDER "plain.gif",
    FOLDER "rgb.bmp"};

static bool add_images(dip_renderer *renderer, dip_layer layer)
{
    for (size_t i = 0; i < sizeof IMAGES / sizeof *IMAGES; i++) {
        dip_sprite_desc desc = {.texture = dip_texture_load(renderer, IMAGES[i]),
                                .layer = layer,
                                .position = {8 + 40 * (double)i, 8}};
        if (!desc.texture.id || !dip_sprite_create(renderer, &desc).id)
            return false;
    }
    return true;
}

/* Structs of 4, 8 and 16 bytes go in and come back by value, which each ABI does its own way. */
static bool add_text(dip_renderer *renderer, dip_layer layer)
{
    dip_text_style style = {.font = dip_font_load(renderer, FOLDER "шрифт.ttf", NULL), .size = 24};
    dip_node label = dip_label_create(renderer, &(dip_node_desc){.layer = layer},
                                      "AVATAR office, مرحبا بالعالم", &style);
    dip_size image = dip_texture_get_size(renderer, dip_texture_load(renderer, IMAGES[0]));
    return style.font.id &&
           dip_node_set_position(renderer, label, (dip_point){image.width, 2.0 * image.height}) ==
               DIP_OK &&
           dip_node_set_scale(renderer, label, (dip_vec2){1.125F, 1.5F}) == DIP_OK &&
           dip_set_clear_color(renderer, (dip_color){19, 97, 110, 255}) == DIP_OK;
}

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    dip_layer overlay = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
    return dip_map_load(renderer, FOLDER "hollow.tmx", NULL).id &&
           dip_map_load(renderer, FOLDER "packed.tmj", &(dip_map_desc){.position = {8, 140}}).id &&
           dip_atlas_load(renderer, FOLDER "cast.json").id && add_images(renderer, overlay) &&
           add_text(renderer, overlay);
}

int main(void)
{
    char program[] = "sampler";
    char config[] = "--config=" FOLDER "設定.ini";
    return dip_run(&(dip_app_desc){.init = init}, 2, (char *[]){program, config});
}
