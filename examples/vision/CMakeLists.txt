orrery_game(vision SOURCES main.cpp paint.cpp ASSETS assets)
