orrery_game(expanse SOURCES main.cpp paint.cpp ASSETS assets)
