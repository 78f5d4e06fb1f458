diptych_test(no_area BOTH)
diptych_test(texture_replace BOTH)
