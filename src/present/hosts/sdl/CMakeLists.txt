if(NOT DIPTYCH_SDL)
  target_sources(diptych PRIVATE absent.c)
  return()
endif()
target_sources(diptych PRIVATE
  events.c
  hidden_context.c
  input.c
  lost_release.c
  output_gl.c
  output_surface.c
  output_texture.c
  video.c
  wayland_seat.c
  window.c
  x_errors.c
  x_wait.c)
target_link_libraries(diptych PRIVATE diptych::sdl2)
