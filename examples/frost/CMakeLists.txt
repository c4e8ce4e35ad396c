orrery_game(frost SOURCES main.cpp paint.cpp ASSETS assets)
