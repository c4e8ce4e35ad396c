orrery_test(game LIBRARIES orrery::game)
