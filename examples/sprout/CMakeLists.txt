orrery_game(sprout SOURCES main.cpp garden.cpp paint_garden.cpp ASSETS assets)
