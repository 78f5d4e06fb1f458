/* A private desktop for one test. */
#include "present/hosts/sdl/desktop.h"

#include "core/base/clock.h"
#include "core/base/memory.h"
#include "support/scratch.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum {
    PATIENCE_SECONDS = 60
};

#define SERVER_LOG "servers.log"

/* A compositor may run inside an X server. */
static pid_t servers[2];
static size_t server_count;

static void enter(void)
{
    static const char *const outside[] = {
        "DISPLAY",           "WAYLAND_DISPLAY",     "WAYLAND_SOCKET",
        "XDG_RUNTIME_DIR",   "XDG_PICTURES_DIR",    "XMODIFIERS",
        "SDL_VIDEODRIVER",   "SDL_VIDEO_GL_DRIVER", "SDL_VIDEO_EGL_DRIVER",
        "SDL_OPENGL_LIBRARY"};
    for (size_t index = 0; index < COUNT_OF(outside); index++)
        unsetenv(outside[index]);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    setenv("DBUS_SYSTEM_BUS_ADDRESS", "disabled:", 1);
    /* Otherwise SDL drops a click that it reads within 10 ms of gaining the focus. */
    setenv("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1", 1);
    /* The machine's own gamepads would add their events to a test's. */
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0xffff/0xffff", 1);
    if (getenv("DIPTYCH_TEST_SDL2_COMPAT")) {
        ck_assert_msg(is_sdl2_compat(), "the SDL2 that was loaded is not sdl2-compat");
        unsetenv("LD_LIBRARY_PATH"); /* The display servers keep the system's libraries. */
    }
}

static void leave(void)
{
    while (server_count > 0) {
        pid_t server = servers[--server_count];
        kill(server, SIGTERM);
        waitpid(server, NULL, 0);
    }
}

void use_desktop(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, enter, leave);
}

void keep_waiting(double *deadline, const char *for_what)
{
    if (*deadline == 0)
        *deadline = dip_clock_seconds() + PATIENCE_SECONDS;
    ck_assert_msg(dip_clock_seconds() < *deadline, "gave up waiting for %s", for_what);
    dip_sleep(0.005);
}

static pid_t spawn(char *command, const posix_spawn_file_actions_t *actions)
{
    char *words[32] = {0};
    char *rest = NULL;
    size_t count = 0;
    for (char *word = strtok_r(command, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        ck_assert_uint_lt(count + 1, COUNT_OF(words));
        words[count++] = word;
    }
    pid_t child = 0;
    int failure = posix_spawnp(&child, command, actions, NULL, words, environ);
    ck_assert_msg(failure == 0, "cannot run %s: %s", command, strerror(failure));
    return child;
}

void desktop_run(const char *format, ...)
{
    char command[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    int status = -1;
    waitpid(spawn(command, NULL), &status, 0);
    ck_assert_msg(status == 0, "`%s` failed", format);
}

/* What a server says goes to a file in the test's folder, which is kept if the test fails. */
static pid_t start_server(char *command)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, SERVER_LOG,
                                     O_WRONLY | O_CREAT | O_APPEND, 0600);
    ck_assert_uint_lt(server_count, COUNT_OF(servers));
    pid_t server = servers[server_count++] = spawn(command, &actions);
    posix_spawn_file_actions_destroy(&actions);
    return server;
}

static void fail_to_start(const char *server)
{
    char path[PATH_MAX];
    ck_abort_msg("%s did not start; see %s", server, realpath(SERVER_LOG, path));
}

void desktop_start_xvfb(int depth)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    char command[128];
    snprintf(command, sizeof command,
             "Xvfb -displayfd %d -screen 0 1024x768x%d -nolisten tcp -noreset", ends[1], depth);
    start_server(command);
    close(ends[1]);

    /* Xvfb picks a free display, and writes the number when it is ready. */
    FILE *answer = fdopen(ends[0], "r");
    char display[16] = ":";
    ck_assert_ptr_nonnull(answer);
    if (!fgets(display + 1, sizeof display - 1, answer))
        fail_to_start("Xvfb");
    fclose(answer);
    display[strcspn(display, "\n")] = '\0';
    setenv("DISPLAY", display, 1);
}

static bool file_mentions(const char *path, const char *part)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    char line[1024];
    bool found = false;
    while (!found && fgets(line, sizeof line, file))
        found = strstr(line, part) != NULL;
    fclose(file);
    return found;
}

/* `last_module` is the end of the name of the last module that it will load. */
static void start_weston(const char *flags, const char *last_module)
{
    char folder[PATH_MAX];
    ck_assert_ptr_nonnull(getcwd(folder, sizeof folder));
    setenv("XDG_RUNTIME_DIR", folder, 1);
    char command[512];
    /* --debug lets a client take screenshots. */
    snprintf(command, sizeof command,
             "weston --socket=wayland --no-config --idle-time=0 --debug %s", flags);
    pid_t weston = start_server(command);

    /* Weston listens before it loads modules, and serves its clients only after. */
    for (double deadline = 0; !file_mentions(SERVER_LOG, last_module);) {
        if (waitpid(weston, NULL, WNOHANG) != 0)
            fail_to_start("Weston");
        keep_waiting(&deadline, "Weston");
    }
    setenv("WAYLAND_DISPLAY", "wayland", 1);
    /* No title bars, whichever of libdecor's plugins this machine has. */
    setenv("LIBDECOR_PLUGIN_DIR", "no-plugins", 1);
}

void desktop_start_weston(const char *shell, int width, int height, int scale)
{
    /* The module is named through a link, since the build folder's name may hold a space or a
     * comma. */
    ck_assert_int_eq(symlink(SEAT_MODULE, "seat.so"), 0);
    char flags[256];
    /* With --use-pixman, a screenshot takes the unused byte of a window's pixels for alpha. */
    snprintf(flags, sizeof flags,
             "--backend=headless-backend.so --use-gl --shell=%s-shell.so --width=%d --height=%d "
             "--scale=%d --modules=/proc/self/cwd/seat.so",
             shell, width, height, scale);
    start_weston(flags, "seat.so'");
}

void desktop_start_weston_without_seat(void)
{
    start_weston("--backend=headless-backend.so --shell=kiosk-shell.so", "-shell.so'");
}

void desktop_start_weston_on_xvfb(int width, int height, int scale)
{
    desktop_start_xvfb(24);
    /* Weston misplaces, for good, a pointer that is over it as it starts. */
    desktop_run("xdotool mousemove 1023 767");
    char flags[256];
    snprintf(flags, sizeof flags,
             "--backend=x11-backend.so --shell=kiosk-shell.so --width=%d --height=%d --scale=%d",
             width, height, scale);
    start_weston(flags, "-shell.so'");
    setenv("SDL_VIDEODRIVER", "wayland", 1);
}

void desktop_remove_gl(void)
{
    setenv("SDL_OPENGL_LIBRARY", "./missing-gl.so", 1); /* GLX reads this, and EGL the others. */
    setenv("SDL_VIDEO_GL_DRIVER", "./missing-gl.so", 1);
    setenv("SDL_VIDEO_EGL_DRIVER", "./missing-egl.so", 1);
}

void desktop_remove_gl_core(void)
{
    setenv("MESA_GL_VERSION_OVERRIDE", "2.1", 1);
    /* The sanitizers keep Mesa's half of EGL loaded. If the dispatcher alone were reloaded between
     * two attempts, they would disagree about which API is bound. */
    if (getenv("DIPTYCH_TEST_PIN"))
        dlopen("libEGL.so.1", RTLD_NOW | RTLD_NODELETE);
}

bool library_is_loaded(const char *name)
{
    return file_mentions("/proc/self/maps", name);
}

bool is_sdl2_compat(void)
{
    return library_is_loaded("/libSDL3.so");
}

void capture_begin(Capture *capture, int stream)
{
    char name[] = "capture-XXXXXX";
    fflush(NULL);
    *capture = (Capture){.stream = stream, .saved = dup(stream), .file = mkstemp(name)};
    ck_assert_int_eq(dup2(capture->file, stream), stream);
    unlink(name);
}

void capture_end(Capture *capture)
{
    fflush(NULL);
    dup2(capture->saved, capture->stream);
    ssize_t length = pread(capture->file, capture->text, sizeof capture->text - 1, 0);
    ck_assert_int_ge(length, 0);
    close(capture->saved);
    close(capture->file);
}

int count_occurrences(const char *text, const char *part)
{
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}
