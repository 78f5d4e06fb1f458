diptych_test(sprite_arrays GL LIBRARIES test-mosaic)
diptych_test(sprites GL LIBRARIES test-mosaic)
