orrery_game(tv_shop SOURCES main.cpp wares.cpp paint.cpp
  ../skyline/city.cpp ../skyline/paint_city.cpp ../skyline/paint_street.cpp ASSETS assets)
