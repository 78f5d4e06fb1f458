if(NOT (DIPTYCH_SDL AND DIPTYCH_GPU AND DIPTYCH_IMAGES))
  return()
endif()

diptych_find(x11 X11/Xlib.h LIBRARY X11 PACKAGE libx11-dev)

# Weston loads this, and is not built with the sanitizers.
add_library(test-weston-seat MODULE weston_seat.c)
diptych_compile_options(test-weston-seat)
target_compile_options(test-weston-seat PRIVATE
  -fno-sanitize=all $<$<C_COMPILER_ID:Clang>:-Qunused-arguments>)
target_link_options(test-weston-seat PRIVATE
  -fno-sanitize=all $<$<C_COMPILER_ID:Clang>:-Qunused-arguments>)

# Display servers of the test's own, and a scene to show on them.
add_library(test-desktop STATIC desktop.c stage.c virtual_gamepad.c x_screen.c)
diptych_compile_options(test-desktop)
target_link_libraries(test-desktop PUBLIC test-support diptych::sdl2 diptych::x11)
target_compile_definitions(test-desktop PRIVATE "SEAT_MODULE=\"$<TARGET_FILE:test-weston-seat>\"")
add_dependencies(test-desktop test-weston-seat)

diptych_test(events LIBRARIES test-desktop)
diptych_test(missing LIBRARIES test-desktop)
diptych_test(callers_window GL LIBRARIES test-desktop)
diptych_test(wait GL THREADS LIBRARIES test-desktop)
diptych_test(wayland GL LIBRARIES test-desktop)
diptych_test(x11 GL LIBRARIES test-desktop)
