#include <orrery/plugins/particles/particles.hpp>

#include <orrery/contracts/air.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/contracts/space.hpp>
#include <orrery/core/random.hpp>
#include <orrery/game/last_places.hpp>
#include <orrery/game/prepared_system.hpp>
#include <orrery/rules/commands.hpp>

namespace orrery {
namespace {

/// How far an emitter may stray from its Spray before it begins another: metres, and about radians.
constexpr float most_astray = 0.02F;
constexpr float most_turned = 0.05F;
constexpr float most_gusted = 0.25F;  ///< metres a second

struct Nozzle {
  Vec3 place;
  Vec2 heading;
};

/// Nothing if it has no place that is a number.
std::optional<Nozzle> nozzle_of(const Position& position, const Rotation* rotation, Vec3 offset,
                                Vec2 heading) {
  const Vec3 place = position.xyz() + (rotation != nullptr ? rotation->turn * offset : offset);
  if (heading == Vec2{} && rotation != nullptr) heading = rotation->facing();
  if (!(length(place) < 1e18F)) return std::nullopt;
  const bool is_way = length(heading) > 0 && length(heading) < 1e18F;
  return Nozzle{place, is_way ? normalized(heading) : Vec2{1, 0}};
}

Vec3 way_between(const Space& space, Vec3 from, Vec3 to) {
  return to_vec3(space.offset(from.xy(), to.xy()), to.z - from.z);
}

bool goes_on(const Spray& spray, const ParticleEmitter& emitter, const Nozzle& nozzle, Time time,
             const Space& space) {
  const float seconds = static_cast<float>(time.tick + 1 - spray.since) * time.dt();
  const Vec3 astray = way_between(space, spray.from + spray.velocity * seconds, nozzle.place);
  return spray.style == emitter.style && spray.tint == emitter.tint &&
         length(astray) <= most_astray && length(spray.heading - nozzle.heading) <= most_turned;
}

using Emitters =
    Query<const ParticleEmitter, const Position, Optional<const Rotation>, Optional<Emitting>>;

/// What one tick's work on the Sprays needs.
struct Spraying {
  Result<> burst(const Commands<Burst>& bursts, const Lookup<const Position>& positions,
                 const Lookup<const Rotation>& rotations, const LastPlaces& last_places) const {
    std::uint64_t ordinal = 0;
    for (const auto& [one, player] : bursts) {
      ORRERY_TRY(styles.check(one.style));
      const Position* position = positions.get(one.entity);
      const Rotation* rotation = rotations.get(one.entity);
      if (one.entity && position == nullptr) {
        const LastPlaces::Entry* last = last_places.find(one.entity);
        if (last == nullptr) continue;
        position = &last->position;
        rotation = last->rotation ? &*last->rotation : nullptr;
      }
      const auto nozzle =
          nozzle_of(position != nullptr ? *position : Position{}, rotation, one.at, one.heading);
      if (!nozzle) continue;
      spawner.spawn(Spray{one.style,
                          hash_random(seed.value, time.tick, ordinal++).state,
                          time.tick,
                          time.tick,
                          nozzle->place,
                          {},
                          nozzle->heading,
                          one.tint,
                          {},
                          wind_for(one.style, nozzle->place)});
    }
    return {};
  }

  Result<> emit(const Emitters& emitters, std::span<const Teleported> teleports) const {
    for (auto [entity, emitter, position, rotation, emitting] : emitters) {
      const auto nozzle = nozzle_of(position, rotation, emitter.offset, emitter.heading);
      if (!emitter.on || !nozzle) {
        if (emitting != nullptr) *emitting = {};
        continue;
      }
      const Spray* spray = emitting != nullptr ? sprays.get<Spray>(emitting->spray) : nullptr;
      const bool unbroken =
          spray != nullptr && spray->until == Spray::open && spray->source == entity;
      const Vec3 wind = wind_for(emitter.style, nozzle->place);
      if (unbroken && goes_on(*spray, emitter, *nozzle, time, space) &&
          !(length(wind - spray->wind) > most_gusted)) {
        emitting->last = nozzle->place;
        continue;
      }
      ORRERY_TRY(styles.check(emitter.style));
      const bool came = unbroken && std::ranges::count(teleports, entity, &Teleported::entity) == 0;
      const Vec3 from = came ? emitting->last : nozzle->place;
      const Entity next = spawner.spawn(
          Spray{emitter.style, hash_random(seed.value, entity.id()).state, time.tick, Spray::open,
                from, way_between(space, from, nozzle->place) / time.dt(), nozzle->heading,
                emitter.tint, entity, wind});
      if (emitting != nullptr) {
        *emitting = {next, nozzle->place};
      } else {
        spawner.set(entity, Emitting{next, nozzle->place});
      }
    }
    return {};
  }

  /// Closes those whose emitters have stopped or gone on to another, and despawns the spent.
  void retire(const Emitters& emitters) const {
    sprays.each([&](Entity entity, const Spray& spray) {
      if (spray.until == Spray::open) {
        const auto row = emitters.get(spray.source);
        const Emitting* emitting = row ? std::get<4>(*row) : nullptr;
        if (emitting != nullptr && emitting->spray == entity) return;
        Spray closed = spray;
        closed.until = time.tick;
        return spawner.set(entity, closed);
      }
      const ParticleStyle* style = styles.find(spray.style);
      if (style == nullptr || time.tick > spray.until + time.ticks_in(style->life.high)) {
        spawner.despawn(entity);
      }
    });
  }

  [[nodiscard]] Vec3 wind_for(Name name, Vec3 place) const {
    const ParticleStyle* style = styles.find(name);
    return style != nullptr && style->windblown ? air.wind(place) : Vec3{};
  }

  const ParticleStyles& styles;
  const Air& air;
  Time time;
  Seed seed;
  const Space& space;
  const Query<const Spray>& sprays;
  const Spawner& spawner;
};

}  // namespace

void Particles::install(Setup& setup) {
  const auto styles = std::make_shared<const ParticleStyles>(definition_, setup.mistakes());
  const auto prepare = [styles](Access& access) {
    access.service<CommandTypes>().check_with<Burst>(
        [styles](const Burst& burst) { return styles->check(burst.style); });
  };
  const auto run = [styles](Time time, Resource<const Seed> seed, Resource<const Space> space,
                            Commands<Burst> bursts, Events<Teleported> teleports, Emitters emitters,
                            Query<const Spray> sprays, Lookup<const Position> positions,
                            Lookup<const Rotation> rotations,
                            Resource<const LastPlaces> last_places, Provided<Air> air,
                            Spawner spawner) -> Result<> {
    const Spraying spraying{*styles, *air, time, *seed, *space, sprays, spawner};
    ORRERY_TRY(spraying.burst(bursts, positions, rotations, *last_places));
    ORRERY_TRY(spraying.emit(emitters, teleports));
    spraying.retire(emitters);
    return {};
  };
  setup.kinds().supply<ParticleEmitter>(Position{});
  keep_last_places<Burst>(setup);
  setup.add(at_end_of(Phase::post_update, PreparedSystem("particles", prepare, run)));
}

}  // namespace orrery
