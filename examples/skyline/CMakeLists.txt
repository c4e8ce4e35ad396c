orrery_game(skyline SOURCES main.cpp city.cpp paint.cpp paint_city.cpp paint_street.cpp ASSETS assets)
