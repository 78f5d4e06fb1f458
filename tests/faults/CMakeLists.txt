add_library(test-tour STATIC tour.c tour_files.c tour_groups.c tour_lights.c trial.c)
diptych_compile_options(test-tour)
target_link_libraries(test-tour PUBLIC test-ledger)

diptych_test(out_of_memory THREADS LIBRARIES test-tour)
if(tests_have_gl)
  diptych_test(context GL LIBRARIES test-tour test-gpu-support)
  diptych_test(out_of_memory_gl GL ONE_API LIBRARIES test-tour test-gpu-support)
  if(DIPTYCH_TEXT)
    diptych_test(long_run GL ONE_API LIBRARIES test-gpu-support)
  endif()
endif()

# Only a sanitizer sees some faults of a failing call, so under one every request is refused in turn.
if(CMAKE_C_FLAGS MATCHES -fsanitize=)
  get_directory_property(sweeps TESTS)
  list(FILTER sweeps INCLUDE REGEX out_of_memory)
  set_property(TEST ${sweeps} APPEND PROPERTY ENVIRONMENT DIPTYCH_TEST_THOROUGH=1)
endif()
