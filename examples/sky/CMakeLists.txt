orrery_game(sky SOURCES main.cpp paint.cpp)
