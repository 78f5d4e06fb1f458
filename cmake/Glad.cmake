# Sets `glad` to the folder of the GL loader: DIPTYCH_GLAD_DIR, or else `generated`, which glad 2
# fills during the build.

# One loader for both APIs. --mx keeps the function pointers in a struct instead of in globals, and
# --reproducible uses the packaged specification instead of downloading one.
set(glad_options --reproducible --merge --api gl:core=3.3,gles2=3.0
  --extensions GL_ARB_clip_control,GL_KHR_debug)
list(JOIN glad_options " " recipe)
set(recipe "`glad ${recipe} --out-path FOLDER c --mx`")

if(DIPTYCH_GLAD_DIR)
  cmake_path(ABSOLUTE_PATH DIPTYCH_GLAD_DIR BASE_DIRECTORY ${CMAKE_SOURCE_DIR} OUTPUT_VARIABLE glad)
  set(header "")
  if(EXISTS ${glad}/src/gl.c AND EXISTS ${glad}/include/glad/gl.h)
    file(READ ${glad}/include/glad/gl.h header)
  endif()
  foreach(needed gladLoadGLContext gladLoadGLES2Context GL_VERSION_3_3 GL_ES_VERSION_3_0
                 GL_ARB_clip_control GL_KHR_debug)
    if(NOT header MATCHES " ${needed}[ (]")
      message(FATAL_ERROR "DIPTYCH_GLAD_DIR is ${glad}, which has no loader with ${needed}. It "
                          "must be the FOLDER of glad 2's ${recipe}.")
    endif()
  endforeach()
  return()
endif()

# pip and pipx put a user's programs in this folder, which is not always on the PATH.
find_program(DIPTYCH_GLAD glad HINTS $ENV{HOME}/.local/bin)
if(NOT "${DIPTYCH_GLAD}" STREQUAL "${DIPTYCH_CHECKED_GLAD}")
  # glad has no --version, but only glad 2 can merge two APIs.
  execute_process(COMMAND ${DIPTYCH_GLAD} --help OUTPUT_VARIABLE usage ERROR_QUIET)
  if(NOT usage MATCHES "--merge")
    set(fault "glad 2 was not found.")
    if(DIPTYCH_GLAD)
      set(fault "${DIPTYCH_GLAD} is not glad 2.")
    endif()
    unset(DIPTYCH_GLAD CACHE) # The next run searches again.
    message(FATAL_ERROR "${fault} Debian 12 and Ubuntu 24.04 have it in python3-glad. On Ubuntu "
                        "22.04, whose package is glad 1, and on other systems, run\n"
                        "  python3 -m pip install --user glad2\n"
                        "and try again. Or set DIPTYCH_GLAD to the program. Or run ${recipe} on "
                        "any machine, and set DIPTYCH_GLAD_DIR to that folder.")
  endif()
  set(DIPTYCH_CHECKED_GLAD ${DIPTYCH_GLAD} CACHE INTERNAL "The program that was seen to be glad 2")
endif()

set(glad ${generated})
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${DIPTYCH_GLAD} --quiet ${glad_options} --out-path ${glad} c --mx
  COMMENT "Generating the GL loader" VERBATIM)
