orrery_game(platformer
  SOURCES main.cpp play.cpp paint_backdrop.cpp paint_hud.cpp paint_world.cpp
  ASSETS assets)
