set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)

set(shaders
  shaders/average_fragment.glsl
  shaders/custom.glsl
  shaders/dither_fragment.glsl
  shaders/filter_fragment.glsl
  shaders/mask.glsl
  shaders/minification.glsl
  shaders/present_fragment.glsl
  shaders/present_vertex.glsl
  shaders/quad_fragment.glsl
  shaders/quad_varyings.glsl
  shaders/quad_vertex.glsl
  shaders/texels.glsl
  shaders/triangle_vertex.glsl)
set(embed ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
add_custom_command(OUTPUT ${generated}/include/embedded_shaders.h
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${generated}/include/embedded_shaders.h "-DINPUTS=${shaders}"
          -P ${embed}
  DEPENDS ${shaders} ${embed} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Embedding the shaders" VERBATIM)

# Whatever links this can include <glad/gl.h>. The loader's functions are renamed, so that they do
# not collide with those of a program that has a glad of its own.
add_library(diptych-glad OBJECT ${glad}/src/gl.c ${generated}/include/embedded_shaders.h)
set_target_properties(diptych-glad PROPERTIES
  C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(diptych-glad SYSTEM PUBLIC ${glad}/include ${generated}/include)
target_compile_definitions(diptych-glad PUBLIC
  gladLoadGLContext=dip_glad_load_gl gladLoadGLContextUserPtr=dip_glad_load_gl_with
  gladLoadGLES2Context=dip_glad_load_es gladLoadGLES2ContextUserPtr=dip_glad_load_es_with)

target_link_libraries(diptych PRIVATE $<BUILD_INTERFACE:diptych-glad>)
target_sources(diptych PRIVATE
  block_buffers.c
  calls.c
  context.c
  drawing.c
  filtering.c
  gpu.c
  instances.c
  mask_stream.c
  presenting.c
  programs.c
  readback.c
  shared_page.c
  surface.c
  textures.c)
