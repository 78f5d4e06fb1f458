# What builds the random scenes, natively and in the cross builds: from tests/, without ".c".
set(world_helpers content drawables groups lights motion program shaders shapes tiles values world)
list(TRANSFORM world_helpers PREPEND property/)
