if(NOT DIPTYCH_SDL)
  target_sources(diptych PRIVATE absent.c)
  return()
endif()
# These objects are kept apart from the library's others, which diptych::no_sdl shares.
add_library(diptych-sdl-host OBJECT
  controllers.c
  events.c
  hidden_context.c
  input.c
  lost_release.c
  output_gl.c
  output_surface.c
  output_texture.c
  text_input.c
  video.c
  wayland_seat.c
  window.c
  x_errors.c
  x_wait.c)
diptych_library_options(diptych-sdl-host)
target_link_libraries(diptych-sdl-host PRIVATE diptych::sdl2)
