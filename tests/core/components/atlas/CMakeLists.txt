diptych_test(atlases BOTH)
