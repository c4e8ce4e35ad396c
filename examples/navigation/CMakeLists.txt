orrery_game(navigation SOURCES main.cpp paint.cpp ASSETS assets)
