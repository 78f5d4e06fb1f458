/** @file
 * Includes every portable header. sdl.h and gl.h stand apart.
 *
 * @mainpage
 * Diptych is a 2D renderer: one scene, two backbuffers, the same pixels. base.h has the rules that
 * hold throughout.
 *
 * | for | see |
 * |---|---|
 * | a program | app.h, event.h, config.h, renderer.h, version.h |
 * | where it paints | host.h, sdl.h, gl.h, present.h |
 * | the scene | layer.h, view.h, group.h, camera.h, pick.h |
 * | what is in it | sprite.h, node.h, tilemap.h, text.h, shape.h, panel.h, particles.h, mesh.h |
 * | vectors and editing text | path.h, paint.h, caret.h |
 * | lighting and moving it | light.h, tween.h |
 * | drawing it all each frame | canvas.h |
 * | art | texture.h, atlas.h, map.h, font.h, svg.h, file.h |
 * | effects and passes | material.h, shader.h, script.h, hook.h, component.h |
 */
#ifndef DIPTYCH_H
#define DIPTYCH_H

#include "app.h"
#include "atlas.h"
#include "base.h"
#include "camera.h"
#include "canvas.h"
#include "caret.h"
#include "component.h"
#include "config.h"
#include "event.h"
#include "file.h"
#include "font.h"
#include "group.h"
#include "hook.h"
#include "host.h"
#include "layer.h"
#include "light.h"
#include "map.h"
#include "material.h"
#include "mesh.h"
#include "node.h"
#include "paint.h"
#include "panel.h"
#include "particles.h"
#include "path.h"
#include "pick.h"
#include "present.h"
#include "renderer.h"
#include "script.h"
#include "shader.h"
#include "shape.h"
#include "sprite.h"
#include "svg.h"
#include "text.h"
#include "texture.h"
#include "tilemap.h"
#include "tween.h"
#include "version.h"
#include "view.h"

#endif
