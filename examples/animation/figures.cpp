// The clips come from Aseprite sheets. This adds what a sheet cannot say.
#include "garden.hpp"

namespace garden {

void define_figures(Figures& figures) {
  using namespace std::chrono_literals;

  // Five sides are drawn, and the other three are their mirror images.
  figures.load("gnome", "gnome.json").clip("walk").paced(1.6F).event(0, "step").event(3, "step");

  AnimatedFigure& cat = figures.load("cat", "cat.json");
  cat.clip("yawn").then("bored");
  cat.clip("settle").then("sleep");
  cat.clip("sleep").event(2, "snore");
  cat.after("idle", 3s, "bored").after("idle", 6s, "yawn").after("idle", 10s, "settle");

  figures.load("mole", "mole.json").clip("pump").event(3, "stroke");
  figures.load("sunflower", "sunflower.json");
  figures.load("butterfly", "butterfly.json");
}

void define_particles(ParticleStyles& styles) {
  styles.add("water", {.count = 26,
                       .life = {0.35F, 0.6F},
                       .angle = degrees(12),
                       .spread = degrees(22),
                       .speed = {1.5F, 5},
                       .gravity = {0, -9, 0},
                       .sizes = {0.14F, 0.09F},
                       .tints = {rgb(0x6fd0ff), rgb(0xd8f6ff), rgb(0x3f9be8)}});
  styles.add("dust", {.count = 3,
                      .life = {0.3F, 0.5F},
                      .speed = {0.4F, 0.9F},
                      .drag = 3,
                      .sizes = {0.16F, 0},
                      .colors = {rgba(0xfff3dcdd)}});
  styles.add("snore", {.count = 1,
                       .life = {2.2F, 2.2F},
                       .angle = degrees(65),
                       .spread = degrees(15),
                       .speed = {0.5F, 0.6F},
                       .images = {Name("snore")},
                       .sizes = {0.3F, 0.6F},
                       .colors = {colors::white, colors::white, rgba(0xffffff00)}});
}

}  // namespace garden
