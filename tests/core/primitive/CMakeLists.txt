diptych_test(aligned_setup)
diptych_test(sampling BOTH)
