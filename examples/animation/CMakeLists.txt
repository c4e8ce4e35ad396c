orrery_game(animation SOURCES main.cpp figures.cpp paint_garden.cpp ASSETS assets)
