/** @file
 * Diptych: one scene, two backbuffers, the same pixels.
 *
 * This includes every portable header. base.h has the rules that hold throughout.
 */
#ifndef DIPTYCH_H
#define DIPTYCH_H

#include "app.h"
#include "atlas.h"
#include "base.h"
#include "camera.h"
#include "canvas.h"
#include "component.h"
#include "config.h"
#include "event.h"
#include "file.h"
#include "font.h"
#include "hook.h"
#include "host.h"
#include "layer.h"
#include "map.h"
#include "material.h"
#include "mesh.h"
#include "node.h"
#include "panel.h"
#include "particles.h"
#include "pick.h"
#include "present.h"
#include "renderer.h"
#include "script.h"
#include "shader.h"
#include "shape.h"
#include "sprite.h"
#include "text.h"
#include "texture.h"
#include "tilemap.h"
#include "version.h"
#include "view.h"

#endif
