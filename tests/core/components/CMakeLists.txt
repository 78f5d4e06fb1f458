diptych_test(canvas BOTH LIBRARIES test-mosaic)
diptych_test(meshes BOTH LIBRARIES test-mosaic)
diptych_test(sprite_arrays BOTH LIBRARIES test-mosaic)
diptych_test(sprites BOTH LIBRARIES test-mosaic)
