#include <orrery/frame/pixels/posed.hpp>

#include <algorithm>
#include <bit>
#include <utility>

#include <orrery/core/result.hpp>
#include <orrery/frame/pixels/detail/laying.hpp>

namespace orrery {

class PosedPainting::Maker final : public Easel {
 public:
  Maker(const Projection& projection, const PixelRect& area)
      : projection_(projection.parallel()), raster_(area) {
    raster_.dithers_ = true;
  }

  Pen part(int parent, Vec3 joint, bool loose) override {
    if (parent < no_part || parent > latest())
      stop("part {} cannot hang from part {}, which is not painted yet.", latest() + 1, parent);
    return part_at(parent, pixel_holding(projection_.project(joint).xy()), loose);
  }
  [[nodiscard]] int latest() const override { return static_cast<int>(made_.parts.size()) - 1; }

  Pen part_at(int parent, Int2 joint, bool loose) {
    if (made_.parts.size() == most_parts) stop("a PosedPainting has at most {} parts.", most_parts);
    gather();
    made_.parts.push_back({.parent = parent,
                           .joint = joint,
                           .first = static_cast<std::uint32_t>(made_.specks.size()),
                           .loose = loose});
    return {raster_, projection_};
  }

  void restore(Int2 pixel, Texel texel) {
    raster_.touch({pixel, {1, 1}});
    raster_.texels_[raster_.index_of(pixel)] = texel;
  }

  std::shared_ptr<const Contents> finish(int trim) {
    gather();
    close_joints();
    if (trim > 0) drop_hidden(trim);
    made_.compact.resize(made_.specks.size());
    for (Part& part : made_.parts) part.first = part.count = 0;
    std::uint32_t index = 0;
    for (const Speck& speck : made_.specks) {
      Part& part = made_.parts[speck.part];
      if (part.count++ == 0) part.first = index;
      ++index;
      part.reach = std::max(part.reach, speck.x * speck.x + speck.y * speck.y);
      if (speck.texel.emits()) part.emits = made_.emits = true;
      if (speck.texel.finish() == PixelFinish::mirror) made_.mirrors = true;
    }
    for (Part& part : made_.parts) {
      part.reach = static_cast<int>(square_root(static_cast<float>(part.reach))) + 3;
      arrange(part);
      compact(part);
    }
    made_.specks.shrink_to_fit();
    return std::make_shared<const Contents>(std::move(made_));
  }

 private:
  [[nodiscard]] bool is_painted(Int2 pixel) const { return !raster_.at(pixel).empty(); }

  /// A turn may draw two neighbours apart. That leaves a gap only where little else joins them.
  [[nodiscard]] std::uint16_t links_of(Int2 pixel) const {
    const auto has = [&](int x, int y) { return is_painted(pixel + Int2{x, y}); };
    const bool right = has(1, 0);
    const bool below = has(0, 1);
    const bool below_left = has(-1, 1);
    const bool below_right = has(1, 1);
    std::uint16_t links = 0;
    if (right && !(below && below_right) && !(has(0, -1) && has(1, -1))) links |= 1;
    if (below_left && !below && !has(-1, 0)) links |= 2;
    if (below && !(right && below_right) && !(below_left && has(-1, 0))) links |= 4;
    if (below_right && !below && !right) links |= 8;
    return links;
  }

  /// Moves the latest part's pixels out of the raster.
  void gather() {
    if (made_.parts.empty()) return;
    const auto [first, size] = raster_.painted_;
    const Int2 joint = made_.parts.back().joint;
    const std::uint32_t nearest = Texel::depth_bits(-deepest);
    const std::uint32_t farthest = Texel::depth_bits(deepest);
    for (int y = first.y; y < first.y + size.y; ++y) {
      const Texel* row = &raster_.texels_[raster_.index_of({first.x, y})];
      for (int x = first.x; x < first.x + size.x; ++x) {
        Texel texel = row[x - first.x];
        if (texel.empty()) continue;
        if (std::max(std::abs(x - joint.x), std::abs(y - joint.y)) > 8191)
          stop("part {} has a pixel that is more than 8191 from its joint.", latest());
        texel.place = std::clamp(texel.place & ~Texel::surface_bits, nearest, farthest) |
                      (texel.place & Texel::surface_bits);
        made_.specks.push_back(
            {static_cast<std::int16_t>(x - joint.x), static_cast<std::int16_t>(y - joint.y),
             static_cast<std::uint16_t>(latest()),
             made_.parts.back().loose ? std::uint16_t{0} : links_of({x, y}), texel});
      }
    }
    made_.parts.back().count = made_.specks.size() - made_.parts.back().first;
    for (int y = first.y; y < first.y + size.y; ++y)
      std::fill_n(&raster_.texels_[raster_.index_of({first.x, y})], size.x, Texel{});
    raster_.touch(made_.area);
    made_.area = std::exchange(raster_.painted_, {});
  }

  /// A joint's pixel is the one that stays with both its parts, so each that touches it gets it.
  void close_joints() {
    std::vector<Speck> added;
    for (int child = 0; child <= latest(); ++child) {
      const auto [parent, joint] = std::pair(made_.parts[child].parent, made_.parts[child].joint);
      if (parent == no_part || made_.parts[child].loose) continue;
      for (const int owner : {child, parent}) {
        const Part& part = made_.parts[owner];
        const Int2 at = joint - part.joint;
        std::optional<Speck> beside;
        for (const Speck& speck : std::span(made_.specks).subspan(part.first, part.count)) {
          if (std::max(std::abs(speck.x - at.x), std::abs(speck.y - at.y)) > 1) continue;
          beside = speck;
          if (speck.x == at.x && speck.y == at.y) break;
        }
        if (!beside || Int2{beside->x, beside->y} == at) continue;
        Speck filler = *beside;
        filler.x = static_cast<std::int16_t>(at.x);
        filler.y = static_cast<std::int16_t>(at.y);
        // The one of the two that comes first in reading order holds the link.
        const bool leads = std::pair(filler.y, filler.x) < std::pair(beside->y, beside->x);
        const Int2 way = leads ? Int2{beside->x, beside->y} - at : at - Int2{beside->x, beside->y};
        filler.links = beside->links = 0;
        (leads ? filler : *beside).links = way.y == 0 ? 1 : 4 << (way.x + 1) >> 1;
        added.insert(added.end(), {filler, *beside});
      }
    }
    if (added.empty()) return;
    std::vector<Speck> all;
    all.reserve(made_.specks.size() + added.size());
    std::ranges::sort(added, {}, &Speck::part);
    std::ranges::merge(made_.specks, added, std::back_inserter(all), {}, &Speck::part,
                       &Speck::part);
    made_.specks = std::move(all);
  }

  /// Those with links go first, and those in fours last.
  void arrange(Part& part) {
    const auto own = std::span(made_.specks).subspan(part.first, part.count);
    fours_.clear();
    std::size_t singles = 0;
    for (std::size_t i = 0; i < own.size();) {
      const auto follows = [&](int k) {
        return own[i + k].links == 0 && own[i + k].x == own[i].x + k && own[i + k].y == own[i].y;
      };
      if (i + 3 < own.size() && follows(3) && follows(2) && follows(1) && follows(0)) {
        for (int k = 0; k < 4; ++k) fours_.push_back(own[i++]);
      } else {
        own[singles++] = own[i++];
      }
    }
    std::ranges::copy(fours_, own.begin() + static_cast<std::ptrdiff_t>(singles));
    part.in_fours = fours_.size();
    part.linked = singles - std::ranges::partition(own.first(singles), [](const Speck& one) {
                              return one.links != 0;
                            }).size();
  }

  void compact(Part& part) {
    const auto own = std::span(made_.specks).subspan(part.first, part.count);
    std::uint32_t base = Texel::nowhere;
    for (const Speck& speck : own) base = std::min(base, speck.texel.place & ~Texel::surface_bits);
    std::uint64_t* next = made_.compact.data() + part.first;
    for (const Speck& speck : own) {
      const Texel texel{speck.texel.paint ^ (own[0].texel.paint & 0xff000000),
                        speck.texel.place - base};
      if ((texel.paint | texel.place) >> 24 != 0 ||
          std::max(std::abs(speck.x), std::abs(speck.y)) > 127)
        return;
      *next++ = std::bit_cast<std::uint64_t>(
          Texel{texel.paint | static_cast<std::uint32_t>(speck.x) << 24,
                texel.place | static_cast<std::uint32_t>(speck.y) << 24});
    }
    part.compact_base = Texel{own.empty() ? 0 : own[0].texel.paint & 0xff000000, base};
  }

  void drop_hidden(int trim) {
    const auto [first, size] = raster_.area();
    const auto index_of = [&](const Speck& speck) {
      const Int2 at = made_.parts[speck.part].joint + Int2{speck.x, speck.y} - first;
      return std::clamp(at.y, 0, size.y - 1) * size.x + std::clamp(at.x, 0, size.x - 1);
    };
    const auto steps_of = [](Texel texel) {
      return static_cast<std::int32_t>(texel.place >> Texel::depth_shift);
    };
    std::vector<std::int32_t> front(static_cast<std::size_t>(size.x) * size.y, steps_of({}));
    std::vector<std::int32_t> before = front;
    std::vector<std::int32_t> second = front;
    for (const Speck& speck : made_.specks) {
      const int at = index_of(speck);
      second[at] = std::min(second[at], std::max(front[at], steps_of(speck.texel)));
      front[at] = std::min(front[at], steps_of(speck.texel));
    }
    // Each comes to hold the farthest of those about it. The raster's rim is empty.

    for (int round = 0; round < 2 * trim; ++round) {
      const std::size_t step = round % 2 == 0 ? 1 : size.x;
      std::swap(before, front);
      const std::int32_t* from = before.data();
      std::int32_t* into = front.data();
      for (std::size_t i = step, end = front.size() - step; i < end; ++i)
        into[i] = std::max(from[i], std::max(from[i - step], from[i + step]));
    }
    std::erase_if(made_.specks, [&](const Speck& speck) {
      return steps_of(speck.texel) > std::min(front[index_of(speck)], second[index_of(speck)]);
    });
  }

  Projection projection_;
  DepthRaster raster_;
  Contents made_;
  std::vector<Speck> fours_;
};

PosedPainting::PosedPainting(const Projection& projection, const Bounds& room,
                             FunctionRef<void(Easel&)> paint, int trim) {
  const Rect seen = detail::box_as_seen(projection.parallel(), room);
  Maker maker(projection, detail::pixels_holding(seen.min - Vec2{2, 2}, seen.max + Vec2{2, 2}));
  paint(maker);
  contents_ = maker.finish(trim);
}

PosedPainting PosedPainting::stained(const Projection& projection,
                                     FunctionRef<void(const Pen&)> paint) const {
  if (empty()) return *this;
  Maker maker(projection, {contents_->area.corner - Int2{1, 1}, contents_->area.size + Int2{2, 2}});
  for (const Part& part : contents_->parts) {
    const Pen pen = maker.part_at(part.parent, part.joint, part.loose);
    Int2 low = contents_->area.corner + contents_->area.size;
    Int2 high = contents_->area.corner;
    for (const Speck& speck : std::span(contents_->specks).subspan(part.first, part.count)) {
      const Int2 pixel = part.joint + Int2{speck.x, speck.y};
      maker.restore(pixel, speck.texel);
      low = {std::min(low.x, pixel.x), std::min(low.y, pixel.y)};
      high = {std::max(high.x, pixel.x + 1), std::max(high.y, pixel.y + 1)};
    }
    if (part.count > 0) paint(pen.blending(PenBlend::stain).clipped({low, high - low}));
  }
  PosedPainting copy;
  copy.contents_ = maker.finish(0);
  return copy;
}

Flipbook::Flipbook(int frames, const Bounds& room, std::function<void(const Pen&, float)> paint)
    : room_(room), paint_(std::move(paint)) {
  if (frames < 1) stop("a Flipbook needs at least 1 frame, not {}.", frames);
  frames_.resize(frames);
}

const PosedPainting& Flipbook::frame(const Projection& projection, double cycles) {
  if (std::exchange(projection_, projection.parallel()) != projection.parallel())
    std::ranges::fill(frames_, PosedPainting());
  const auto count = static_cast<float>(frames_.size());
  const auto index = static_cast<std::size_t>(
      clamp_number(static_cast<float>(cycles - std::floor(cycles)) * count, 0, count - 1));
  if (!frames_[index].contents()) {
    frames_[index] = {projection, room_, [&](Easel& easel) {
                        paint_(easel.part(), static_cast<float>(index) / count);
                      }};
  }
  return frames_[index];
}

}  // namespace orrery
