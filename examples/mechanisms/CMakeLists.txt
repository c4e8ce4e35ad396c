orrery_game(mechanisms ASSETS assets
  SOURCES main.cpp rules.cpp dungeon.cpp paint_art.cpp paint_dungeon.cpp paint_light.cpp paint_hud.cpp)
