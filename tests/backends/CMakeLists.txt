add_library(test-staging STATIC filter_reference.c staging.c)
diptych_compile_options(test-staging)
target_link_libraries(test-staging PUBLIC test-support)

diptych_test(filter_passes BOTH THREADS LIBRARIES test-staging)
diptych_test(stages BOTH LIBRARIES test-staging)
