add_library(test-world STATIC artworks.c content.c program.c shaders.c tiles.c values.c world.c)
diptych_compile_options(test-world)
target_link_libraries(test-world PUBLIC test-support)

diptych_test(dirty_equals_full LIBRARIES test-world)
diptych_test(geometry_is_true)
diptych_test(gl_equals_bitmap GL LIBRARIES test-world)
diptych_test(kernels_agree LIBRARIES test-world)
