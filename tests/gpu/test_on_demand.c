/* On demand in the caller's own context. */
#include "gpu/owner.h"
#include "support/rig.h"

#include <diptych/gl.h>

static bool presents(dip_renderer *renderer, dip_gl_destination destination)
{
    ASSERT_OK(renderer, dip_gl_use_context(renderer, &destination));
    rig_paint(renderer);
    return dip_last_paint(renderer)->presented;
}

START_TEST(naming_the_context_again_presents_only_if_the_picture_may_be_gone)
{
    Owner owner;
    owner_open(&owner);
    dip_renderer *renderer = rig_create((dip_renderer_desc){.config.on_demand = true});
    dip_gl_destination destination = {.load = spy_load, .size = {40, 30}};
    ck_assert(presents(renderer, destination) && !presents(renderer, destination));
    destination.framebuffer = owner_framebuffer(&owner, destination.size, GL_RGBA8, 0);
    ck_assert(presents(renderer, destination) && !presents(renderer, destination));
    destination.size.width = 39;
    ck_assert(presents(renderer, destination) && !presents(renderer, destination));
    destination.exposed = true;
    ck_assert(presents(renderer, destination));
    dip_renderer_destroy(renderer);
    owner_close(&owner);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, naming_the_context_again_presents_only_if_the_picture_may_be_gone);
}
