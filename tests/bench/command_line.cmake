# What scripts rely on in diptych-bench: its exit status, and the fields of its JSON.
cmake_minimum_required(VERSION 3.21)

# Runs it with the remaining arguments, and leaves its standard output in `output`.
function(expect status message)
  execute_process(COMMAND ${BENCH} ${ARGN}
    RESULT_VARIABLE actual OUTPUT_VARIABLE output ERROR_VARIABLE errors)
  if(NOT actual EQUAL status OR NOT "${output}${errors}" MATCHES "${message}")
    message(FATAL_ERROR "${ARGN}: expected status ${status} and \"${message}\", "
                        "but got ${actual}:\n${output}${errors}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

# Plays one round with the remaining arguments. The JSON's lines must be `rows`, as WORKLOAD/PEER,
# with numbers in the usual fields and in `more_fields`. It leaves them in `lines`, and the last one
# in `line`.
function(expect_json rows more_fields)
  expect(0 "timing" --rounds 1 --json ${ARGN})
  string(REGEX MATCHALL "[^\n]+" lines "${output}")
  set(lines "${lines}" PARENT_SCOPE)
  foreach(line ${lines})
    foreach(field threads peer_threads peer_ms diptych_ms ratio allocations ${more_fields})
      string(JSON type TYPE "${line}" ${field})
      if(NOT type STREQUAL "NUMBER")
        message(FATAL_ERROR "${field} is not a number in ${line}")
      endif()
    endforeach()
    string(JSON workload GET "${line}" workload)
    string(JSON peer GET "${line}" peer)
    list(APPEND actual ${workload}/${peer})
    set(line "${line}" PARENT_SCOPE)
  endforeach()
  if(NOT actual STREQUAL rows)
    message(FATAL_ERROR "${ARGN}: expected the rows ${rows}, but got:\n${output}")
  endif()
endfunction()

# Of `lines`, only the one with Diptych's best time and the peers' best time may have a target.
function(expect_target_on_best_row)
  set(targets "${lines}")
  list(FILTER targets INCLUDE REGEX "\"target\"")
  list(LENGTH targets count)
  if(NOT count EQUAL 1)
    message(FATAL_ERROR "expected one target in ${lines}")
  endif()
  foreach(line ${lines})
    foreach(field diptych_ms peer_ms)
      string(JSON best GET "${targets}" ${field})
      string(JSON other GET "${line}" ${field})
      if(other LESS best)
        message(FATAL_ERROR "${line} has a better ${field} than ${targets}")
      endif()
    endforeach()
  endforeach()
endfunction()

function(expect_field field pattern)
  string(JSON value GET "${line}" ${field})
  if(NOT value MATCHES "${pattern}")
    message(FATAL_ERROR "expected ${field} to match \"${pattern}\" in ${line}")
  endif()
endfunction()

expect(0 "--only.*W6l" --help)
expect(2 "fastest" --fastest)
expect(2 "\"W1\" is not an option" W1)
expect(2 "only.* requires" --only)
expect(2 "no workload is called \"W\"" --only W1,W)
expect(2 "no workload is called \"\"" --only W1,)
expect(2 "\"0\" is not a whole number" --rounds 0)
expect(2 "\"3x\" is not a whole number" --rounds 3x)
expect(2 "abacus" --simd abacus)

expect(0 "\\[2/2\\] W6n" --only W6n,W4 --quick-check)
if(NOT output STREQUAL "")
  message(FATAL_ERROR "a check reported results:\n${output}")
endif()

expect(0 "target . met.*W6n [^\n]* 6.00 . (yes|NO ).*allocations a frame"
  --only W6n --rounds 1)

# Each peer comes once for each of Diptych's counts of threads. Blend2D runs in three ways, the last
# of which is synchronous.
set(rows W6n/pixman W6n/sdl2)
if(HAS_BLEND2D)
  list(APPEND rows W6n/blend2d W6n/blend2d W6n/blend2d)
endif()
expect_json("${rows};${rows}" "" --only w6n --simd scalar)
expect_target_on_best_row()
if(HAS_BLEND2D)
  expect_field(peer_threads "^0$")
endif()

# A tile is a word of four bytes, so this tries the meter as well as the library.
expect_json("big-map/smaller;big-map/smaller" target --only big-map)
expect_field(tile_bytes "^4(\\.[0-4]|$)")

if(HAS_GL)
  expect(0 "^G1\nG2\nG3\ntextures-gl\n" --list-gl)
  set(ENV{SDL_VIDEODRIVER} offscreen)
  expect_json("G3/sdl2-opengl" target --only G3)
  expect_field(gl_renderer "[A-Za-z]")
endif()
