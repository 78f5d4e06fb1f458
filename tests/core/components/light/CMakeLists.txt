diptych_test(lights BOTH)
diptych_test(shadows BOTH)
diptych_test(light_damage)
