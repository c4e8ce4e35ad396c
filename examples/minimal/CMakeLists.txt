orrery_game(minimal SOURCES minimal.cpp)
