orrery_game(topography SOURCES main.cpp paint.cpp ASSETS assets)
