orrery_test(game
  LIBRARIES orrery::game orrery::level_files orrery::check orrery::collision orrery::gravity)
