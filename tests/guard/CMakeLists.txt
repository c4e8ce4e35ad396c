# The Travel plugin's tests are here too, which saves a program.
if(TARGET guard)
  orrery_test(guard GAMES LIBRARIES guard-game PROGRAMS guard)
endif()
