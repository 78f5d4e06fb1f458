# What test_scenes.c is linked with, natively and in the cross builds: from tests/, without ".c".
set(picture_helpers alphabet art groups immediate lights materials nodes paths shapes sprites text
  tiles views)
list(TRANSFORM picture_helpers PREPEND pictures/)
