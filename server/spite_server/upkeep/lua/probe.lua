-- Does nothing, but a Redis that takes no writes refuses to run it.
return 1
