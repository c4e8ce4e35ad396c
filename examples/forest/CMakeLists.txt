orrery_game(forest SOURCES main.cpp paint.cpp paint_land.cpp paint_deer.cpp ASSETS assets)
