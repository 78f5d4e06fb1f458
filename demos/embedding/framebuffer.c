/* Paints a clock straight into a Linux framebuffer device, with no window system. A plain file can
 * stand in for the device. It links diptych::no_sdl. */
#include <diptych/diptych.h>

#include <errno.h>
#include <fcntl.h>
#include <linux/fb.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The two halves of what the kernel says about a framebuffer. */
typedef struct Layout {
    struct fb_fix_screeninfo fixed;
    struct fb_var_screeninfo mode;
} Layout;

static bool fail(const char *path, const char *cause)
{
    fprintf(stderr, "%s: %s\n", path, cause);
    return false;
}

static bool ask_device(const char *path, int file, Layout *layout)
{
    if (ioctl(file, FBIOGET_FSCREENINFO, &layout->fixed) == 0 &&
        ioctl(file, FBIOGET_VSCREENINFO, &layout->mode) == 0)
        return true;
    return fail(path, errno == ENOTTY ? "not a framebuffer; for a file, give --depth and --window"
                                      : strerror(errno));
}

/* The file must be exactly one picture long, so that a wrong name spoils no other file. */
static bool describe_file(const char *path, int file, dip_size size, bool is_deep, Layout *layout)
{
    uint32_t pitch = (uint32_t)size.width * (is_deep ? 4 : 2);
    *layout = (Layout){.fixed = {.smem_len = pitch * (uint32_t)size.height,
                                 .visual = FB_VISUAL_TRUECOLOR,
                                 .line_length = pitch},
                       .mode = {.xres = (uint32_t)size.width,
                                .yres = (uint32_t)size.height,
                                .bits_per_pixel = is_deep ? 32 : 16,
                                .red.offset = is_deep ? 16 : 11,
                                .green.offset = is_deep ? 8 : 5}};
    struct stat status;
    if (fstat(file, &status) != 0)
        return fail(path, strerror(errno));
    if (status.st_size > 0 && status.st_size == (off_t)layout->fixed.smem_len)
        return true;
    return fail(path, "the file's size is not that of one picture of --window and --depth");
}

static bool choose_format(const char *path, const Layout *layout, dip_pixel_format *format)
{
    static const struct {
        uint32_t bits, red, green, blue; /* The last three are where each channel starts. */
        dip_pixel_format format;
    } known[] = {{32, 16, 8, 0, DIP_FORMAT_XRGB},
                 {32, 0, 8, 16, DIP_FORMAT_RGBA},
                 {16, 11, 5, 0, DIP_FORMAT_RGB565}};
    const struct fb_var_screeninfo *mode = &layout->mode;
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (layout->fixed.visual == FB_VISUAL_TRUECOLOR && mode->bits_per_pixel == known[i].bits &&
            mode->red.offset == known[i].red && mode->green.offset == known[i].green &&
            mode->blue.offset == known[i].blue) {
            *format = known[i].format;
            return true;
        }
    }
    return fail(path, "its pixels are not true-colour XRGB8888, XBGR8888 or RGB565");
}

/* Maps the part that is on screen. It stays mapped until the program ends. */
static bool map_screen(const char *path, int file, const Layout *layout, dip_pixel_buffer *buffer)
{
    const struct fb_var_screeninfo *mode = &layout->mode;
    /* The device's memory need not begin at the start of a page, but a mapping does. */
    size_t lead = layout->fixed.smem_start % (size_t)sysconf(_SC_PAGESIZE);
    uint8_t *memory =
        mmap(NULL, lead + layout->fixed.smem_len, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        return fail(path, strerror(errno));
    buffer->pitch = layout->fixed.line_length;
    buffer->size = (dip_size){(int32_t)mode->xres, (int32_t)mode->yres};
    buffer->pixels =
        memory + lead + mode->yoffset * buffer->pitch + mode->xoffset * mode->bits_per_pixel / 8;
    return true;
}

static bool open_screen(const char *path, const char *depth, dip_size size,
                        dip_pixel_buffer *buffer)
{
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return fail(path, strerror(errno));
    Layout layout = {0};
    bool done = (depth ? describe_file(path, file, size, strcmp(depth, "32") == 0, &layout)
                       : ask_device(path, file, &layout)) &&
                choose_format(path, &layout, &buffer->format) &&
                map_screen(path, file, &layout, buffer);
    close(file);
    return done;
}

static void draw_clock(dip_renderer *renderer, void *user)
{
    (void)user;
    const dip_color ink = {235, 240, 245, 255};
    double seconds = dip_time(renderer);
    dip_canvas_begin(renderer, dip_default_layer(renderer));
    dip_canvas_translate(renderer, 160, 120);
    dip_canvas_shape(renderer, &(dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                                            .box = {-110, -110, 220, 220},
                                            .color = {16, 64, 128, 255},
                                            .border_width = 4,
                                            .border_color = ink});
    char text[32];
    snprintf(text, sizeof text, "%.1f s", seconds);
    dip_canvas_text(renderer, (dip_point){0, 40}, text, &(dip_text_style){.pivot = {.5, 0}});
    for (int tick = 0; tick < 12; tick++) {
        dip_canvas_shape(renderer, &(dip_shape){.box = {-1, -100, 2, 10}, .color = ink});
        dip_canvas_rotate(renderer, 30);
    }
    dip_canvas_rotate(renderer, 6 * seconds);
    dip_canvas_shape(
        renderer,
        &(dip_shape){.box = {-3, -86, 6, 100}, .radius = 3, .color = {255, 110, 60, 255}});
}

static bool run(const dip_config *config, const dip_pixel_buffer *screen)
{
    dip_renderer *renderer =
        dip_renderer_create(&(dip_renderer_desc){.config = *config, .frame = draw_clock}, NULL);
    bool is_well = renderer && dip_use_pixels(renderer, screen) == DIP_OK;
    /* Each paint writes only the pixels that changed, so the device needs no second buffer. */
    for (int64_t paint = 1; is_well && (!config->frames || paint <= config->frames); paint++) {
        double seconds = config->headless ? (double)paint / 60 : dip_now(renderer);
        is_well = dip_paint(renderer, seconds) == DIP_OK;
        if (!config->headless)
            nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
    }
    if (is_well && config->screenshot[0])
        is_well = dip_save_screenshot(renderer, config->screenshot) == DIP_OK;
    dip_renderer_destroy(renderer);
    return is_well;
}

int main(int argc, char **argv)
{
    const char *path = NULL;
    const char *depth = NULL;
    const dip_option options[] = {
        {.value_name = "DEVICE", .help = "the framebuffer, such as /dev/fb0", .value = &path},
        {.name = "depth",
         .value_name = "16|32",
         .help = "DEVICE is a plain file, with one picture of --window",
         .value = &depth}};
    dip_command_line line = {.argc = argc, .argv = argv, .options = options, .option_count = 2};
    if (dip_config_handle_help(&line))
        return 0;

    dip_config config = {.logical = {320, 240}, .window = {320, 240}};
    dip_error error;
    const char *wrong = NULL;
    if (dip_config_load(&config, &line, &error) != DIP_OK)
        wrong = error.message;
    else if (!path)
        wrong = "name a framebuffer, such as /dev/fb0";
    else if (depth && strcmp(depth, "16") != 0 && strcmp(depth, "32") != 0)
        wrong = "--depth is 16 or 32";
    if (wrong) {
        fail(argv[0], wrong);
        return 2;
    }
    dip_pixel_buffer screen = {0};
    return open_screen(path, depth, config.window, &screen) && run(&config, &screen) ? 0 : 1;
}
