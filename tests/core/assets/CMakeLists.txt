if(NOT DIPTYCH_IMAGES)
  return()
endif()

if(DIPTYCH_MAPS)
  add_library(test-archive STATIC archive.c)
  diptych_compile_options(test-archive)
  target_link_libraries(test-archive PUBLIC test-ledger)
  # They cap their address space, of which a sanitizer reserves terabytes.
  if(DIPTYCH_INI AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize=")
    diptych_test(oversized)
    diptych_test(oversized_calls)
  endif()
endif()
