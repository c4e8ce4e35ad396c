#include <orrery/plugins/flora/detail/tables.hpp>

namespace orrery::detail {
namespace {

Substance wood_of(float density) {
  Substance wood = substances::wood;
  wood.toughness *= density / wood.density;
  wood.density = density;
  return wood;
}

Species birch() {
  return {
      .growth = {.height = 16,
                 .spread = 3.5F,
                 .girth = 0.27F,
                 .years = 30,
                 .lifespan = 75,
                 .shade = 0.05F,
                 .splay = 0.1F},
      .branching = {.bare = 0.33F,
                    .widest = 0.35F,
                    .dome = 0.7F,
                    .ragged = 0.4F,
                    .spacing = 0.44F,
                    .low_rise = 0.75F,
                    .high_rise = 1.1F,
                    .bend = -0.14F,
                    .twig_bend = -1.1F,
                    .crook = 0.14F,
                    .stoutness = 0.75F,
                    .side_limbs = 0.58F},
      .stems = wood_of(640),
      .stiffness = 0.7F,
      .look = {
          .bark = rgb(0x3c3838),
          .upper_bark = rgb(0xe4e0d4),
          .twigs = rgb(0x644448),
          .marks = BarkMarks::banded,
          .leaves = LeafShape::hanging,
          .clump = 0.64F,
          .fresh = rgb(0x9cc848),
          .summer = rgb(0x70a03c),
          .autumn = rgb(0xe8bc30),
          .in_leaf = {0.09F, 0.71F},
          .flowers = {
              .season = {0.07F, 0.15F}, .color = rgb(0xc0b058), .amount = 0.15F, .size = 0.08F}}};
}

Species oak() {
  return {
      .growth = {.height = 15.5F,
                 .spread = 7,
                 .girth = 0.72F,
                 .years = 60,
                 .lifespan = 260,
                 .shade = 0.45F,
                 .splay = 0.08F},
      .branching = {.bare = 0.24F,
                    .widest = 0.38F,
                    .ragged = 0.25F,
                    .spacing = 0.62F,
                    .low_rise = 0.2F,
                    .high_rise = 0.9F,
                    .bend = 0.06F,
                    .twig_bend = 0.25F,
                    .crook = 0.42F,
                    .stoutness = 1.05F},
      .stems = wood_of(720),
      .stiffness = 1.8F,
      .look = {
          .bark = rgb(0x6c5844),
          .upper_bark = rgb(0x6c5844),
          .twigs = rgb(0x54463e),
          .marks = BarkMarks::furrowed,
          .clump = 1.2F,
          .fresh = rgb(0x88b038),
          .summer = rgb(0x487c30),
          .autumn = rgb(0xb87428),
          .in_leaf = {0.13F, 0.74F},
          .fruit = {
              .season = {0.48F, 0.62F}, .color = rgb(0xa88c48), .amount = 0.03F, .size = 0.08F}}};
}

Species pine() {
  return {.growth = {.height = 18.5F,
                     .spread = 4.8F,
                     .girth = 0.38F,
                     .years = 45,
                     .lifespan = 170,
                     .shade = 0.15F,
                     .splay = 0.09F},
          .branching = {.bare = 0.58F,
                        .widest = 0.35F,
                        .dome = 0.85F,
                        .ragged = 0.5F,
                        .spacing = 1.25F,
                        .whorl = 3,
                        .low_rise = -0.1F,
                        .high_rise = 0.55F,
                        .bend = 0.1F,
                        .twig_bend = 0.35F,
                        .crook = 0.27F,
                        .stoutness = 1.3F,
                        .side_limbs = 0.4F,
                        .shoots = 0},
          .stems = wood_of(510),
          .stiffness = 1.1F,
          .look = {
              .bark = rgb(0x68544c),
              .upper_bark = rgb(0xc87840),
              .twigs = rgb(0x8c5838),
              .marks = BarkMarks::plated,
              .leaves = LeafShape::tufts,
              .clump = 0.95F,
              .fresh = rgb(0x488450),
              .summer = rgb(0x3c7054),
              .evergreen = true,
              .fruit = {
                  .season = {0.4F, 0.95F}, .color = rgb(0x785838), .amount = 0.04F, .size = 0.1F}}};
}

Species spruce() {
  return {.growth = {.height = 20,
                     .spread = 3.9F,
                     .girth = 0.36F,
                     .years = 50,
                     .lifespan = 150,
                     .shade = 0.8F,
                     .splay = 0.01F},
          .branching = {.bare = 0.13F,
                        .widest = 0.05F,
                        .dome = 0.14F,
                        .ragged = 0.2F,
                        .thickness = 0.75F,
                        .spacing = 0.78F,
                        .whorl = 5,
                        .low_rise = -0.5F,
                        .high_rise = 0.1F,
                        .bend = 0.17F,
                        .twig_bend = -0.4F,
                        .crook = 0.04F,
                        .stoutness = 0.6F,
                        .side_limbs = 0.3F,
                        .shoots = 0},
          .stems = wood_of(440),
          .stiffness = 1.2F,
          .look = {.bark = rgb(0x604840),
                   .upper_bark = rgb(0x604840),
                   .twigs = rgb(0x443830),
                   .marks = BarkMarks::plated,
                   .leaves = LeafShape::sprays,
                   .clump = 0.85F,
                   .fresh = rgb(0x3c7840),
                   .summer = rgb(0x2c6044),
                   .evergreen = true,
                   .fruit = {.season = {0.4F, 0.95F}, .color = rgb(0xb07c48), .amount = 0.5F}}};
}

Species rowan() {
  return {
      .growth = {.height = 9,
                 .spread = 2.5F,
                 .girth = 0.14F,
                 .years = 22,
                 .lifespan = 60,
                 .shade = 0.35F,
                 .stems = 2,
                 .splay = 0.3F},
      .branching = {.bare = 0.35F,
                    .widest = 0.5F,
                    .spacing = 0.6F,
                    .low_rise = 0.6F,
                    .high_rise = 0.95F,
                    .twig_bend = 0.3F,
                    .stoutness = 1},
      .stems = wood_of(700),
      .stiffness = 0.8F,
      .look = {
          .bark = rgb(0x8c8880),
          .upper_bark = rgb(0x8c8880),
          .twigs = rgb(0x68585c),
          .leaves = LeafShape::feathered,
          .clump = 0.62F,
          .fresh = rgb(0x7cb448),
          .summer = rgb(0x548c44),
          .autumn = rgb(0xd85828),
          .in_leaf = {0.09F, 0.72F},
          .flowers =
              {.season = {0.17F, 0.28F}, .color = rgb(0xf4f0d4), .amount = 0.3F, .size = 0.2F},
          .fruit = {
              .season = {0.38F, 0.92F}, .color = rgb(0xe03018), .amount = 0.17F, .size = 0.2F}}};
}

Species apple() {
  return {
      .growth = {.height = 5.8F,
                 .spread = 3.7F,
                 .girth = 0.3F,
                 .years = 18,
                 .lifespan = 80,
                 .shade = 0.2F,
                 .splay = 0.3F},
      .branching = {.bare = 0.27F,
                    .widest = 0.35F,
                    .ragged = 0.2F,
                    .spacing = 0.33F,
                    .low_rise = 0.55F,
                    .high_rise = 0.8F,
                    .bend = -0.12F,
                    .twig_bend = 0.6F,
                    .crook = 0.3F,
                    .stoutness = 0.75F,
                    .side_limbs = 0.36F,
                    .shoots = 4},
      .stems = wood_of(780),
      .stiffness = 1.5F,
      .look = {
          .bark = rgb(0x786050),
          .upper_bark = rgb(0x786050),
          .twigs = rgb(0x5c4840),
          .marks = BarkMarks::plated,
          .clump = 0.58F,
          .fresh = rgb(0x88b850),
          .summer = rgb(0x589038),
          .autumn = rgb(0xb0a838),
          .in_leaf = {0.11F, 0.74F},
          .flowers = {.season = {0.14F, 0.25F},
                      .color = rgb(0xfff0f0),
                      .heart = rgb(0xf498b0),
                      .amount = 1,
                      .size = 0.16F},
          .fruit = {
              .season = {0.37F, 0.69F}, .color = rgb(0xe04030), .amount = 0.09F, .size = 0.18F}}};
}

}  // namespace

void add_northern_trees(Herbarium& herbarium) {
  herbarium.species.insert({{"apple", apple()},
                            {"birch", birch()},
                            {"oak", oak()},
                            {"pine", pine()},
                            {"rowan", rowan()},
                            {"spruce", spruce()}});
}

}  // namespace orrery::detail
