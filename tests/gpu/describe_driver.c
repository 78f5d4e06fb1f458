/* Tells tools/gpu-report which driver a headless renderer gets for a GL API. It prints `software`
 * or `hardware`, then the renderer, the vendor and the version, and a zero byte after each. */
#include "gpu/gpu.h"

#include <diptych/diptych.h>

#include <SDL.h>
#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void discard(dip_log_level level, const char *message, void *user)
{
    (void)level, (void)message, (void)user;
}

static bool describe(dip_renderer *renderer, dip_error *error)
{
    if (dip_open_headless(renderer) != DIP_OK) {
        *error = *dip_last_error(renderer);
        return false;
    }
    GpuDriver driver;
    Backbuffer *gpu = dip_gpu_create(renderer, SDL_GL_GetProcAddress, &driver, error);
    if (!gpu)
        return false;
    gpu->ops->destroy(gpu, false);

    void *address = SDL_GL_GetProcAddress("glGetString");
    PFNGLGETSTRINGPROC get_string = NULL;
    memcpy(&get_string, &address, sizeof get_string);
    printf("%s%c", driver.software ? "software" : "hardware", '\0');
    const GLenum names[] = {GL_RENDERER, GL_VENDOR, GL_VERSION};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const GLubyte *text = get_string(names[i]);
        printf("%s%c", text ? (const char *)text : "", '\0');
    }
    return true;
}

int main(int argc, char **argv)
{
    dip_renderer_desc desc = {.config = {.backend = DIP_BACKEND_GPU, .window = {1, 1}},
                              .logger.write = discard};
    dip_error error = {0};
    dip_renderer *renderer = NULL;
    if (dip_config_set(&desc.config, "gl-api", argc > 1 ? argv[1] : "auto", &error) == DIP_OK)
        renderer = dip_renderer_create(&desc, &error);
    bool is_described = renderer && describe(renderer, &error);
    if (!is_described)
        fprintf(stderr, "%s\n", error.message);
    dip_renderer_destroy(renderer);
    return is_described ? EXIT_SUCCESS : EXIT_FAILURE;
}
