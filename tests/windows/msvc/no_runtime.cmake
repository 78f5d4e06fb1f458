# Follows the manual's lines for MSVC. Microsoft's C runtime cannot be had here, so the program goes
# without one.
target_sources(game PRIVATE ${CMAKE_CURRENT_LIST_DIR}/no_runtime.cpp)
target_compile_options(game PRIVATE /W4 /WX /GS- /Gs1000000)
target_link_options(game PRIVATE /entry:main /nodefaultlib /manifest:no)
