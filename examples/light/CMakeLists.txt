orrery_game(light SOURCES main.cpp paint.cpp ASSETS assets)
