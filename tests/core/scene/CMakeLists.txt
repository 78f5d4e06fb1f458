add_library(test-mosaic STATIC mosaic.c)
diptych_compile_options(test-mosaic)
target_link_libraries(test-mosaic PUBLIC test-support)

diptych_test(cameras LIBRARIES test-mosaic)
diptych_test(layers BOTH LIBRARIES test-mosaic)
diptych_test(members)
diptych_test(snapping BOTH LIBRARIES test-mosaic)
diptych_test(views BOTH LIBRARIES test-mosaic)
