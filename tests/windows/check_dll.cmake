# The DLL exports the API and no more, needs only SDL's and Windows's own DLLs, and does not count on
# a stack aligned for AVX: cmake -DOBJDUMP=... -DDLL=... -DSYMBOLS=... -P check_dll.cmake
execute_process(COMMAND ${OBJDUMP} -p ${DLL} OUTPUT_VARIABLE tables COMMAND_ERROR_IS_FATAL ANY)

string(REGEX MATCH "Name Pointer\\] Table\n(\t[^\n]+\n)*" exports "${tables}")
string(REGEX MATCHALL "[A-Za-z0-9_.]+\n" exports "${exports}")
list(POP_FRONT exports) # The table's title.
list(TRANSFORM exports STRIP)
file(STRINGS ${SYMBOLS} api)
list(SORT exports)
list(SORT api)
if(NOT exports STREQUAL api)
  message(SEND_ERROR "The exports are not those of ${SYMBOLS}: ${exports}")
endif()

string(REGEX MATCHALL "DLL Name: [^\n]+" imports "${tables}")
list(FILTER imports EXCLUDE REGEX ": (SDL2|KERNEL32|msvcrt|api-ms-win-crt-.*)\\.dll$")
if(imports)
  message(SEND_ERROR "It needs more than SDL2.dll and Windows: ${imports}")
endif()

execute_process(COMMAND ${OBJDUMP} -d --no-show-raw-insn ${DLL}
  COMMAND grep -E -m 5 "vmov(dqa|ap)[0-9sd]* +(%[yz]mm.*\\(%r[sb]p|[^,]*\\(%r[sb]p.*%[yz]mm)"
  OUTPUT_VARIABLE spills)
if(spills)
  message(SEND_ERROR "Wide vectors are spilled with aligned moves:\n${spills}")
endif()
