orrery_game(bullets SOURCES main.cpp paint.cpp ASSETS assets)
