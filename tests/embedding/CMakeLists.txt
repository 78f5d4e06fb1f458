# The programs of demos/embedding are run as they are, which a sanitizer's runtime does not allow.
if(CMAKE_C_FLAGS MATCHES "-fsanitize" OR NOT TARGET diptych-framebuffer)
  return()
endif()

add_library(test-mock-framebuffer MODULE mock_framebuffer.c)
diptych_compile_options(test-mock-framebuffer)

function(diptych_test_embedding name class)
  if(TARGET diptych-${name})
    add_test(NAME embedding/${name}
      COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_embedding.py ${class})
    set_tests_properties(embedding/${name} PROPERTIES ENVIRONMENT
      "PROGRAM=$<TARGET_FILE:diptych-${name}>;MOCK=$<TARGET_FILE:test-mock-framebuffer>")
  endif()
endfunction()

diptych_test_embedding(framebuffer Framebuffer)
diptych_test_embedding(glfw Glfw)
if(tests_have_gl)
  diptych_test_embedding(imgui ImGui)
endif()
