// The people's figures and portraits.
#include "paint.hpp"

namespace inn {
namespace {

enum class Headgear : std::uint8_t { bun, hood, cap };
enum class Mood : std::uint8_t { plain, glad, cross };

struct Person {
  Color skin;
  Color hair;
  Color cloth;
  Headgear headgear;
};

constexpr Person odile{rgb(0xf0b890), rgb(0x9c3c24), rgb(0x3c7a5c), Headgear::bun};
constexpr Person bram{rgb(0xdca078), rgb(0xd8d4d0), rgb(0x8c6a3c), Headgear::cap};
constexpr Person traveller{rgb(0xb87c54), rgb(0x30202c), rgb(0x4468b0), Headgear::hood};

Image outlined(const Image& image) {
  Image edged(image.size());
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.at(x, y).a == 0) continue;
      edged.rectangle({{x - 1, y}, {3, 1}}, ink).rectangle({{x, y - 1}, {1, 3}}, ink);
    }
  }
  return edged.paste(image, {});
}

/// It faces right, and ends at the hem. The painter adds the legs.
Image figure(const Person& who, Mood mood) {
  Image image({20, 34});
  for (int y = 17; y < 33; ++y) {
    const int half = 4 + (y - 15) / 5;
    image.rectangle({{10 - half, y}, {2 * half, 1}}, who.cloth)
        .rectangle({{10 - half, y}, {2, 1}}, shaded(who.cloth, -0.3F));
  }
  if (who.headgear == Headgear::bun) image.rectangle({{10, 20}, {5, 13}}, cream);
  if (who.headgear == Headgear::hood) image.rectangle({{2, 18}, {5, 9}}, wood);
  image.rectangle({{5, 26}, {11, 1}}, shaded(wood, -0.4F))
      .rectangle({{8, 19}, {3, 7}}, shaded(who.cloth, 0.15F))
      .rectangle({{8, 26}, {3, 2}}, who.skin);

  image.disc({9.5F, 11}, 6.5F, who.headgear == Headgear::hood ? who.cloth : who.hair)
      .disc({11.5F, 12.5F}, 4.6F, who.skin)
      .rectangle({{8, 7}, {8, 2}}, who.hair);
  if (who.headgear == Headgear::bun) image.disc({4, 6}, 3, who.hair);
  if (who.headgear == Headgear::cap) {
    image.disc({12, 17}, 3.6F, who.hair).rectangle({{4, 4}, {11, 4}}, rgb(0x5c4c64));
    image.rectangle({{4, 7}, {15, 2}}, rgb(0x44384c));
  }
  for (const int x : {11, 14}) image.rectangle({{x, 11}, {1, mood == Mood::glad ? 1 : 2}}, ink);
  if (mood == Mood::cross) image.rectangle({{10, 10}, {6, 1}}, ink);
  if (mood != Mood::plain)
    image.rectangle({{11, 14}, {3, mood == Mood::cross ? 2 : 1}}, rgb(0x9c3038));
  return outlined(image);
}

void draw_features(Image& image, const Person& who, Mood mood) {
  const Color brow = shaded(who.hair, -0.35F);
  const int slant = mood == Mood::cross ? 1 : 0;
  for (const int side : {-1, 1}) {
    const int x = side < 0 ? 14 : 23;
    if (mood == Mood::glad) {
      image.paste(pixel_art({".##.", "#..#"}, {{'#', ink}}), {x - (side < 0 ? 1 : 0), 19});
    } else {
      image.rectangle({{x, 19}, {3, 2}}, cream).rectangle({{x + 1, 19}, {1, 2}}, ink);
      image.rectangle({{x, 18}, {3, 1}}, ink);
    }
    for (int along = 0; along < 4; ++along) {
      const int column = side < 0 ? 17 - along : 22 + along;
      image.rectangle({{column, 16 + slant * (1 - along * 2 / 3)}, {1, 1}}, brow);
    }
    image.disc({20 + 6.5F * static_cast<float>(side), 24}, 2,
               rgb(0xe05050).faded(mood == Mood::plain ? 0.2F : 0.4F));
  }
  image.rectangle({{19, 22}, {2, 2}}, shaded(who.skin, -0.25F));
  const std::array<Swatch, 2> lips{{{'#', rgb(0x8c2c34)}, {'w', cream}}};
  using Rows = std::array<std::string_view, 3>;
  const Rows mouth = mood == Mood::glad    ? Rows{"######", "#wwww#", ".####."}
                     : mood == Mood::cross ? Rows{".####.", "#wwww#", "######"}
                                           : Rows{"", ".####.", ""};
  image.paste(pixel_art(mouth, lips), {17, 25});
}

Image portrait(const Person& who, Mood mood, Color backdrop) {
  Image bust({40, 40});
  bust.disc({20, 48}, 17, who.cloth);
  if (who.headgear == Headgear::bun) {
    bust.disc({29, 9}, 5.4F, shaded(who.hair, -0.2F)).rectangle({{13, 36}, {14, 4}}, cream);
  }
  if (who.headgear == Headgear::hood) bust.disc({20, 19}, 15, who.cloth);
  bust.disc({20, 18}, 11.6F, who.hair)
      .disc({20, 31}, 3.8F, shaded(who.skin, -0.25F))
      .disc({20, 21}, 9.6F, who.skin)
      .disc({14, 10.5F}, 4.6F, who.hair)
      .disc({25, 10}, 4.6F, who.hair)
      .rectangle({{12, 8}, {5, 1}}, shaded(who.hair, 0.3F));
  if (who.headgear == Headgear::cap) {
    bust.disc({20, 30}, 7, who.hair).disc({13, 26}, 3.4F, who.hair).disc({27, 26}, 3.4F, who.hair);
    bust.rectangle({{9, 5}, {22, 7}}, rgb(0x5c4c64)).rectangle({{6, 11}, {28, 3}}, rgb(0x44384c));
  }
  draw_features(bust, who, mood);
  return Image(bust.size(), shaded(backdrop, -0.4F))
      .disc({20, 22}, 19, backdrop)
      .paste(outlined(bust), {});
}

}  // namespace

void draw_people(Scenes& scenes) {
  Atlas& atlas = scenes.atlas();
  atlas.add("odile", portrait(odile, Mood::plain, rgb(0x7c6450)));
  atlas.add("odile glad", portrait(odile, Mood::glad, rgb(0x5c8c58)));
  atlas.add("odile cross", portrait(odile, Mood::cross, rgb(0xa03c3c)));
  atlas.add("bram", portrait(bram, Mood::plain, rgb(0x9c6034)));
  atlas.add("traveller", portrait(traveller, Mood::plain, rgb(0x586078)));
  atlas.add("odile standing", figure(odile, Mood::plain));
  atlas.add("odile beaming", figure(odile, Mood::glad));
  atlas.add("odile fuming", figure(odile, Mood::cross));
  atlas.add("bram standing", figure(bram, Mood::plain));
  atlas.add("traveller standing", figure(traveller, Mood::plain));
}

}  // namespace inn
