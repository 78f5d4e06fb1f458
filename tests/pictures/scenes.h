/* The scenes whose pictures are pinned, grouped by the file that builds them.
 *
 * A scene uses the public API alone, and must be the same scene on every platform. It therefore
 * calls nothing from libm, and creates at most one thing in an expression, because C leaves the
 * order of arguments open. */
#ifndef DIP_TESTS_PICTURES_SCENES_H
#define DIP_TESTS_PICTURES_SCENES_H

#include "support/rig.h"

enum {
    SCENE_WIDTH = 160,
    SCENE_HEIGHT = 120
};

/* Fills a new renderer. It may paint at time zero, and the test then paints up to 0.75 s. */
typedef void BuildScene(dip_renderer *renderer);

/* sprites.c */
BuildScene scene_sprites_nearest, scene_sprites_linear, scene_shrunk, scene_atlas_frames,
    scene_animation;
/* materials.c */
BuildScene scene_blend_modes, scene_blend_on_transparent, scene_colors, scene_custom_material,
    scene_sprite_effects, scene_smooth_edges;
/* tiles.c */
BuildScene scene_tiles_orthogonal, scene_tiles_isometric, scene_tiles_staggered,
    scene_tiles_hexagonal, scene_tiles_oblique, scene_tiles_turned, scene_tiles_far,
    scene_tiles_overviews, scene_tiles_y_sorted, scene_tiles_scrolled;
/* shapes.c */
BuildScene scene_shapes, scene_gradients, scene_lines, scene_shadows;
/* paths.c */
BuildScene scene_paths, scene_strokes, scene_paints, scene_clips, scene_shape_materials,
    scene_text_materials;
/* nodes.c */
BuildScene scene_meshes, scene_panels, scene_particles, scene_svg;
/* groups.c */
BuildScene scene_group_hierarchy, scene_group_blend_modes, scene_group_effects;
/* lights.c */
BuildScene scene_lights;
/* text.c */
BuildScene scene_text_bitmap, scene_text_outline, scene_text_runs;
/* immediate.c */
BuildScene scene_canvas, scene_script, scene_component;
/* views.c */
BuildScene scene_layers, scene_snapping, scene_views, scene_edits, scene_present_linear,
    scene_present_nearest, scene_present_sharp, scene_present_integer, scene_present_shrunk;

#endif
