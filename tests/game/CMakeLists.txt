orrery_test(game GAMES
  LIBRARIES orrery::game orrery::level_files orrery::check orrery::collision orrery::gravity)
