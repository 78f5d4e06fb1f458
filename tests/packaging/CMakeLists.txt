# test_packaging.py builds these outside the checkout. This tells clang-tidy how to compile them.
add_library(packaging-programs OBJECT EXCLUDE_FROM_ALL bare.c map_and_font.c)
diptych_compile_options(packaging-programs)
target_link_libraries(packaging-programs PRIVATE diptych::diptych)
