/* Preloaded, it makes any file answer as a framebuffer device: 320x240 pixels, at (8, 240) in
 * memory whose rows have 336. MOCK_FORMAT has the bits of a pixel, and where red, green and blue
 * start. */
#include <errno.h>
#include <linux/fb.h>
#include <stdlib.h>

int ioctl(int file, unsigned long request, void *answer);

int ioctl(int file, unsigned long request, void *answer)
{
    (void)file;
    struct fb_var_screeninfo mode = {.xres = 320, .yres = 240, .xoffset = 8, .yoffset = 240};
    __u32 *fields[] = {&mode.bits_per_pixel, &mode.red.offset, &mode.green.offset,
                       &mode.blue.offset};
    char *text = getenv("MOCK_FORMAT");
    for (size_t i = 0; text && i < sizeof fields / sizeof *fields; i++)
        *fields[i] = (__u32)strtoul(text, &text, 10);
    __u32 pitch = 336 * mode.bits_per_pixel / 8;

    if (request == FBIOGET_VSCREENINFO) {
        *(struct fb_var_screeninfo *)answer = mode;
    } else if (request == FBIOGET_FSCREENINFO) {
        *(struct fb_fix_screeninfo *)answer = (struct fb_fix_screeninfo){
            .smem_len = pitch * 480, .visual = FB_VISUAL_TRUECOLOR, .line_length = pitch};
    } else {
        errno = ENOTTY;
        return -1;
    }
    return 0;
}
