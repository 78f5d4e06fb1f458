diptych_test(animation)
diptych_test(extras BOTH)
diptych_test(sprite_arrays BOTH)
diptych_test(sprites BOTH)
