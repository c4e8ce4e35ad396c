orrery_game(lamps SOURCES main.cpp paint.cpp paint_lane.cpp ASSETS assets)
