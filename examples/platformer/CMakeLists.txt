orrery_game(platformer
  SOURCES main.cpp play.cpp animation.cpp sounds.cpp paint_backdrop.cpp paint_hud.cpp paint_menus.cpp
          paint_world.cpp encounters.cpp paint_encounters.cpp company.cpp paint_camera.cpp
  ASSETS assets)
