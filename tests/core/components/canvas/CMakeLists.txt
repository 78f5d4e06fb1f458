diptych_test(canvas BOTH)
