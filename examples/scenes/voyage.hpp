// The game's state: planets on their rounds, and a skiff that lights their beacons.
#pragma once

#include <orrery/orrery.hpp>

namespace lamplighter {
using namespace orrery;

struct Planet {
  std::string title;
  float orbit = 0;  ///< metres from the sun
  float angle = 0;
  float radius = 0;
  Color color;
};

struct Skiff {
  std::string title = "Firefly";
  Vec2 velocity;
  float heading = 0;
  float sail = 0.6F;  ///< how much is set, from 0 to 1
  bool autopilot = false;
};

/// A resource.
struct Logbook {
  struct Entry {
    std::string planet;
    Color color;
    int seconds = 0;  ///< into the voyage
  };
  std::vector<Entry> entries;
};

// What the chart room's controls give.
struct Rename {
  std::string title;
};
struct SetSail {
  float sail = 0;
};
struct SetAutopilot {
  bool on = false;
};

void define_rules(Rules& rules);
void spawn_planets(Spawner spawner);
void spawn_skiff(Spawner spawner);
void turn_planets(Time time, Query<Planet, Position> planets);
void follow_orders(Commands<Rename> names, Commands<SetSail> sails, Commands<SetAutopilot> pilots,
                   Query<Skiff> skiffs);
void fly(Time time, Actions actions, EffectReader effects, Query<Skiff, Position> skiffs,
         Query<const Planet> planets);
void light_beacons(Time time, Resource<const StageEntry> entry, EffectWriter effects,
                   Query<const Position, With<Skiff>> skiffs, Query<const Planet> planets,
                   Resource<Logbook> logbook);

// The picture.
void add_art(Scenes& scenes);
void add_sky(Scenes& scenes);
void add_menu(Scenes& scenes);
void add_voyage_screens(Scenes& scenes);

}  // namespace lamplighter
