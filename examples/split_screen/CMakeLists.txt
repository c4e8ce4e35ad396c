orrery_game(split_screen
  SOURCES main.cpp race.cpp paint_art.cpp paint_hud.cpp paint_meadow.cpp ASSETS assets)
