if(NOT (DIPTYCH_GPU AND DIPTYCH_SDL))
  return()
endif()

add_library(test-gpu-support STATIC owner.c record_rig.c spy.c)
diptych_compile_options(test-gpu-support)
target_link_libraries(test-gpu-support PUBLIC test-ledger diptych::sdl2)
target_include_directories(test-gpu-support SYSTEM PUBLIC
  $<TARGET_PROPERTY:diptych-glad,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(test-gpu-support PUBLIC
  $<TARGET_PROPERTY:diptych-glad,INTERFACE_COMPILE_DEFINITIONS>)

foreach(name callers_context context drawing masks multisampling on_demand presenting shared_page
             steady_frames surface textures)
  diptych_test(${name} GL LIBRARIES test-gpu-support)
endforeach()

add_executable(describe-gl-driver describe_driver.c)
diptych_compile_options(describe-gl-driver)
target_link_libraries(describe-gl-driver PRIVATE test-gpu-support)
set_target_properties(describe-gl-driver PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
