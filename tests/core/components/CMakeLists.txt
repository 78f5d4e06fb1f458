diptych_test(no_area BOTH)
