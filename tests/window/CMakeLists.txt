if(ORRERY_EXAMPLES)
  orrery_test(window GAMES LIBRARIES platformer-game SDL2::SDL2)
endif()
