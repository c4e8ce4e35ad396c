#include <orrery/plugins/land/land.hpp>

#include <fmt/format.h>

#include <cmath>

#include <orrery/codec/node.hpp>
#include <orrery/contracts/liquid.hpp>
#include <orrery/contracts/placement.hpp>
#include <orrery/core/hash.hpp>
#include <orrery/core/noise.hpp>
#include <orrery/core/random.hpp>

namespace orrery {
namespace {

float height_of_profile(std::span<const Vec2> profile, float x) {
  if (profile.empty()) return 0;
  const auto next = std::ranges::upper_bound(profile, x, {}, &Vec2::x);
  if (next == profile.begin()) return next->y;
  const Vec2 before = *(next - 1);
  return next == profile.end() ? before.y
                               : mix(before.y, next->y, (x - before.x) / (next->x - before.x));
}

LandHeights heights_of(const Landform& form, std::span<const std::pair<Vec3, Pond>> ponds) {
  const auto steps = [&](Vec2 point) {
    return Int2{static_cast<int>(std::floor(point.x / form.step)),
                static_cast<int>(std::floor(point.y / form.step))};
  };
  LandHeights land{steps(form.area.min), steps(form.area.max) - steps(form.area.min) + Int2{2, 2},
                   form.step, form.seepage};
  for (int i = 0; i < land.size.x * land.size.y; ++i) {
    const Vec2 point = to_vec2(land.first + Int2{i % land.size.x, i / land.size.x}) * form.step;
    float height = height_of_profile(form.profile, point.x);
    if (form.hills > 0)
      height += form.hills * rough_noise(form.seed, point / form.hill_size, 2, 0, 0.35F);
    bool lined = false;
    for (const auto& [at, pond] : ponds) {
      const Vec2 offset = point - Vec2{at.x, at.z};
      if (!pond.room().contains(offset)) continue;
      const float reach = pond.reach(offset);
      const float within = greater(1 - reach * reach, 0);
      const float bank = clamp((reach - 1.15F) / 0.6F, 0, 1);
      const float dug =
          mix(at.y - pond.depth * within * (2 - within), height, bank * bank * (3 - 2 * bank));
      height = lined ? lesser(height, dug) : dug;
      lined = lined || reach < 1;
    }
    land.heights.push_back(height);
    land.lined.push_back(lined ? 1 : 0);
  }
  return land;
}

Result<> shape_the_land(Resource<const Landform> form, Resource<const LandHeights> land,
                        Query<const Position, const Pond> all, Changes changes) {
  std::uint64_t key = hash_value(ValueView::of(*form));
  std::vector<std::pair<Vec3, Pond>> ponds;
  for (const auto [entity, at, pond] : all) {
    ORRERY_TRY(pond.check());
    const Rect shore = Rect::around({at.x, at.z}, pond.size * 1.2F);
    if (!(form->area.contains(shore.min) && form->area.contains(shore.max) &&
          magnitude(at.y) < 1e6F))
      return Error{ErrorCode::malformed,
                   fmt::format("the Pond at ({}, {}, {}) does not lie within the Landform's "
                               "`area`, with a tenth of its size to spare on each side.",
                               at.x, at.y, at.z)};
    ponds.emplace_back(at.xyz(), pond);
    key += hash_random(hash_value(ValueView::of(at)), hash_value(ValueView::of(pond))).state;
  }
  if (key == land->key) return {};
  ORRERY_TRY(form->check());
  LandHeights made = heights_of(*form, ponds);
  made.key = key;
  changes.set_resource(std::move(made));
  return {};
}

}  // namespace

Result<> Landform::check() const {
  const auto wrong = [](const char* why) {
    return Error{ErrorCode::malformed, std::string("landform: ") + why};
  };
  const Vec2 size = area.size();
  if (!(step >= 0.01F && step <= 1000)) return wrong("give a `step` from 0.01 to 1,000.");
  if (!(size.x >= 0 && size.y >= 0 && length(area.min) < 1e6F &&
        (size.x / step + 3) * (size.y / step + 3) <= most_points))
    return wrong(
        "give an `area` from its least corner to its greatest, within a million metres and of at "
        "most 4 million steps.");
  if (!(hills >= 0 && hills < 1e4F && hill_size >= 0.01F && seepage >= 0 && seepage < 100))
    return wrong(
        "give `hills` from 0 to 10,000, a `hill_size` from 0.01, and a `seepage` from 0 to 100.");
  for (std::size_t i = 0; i < profile.size(); ++i) {
    if (!(length(profile[i]) < 1e6F) || (i > 0 && profile[i].x < profile[i - 1].x))
      return wrong("the `profile` must run from left to right, within a million metres.");
  }
  return {};
}

LandGround::LandGround(const LandHeights* land) : land_(land) {
  if (land == nullptr || land->size.x < 2 || land->size.y < 2 || !(land->step > 0) ||
      std::ssize(land->heights) != std::int64_t{land->size.x} * land->size.y ||
      land->lined.size() != land->heights.size())
    land_ = nullptr;
}

Vec2 LandGround::place_of(Vec2 point) const {
  const Vec2 place = point / land_->step - to_vec2(land_->first);
  const Vec2 last = to_vec2(land_->size - Int2{1, 1}) * 0.999999F;
  return {clamp_number(place.x, 0, last.x), clamp_number(place.y, 0, last.y)};
}

float LandGround::side_height(Vec2 point) const {
  if (land_ == nullptr) return 0;
  const Vec2 place = place_of(point);
  const Int2 cell{static_cast<int>(place.x), static_cast<int>(place.y)};
  const Vec2 share = place - to_vec2(cell);
  const float* near = &land_->heights[static_cast<std::size_t>(cell.y) * land_->size.x + cell.x];
  const float* far = near + land_->size.x;
  return mix(mix(near[0], near[1], share.x), mix(far[0], far[1], share.x), share.y);
}

Vec2 LandGround::depths() const {
  if (land_ == nullptr) return Ground::depths();
  return to_vec2({land_->first.y + 1, land_->first.y + land_->size.y - 3}) * land_->step;
}

float LandGround::seepage(Vec2 point) const {
  constexpr float brink = 100;
  if (land_ == nullptr) return 0;
  if (!Rect{to_vec2(land_->first), to_vec2(land_->first + land_->size - Int2{1, 1})}.contains(
          point / land_->step))
    return brink;
  const Vec2 place = place_of(point) + Vec2{0.5F, 0.5F};
  const std::size_t index =
      static_cast<std::size_t>(place.y) * land_->size.x + static_cast<std::size_t>(place.x);
  return land_->lined[index] != 0 ? 0 : land_->seepage;
}

Vec3 LandGround::normal(Vec2 point) const {
  const float step = side_step();
  const auto fall = [&](Vec2 way) { return side_height(point - way) - side_height(point + way); };
  return normalized(Vec3{fall({step, 0}), 2 * step, fall({0, step})});
}

std::optional<GroundHit> LandGround::ray(Vec3 from, Vec3 to, Overlooked /*things*/) const {
  const auto above = [&](float fraction) {
    const Vec3 point = mix(from, to, fraction);
    return point.y - side_height({point.x, point.z});
  };
  const int steps = static_cast<int>(clamp_number(2 * length(to - from) / side_step(), 1, 4096));
  float before = above(0);
  for (int i = 1; i <= steps; ++i) {
    const float now = above(static_cast<float>(i) / static_cast<float>(steps));
    if (now < 0 || before < 0) {
      const float fraction =
          (static_cast<float>(i - 1) + (before > 0 ? before / (before - now) : 0)) /
          static_cast<float>(steps);
      const Vec3 point = mix(from, to, fraction);
      return GroundHit{fraction, normal({point.x, point.z})};
    }
    before = now;
  }
  return std::nullopt;
}

void Land::install(Setup& setup) {
  setup.world().set_resource(form_);
  setup.kinds().section<Landform>("landform", [](const Landform& given, const Node& node) {
    const Result<> sound = given.check();
    return sound ? std::vector<Error>() : std::vector{node.error(sound.error().message)};
  });
  setup.kinds().supply<Pond>(Position{});
  setup.provide<Ground, LandGround>();
  setup.on_entry({"lay out the land", shape_the_land});
  setup.add(during(Phase::pre_update, System("shape the land", shape_the_land)));
}

}  // namespace orrery
