/* Custom materials whose two halves agree to the last bit. Each has the vec4 constant `offset`, in
 * whole texels of at most 3, and may read the material's last texture. */
#ifndef DIP_TESTS_PROPERTY_SHADERS_H
#define DIP_TESTS_PROPERTY_SHADERS_H

#include <diptych/shader.h>

enum {
    TEST_SHADERS = 3
};

const dip_shader *test_shader(int32_t index);

#endif
