diptych_test(sprite_arrays BOTH LIBRARIES test-mosaic)
diptych_test(sprites BOTH LIBRARIES test-mosaic)
