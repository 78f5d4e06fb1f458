diptych_test(clocks)
diptych_test(sleep)
diptych_test(transitions BOTH)
diptych_test(tweens)
