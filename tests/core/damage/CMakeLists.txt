diptych_test(ink)
diptych_test(kinds_of_change)
diptych_test(unseen_animations)
diptych_test(little_ink)
