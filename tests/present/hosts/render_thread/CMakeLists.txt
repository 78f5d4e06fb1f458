diptych_test(window_request THREADS)
