diptych_test(input)
