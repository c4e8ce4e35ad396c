// The northern wood's lesser plants. Its trees are in detail/trees.cpp.
#include <orrery/plugins/flora/detail/tables.hpp>

namespace orrery {
namespace {

Species shrub(PlantGrowth growth, PlantLook look) {
  look.fungi = colors::clear;
  return {
      .form = PlantForm::shrub,
      .growth = growth,
      .branching = {.bare = 0.2F, .spacing = growth.height / 5, .low_rise = 0.6F, .crook = 0.2F},
      .stiffness = 0.8F,
      .look = look};
}

/// It climbs flat against whatever it is planted before.
Species vine(PlantGrowth growth, PlantLook look) {
  look.fungi = colors::clear;
  look.leafy = 0.95F;
  return {.form = PlantForm::vine,
          .growth = growth,
          .branching = {.bare = 0.1F,
                        .ragged = 0.7F,
                        .thickness = 0.05F,
                        .spacing = growth.height / 4,
                        .bend = 0.5F,
                        .crook = 0.6F,
                        .side_limbs = 0.2F},
          .stiffness = 4,
          .look = look};
}

Species flower(float height, int stalks, float shade, YearSpan in_leaf, PlantBearing flowers) {
  flowers.amount = 1;
  return {.form = PlantForm::flower,
          .growth = {.height = height,
                     .spread = 0.35F,
                     .lifespan = 10,
                     .shade = shade,
                     .stems = stalks,
                     .splay = 0.15F},
          .stems = substances::grass,
          .stiffness = 1.3F,
          .look = {.fresh = rgb(0x70b040),
                   .summer = rgb(0x549038),
                   .autumn = rgb(0x988848),
                   .in_leaf = in_leaf,
                   .flowers = flowers}};
}

Species grass(PlantGrowth growth, PlantLook look) {
  return {.form = PlantForm::grass,
          .growth = growth,
          .stems = substances::grass,
          .leaves = substances::grass,
          .look = look};
}

Species moss(float height, float shade, Color color) {
  return {.form = PlantForm::moss,
          .growth = {.height = height, .spread = 0.5F, .shade = shade},
          .stems = substances::moss,
          .leaves = substances::moss,
          .look = {.fresh = color, .summer = color, .evergreen = true}};
}

}  // namespace

Herbarium northern_wood() {
  Herbarium wood{{
      {"dog rose", shrub({.height = 1.7F,
                          .spread = 0.7F,
                          .girth = 0.04F,
                          .years = 6,
                          .lifespan = 40,
                          .shade = 0.15F,
                          .stems = 4,
                          .splay = 0.9F},
                         {.twigs = rgb(0x6c4838),
                          .clump = 0.32F,
                          .leafy = 0.4F,
                          .summer = rgb(0x4c8840),
                          .autumn = rgb(0xc09038),
                          .flowers = {.season = {0.22F, 0.42F},
                                      .color = rgb(0xf8a8c0),
                                      .heart = rgb(0xffe8d8),
                                      .amount = 0.25F,
                                      .size = 0.16F},
                          .fruit = {.season = {0.5F, 0.9F},
                                    .color = rgb(0xd83020),
                                    .amount = 0.2F,
                                    .size = 0.08F}})},
      {"hazel",
       shrub({.height = 4,
              .spread = 1.1F,
              .girth = 0.07F,
              .years = 12,
              .lifespan = 70,
              .shade = 0.55F,
              .stems = 5,
              .splay = 0.65F},
             {.bark = rgb(0x887058),
              .upper_bark = rgb(0x887058),
              .twigs = rgb(0x786050),
              .clump = 0.5F,
              .summer = rgb(0x5c9438),
              .autumn = rgb(0xd0b040),
              .flowers =
                  {.season = {0, 0.1F}, .color = rgb(0xd8cc68), .amount = 0.3F, .size = 0.08F}})},
      {"juniper", shrub({.height = 2.8F,
                         .spread = 0.4F,
                         .girth = 0.05F,
                         .years = 20,
                         .lifespan = 120,
                         .shade = 0.1F,
                         .stems = 3,
                         .splay = 0.12F},
                        {.leaves = LeafShape::hanging,
                         .clump = 0.32F,
                         .leafy = 0.9F,
                         .fresh = rgb(0x508860),
                         .summer = rgb(0x447460),
                         .evergreen = true,
                         .fruit = {.season = {0.4F, 0.9F},
                                   .color = rgb(0x7888c0),
                                   .amount = 0.05F,
                                   .size = 0.06F}})},

      {"honeysuckle", vine({.height = 3,
                            .spread = 0.6F,
                            .girth = 0.04F,
                            .years = 6,
                            .lifespan = 50,
                            .shade = 0.4F,
                            .stems = 2,
                            .splay = 0.5F},
                           {.clump = 0.24F,
                            .summer = rgb(0x50885c),
                            .autumn = rgb(0xa8a048),
                            .flowers = {.season = {0.24F, 0.48F},
                                        .color = rgb(0xf8e0a0),
                                        .heart = rgb(0xe87880),
                                        .amount = 0.3F,
                                        .size = 0.16F}})},
      {"hop", vine({.height = 4.5F,
                    .spread = 0.45F,
                    .girth = 0.03F,
                    .years = 3,
                    .lifespan = 30,
                    .stems = 2,
                    .splay = 0.15F},
                   {.clump = 0.26F,
                    .summer = rgb(0x68a038),
                    .autumn = rgb(0xb89840),
                    .fruit = {.season = {0.42F, 0.65F},
                              .color = rgb(0xd0e088),
                              .amount = 0.3F,
                              .size = 0.14F}})},
      {"ivy",
       vine({.height = 3.5F,
             .spread = 0.9F,
             .girth = 0.05F,
             .years = 15,
             .lifespan = 200,
             .shade = 0.8F,
             .stems = 3,
             .splay = 0.7F},
            {.clump = 0.24F, .fresh = rgb(0x448040), .summer = rgb(0x346c40), .evergreen = true})},

      {"bluebell",
       flower(0.45F, 4, 0.7F, {0.04F, 0.38F},
              {.season = {0.11F, 0.28F}, .color = rgb(0x7078e8), .size = 0.1F, .spike = 0.45F})},
      {"buttercup", flower(0.5F, 3, 0.1F, {0.06F, 0.62F},
                           {.season = {0.15F, 0.48F}, .color = rgb(0xffd828), .size = 0.13F})},
      {"daisy", flower(0.6F, 2, 0, {0.08F, 0.62F},
                       {.season = {0.2F, 0.55F}, .heart = rgb(0xf8c830), .size = 0.24F})},
      {"fireweed",
       flower(1.4F, 3, 0.22F, {0.14F, 0.68F},
              {.season = {0.3F, 0.55F}, .color = rgb(0xe060b0), .size = 0.14F, .spike = 0.35F})},
      {"foxglove",
       flower(1.2F, 1, 0.5F, {0.12F, 0.6F},
              {.season = {0.24F, 0.45F}, .color = rgb(0xc078d0), .size = 0.14F, .spike = 0.45F})},
      {"poppy", flower(0.7F, 2, 0, {0.14F, 0.56F},
                       {.season = {0.24F, 0.48F},
                        .color = rgb(0xe83028),
                        .heart = rgb(0x901c20),
                        .size = 0.17F})},
      {"wood anemone", flower(0.28F, 4, 0.85F, {0, 0.32F},
                              {.season = {0.04F, 0.23F}, .color = rgb(0xf8f4ff), .size = 0.1F})},

      {"fern", grass({.height = 0.9F, .spread = 0.2F, .shade = 0.85F, .stems = 5, .splay = 0.75F},
                     {.leaves = LeafShape::feathered,
                      .fresh = rgb(0x80c048),
                      .summer = rgb(0x4c9440),
                      .autumn = rgb(0xb06c30),
                      .in_leaf = {0.12F, 0.74F}})},
      {"meadow grass",
       grass({.height = 0.5F, .spread = 0.6F, .shade = 0.1F, .stems = 6, .splay = 0.4F},
             {.fresh = rgb(0x80b844),
              .summer = rgb(0x68a040),
              .autumn = rgb(0xa89c54),
              .in_leaf = {0.03F, 0.8F}})},
      {"sedge", grass({.height = 0.45F, .spread = 0.3F, .shade = 0.55F, .stems = 5, .splay = 0.8F},
                      {.fresh = rgb(0x68a040),
                       .summer = rgb(0x4c8040),
                       .autumn = rgb(0x8c8448),
                       .in_leaf = {0.03F, 0.85F}})},
      {"timothy", grass({.height = 0.9F, .spread = 0.4F, .shade = 0, .stems = 4, .splay = 0.25F},
                        {.summer = rgb(0x709c44),
                         .autumn = rgb(0xc0a860),
                         .in_leaf = {0.08F, 0.72F},
                         .flowers = {.season = {0.27F, 0.75F},
                                     .color = rgb(0xa4ac60),
                                     .amount = 0.6F,
                                     .size = 0.04F,
                                     .spike = 0.2F}})},

      {"cushion moss", moss(0.2F, 0.95F, rgb(0x5c9038))},
      {"haircap", moss(0.12F, 0.7F, rgb(0x407038))},
      {"reindeer lichen", moss(0.1F, 0.35F, rgb(0x94a888))},
  }};
  detail::add_northern_trees(wood);
  return wood;
}

}  // namespace orrery
