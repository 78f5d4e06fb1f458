/* The tour of content that is loaded. */
#include "faults/tour.h"

#include "core/base/memory.h"
#include "support/block_font.h"
#include "support/scratch.h"
#include "support/svg_text.h"

#include <string.h>

/* In these, ' stands for ". */
static const struct {
    const char *path, *text;
} files[] = {
    {"atlas.json",
     "{'frames': [{'filename': 'a', 'duration': 50, 'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 4}},"
     "{'filename': 'b', 'rotated': true, 'duration': 90, 'frame': {'x': 2, 'y': 0, 'w': 2, 'h': 4}}"
     "], 'meta': {'image': 'art.png', 'frameTags': [{'name': 'walk', 'from': 0, 'to': 1}]}}"},
    {"atlas.xml",
     "<TextureAtlas imagePath='old/art.png'><SubTexture name='a1' width='2' height='4'/>"
     "<SubTexture name='a2' width='0' height='0'/></TextureAtlas>"},
    {"art.atlas", "old.png\nsize:8,8\na\nindex:0\nbounds:0,0,2,4\nrotate:90\n"},
    {"sprites.json",
     "{'frames': {'a.ase': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 4}}, 'b.ase': {'frame': {'x': "
     "2, "
     "'y': 0, 'w': 2, 'h': 4}, 'verticesUV': [[2, 0], [4, 0], [2, 4]], 'triangles': [[0, 1, 2]]}}, "
     "'meta': {'image': 'art.png', 'related_multi_packs': ['gone.json', 'atlas.json'], "
     "'frameTags': "
     "[{'name': 'go', 'from': 0, 'to': 0}, {'name': 'go', 'from': 0, 'to': 0}]}}"},
    {"tiles.tsx",
     "<tileset tilewidth='4' tileheight='4'><image source='art.png' trans='000000'/><tile id='1' "
     "type='coin'><properties><property name='worth' type='int' value='5'/></properties><animation>"
     "<frame tileid='0' duration='90'/><frame tileid='2' duration='90'/></animation><objectgroup>"
     "<object><polygon points='0,0 1,0 1,1'/></object></objectgroup></tile></tileset>"},
    {"door.tx", "<template><tileset firstgid='1' source='tiles.tsx'/><object name='door' gid='2'>"
                "<properties><property name='to' value='cave'/></properties></object></template>"},
    {"map.tmx",
     "<map width='4' height='1' tilewidth='4' tileheight='4'><properties><property name='title'>"
     "two\nlines</property></properties><tileset firstgid='1' source='tiles.tsx'/>"
     "<tileset firstgid='5' source='font.fnt'/><tileset firstgid='6'><tile id='0'>"
     "<image source='gone.png'/></tile></tileset><layer>"
     "<data encoding='csv'>1,2,3,4</data></layer><group offsety='5' opacity='0.5'>"
     "<layer mode='add'><data encoding='base64' compression='zlib'>eJxjZoAARgaGBhYgDQAC2ACJ</data>"
     "</layer><imagelayer repeatx='1' offsety='5'><image source='art.png'/></imagelayer></group>"
     "<objectgroup><object id='1' template='door.tx' x='30' y='9'/><object id='2'>"
     "<text>Keep out</text></object></objectgroup></map>"},
    {"map.tmj",
     "{'infinite': true, 'width': 1, 'height': 1, 'tilewidth': 4, 'tileheight': 4, 'properties': "
     "[{'name': 'wind', 'type': 'class', 'value': {'speed': 1.5}}], 'tilesets': [{'firstgid': 1, "
     "'tilewidth': 8, 'tileheight': 8, 'tiles': [{'id': 0, 'image': 'art.png'}]}], 'layers': ["
     "{'type': 'tilelayer', 'mode': 'lighten', 'opacity': 0.5, 'chunks': [{'x': 2, 'y': 7, "
     "'width': 2, 'height': 1, "
     "'data': [1, 1]}]}, {'type': 'objectgroup', 'objects': [{'id': 1, 'name': 'door', 'gid': 1, "
     "'x': 50, 'y': 30}, {'id': 2, 'polyline': [{'x': 0, 'y': 0}, {'x': 1, 'y': 2}]}]}]}"},
    {"images.svg", "<svg><image href='art.png'/><image href='gone.png'/><image x='9' "
                   "href='data:image/svg+xml;base64,PHN2Zz48Y2lyY2xlIHI9IjUiLz48L3N2Zz4='/></svg>"},
    {"font.fnt", "info size=4\ncommon lineHeight=4 base=4\npage id=0 file='art.png'\n"
                 "char id=65 x=0 y=0 width=4 height=4 xadvance=5\n"
                 "char id=66 x=4 y=4 width=4 height=4 xadvance=5\n"
                 "kerning first=65 second=66 amount=-1\n"},
};

void tour_write_files(void)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char text[1024];
        size_t length = strlen(files[i].text);
        ck_assert_uint_le(length, sizeof text);
        for (size_t at = 0; at < length; at++)
            text[at] = (char)(files[i].text[at] == '\'' ? '"' : files[i].text[at]);
        write_scratch_file(files[i].path, text, length);
    }
    dip_color art[8 * 8];
    for (size_t i = 0; i < COUNT_OF(art); i++)
        art[i] = (dip_color){(uint8_t)(i % 8 * 32), (uint8_t)(i / 8 * 32), 0, 200};
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    if (TESTS_HAVE_IMAGES)
        ASSERT_OK(renderer, dip_save_png(renderer, "art.png", (dip_size){8, 8}, art));
    dip_renderer_destroy(renderer);
}

static void show_maps(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    static const char *const paths[] = {"map.tmx", "map.tmj"};
    dip_map map;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        PERSIST(trial, (map = dip_map_load(renderer, paths[i], &(dip_map_desc){.tags = "m"})).id);
        ck_assert_ptr_nonnull(dip_map_find_object(dip_map_get(renderer, map), "door"));
    }
    dip_atlas atlas;
    dip_sprite sprite;
    static const char *const others[] = {"atlas.xml", "art.atlas", "sprites.json"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        PERSIST(trial, dip_atlas_load(renderer, others[i]).id);
    PERSIST(trial, (atlas = dip_atlas_load(renderer, "atlas.json")).id);
    dip_sprite_desc desc = {.atlas_frame = {atlas, 0}, .position = {70, 40}};
    PERSIST(trial, (sprite = dip_sprite_create(renderer, &desc)).id);
    dip_animation walk = dip_atlas_find_animation(renderer, atlas, "walk");
    PERSIST_OK(trial, dip_sprite_play(renderer, sprite, walk, NULL));
    trial_paint(trial);
    PERSIST_OK(trial, dip_map_destroy(renderer, map));

    dip_page_info page;
    PERSIST_OK(trial, dip_atlas_get_page(renderer, atlas, 0, &page));
    page.file.is_data = true;
    PERSIST_OK(trial, dip_texture_reload(renderer, page.texture, &page.file));
    dip_decoded_image *image = dip_image_decode(&(dip_image_file){.path = "art.png"}, NULL, NULL);
    PERSIST_OK(trial,
               dip_texture_reload(renderer, page.texture, &(dip_image_file){.decoded = image}));
    dip_image_free(image);
    dip_image texel = {.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}};
    PERSIST_OK(trial, dip_texture_update(renderer, page.texture, 1, 1, &texel));
}

static void show_svgs(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    dip_svg_picture picture = {0};
    dip_node node;
    PERSIST(trial, (picture.svg = dip_svg_load(renderer, "images.svg")).id);
    PERSIST(trial, (node = dip_svg_node_create(renderer, NULL, &picture)).id);
    PERSIST_OK(trial, dip_canvas_begin(renderer, (dip_layer){0}));
    for (SvgSample sample = SAMPLE_PAINTED; sample <= SAMPLE_FILTERED; sample++) {
        picture.box = (dip_box){20 * sample, 70, 20, 0};
        PERSIST_OK(trial, dip_canvas_svg(renderer, &picture));
        PERSIST_OK(trial, dip_svg_destroy(renderer, picture.svg));
        dip_svg_file file = {.bytes = svg_sample(sample), .size = strlen(svg_sample(sample))};
        PERSIST(trial, (picture.svg = dip_svg_import(renderer, &file)).id);
    }
    PERSIST_OK(trial, dip_svg_node_set(renderer, node, &picture));
    PERSIST_OK(trial, dip_node_set_position(renderer, node, (dip_point){20, 0}));
    dip_sprite_desc sprite = {.position = {100, 70}};
    picture.box = (dip_box){0, 0, 20, 0};
    PERSIST(trial, (sprite.texture = dip_svg_to_texture(renderer, &picture)).id);
    PERSIST(trial, dip_sprite_create(renderer, &sprite).id);
    trial_paint(trial);
    PERSIST_OK(trial, dip_node_destroy(renderer, node));
}

static dip_font load_font(Trial *trial, const char *path, dip_font fallback)
{
    dip_font (*load)(dip_renderer *, const char *, const dip_font_desc *) =
        strstr(path, ".fnt") ? dip_font_load_bitmap : dip_font_load;
    dip_font_desc desc = {.fallback = fallback};
    dip_font font;
    PERSIST(trial, (font = load(trial->renderer, path, &desc)).id);
    return font;
}

static void show_text(Trial *trial, dip_font font)
{
    dip_renderer *renderer = trial->renderer;
    dip_text_style style = {.font = font, .size = 12, .color = &(dip_color){255, 255, 255, 99}};
    dip_text_metrics metrics;
    dip_node label;
    PERSIST_OK(trial, dip_measure_text(renderer, "AB\nA", &style, &metrics));
    ck_assert_int_eq(metrics.line_count, 2);
    PERSIST(trial, (label = dip_label_create(renderer, NULL, "ABa\xd7\x90", &style)).id);
    trial_paint(trial);

    style.outline_width = 1;
    style.outline_color = (dip_color){0, 0, 255, 99};
    style.width = 40;
    style.max_lines = 3;
    style.ellipsis = true;
    PERSIST_OK(trial, dip_label_set_text(renderer, label,
                                         "ABBA \xd7\x90\xd7\x91 e\xcc\x81 "
                                         "BABBAABABBA AB\nA\nB\nA\nB"));
    PERSIST_OK(trial, dip_label_set_style(renderer, label, &style));
    PERSIST_OK(trial, dip_label_reveal(renderer, label, 9));
    PERSIST_OK(trial, dip_canvas_begin(renderer, (dip_layer){0}));
    PERSIST_OK(trial, dip_canvas_text(renderer, (dip_point){50, 30}, "A\xc3\xa9", &style));
    trial_paint(trial);
}

static dip_font decode_font(Trial *trial, BlockFont blocks, dip_font fallback)
{
    FontBytes file = block_font_file(blocks);
    dip_font_desc desc = {.fallback = fallback, .hinted = true};
    dip_font font;
    PERSIST(trial,
            (font = dip_font_decode(trial->renderer, file.bytes, (size_t)file.size, &desc)).id);
    return font;
}

/* Returns a variable font with colour glyphs of each kind behind it, or else the built-in one. */
static dip_font decode_fonts(Trial *trial)
{
    if (!TESTS_HAVE_OUTLINES)
        return (dip_font){0};
    FontBytes colors = shaded_color_table();
    BlockFont colored = {
        .has_bitmap = TESTS_HAVE_IMAGES, .colors = &colors, .wrapper = WRAPPER_WOFF};
    return decode_font(trial, (BlockFont){.is_variable = true, .wrapper = WRAPPER_WOFF2},
                       decode_font(trial, colored, (dip_font){0}));
}

static void show_runs(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    dip_frame_desc frame = {0};
    dip_image texel = {.size = {1, 1}, .pixels = &(Pixel){PIXEL_WHITE}};
    dip_atlas atlas;
    PERSIST(trial, (frame.texture = dip_texture_create(renderer, &texel)).id);
    dip_atlas_desc atlas_desc = {.frames = &frame, .frame_count = 1};
    PERSIST(trial, (atlas = dip_atlas_create(renderer, &atlas_desc)).id);
    dip_text_run runs[] = {
        {.end = 1, .weight = 700, .highlight = {0, 99, 0, 255}, .underline = true},
        {.start = 1, .end = 2, .image = {atlas, 0}},
        {.start = 3, .end = 12, .font = decode_fonts(trial), .weight = 600}};
    dip_text_style style = {.width = 60,
                            .runs = runs,
                            .run_count = COUNT_OF(runs),
                            .features = "tnum",
                            .height = 24,
                            .min_size = 8};
    const char *text = "a* I" SMILE GRIN " b\xc2\xad"
                       "c\nd";
    dip_node label;
    PERSIST(trial, (label = dip_label_create(renderer, &(dip_node_desc){.position = {0, 50}}, "a",
                                             &(dip_text_style){0}))
                       .id);
    PERSIST_OK(trial, dip_label_set(renderer, label, text, &style));
    dip_caret caret = {.offset = 3};
    size_t count = 0;
    PERSIST_OK(trial, dip_text_move(renderer, text, DIP_NEXT_WORD, &caret.offset));
    ck_assert_uint_eq(caret.offset, 4);
    style.width++;
    PERSIST_OK(trial, dip_text_caret(renderer, text, &style, &caret));
    style.width++;
    PERSIST_OK(trial, dip_text_caret_at(renderer, text, &style, (dip_point){-9, -9}, &caret));
    ck_assert_uint_eq(caret.offset, 0);
    style.width++;
    PERSIST_OK(trial, dip_text_boxes(renderer, text, &style, 0, 2, NULL, 0, &count));
    ck_assert_uint_eq(count, 1);
    trial_paint(trial);
}

/* The screenshot is small, since compressing makes a request for every few pixels. The gpu
 * backend's trials paint into a framebuffer that cannot be resized, and so go without. */
static void take_a_screenshot(Trial *trial)
{
    trial_resize(trial, "3x2");
    dip_texture shot;
    PERSIST_OK(trial, dip_save_screenshot(trial->renderer, "shot.png"));
    PERSIST(trial, (shot = dip_texture_load(trial->renderer, "shot.png")).id);
    dip_sprite_desc desc = {.texture = shot, .position = {80, 50}, .scale = &(dip_vec2){4, 4}};
    PERSIST(trial, dip_sprite_create(trial->renderer, &desc).id);
    trial_resize(trial, "120x90");
}

void tour_files(Trial *trial)
{
    dip_font font = {0};
    if (TESTS_HAVE_OUTLINES)
        font = load_font(trial, DEJAVU_FOLDER "/DejaVuSans.ttf", font);
    if (TESTS_HAVE_IMAGES)
        font = load_font(trial, "font.fnt", font);
    if (TESTS_HAVE_IMAGES && TESTS_HAVE_MAPS)
        show_maps(trial);
    if (TESTS_HAVE_MAPS)
        show_svgs(trial);
    show_text(trial, font);
    show_runs(trial);
    if (TESTS_HAVE_IMAGES && dip_get_config(trial->renderer)->backend == DIP_BACKEND_BITMAP)
        take_a_screenshot(trial);
}
