if(NOT DIPTYCH_IMAGES)
  diptych_test(images_off)
  return()
endif()

set(is_stb_alone $<BOOL:$<TARGET_PROPERTY:STB_ALONE>>)
add_compile_definitions(
  FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/" PNGSUITE="${DIPTYCH_CORPUS}/pngsuite/"
  "TESTS_HAVE_CODECS=$<AND:$<BOOL:${DIPTYCH_IMAGE_CODECS}>,$<NOT:${is_stb_alone}>>")

diptych_test(bmp)
diptych_test(decode)
diptych_test(decoded BOTH THREADS)
diptych_test(encode)
diptych_test(pngsuite)
if(NOT DIPTYCH_IMAGE_CODECS)
  return()
endif()

add_library(test-encoders STATIC encoders.c)
diptych_compile_options(test-encoders)
target_link_libraries(test-encoders PUBLIC test-support diptych::png diptych::jpeg diptych::webp)
diptych_test(data_blending BOTH LIBRARIES test-encoders)
diptych_test(import LIBRARIES test-encoders)
diptych_test(orientation LIBRARIES test-encoders)
diptych_test(profiles LIBRARIES test-encoders diptych::lcms2)

# What a build without the libraries has in their place. A program that links these objects takes
# none of the same name from the library, so the same tests can run on both.
set(sources ${PROJECT_SOURCE_DIR}/src/core/assets/image)
add_library(test-stb-alone OBJECT ${sources}/codecs_off.c ${sources}/stb_decode.c)
diptych_compile_options(test-stb-alone)
target_compile_definitions(test-stb-alone PRIVATE DIPTYCH_IMAGE_CODECS=0)
target_link_libraries(test-stb-alone PRIVATE test-support diptych::stb)
foreach(name decode import orientation pngsuite)
  diptych_test(${name}_stb SOURCE test_${name}.c LIBRARIES test-stb-alone test-encoders)
  set_property(TARGET test-core-assets-image-${name}_stb PROPERTY STB_ALONE ON)
endforeach()
