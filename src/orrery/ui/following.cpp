// Elements that stay with an entity.
#include <orrery/rules/effects.hpp>
#include <orrery/ui/detail/widget.hpp>

namespace orrery::ui {
namespace detail {
namespace {

/// Across a wrapping edge where that is nearer. Empty behind the eye.
std::optional<Vec2> to_window(const FeedPlacement& feed, Vec3 point, const Space& space) {
  const Vec2 nearest = feed.camera.center + space.offset(feed.camera.center, point.xy());
  const Vec2 size = feed.area.size();
  const std::optional<Vec2> pixel = feed.camera.project(
      to_vec3(nearest, point.z), {static_cast<int>(size.x), static_cast<int>(size.y)});
  return pixel ? std::optional(*pixel + feed.area.min) : std::nullopt;
}

/// One entity's element in one feed.
class Pinned final : public Widget {
 public:
  Pinned(Vec2 point, const Rect& feed) : point_(point), feed_(feed) {}

 private:
  void arrange(Placed& placed, const Pass& pass) const override {
    placed.area = feed_;
    placed.clip = feed_;
    for (Placed& child : placed.children) {
      const Vec2 pivot = child.node->pivot.value_or(pivots::bottom);
      const Vec2 corner = whole(point_ - child.wanted * Vec2{pivot.x, 1 - pivot.y}) +
                          child.pixels(child.node->offset);
      detail::arrange(child, {corner, corner + child.wanted}, feed_, pass);
    }
  }
  void draw(const Placed& placed, const Pass& pass) const override {
    const bool whole_inside = std::ranges::all_of(placed.children, [&](const Placed& child) {
      return overlap(child.area, feed_) == child.area;
    });
    Widget::draw(placed, whole_inside ? pass : pass.within(feed_));
  }

  Vec2 point_;
  Rect feed_;
};

class Follower final : public Widget {
 public:
  Follower(Followed whom, std::function<Element(Entity)> content)
      : whom_(whom), content_(std::move(content)) {}

 private:
  [[nodiscard]] std::vector<Entity> entities(const World& world) const {
    std::vector<Entity> found;
    if (whom_.effect) {
      world.query<const Effects>().each([&](Entity entity, const Effects& effects) {
        if (effects.has(whom_.effect)) found.push_back(entity);
      });
      std::ranges::sort(found);
    }
    if (whom_.name) found.push_back(world.named(whom_.name));
    found.push_back(whom_.entity);
    return found;
  }

  [[nodiscard]] Elements children(const Node& /*node*/, const Pass& pass) const override {
    const Painting& painting = *pass.painting;
    Elements pinned;
    if (painting.feeds == nullptr) return pinned;
    for (const Entity entity : entities(painting.current)) {
      const std::optional<Vec3> position = painting.position_of(entity);
      if (!position) continue;
      for (const FeedPlacement& feed : painting.feeds->placements()) {
        const std::optional<Vec2> point = to_window(feed, *position + whom_.offset, painting.space);
        if (!point || !feed.area.grown(feed.area.size() / 4).contains(*point)) continue;
        pinned.push_back(
            make(std::make_shared<Pinned>(*point, feed.area), Flow::stack, {content_(entity)})
                .key(fmt::format("{} {}", entity.id(), feed.feed)));
      }
    }
    return pinned;
  }
  Vec2 measure(Placed& placed, float /*room*/, const Pass& pass) const override {
    Widget::measure(placed, static_cast<float>(pass.frame->size().x), pass);
    return {};
  }
  [[nodiscard]] bool floats() const override { return true; }

  Followed whom_;
  std::function<Element(Entity)> content_;
};

}  // namespace
}  // namespace detail

Element following(Followed whom, std::function<Element(Entity)> content) {
  return detail::make(std::make_shared<detail::Follower>(whom, std::move(content)));
}

Element following(Followed whom, Element content) {
  return following(whom, [kept = std::move(content)](Entity) { return kept; });
}

}  // namespace orrery::ui
