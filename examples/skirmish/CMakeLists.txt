orrery_game(skirmish SERVER ASSETS assets SOURCES
  main.cpp bot.cpp combat.cpp economy.cpp orders.cpp
  paint_forces.cpp paint_hud.cpp paint_land.cpp paint_sounds.cpp)
