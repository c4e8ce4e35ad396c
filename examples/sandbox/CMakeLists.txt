orrery_game(sandbox SOURCES main.cpp toys.cpp paint.cpp ASSETS assets)
