/* The public functions of core's objects that also need the running backend, and so cannot be in
 * core itself. */
#include "core/resource/resources.h"
#include "present/hosts/render_thread/render_thread.h"

dip_material dip_material_create(dip_renderer *renderer, const dip_material_desc *desc)
{
    dip_material id = dip_material_add(renderer, __func__, desc);
    Material *material = id.id ? material_in_slot(renderer->resources, id_slot(id.id)) : NULL;
    if (!material || !material->shader || !material->shader->glsl)
        return id;
    Backbuffer *backbuffer = dip_backend_bind(renderer);
    if (!backbuffer || backbuffer->ops->compile(backbuffer, material->shader) == DIP_OK)
        return id;
    dip_material_discard(renderer, material);
    return (dip_material){0};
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
