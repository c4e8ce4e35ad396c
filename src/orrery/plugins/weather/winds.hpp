// The Weather's Air. Systems get it as `Provided<Air>`, and painters make one from the World.
#pragma once

#include <orrery/contracts/ground.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/ecs/query.hpp>
#include <orrery/plugins/weather/weather.hpp>

namespace orrery {

/// As things were when it was made. A parallel loop may use it.
class WeatherAir final : public Air {
  using Heats = Query<const Position, const Updraught>;
  using Breaks = Query<const Position, const Windbreak>;

 public:
  /// With no Weather it is still. The ground, such as a Survey, must outlast it.
  explicit WeatherAir(const World& world, const Ground* ground = nullptr);

  [[nodiscard]] bool is_still() const override { return now_ == nullptr; }
  [[nodiscard]] float rain() const override;
  [[nodiscard]] float damp() const override;
  [[nodiscard]] float temperature(Vec3 point) const override;

  class Source {
   public:
    explicit Source(Access& access);
    [[nodiscard]] WeatherAir make(const SystemRun& run) const;

   private:
    Resource<const WeatherNow>::Source now_;
    Resource<const Climate>::Source climate_;
    Resource<const Seed>::Source seed_;
    Provided<Ground>::Source ground_;
    Heats::Source heats_;
    Breaks::Source breaks_;
  };

 private:
  struct Plume {
    Entity entity;
    Vec3 at;
    Updraught warmth;
  };

  WeatherAir(const WeatherNow* now, const Climate* climate, const Seed* seed, const Ground* ground,
             const Heats& heats, const Breaks& breaks);
  [[nodiscard]] Vec3 wind_at(Vec3 point, float later) const override;
  /// Between the game's axes and those in which Z is up.
  [[nodiscard]] Vec3 upright(Vec3 way) const;
  [[nodiscard]] float exposure(Vec3 point) const;
  /// From 0 outside the column of air that rises from it to 1 at its foot.
  [[nodiscard]] float in_plume(const Plume& heat, Vec3 point) const;

  const WeatherNow* now_;
  const Climate* climate_;
  std::uint64_t key_ = 0;
  const Ground* ground_;
  std::vector<Plume> heats_;  ///< in order of entity, since they are added up
  std::vector<Bounds> breaks_;
};

}  // namespace orrery
