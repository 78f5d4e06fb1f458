/* A dip_run() that shows the showcase in a window on the headless clock, so that its picture can be
 * compared. After the last paint it prints where the window's pixels are on the screen, and holds
 * that picture until its input ends. */
#include <diptych/diptych.h>

#include <stdio.h>
#include <windows.h>

static bool paint(dip_renderer *renderer, double seconds)
{
    dip_event ignored;
    while (dip_poll_event(renderer, &ignored))
        continue;
    return dip_paint(renderer, seconds) == DIP_OK;
}

static bool report(dip_renderer *renderer)
{
    HWND window = FindWindowA("SDL_app", NULL);
    POINT corner = {0, 0};
    RECT area;
    if (!window || !ClientToScreen(window, &corner) || !GetClientRect(window, &area))
        return false;
    printf("{\"backend\": \"%s\", \"area\": \"%ldx%ld+%ld+%ld\", \"dpi_aware\": %d}\n",
           dip_backend_name(dip_last_paint(renderer)->backend), area.right, area.bottom, corner.x,
           corner.y, IsProcessDPIAware());
    return fflush(stdout) == 0;
}

static DWORD WINAPI read_input(void *unused)
{
    (void)unused;
    while (getchar() != EOF)
        continue;
    return 0;
}

/* Wine sends a window's pixels to the X server only while the program asks for its messages. */
static bool hold(dip_renderer *renderer, double seconds)
{
    HANDLE reader = CreateThread(NULL, 0, read_input, NULL, 0, NULL);
    bool painted = reader != NULL;
    while (painted && WaitForSingleObject(reader, 200) == WAIT_TIMEOUT)
        painted = paint(renderer, seconds);
    return painted && CloseHandle(reader);
}

static bool show(dip_renderer *renderer, const dip_app_desc *app, int32_t frames)
{
    /* The showcase plays itself if it is told that it is headless, as the reference is. */
    if (dip_open_window(renderer, app->title) != DIP_OK ||
        dip_configure(renderer, "headless", "on") != DIP_OK || !app->init(renderer, app->user))
        return false;
    for (int32_t frame = 1; frame <= frames; frame++) {
        if (!paint(renderer, frame / 60.0))
            return false;
    }
    return report(renderer) && hold(renderer, frames / 60.0);
}

int dip_run(const dip_app_desc *desc, int argc, char *const *argv)
{
    dip_renderer_desc settings = {.config = desc->config,
                                  .user = desc->user,
                                  .step = desc->step,
                                  .frame = desc->frame,
                                  .resized = desc->resized};
    dip_command_line command_line = {.argc = argc, .argv = argv};
    if (dip_config_load(&settings.config, &command_line, NULL) != DIP_OK)
        return 2;
    dip_renderer *renderer = dip_renderer_create(&settings, NULL);
    bool shown = renderer && show(renderer, desc, settings.config.frames);
    dip_renderer_destroy(renderer);
    return shown ? 0 : 1;
}
