add_library(test-glsl-support STATIC cases.c sources.c)
diptych_compile_options(test-glsl-support)
target_link_libraries(test-glsl-support PUBLIC test-support)

diptych_test(accuracy LIBRARIES test-glsl-support)
diptych_test(built_ins BOTH LIBRARIES test-glsl-support)
diptych_test(effects GL)
diptych_test(errors LIBRARIES test-glsl-support)
diptych_test(language BOTH LIBRARIES test-glsl-support)
diptych_test(limits LIBRARIES test-glsl-support test-ledger)
diptych_test(pinned_shader)
diptych_test(program LIBRARIES test-glsl-support)

if(tests_have_gl)
  target_compile_definitions(test-core-glsl-effects PRIVATE
    EFFECTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/effects")
endif()
