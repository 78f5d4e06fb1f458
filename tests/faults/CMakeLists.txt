add_library(test-tour STATIC tour.c tour_files.c trial.c)
diptych_compile_options(test-tour)
target_compile_definitions(test-tour PRIVATE TESTS_HAVE_MAPS=$<BOOL:${DIPTYCH_MAPS}>)
target_link_libraries(test-tour PUBLIC test-ledger)

diptych_test(out_of_memory THREADS LIBRARIES test-tour)
if(tests_have_gl)
  # It is slow, so it runs on one GL API.
  diptych_test(out_of_memory_gl LIBRARIES test-tour test-gpu-support)
endif()
