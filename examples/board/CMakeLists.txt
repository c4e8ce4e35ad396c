orrery_game(board SOURCES main.cpp paint.cpp ASSETS assets)
