set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

# One loader for both APIs. --mx keeps the function pointers in a struct instead of in globals, and
# --reproducible uses the packaged specification instead of downloading one.
set(glad_options --reproducible --merge --api gl:core=3.3,gles2=3.0
  --extensions GL_ARB_clip_control,GL_KHR_debug)
list(JOIN glad_options " " recipe)
set(recipe "`glad ${recipe} --out-path FOLDER c --mx`")

if(DIPTYCH_GLAD_DIR)
  cmake_path(ABSOLUTE_PATH DIPTYCH_GLAD_DIR BASE_DIRECTORY ${CMAKE_SOURCE_DIR} OUTPUT_VARIABLE glad)
  set(header "")
  if(EXISTS ${glad}/src/gl.c AND EXISTS ${glad}/include/glad/gl.h)
    file(READ ${glad}/include/glad/gl.h header)
  endif()
  foreach(needed gladLoadGLContext gladLoadGLES2Context GL_VERSION_3_3 GL_ES_VERSION_3_0
                 GL_ARB_clip_control GL_KHR_debug)
    if(NOT header MATCHES " ${needed}[ (]")
      message(FATAL_ERROR "DIPTYCH_GLAD_DIR is ${glad}, which has no loader with ${needed}. It "
                          "must be the FOLDER of glad 2's ${recipe}.")
    endif()
  endforeach()
else()
  find_program(DIPTYCH_GLAD glad)
  if(NOT DIPTYCH_GLAD)
    message(FATAL_ERROR "glad 2 was not found. On Debian and Ubuntu it is in python3-glad, and "
                        "`./dev build` installs all that is missing. Or run ${recipe} on any "
                        "machine, and set DIPTYCH_GLAD_DIR to that folder.")
  endif()
  set(glad ${generated})
  add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
    COMMAND ${DIPTYCH_GLAD} --quiet ${glad_options} --out-path ${glad} c --mx
    COMMENT "Generating the GL loader" VERBATIM)
endif()

set(shaders
  shaders/average_fragment.glsl
  shaders/custom.glsl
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
