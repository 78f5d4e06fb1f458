diptych_test(wishes THREADS)
