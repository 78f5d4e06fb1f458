# Sanitizers and coverage add globals of their own.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage")
  add_test(NAME tools/library-symbols
    COMMAND ${PROJECT_SOURCE_DIR}/tools/check-symbols $<TARGET_FILE:diptych::internals>)
  add_test(NAME tools/scripts COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_scripts.py)
  add_test(NAME tools/archives COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_archives.py)
  add_test(NAME tools/gpu-report COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_gpu_report.py)
endif()
