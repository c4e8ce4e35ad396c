orrery_test(input LIBRARIES orrery::app orrery::level_files SDL2::SDL2)
