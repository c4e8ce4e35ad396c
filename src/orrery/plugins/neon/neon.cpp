#include <orrery/plugins/neon/neon.hpp>

#include <algorithm>
#include <set>

#include <orrery/contracts/blow.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/core/random.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace {

// As a Pen sets its text.
constexpr Int2 neon_letter{5, 8};
constexpr Int2 neon_advance{6, 10};

std::vector<NeonPiece> upright_pieces(const Neon& sign) {
  std::vector<NeonPiece> pieces;
  std::set<char> letters;
  for (const std::string& row : sign.layout) letters.insert(row.begin(), row.end());
  letters.erase(' ');
  letters.erase('.');
  for (int y = 0; y < std::ssize(sign.layout); ++y) {
    for (int x = 0; x < std::ssize(sign.layout[y]); ++x) {
      const auto found = letters.find(sign.layout[y][x]);
      if (found != letters.end())
        pieces.push_back({static_cast<int>(std::distance(letters.begin(), found)), {x, y}, {1, 1}});
    }
  }
  if (!sign.layout.empty()) return pieces;
  Int2 corner;
  for (const char byte : sign.text) {
    if ((byte & 0xc0) == 0x80 && !pieces.empty()) {
      pieces.back().letter += byte;
    } else if (byte == '\n') {
      corner = {0, corner.y + neon_advance.y};
    } else if (byte != '\r') {
      if (byte != ' ')
        pieces.push_back({static_cast<int>(pieces.size()), corner, neon_letter, {byte}});
      corner.x += neon_advance.x;
    }
  }
  return pieces;
}

Int2 extent_of_pieces(std::span<const NeonPiece> pieces) {
  Int2 size;
  for (const NeonPiece& piece : pieces)
    size = {std::max(size.x, piece.corner.x + piece.size.x),
            std::max(size.y, piece.corner.y + piece.size.y)};
  return size;
}

void switch_signs(Time time, Query<const Neon, Optional<const NeonTubes>> signs, Changes changes) {
  signs.each([&](Entity entity, const Neon& sign, const NeonTubes* tubes) {
    if (tubes == nullptr || tubes->on != sign.on)
      changes.set(entity, NeonTubes{sign.on, time.tick,
                                    tubes != nullptr ? tubes->broken : std::vector<NeonBreak>()});
  });
}

/// The whole tubes within reach, with the metres to each, from the nearest.
std::vector<std::pair<float, int>> tubes_near(const Neon& sign, const NeonTubes& tubes, Vec3 point,
                                              float reach) {
  const std::vector<NeonPiece> pieces = pieces_of(sign);
  const Vec2 dots = Vec2{point.x, -point.y} / sign.dot + to_vec2(extent_of_pieces(pieces)) / 2;
  std::vector<std::pair<float, int>> near;
  for (const NeonPiece& piece : pieces) {
    const Vec2 nearest =
        lesser(greater(dots, to_vec2(piece.corner)), to_vec2(piece.corner + piece.size));
    const float apart =
        length(to_vec3((dots - nearest) * sign.dot, greater(magnitude(point.z) - 0.3F, 0)));
    if (apart <= reach && std::ranges::count(tubes.broken, piece.tube, &NeonBreak::tube) == 0)
      near.emplace_back(apart, piece.tube);
  }
  std::ranges::sort(near);
  return near;
}

void break_tubes(Time time, Events<Blow> blows, Query<NeonTubes, const Neon, const Position> signs,
                 Notice<TubeBroke> broke) {
  if (blows.empty()) return;
  signs.each([&](Entity entity, NeonTubes& tubes, const Neon& sign, const Position& at) {
    for (const Blow& blow : blows) {
      const bool is_blast = blow.kind == Blow::Kind::blast;
      Tick when = time.tick;
      for (const auto& [apart, tube] :
           tubes_near(sign, tubes, blow.point - at.xyz(), is_blast ? blow.radius : 2 * sign.dot)) {
        if (std::ranges::count(tubes.broken, tube, &NeonBreak::tube) > 0) continue;
        tubes.broken.push_back({tube, when});
        broke.on_return({entity, tube});
        when += time.ticks_in(0.08F);
        if (!is_blast) break;
      }
    }
  });
}

}  // namespace

Int2 Neon::size() const { return extent_of_pieces(upright_pieces(*this)); }

std::vector<NeonPiece> pieces_of(const Neon& sign) {
  std::vector<NeonPiece> pieces = upright_pieces(sign);
  const int width = extent_of_pieces(pieces).x;
  for (NeonPiece& piece : pieces) {
    if (sign.reversed) piece.corner.x = width - piece.corner.x - piece.size.x;
  }
  return pieces;
}

float tube_light(const Neon& sign, const NeonTubes& tubes, int tube, Time time) {
  constexpr float unsteady = 0.45F;  // seconds
  const auto seconds_since = [&](Tick tick) {
    return static_cast<float>(static_cast<std::int64_t>(time.tick - tick)) * time.dt();
  };
  float alive = (seconds_since(tubes.since) - sign.pause * static_cast<float>(tube)) / unsteady;
  for (const NeonBreak& one : tubes.broken) {
    if (one.tube == tube) alive = lesser(alive, 1 - seconds_since(one.at) / unsteady);
  }
  if (!tubes.on || !(alive > 0)) return 0;
  if (alive >= 1) return 1;
  const auto flicker = static_cast<Tick>(time.seconds() * 20);
  return hash_random(flicker, tubes.since, tube).chance(0.25F + 0.5F * alive) ? 1 : 0.25F;
}

void NeonSigns::install(Setup& setup) {
  setup.kinds().supply<Neon>(Position{});
  setup.add(during(Phase::pre_update, System("switch signs", switch_signs)));
  setup.add(during(Phase::post_update, System("break tubes", break_tubes)));
}

}  // namespace orrery
