/* Custom materials that give the same bits on both backends. Each has the vec4 constant `offset`,
 * in whole texels of at most 3, and may read the material's last texture. */
#ifndef DIP_TESTS_PROPERTY_SHADERS_H
#define DIP_TESTS_PROPERTY_SHADERS_H

#include <diptych/shader.h>

enum {
    SHADER_WITHOUT_REACH = 2, /* Its source can replace any other. */
    TEST_SHADERS = 3
};

const dip_shader *test_shader(int32_t index);

#endif
