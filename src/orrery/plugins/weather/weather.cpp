#include <orrery/plugins/weather/weather.hpp>

#include <cmath>

#include <orrery/codec/node.hpp>
#include <orrery/core/log.hpp>
#include <orrery/plugins/calendar/heavens.hpp>
#include <orrery/plugins/motion/velocity.hpp>
#include <orrery/plugins/weather/winds.hpp>
#include <orrery/rules/commands.hpp>
#include <orrery/rules/moments.hpp>

namespace orrery {
namespace detail {

/// A resource: what the rules last heard.
struct WeatherTold {
  Name spell;
  bool snow = false;
  bool wet = false;
  bool ice = false;
};

}  // namespace detail

namespace {

constexpr std::size_t most_orders = 256;

void work_out(WeatherNow& now, const Climate& climate, const Almanac& almanac, Time time,
              Seed seed) {
  const Instant when = almanac.now(time);
  const Forecast forecast{climate, almanac, seed.value, now.orders};
  now.conditions = forecast.at(when.days);
  now.cover = forecast.cover_at(when.days, now.memory);
  now.sunshine = greater(toward_sun(when).z, 0) * (1 - now.conditions.clouds);
}

/// What has begun goes on until half of it is left, so that nothing flickers.
detail::WeatherTold state_of(const WeatherNow& now, const detail::WeatherTold& before) {
  const auto holds = [](bool held, float amount, float enough) {
    return amount > (held ? enough / 2 : enough);
  };
  return {now.conditions.spell, holds(before.snow, now.cover.snow[0], GroundCover::lying_snow),
          holds(before.wet, now.cover.wetness, 0.4F),
          holds(before.ice, now.cover.ice[0], GroundCover::bearing_ice)};
}

Result<> begin_weather(Time time, Resource<const Seed> seed, Resource<const Almanac> almanac,
                       Resource<const Climate> climate, Resource<WeatherNow> now,
                       Resource<detail::WeatherTold> told, Provided<Ground> ground) {
  if (ground->side_step() > 0 && !climate->side_view)
    return Error{ErrorCode::fault,
                 "the Land has Y up, and this Climate has Z up. Set its `side_view`."};
  if (now->memory.hour) return {};
  ORRERY_TRY(climate->check());
  work_out(*now, *climate, *almanac, time, *seed);
  *told = state_of(*now, {});
  return {};
}

void keep_weather(Time time, Resource<const Seed> seed, Resource<const Almanac> almanac,
                  Resource<const Climate> climate, Commands<SetWeather> orders,
                  Resource<WeatherNow> now, Notice<CalendarRefused> refused) {
  const double days = almanac->now(time).days;
  if (!now->orders.empty() && now->orders.back().days > days) {
    const SpellOrder latest{days, 0, now->orders.back().spell};
    std::erase_if(now->orders, [&](const SpellOrder& order) { return order.days >= days; });
    now->orders.push_back(latest);
  }
  for (const auto& [order, player] : orders) {
    if (!order.spell.empty() && !climate->spells.contains(order.spell)) {
      std::vector<std::string> known;
      known.reserve(climate->spells.size());
      for (const auto& [name, spell] : climate->spells) known.push_back(name);
      refused.on_return({unknown_name("spell", order.spell, known)});
      continue;
    }
    if (now->orders.size() == most_orders) now->orders.erase(now->orders.begin());
    const auto ticks = static_cast<double>(time.ticks_in(order.seconds));
    now->orders.push_back({days, ticks * std::max(almanac->days_per_tick, 0.0),
                           order.spell.empty() ? Name() : Name(order.spell)});
  }
  now->drift[0] += now->conditions.wind.x * time.dt();
  now->drift[1] += now->conditions.wind.y * time.dt();
  work_out(*now, *climate, *almanac, time, *seed);
}

void tell_the_weather(Resource<const WeatherNow> weather, Resource<detail::WeatherTold> told,
                      Notice<SpellBegan> began, Notice<SnowSettled> settled,
                      Notice<SnowMelted> melted, Notice<GroundSoaked> soaked,
                      Notice<GroundDried> dried, Notice<IceFormed> froze,
                      Notice<IceMelted> thawed) {
  const detail::WeatherTold now = state_of(*weather, *told);
  const detail::WeatherTold before = std::exchange(*told, now);
  if (now.spell != before.spell) began({now.spell});
  if (now.snow != before.snow) now.snow ? settled({}) : melted({});
  if (now.wet != before.wet) now.wet ? soaked({}) : dried({});
  if (now.ice != before.ice) now.ice ? froze({}) : thawed({});
}

void blow_about(Time time, Provided<Air> air,
                Query<Velocity, const Position, const Windblown, Without<Dormant>> things) {
  things.each([&](Velocity& velocity, const Position& at, const Windblown& blown) {
    const Vec3 now = mix(air->wind(at.xyz()), velocity.xyz(),
                         exp(-clamp_number(blown.drag, 0, 1e6F) * time.dt()));
    velocity = {now.x, now.y, now.z};
  });
}

}  // namespace

Vec2 WeatherNow::drift_within(float period, float seconds_later) const {
  const auto within = [&](double metres) {
    return static_cast<float>(metres - std::floor(metres / period) * period);
  };
  return Vec2{within(drift[0]), within(drift[1])} + conditions.wind * seconds_later;
}

void Weather::install(Setup& setup) {
  setup.world().set_resource(climate_);
  setup.kinds().section<Climate>("climate", [](const Climate& given, const Node& node) {
    const Result<> sound = given.check();
    return sound ? std::vector<Error>() : std::vector{node.error(sound.error().message)};
  });
  setup.kinds().supply<Windblown>(Position{}, Velocity{});
  setup.provide<Air, WeatherAir>();
  setup.on_entry({"begin the weather", begin_weather});
  setup.add(during(Phase::pre_update, System("keep the weather", keep_weather)));
  setup.add(during(Phase::pre_update, System("tell the weather", tell_the_weather)));
  setup.add(during(Phase::pre_update, System("blow things about", blow_about)));
}

}  // namespace orrery
