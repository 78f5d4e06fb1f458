/* GLFW owns the window, the GL context and the loop. A click sends the lily there, and the program
 * sleeps while nothing moves. It links diptych::no_sdl. */
#include <diptych/diptych.h>
#include <diptych/gl.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Pond {
    dip_renderer *renderer;
    dip_sprite lily;
    bool exposed;
    bool clicked;
    dip_point click; /* In window points. */
} Pond;

/* ISO C has no cast from GLFW's function pointer to a void pointer. */
static void *load_gl(const char *name)
{
    GLFWglproc function = glfwGetProcAddress(name);
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

static void on_error(int code, const char *message)
{
    fprintf(stderr, "GLFW error %#x: %s\n", (unsigned)code, message);
}

static void on_refresh(GLFWwindow *window)
{
    Pond *pond = glfwGetWindowUserPointer(window);
    pond->exposed = true;
}

/* GLFW calls this during the sleep. The scene is edited afterwards, once its clock has caught up.
 */
static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    Pond *pond = glfwGetWindowUserPointer(window);
    if (button != GLFW_MOUSE_BUTTON_LEFT || action != GLFW_PRESS)
        return;
    pond->clicked = true;
    glfwGetCursorPos(window, &pond->click.x, &pond->click.y);
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)scancode;
    (void)modifiers;
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
}

static bool build_scene(Pond *pond)
{
    dip_renderer *renderer = pond->renderer;
    dip_shape_create(renderer, NULL,
                     &(dip_shape){.box = {0, 0, 640, 360}, .color = {19, 97, 110, 255}});
    dip_label_create(renderer, &(dip_node_desc){.position = {16, 12}},
                     "Click to move the lily. Escape quits.", &(dip_text_style){.size = 16});
    dip_texture texture = dip_texture_load(renderer, DEMO_ASSETS "lily.png");
    if (!texture.id)
        return false;
    pond->lily = dip_sprite_create(
        renderer,
        &(dip_sprite_desc){.texture = texture, .position = {320, 180}, .pivot = {.5, .5}});
    return pond->lily.id != 0;
}

static void follow_click(Pond *pond)
{
    dip_point target;
    if (pond->clicked && dip_window_to_logical(pond->renderer, pond->click, &target))
        dip_tween_start(pond->renderer, &(dip_tween_desc){.sprite = pond->lily,
                                                          .easing = DIP_EASE_OUT_CUBIC,
                                                          .to.point = target,
                                                          .seconds = 0.5});
    pond->clicked = false;
}

static bool run(GLFWwindow *window, Pond *pond)
{
    dip_renderer *renderer = pond->renderer;
    while (!glfwWindowShouldClose(window)) {
        dip_gl_destination destination = {.load = load_gl, .exposed = pond->exposed};
        pond->exposed = false;
        glfwGetFramebufferSize(window, &destination.size.width, &destination.size.height);
        glfwGetWindowSize(window, &destination.window_size.width, &destination.window_size.height);
        if (dip_gl_use_context(renderer, &destination) != DIP_OK ||
            dip_paint(renderer, dip_now(renderer)) != DIP_OK)
            return false; /* The log has the cause. */

        double idle_seconds = fmin(dip_idle_seconds(renderer), 3600);
        if (dip_last_paint(renderer)->presented) {
            glfwSwapBuffers(window); /* It waits for the display. */
            glfwPollEvents();
        } else {
            glfwWaitEventsTimeout(fmax(idle_seconds, 1.0 / 60));
        }
        dip_slept_until(renderer, dip_now(renderer));
        follow_click(pond);
    }
    return true;
}

static GLFWwindow *open_window(Pond *pond)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE); /* macOS needs it. */
    GLFWwindow *window = glfwCreateWindow(640, 360, "Diptych in GLFW", NULL, NULL);
    if (!window)
        return NULL;
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window, pond);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetMouseButtonCallback(window, on_button);
    glfwSetKeyCallback(window, on_key);
    return window;
}

int main(void)
{
    glfwSetErrorCallback(on_error);
    if (!glfwInit())
        return 1;
    dip_renderer_desc desc = {.config = {.logical = {640, 360}, .on_demand = true}};
    Pond pond = {.renderer = dip_renderer_create(&desc, NULL)};
    GLFWwindow *window = open_window(&pond);
    bool done = window && pond.renderer && build_scene(&pond) && run(window, &pond);
    dip_renderer_destroy(pond.renderer); /* Before the context. */
    glfwTerminate();
    return done ? 0 : 1;
}
