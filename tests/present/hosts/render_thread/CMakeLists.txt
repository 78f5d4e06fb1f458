diptych_test(window_request THREADS)
diptych_test(sizes THREADS)
