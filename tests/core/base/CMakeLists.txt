add_library(test-subject STATIC subject.c)
diptych_compile_options(test-subject)
target_link_libraries(test-subject PUBLIC test-mosaic)

add_library(test-ledger STATIC ledger.c)
diptych_compile_options(test-ledger)
target_link_libraries(test-ledger PUBLIC test-support)

diptych_test(arguments LIBRARIES test-subject)
diptych_test(arithmetic)
diptych_test(ids LIBRARIES test-subject)
diptych_test(limits LIBRARIES test-subject)
diptych_test(memory BOTH LIBRARIES test-ledger test-mosaic)
diptych_test(out_of_memory BOTH LIBRARIES test-ledger test-mosaic)
