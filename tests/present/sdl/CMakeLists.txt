if(NOT (DIPTYCH_SDL AND DIPTYCH_GPU AND DIPTYCH_IMAGES))
  return()
endif()

diptych_find(x11 X11/Xlib.h LIBRARY X11 PACKAGE libx11-dev)

# Display servers of the test's own, and a scene to show on them.
add_library(test-desktop STATIC desktop.c stage.c x_screen.c)
diptych_compile_options(test-desktop)
target_link_libraries(test-desktop PUBLIC test-support diptych::sdl2 diptych::x11)

diptych_test(events LIBRARIES test-desktop)
diptych_test(missing LIBRARIES test-desktop)
diptych_test(callers_window GL LIBRARIES test-desktop)
diptych_test(wayland GL LIBRARIES test-desktop)
diptych_test(x11 GL LIBRARIES test-desktop)
