/* The public functions of materials. */
#include "core/base/check.h"
#include "core/resource/color_matrix.h"
#include "core/resource/resources.h"

#include <string.h>

static bool check_blend(dip_renderer *renderer, const char *caller, dip_blend blend)
{
    if (!dip_check_enum(renderer, caller, "blend", blend, DIP_BLEND_LUMINOSITY))
        return false;
    if (blend < DIP_BLEND_OVERLAY)
        return true;
    dip_fail(renderer, DIP_ERROR_ARGUMENT,
             "%s: only a group can have the blend modes from DIP_BLEND_OVERLAY on, such as %d; put "
             "the content in a group and set its blend",
             caller, (int)blend);
    return false;
}

static bool check_sampler(dip_renderer *renderer, const char *caller, dip_sampler sampler)
{
    return dip_check_enum(renderer, caller, "sampler", sampler, DIP_SAMPLER_NEAREST);
}

static bool check_padding(dip_renderer *renderer, const char *caller, const dip_material_desc *desc)
{
    if (desc->padding < 0)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: padding is %d; it cannot be negative", caller,
                 desc->padding);
    else if (desc->padding > 0 && !desc->shader)
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: padding is room for a shader, and the material has none", caller);
    else
        return dip_check_count(renderer, caller, "texels of padding", (size_t)desc->padding,
                               DIP_MAX_PADDING);
    return false;
}

static void mark_changed(Resources *resources, Material *material)
{
    material->changed_frame = resources->frame;
    usage_add(&resources->search, &material->usage);
    material->usage = (Usage){0}; /* The search notes the usage afresh. */
}

dip_material dip_default_material(const dip_renderer *renderer)
{
    return renderer ? renderer->resources->default_material : (dip_material){0};
}

static void update_plainness(Material *material)
{
    ColorMatrix color_matrix;
    material->is_plain =
        !material->shader && !dip_color_matrix_make(material->constants, &color_matrix);
}

static bool refuse_constant(dip_renderer *renderer, const char *caller, const Constant *constant)
{
    dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the material has no %s named \"%s\"", caller,
             constant_type_name(constant->type), constant->name.text);
    return false;
}

/* `constants` has room for the built-in ones and DIP_MAX_CONSTANTS more. */
static bool declare_constants(dip_renderer *renderer, const char *caller,
                              const dip_material_desc *desc, Constant *constants, size_t *count)
{
    ConstantList given;
    if (!dip_constants_read(renderer, caller, desc->constants, desc->constant_count, &given))
        return false;
    memcpy(constants, dip_built_in_constants(), BUILT_IN_CONSTANTS * sizeof *constants);
    *count = BUILT_IN_CONSTANTS;
    for (size_t i = 0; i < given.count; i++) {
        const Constant *constant = &given.items[i];
        size_t index = dip_constants_find((Constants){constants, *count}, constant);
        if (index == *count && !desc->shader)
            return refuse_constant(renderer, caller, constant);
        constants[index] = *constant;
        *count += index == *count;
    }
    return true;
}

/* Fills in every field that needs no allocation. */
static bool read_desc(dip_renderer *renderer, const char *caller, const dip_material_desc *desc,
                      Material *material)
{
    const char *name = desc->name ? desc->name : "";
    *material = (Material){.users = 1,
                           .blend = desc->blend,
                           .sampler = desc->sampler,
                           .smooth_edges = desc->smooth_edges,
                           .padding = (uint8_t)desc->padding};
    if (!check_blend(renderer, caller, desc->blend) ||
        !check_sampler(renderer, caller, desc->sampler) || !check_padding(renderer, caller, desc) ||
        !dip_name_copy(renderer, caller, "name", name, strlen(name), &material->name))
        return false;
    for (int i = 0; i < DIP_MATERIAL_TEXTURES; i++) {
        material->textures[i] = find_texture_or_white(renderer, caller, desc->textures[i]);
        if (!material->textures[i])
            return false;
    }
    return true;
}

static Shader *create_shader(dip_renderer *renderer, const char *caller, const Material *material,
                             const dip_shader *desc)
{
    Constants own = {material->constants + BUILT_IN_CONSTANTS,
                     material->constant_count - BUILT_IN_CONSTANTS};
    Shader *shader = dip_shader_create(renderer, caller, desc, own);
    if (!shader)
        return NULL;
    shader->slot = material->slot;
    shader->serial = ++renderer->resources->last_version;
    shader->material_name = material->name;
    return shader;
}

/* Either shader may be NULL. */
static void set_shader(dip_renderer *renderer, Material *material, Shader *shader)
{
    renderer->resources->materials_without_glsl -= material->shader && !material->shader->glsl;
    renderer->resources->materials_without_glsl += shader && !shader->glsl;
    dip_shader_release(renderer, material->shader);
    material->shader = shader;
}

Shader *dip_material_rewrite(dip_renderer *renderer, const char *caller, const Material *material,
                             const char *glsl)
{
    if (!material->shader) {
        dip_fail(renderer, DIP_ERROR_STATE, "%s: the material was created without a shader",
                 caller);
        return NULL;
    }
    return dip_check_pointer(renderer, caller, "glsl", glsl)
               ? create_shader(renderer, caller, material,
                               &(dip_shader){.glsl = glsl, .reach = &material->shader->reach})
               : NULL;
}

void dip_material_replace_shader(dip_renderer *renderer, Material *material, Shader *shader)
{
    set_shader(renderer, material, shader);
    mark_changed(renderer->resources, material);
}

static bool add_constants_and_shader(dip_renderer *renderer, const char *caller,
                                     const dip_material_desc *desc, Material *material)
{
    Constant constants[BUILT_IN_CONSTANTS + DIP_MAX_CONSTANTS];
    size_t count = 0;
    if (!declare_constants(renderer, caller, desc, constants, &count))
        return false;
    material->constants = dip_allocate(renderer, count, sizeof *constants);
    if (!material->constants)
        return false;
    memcpy(material->constants, constants, count * sizeof *constants);
    material->constant_count = count;
    if (desc->shader)
        set_shader(renderer, material, create_shader(renderer, caller, material, desc->shader));
    return !desc->shader || material->shader;
}

dip_material dip_material_add(dip_renderer *renderer, const char *caller,
                              const dip_material_desc *desc)
{
    static const dip_material_desc defaults;
    desc = desc ? desc : &defaults;
    dip_material id = {0};
    Material read;
    if (!dip_check_editable(renderer, caller) || !CHECK_DESC(renderer, caller, "desc", desc) ||
        !read_desc(renderer, caller, desc, &read))
        return id;
    Resources *resources = renderer->resources;
    Material *material = dip_pool_add(renderer, &resources->materials, &id.id);
    if (!material)
        return id;

    *material = read;
    material->slot = id_slot(id.id);
    material->serial = ++resources->last_version;
    resources->smooth_materials += material->smooth_edges;
    for (int i = 0; i < DIP_MATERIAL_TEXTURES; i++)
        material->textures[i]->users++;
    if (!add_constants_and_shader(renderer, caller, desc, material) ||
        !dip_tags_parse(renderer, caller, &resources->tag_names, desc->tags, &material->tags)) {
        dip_material_discard(renderer, material);
        return (dip_material){0};
    }
    update_plainness(material);
    return id;
}

void dip_material_discard(dip_renderer *renderer, Material *material)
{
    dip_pool_retire(&renderer->resources->materials, material->slot);
    dip_material_release(renderer, material);
}

void dip_material_release(dip_renderer *renderer, Material *material)
{
    if (--material->users > 0)
        return;
    for (int i = 0; i < DIP_MATERIAL_TEXTURES; i++)
        dip_texture_release(renderer, material->textures[i]);
    renderer->resources->smooth_materials -= material->smooth_edges;
    dip_free(renderer, material->constants);
    set_shader(renderer, material, NULL);
    dip_pool_recycle(&renderer->resources->materials, material->slot);
}

dip_result dip_material_destroy(dip_renderer *renderer, dip_material material)
{
    Material *found =
        dip_check_open(renderer, __func__) ? find_material(renderer, __func__, material) : NULL;
    if (!found)
        return dip_failure(renderer);
    if (material.id == renderer->resources->default_material.id)
        return dip_fail(renderer, DIP_ERROR_ARGUMENT,
                        "%s: the default material cannot be destroyed", __func__);
    dip_material_discard(renderer, found);
    return DIP_OK;
}

dip_result dip_material_set_blend(dip_renderer *renderer, dip_material material, dip_blend blend)
{
    Material *found = edit_material(renderer, __func__, material);
    if (!found || !check_blend(renderer, __func__, blend))
        return dip_failure(renderer);
    if (found->blend != blend)
        mark_changed(renderer->resources, found);
    found->blend = blend;
    return DIP_OK;
}

dip_result dip_material_set_sampler(dip_renderer *renderer, dip_material material,
                                    dip_sampler sampler)
{
    Material *found = edit_material(renderer, __func__, material);
    if (!found || !check_sampler(renderer, __func__, sampler))
        return dip_failure(renderer);
    if (found->sampler != sampler)
        mark_changed(renderer->resources, found);
    found->sampler = sampler;
    return DIP_OK;
}

dip_result dip_material_set_smooth_edges(dip_renderer *renderer, dip_material material,
                                         bool smooth_edges)
{
    Material *found = edit_material(renderer, __func__, material);
    if (!found)
        return dip_failure(renderer);
    Resources *resources = renderer->resources;
    if (found->smooth_edges != smooth_edges)
        resources->edges_switched_frame = resources->frame;
    resources->smooth_materials = resources->smooth_materials - found->smooth_edges + smooth_edges;
    resources->smoothings += found->smooth_edges != smooth_edges;
    found->smooth_edges = smooth_edges;
    return DIP_OK;
}

dip_result dip_material_set_tags(dip_renderer *renderer, dip_material material, const char *tags)
{
    Material *found = edit_material(renderer, __func__, material);
    TagSet parsed;
    if (!found ||
        !dip_tags_parse(renderer, __func__, &renderer->resources->tag_names, tags, &parsed))
        return dip_failure(renderer);
    if (!tags_equal(&found->tags, &parsed))
        renderer->resources->retaggings++;
    found->tags = parsed;
    return DIP_OK;
}

dip_result dip_material_set_constant(dip_renderer *renderer, dip_material material,
                                     const dip_constant *constant)
{
    Material *found = edit_material(renderer, __func__, material);
    ConstantList given;
    if (!found || !dip_constants_read(renderer, __func__, constant, 1, &given))
        return dip_failure(renderer);
    size_t index =
        dip_constants_find((Constants){found->constants, found->constant_count}, given.items);
    if (index == found->constant_count) {
        refuse_constant(renderer, __func__, given.items);
        return dip_failure(renderer);
    }
    if (!dip_constants_equal((Constants){&found->constants[index], 1}, constants_in(&given))) {
        found->constants[index] = given.items[0];
        update_plainness(found);
        mark_changed(renderer->resources, found);
    }
    return DIP_OK;
}

dip_result dip_material_set_texture(dip_renderer *renderer, dip_material material, int32_t index,
                                    dip_texture texture)
{
    Material *found = edit_material(renderer, __func__, material);
    Texture *wanted = found ? find_texture_or_white(renderer, __func__, texture) : NULL;
    if (!wanted || !dip_check_enum(renderer, __func__, "index", index, DIP_MATERIAL_TEXTURES - 1))
        return dip_failure(renderer);
    if (found->textures[index] != wanted) {
        dip_texture_release(renderer, found->textures[index]);
        found->textures[index] = wanted;
        wanted->users++;
        mark_changed(renderer->resources, found);
    }
    return DIP_OK;
}
