diptych_test(paths)
