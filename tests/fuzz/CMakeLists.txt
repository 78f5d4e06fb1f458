if(NOT (DIPTYCH_IMAGES AND DIPTYCH_MAPS AND DIPTYCH_INI))
  return()
endif()

# Every build describes the sources, for the linter. Only one that is instrumented links them.
set(can_fuzz OFF)
if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND CMAKE_C_FLAGS MATCHES "-fsanitize=[^ ]*fuzzer-no-link")
  set(can_fuzz ON)
endif()

add_library(fuzz-support OBJECT EXCLUDE_FROM_ALL bundle.c fuzz.c)
diptych_compile_options(fuzz-support)
target_link_libraries(fuzz-support PUBLIC test-ledger test-world)

# Builds fuzz_NAME.c and any SOURCES as the program fuzz-NAME.
#   WRITTEN_SEEDS are further seeds, which the build writes into this build folder.
#   The test fuzz/NAME tries RUNS inputs, from a fixed seed, and keeps none.
#   The target fuzz-NAME-long runs for ten minutes, and keeps what it learns in corpus/NAME.
function(diptych_fuzzer name)
  cmake_parse_arguments(ARG "" "RUNS;LONGEST;SEEDS;WORDS" "SOURCES;WRITTEN_SEEDS" ${ARGN})
  add_library(fuzz-${name}-objects OBJECT EXCLUDE_FROM_ALL fuzz_${name}.c ${ARG_SOURCES})
  diptych_compile_options(fuzz-${name}-objects)
  target_link_libraries(fuzz-${name}-objects PUBLIC fuzz-support)
  if(NOT can_fuzz)
    return()
  endif()
  add_executable(fuzz-${name})
  target_link_libraries(fuzz-${name} PRIVATE fuzz-${name}-objects fuzz-support)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

  set(flags -max_len=${ARG_LONGEST} -len_control=0 -timeout=60 -print_funcs=0)
  if(ARG_SEEDS)
    # Given as a folder, it would be written to.
    file(GLOB seeds CONFIGURE_DEPENDS ${ARG_SEEDS})
    list(TRANSFORM ARG_WRITTEN_SEEDS PREPEND ${CMAKE_CURRENT_BINARY_DIR}/)
    list(APPEND seeds ${ARG_WRITTEN_SEEDS})
    list(JOIN seeds "," seeds)
    list(APPEND flags -seed_inputs=${seeds})
  endif()
  if(ARG_WORDS)
    list(APPEND flags -dict=${CMAKE_CURRENT_SOURCE_DIR}/${ARG_WORDS})
  endif()
  # Comparisons bring addresses into the inputs, and those differ from run to run.
  add_test(NAME fuzz/${name} COMMAND fuzz-${name} ${flags} -seed=1 -runs=${ARG_RUNS} -use_cmp=0)
  add_custom_target(fuzz-${name}-long
    COMMAND ${CMAKE_COMMAND} -E make_directory corpus/${name}
    COMMAND fuzz-${name} ${flags} -max_total_time=600 -entropic_scale_per_exec_time=1
            -print_final_stats=1 corpus/${name}
    USES_TERMINAL VERBATIM)
endfunction()

diptych_fuzzer(api RUNS 500 LONGEST 512
  SOURCES calls.c calls_content.c calls_groups.c calls_lights.c calls_shapes.c tape.c)
diptych_fuzzer(atlas RUNS 3000 LONGEST 4096 SEEDS seeds/atlas/* WORDS words/atlas)
diptych_fuzzer(config RUNS 20000 LONGEST 1024 SEEDS seeds/config/* WORDS words/config)
diptych_fuzzer(font RUNS 2000 LONGEST 2048 SEEDS seeds/font/* WORDS words/font
  WRITTEN_SEEDS variable.ttf bitmap.ttf layers.woff paints.ttf paints.woff2)
diptych_fuzzer(glsl RUNS 2000 LONGEST 2048 SEEDS ../core/glsl/effects/* WORDS words/glsl)
diptych_fuzzer(image RUNS 2000 LONGEST 4608 SEEDS ../core/assets/image/fixtures/*.*)
diptych_fuzzer(map RUNS 3000 LONGEST 4096 SEEDS seeds/map/* WORDS words/map)
diptych_fuzzer(path RUNS 2000 LONGEST 256 SEEDS seeds/path/* WORDS words/path SOURCES tape.c)
diptych_fuzzer(svg RUNS 1500 LONGEST 2048 SEEDS seeds/svg/* WORDS words/svg)

add_executable(write-font-seeds EXCLUDE_FROM_ALL write_font_seeds.c)
diptych_compile_options(write-font-seeds)
target_link_libraries(write-font-seeds PRIVATE test-support)
add_custom_command(TARGET write-font-seeds POST_BUILD COMMAND write-font-seeds)
if(can_fuzz)
  add_dependencies(fuzz-font write-font-seeds)
endif()
