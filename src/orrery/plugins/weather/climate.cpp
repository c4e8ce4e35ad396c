#include <orrery/plugins/weather/climate.hpp>

#include <cmath>

#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>

namespace orrery {
namespace {

/// Keys beside the seed.
enum WeatherDraw : std::uint8_t { spell_draw = 1, warmth_draw, veer_draw, breeze_draw };

constexpr float midsummer = 0.375F;  ///< of the year
constexpr float deepest_snow = 1.5F;

struct NamedSpell {
  std::string_view name;
  WeatherSpell spell;
};

NamedSpell between(const NamedSpell& from, const NamedSpell& to, double progress) {
  if (!(progress < 1)) return to;
  const auto part = static_cast<float>(progress);
  const float share = part * part * (3 - 2 * part);
  NamedSpell both = share < 0.5F ? from : to;
  for (const auto field :
       {&WeatherSpell::clouds, &WeatherSpell::fog, &WeatherSpell::wind, &WeatherSpell::warmth})
    both.spell.*field = mix(from.spell.*field, to.spell.*field, share);
  // Clouds come before their rain, and outlast it.
  both.spell.falls = mix(from.spell.falls, to.spell.falls,
                         to.spell.falls > from.spell.falls ? share * share : share * (2 - share));

  return both;
}

NamedSpell drawn_spell(const Forecast& forecast, double slot) {
  const Climate& climate = forecast.climate;
  const Instant when = forecast.almanac.at(slot * climate.spell_hours / 24);
  float left = 0;
  for (const auto& [name, spell] : climate.spells) left += by_season(when, spell.chances);
  left *= hash_random(forecast.seed, int{spell_draw}, static_cast<std::int64_t>(slot)).unit();
  NamedSpell last;
  for (const auto& [name, spell] : climate.spells) {
    const float chance = by_season(when, spell.chances);
    if (chance > 0) last = {name, spell};
    left -= chance;
    if (left < 0) break;
  }
  return last;
}

/// The temperature that no spell has touched.
struct Warmths {
  /// With all of the temperature as its `warmth`, so that it eases as the rest does.
  [[nodiscard]] NamedSpell under(NamedSpell one) const {
    WeatherSpell& spell = one.spell;
    spell.warmth =
        lesser(of_day + of_hour * (1 - 0.6F * spell.clouds) + spell.warmth, spell.warmest);
    return one;
  }

  float of_day = 0;
  float of_hour = 0;  ///< under a clear sky
};

/// With the first `count` orders. Only the last few can still be easing.
NamedSpell spell_at(const Forecast& forecast, const Warmths& warmths, double days,
                    std::size_t count, int depth = 0) {
  const auto natural = [&] {
    const double slots = days * 24 / clamp_number(forecast.climate.spell_hours, 0.1F, 1e5F);
    const double slot = std::floor(slots);
    const NamedSpell now = warmths.under(drawn_spell(forecast, slot));
    return slots - slot < 0.25
               ? between(warmths.under(drawn_spell(forecast, slot - 1)), now, (slots - slot) * 4)
               : now;
  };
  if (count == 0) return natural();
  const SpellOrder& order = forecast.orders[count - 1];
  const auto& spells = forecast.climate.spells;
  const auto found =
      std::ranges::find_if(spells, [&](const auto& one) { return order.spell.spells(one.first); });
  const NamedSpell ordered =
      found != spells.end() ? warmths.under({found->first, found->second}) : natural();
  if (days - order.days >= order.easing || depth == 8) return ordered;
  return between(spell_at(forecast, warmths, days, count - 1, depth + 1), ordered,
                 (days - order.days) / order.easing);
}

float colder_in(std::size_t band, const Climate& climate) {
  return (climate.highest - climate.lowest) * climate.lapse * static_cast<float>(band) / 7;
}

float in_band(const GroundCover::Bands& bands, float height, const Climate& climate) {
  const float place =
      clamp_number(7 * (height - climate.lowest) / (climate.highest - climate.lowest), 0, 7);
  const int below = std::min(static_cast<int>(place), 6);
  return mix(bands[below], bands[below + 1], place - static_cast<float>(below));
}

/// The rates are in metres an hour, and for each degree.
void weather_for(float hours, const Conditions& now, const Climate& climate, GroundCover& cover) {
  const float lay = cover.snow[0];
  for (std::size_t band = 0; band < cover.snow.size(); ++band) {
    const float colder = colder_in(band, climate);
    const float warmth = now.temperature - colder;
    const float melts = greater(warmth, 0) * 0.0009F * (1 + now.falls);
    cover.snow[band] = clamp_number(
        cover.snow[band] + (0.03F * now.falls * now.frozen_share(colder) - melts) * hours, 0,
        deepest_snow);
    cover.ice[band] =
        clamp_number(cover.ice[band] - warmth * (warmth < 0 ? 0.0004F : 0.0008F) * hours, 0, 0.4F);
  }
  const float wets =
      0.9F * now.falls * (1 - now.frozen_share()) + (cover.snow[0] < lay ? 0.35F : 0);
  const float dries = 0.04F + 0.01F * greater(now.temperature, 0) * (1 - now.clouds);
  cover.wetness = clamp_number(cover.wetness + (wets - dries) * hours, 0, 1);
}

/// The hour from which the cover of that hour is added up. It is the same for a whole year.
std::int64_t first_hour_for(std::int64_t hour, const Almanac& almanac) {
  constexpr double mid_july = 197;
  constexpr double settling_days = 30;
  const double summer = mid_july + (almanac.site.latitude < 0 ? real_year / 2 : 0);
  const double orbit = almanac.at(static_cast<double>(hour) / 24).orbit;
  const double last = summer + std::floor((orbit - summer) / real_year) * real_year;
  const auto first = static_cast<double>(almanac.first_day);
  const double days = first + (last - first) / std::max(almanac.orbit_per_day, 0.1) - settling_days;
  // The bounds matter only at the calendar's very ends.
  return static_cast<std::int64_t>(std::clamp(
      std::floor(days * 24), static_cast<double>(hour - 90'000), static_cast<double>(hour)));
}

}  // namespace

Result<> Climate::keep_to(const std::string& spell) {
  if (spell.empty()) return {};
  if (!spells.contains(spell)) {
    std::vector<std::string> known;
    known.reserve(spells.size());
    for (const auto& entry : spells) known.push_back(entry.first);
    return Error{ErrorCode::not_found, unknown_name("spell", spell, known)};
  }
  for (auto& [name, one] : spells) one.chances.fill(name == spell ? 1 : 0);
  return {};
}

std::map<std::string, WeatherSpell> standard_spells() {
  return {
      {"clear", {.clouds = 0.08F, .wind = 0.6F, .chances = {3, 4, 3, 2}}},
      {"fair", {.clouds = 0.42F, .chances = {4, 5, 3, 2}}},
      {"overcast", {.clouds = 0.92F, .wind = 1.2F, .warmth = -1, .chances = {2, 1, 3, 3}}},
      {"fog",
       {.clouds = 0.3F, .fog = 1, .wind = 0.15F, .warmth = -2, .chances = {0.7F, 0.3F, 1.5F, 1}}},
      {"rain",
       {.clouds = 1,
        .falls = 0.55F,
        .fog = 0.15F,
        .wind = 1.4F,
        .warmth = -2,
        .chances = {2, 1, 2.5F, 3}}},
      {"storm",
       {.clouds = 1,
        .falls = 1,
        .fog = 0.1F,
        .wind = 3.5F,
        .warmth = -3,
        .chances = {0.3F, 0.6F, 0.6F, 0.5F}}},
      {"snow",
       {.clouds = 0.7F, .falls = 0.7F, .fog = 0.05F, .wind = 0.7F, .warmest = -3, .chances = {}}}};
}

Result<> Climate::check() const {
  const auto wrong = [](std::string why) { return Error{ErrorCode::malformed, std::move(why)}; };
  const auto is_within = [](float number, float least, float most) {
    return number >= least && number <= most;
  };
  if (!(magnitude(mean) + magnitude(yearly_swing) + magnitude(daily_swing) + magnitude(lapse) +
            length(wind) + magnitude(gustiness) <
        1e6F))
    return wrong("a climate's temperatures and winds must be finite, and below a million.");
  if (!is_within(highest - lowest, 1e-3F, 1e7F)) return wrong("`highest` must be above `lowest`.");
  if (!is_within(gust_size, 1e-3F, 1e6F) || !is_within(shelter, 0, 1e6F))
    return wrong("give a `gust_size` above 0, and a `shelter` from 0.");
  if (!is_within(spell_hours, 0.1F, 1e5F)) return wrong("give `spell_hours` from 0.1 to 100000.");
  std::array<float, 4> chances{};
  for (const auto& [name, spell] : spells) {
    if (!is_within(spell.clouds, 0, 1) || !is_within(spell.falls, 0, 1) ||
        !is_within(spell.fog, 0, 1))
      return wrong(
          fmt::format("in the spell \"{}\", give `clouds`, `falls` and `fog` from 0 to 1.", name));
    if (!is_within(spell.wind, 0, 1e3F) || !is_within(spell.warmth, -1e3F, 1e3F) ||
        !is_within(spell.warmest, -1e3F, 1e6F))
      return wrong(
          fmt::format("in the spell \"{}\", `wind`, `warmth` or `warmest` is out of range.", name));
    for (std::size_t season = 0; season < 4; ++season) {
      if (!is_within(spell.chances[season], 0, 1e6F))
        return wrong(fmt::format("the spell \"{}\" needs `chances` from 0.", name));
      chances[season] += spell.chances[season];
    }
  }
  if (std::ranges::min(chances) > 0) return {};
  return wrong("in each season, some spell must have a chance above 0.");
}

float GroundCover::snow_at(float height, const Climate& climate) const {
  return in_band(snow, height, climate);
}
float GroundCover::ice_at(float height, const Climate& climate) const {
  return in_band(ice, height, climate);
}

Conditions Forecast::at(double days) const {
  const Instant when = almanac.at(days);
  const auto given =
      std::ranges::upper_bound(orders, when.days, {}, &SpellOrder::days) - orders.begin();
  const auto wandering = [&](WeatherDraw draw, double each) {
    return smooth_noise(hash_random(seed, int{draw}).state, when.days / each);
  };
  const Warmths warmths{climate.mean +
                            climate.yearly_swing * cos(tau * (when.share_of_year() - midsummer)) +
                            3 * wandering(warmth_draw, 4),
                        climate.daily_swing * cos(tau * (when.hour() - 15) / 24)};
  const auto [name, spell] = spell_at(*this, warmths, when.days, given);
  const Vec2 wind = rotated(climate.wind, 0.9F * wandering(veer_draw, 1.3)) *
                    (spell.wind * (1 + 0.3F * wandering(breeze_draw, 0.3)));
  return {name.empty() ? Name() : Name(std::string(name)),
          spell.clouds,
          spell.falls,
          spell.fog,
          spell.warmth,
          wind};
}

GroundCover Forecast::cover_at(double days, CoverMemory& memory) const {
  const double hours = almanac.at(days).days * 24;
  const auto hour = static_cast<std::int64_t>(std::floor(hours));
  const std::int64_t first = first_hour_for(hour, almanac);
  if (!memory.hour || *memory.hour > hour || first_hour_for(*memory.hour, almanac) != first) {
    memory = {first};
    for (std::size_t band = 0; band < memory.cover.snow.size(); ++band) {
      if (climate.mean + climate.yearly_swing - colder_in(band, climate) < 1)
        memory.cover.snow[band] = deepest_snow;
    }
  }
  for (; *memory.hour < hour; ++*memory.hour)
    weather_for(1, at(static_cast<double>(*memory.hour) / 24), climate, memory.cover);
  GroundCover cover = memory.cover;
  weather_for(static_cast<float>(hours - std::floor(hours)), at(static_cast<double>(hour) / 24),
              climate, cover);
  return cover;
}

}  // namespace orrery
