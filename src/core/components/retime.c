/* Carries animations and tweens over from one layer's clock to another's. */
#include "core/components/particles/emitter.h"
#include "core/components/sprite/sprite.h"
#include "core/components/tilemap/tilemap.h"
#include "core/components/tween/tween.h"

typedef struct Retiming {
    const dip_renderer *renderer;
    dip_layer layer;
    double lead; /* How far the new clock is ahead. */
} Retiming;

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_GROUP_DEPTH. */
static bool retime(void *context, const Member *member)
{
    const Retiming *retiming = context;
    void *content = member->kind == MEMBERS_SPRITES
                        ? sprite_animation(retiming->renderer->sprites, (const Sprite *)member)
                        : ((const Node *)member)->content;
    dip_tweens_retime(retiming->renderer, member, retiming->lead);
    if (member->kind == MEMBERS_SPRITES && content)
        ((SpriteAnimation *)content)->started += retiming->lead;
    else if (member->kind == MEMBERS_EMITTERS)
        ((Emitter *)content)->clock_lag += retiming->lead;
    else if (member->kind == MEMBERS_TILEMAPS)
        ((Tilemap *)content)->atlas->clock = retiming->layer;
    else if (member->kind == MEMBERS_GROUPS)
        dip_index_visit_all(&((Group *)content)->members, retime, context);
    return true;
}

void dip_member_retime(const dip_renderer *renderer, const Member *member, const Layer *old)
{
    Scene *scene = renderer->scene;
    const Layer *layer = member_layer(scene, member);
    if (layer == old)
        return;
    retime(&(Retiming){renderer, layer->id,
                       layer_time(layer, scene->time) - layer_time(old, scene->time)},
           member);
    scene->retimings += layer->clock.scale != old->clock.scale;
}
