/* The public functions of core's objects that also need the running backend, and so cannot be in
 * core itself. */
#include "core/resource/resources.h"
#include "present/hosts/render_thread/render_thread.h"

/* Whether GL may yet run a shader that the bitmap backend refused, although no context can be asked
 * now. An outright error fails at once, unless the program has asked for GL. */
static bool may_suit_gl(const Presenter *presenter, const Shader *shader)
{
    dip_backend backend = presenter->running.backend;
    backend = backend == DIP_BACKEND_AUTO || presenter->config.backend == DIP_BACKEND_GPU
                  ? presenter->config.backend
                  : backend;
    return backend == DIP_BACKEND_GPU ||
           (backend == DIP_BACKEND_AUTO && shader->refusal.code != DIP_ERROR_FORMAT);
}

static dip_result compile_on_gl(dip_renderer *renderer, const char *caller, Backbuffer *backbuffer,
                                const Shader *shader)
{
    if (shader->refusal.code != DIP_ERROR_FORMAT)
        return backbuffer->ops->compile(backbuffer, shader);
    renderer->holds_back_errors = true;
    dip_result result = backbuffer->ops->compile(backbuffer, shader);
    renderer->holds_back_errors = false;
    dip_error driver = renderer->error;
    if (result == DIP_ERROR_BACKEND)
        return dip_fail(renderer, DIP_ERROR_FORMAT, "%s: in the material \"%s\", %s\n%s", caller,
                        shader_name(shader), shader->refusal.message, driver.message);
    return result == DIP_OK ? DIP_OK : dip_fail(renderer, result, "%s", driver.message);
}

/* The backend that would run the GLSL has the last word on it. */
static dip_result check_shader(dip_renderer *renderer, const char *caller, const Shader *shader)
{
    const dip_error *refusal = &shader->refusal;
    Backbuffer *backbuffer = shader->glsl ? dip_backend_bind(renderer) : NULL;
    if (backbuffer && backbuffer->backend == DIP_BACKEND_GPU) {
        dip_result result = compile_on_gl(renderer, caller, backbuffer, shader);
        if (result != DIP_OK)
            return result;
    } else if (refusal->code != DIP_OK && !shader->span &&
               !may_suit_gl(renderer->presenter, shader)) {
        return dip_fail(renderer, refusal->code, "%s: in the material \"%s\", %s", caller,
                        shader_name(shader), refusal->message);
    }
    if (refusal->code != DIP_OK && (!shader->span || refusal->code == DIP_ERROR_FORMAT))
        dip_log(renderer, DIP_LOG_WARNING,
                "the GLSL of the material \"%s\" will not run on every backend: %s",
                shader_name(shader), refusal->message);
    return DIP_OK;
}

dip_material dip_material_create(dip_renderer *renderer, const dip_material_desc *desc)
{
    dip_material id = dip_material_add(renderer, __func__, desc);
    Material *material = id.id ? material_in_slot(renderer->resources, id_slot(id.id)) : NULL;
    if (!material || !material->shader ||
        check_shader(renderer, __func__, material->shader) == DIP_OK)
        return id;
    dip_material_discard(renderer, material);
    return (dip_material){0};
}

dip_result dip_material_set_glsl(dip_renderer *renderer, dip_material material, const char *glsl)
{
    Material *found = edit_material(renderer, __func__, material);
    Shader *shader = found ? dip_material_rewrite(renderer, __func__, found, glsl) : NULL;
    dip_result result = shader ? check_shader(renderer, __func__, shader) : dip_failure(renderer);
    if (result == DIP_OK)
        dip_material_replace_shader(renderer, found, shader);
    else
        dip_shader_release(renderer, shader);
    return result;
}

dip_result dip_hook_destroy(dip_renderer *renderer, dip_hook hook)
{
    bool is_raw = false;
    dip_result result = dip_hook_remove(renderer, __func__, hook, &is_raw);
    /* The caller may now free what the hook uses, so no other thread may still be running it. */
    if (is_raw)
        dip_render_thread_wait(renderer);
    return result;
}
