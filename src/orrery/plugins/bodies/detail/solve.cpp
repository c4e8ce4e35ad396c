// From links to blocks, through the substeps, and back.
#include <bit>

#include <orrery/core/trace.hpp>
#include <orrery/plugins/bodies/detail/heap.hpp>
#include <orrery/plugins/space/detail/pieces.hpp>

namespace orrery::detail::bodies {

Softness Softness::of(float frequency, float damping, float substep) {
  const float pace = tau * frequency;
  const float sum = 2 * damping + substep * pace;
  const float stiffness = substep * pace * sum;
  return {pace / sum, stiffness / (1 + stiffness)};
}

void Heap::number_bodies() {
  const auto count = static_cast<std::uint32_t>(figures.size());
  for (auto* twists : {&speeds_, &earlier_speeds_}) twists->resize(count);
  ways_.assign(count, {});
  number_of_.resize(count);
  lightness_.resize(count);
  const float substep = dt_ / static_cast<float>(settings_.substeps);
  moving_ = 0;
  any_lively_ = false;
  for (std::uint32_t slot = 0, last = count; slot < count; ++slot) {
    Mover& mover = movers[slot];
    const Figure& figure = figures[slot];
    const bool moves = figure.lightness > 0 && !mover.repose.asleep;
    const std::uint32_t number = number_of_[slot] = moves ? moving_++ : --last;
    any_lively_ |= mover.z_speed != 0 || figure.restitution + figure.rolling > 0;
    if (!moves) mover.acceleration = {};
    if (figure.lightness > 0 && figure.turning == 0) mover.spin = mover.acceleration.angle = 0;
    lightness_[number] = moves ? Vec2{figure.lightness, figure.turning} : Vec2{};
    earlier_speeds_[number] = {mover.velocity.x, mover.velocity.y, mover.spin};
    speeds_[number] = {mover.velocity.x + mover.acceleration.x * substep,
                       mover.velocity.y + mover.acceleration.y * substep,
                       mover.spin + mover.acceleration.angle * substep};
  }
}

void Heap::colour_links() {
  const ProfileZone zone("bodies.colours");
  groups_.fill({});
  colours_used_.assign(figures.size(), 0);
  for (std::vector<Link>& run : links_) {
    for (Link& link : run) {
      const std::uint32_t a = number_of_[link.a];
      const std::uint32_t b = number_of_[link.b];
      prefetch_beyond(link);
      link.group = idle;
      if (a >= moving_ && b >= moving_) continue;
      // What holds a body against a wall is solved last, and so has the last word.
      const std::uint32_t free = ~(colours_used_[a] | colours_used_[b]) & ((1U << colours) - 1);
      const int colour = free == 0                    ? colours
                         : a < moving_ && b < moving_ ? std::countr_zero(free)
                                                      : 31 - std::countl_zero(free);
      colours_used_[a] |= static_cast<std::uint32_t>(a < moving_) << colour;
      colours_used_[b] |= static_cast<std::uint32_t>(b < moving_) << colour;
      link.group = static_cast<std::uint8_t>(2 * colour + link.count - 1);
      link.place = groups_[link.group].links;
      groups_[link.group].links += colour < colours ? 1 : Block::lanes;
    }
  }
  std::uint32_t blocks = 0;
  for (Group& group : groups_) {
    group.first_block = blocks;
    group.blocks = static_cast<std::uint32_t>(pieces_in(group.links, Block::lanes));
    blocks += group.blocks;
  }
  grow_to(blocks_, blocks);
  // A lane with no link joins the scenery to itself.
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const Group& group = groups_[i];
    const std::uint32_t whole = i / 2 < colours ? group.links / Block::lanes : 0;
    for (Block& block :
         std::span(blocks_).subspan(group.first_block + whole, group.blocks - whole)) {
      block = {};
      block.a.fill(number_of_[scenery_slot]);
      block.b = block.a;
    }
  }
}

void Heap::fill_blocks() {
  const ProfileZone zone("bodies.fill");
  in_pieces(links_.size(), 1, threaded_, [&](std::size_t run, std::uint32_t, std::uint32_t) {
    for (Link& link : links_[run]) {
      prefetch_beyond(link);
      if (link.group == idle) continue;
      link.place += groups_[link.group].first_block * Block::lanes;
      Block& block = blocks_[link.place / Block::lanes];
      const std::size_t lane = link.place % Block::lanes;
      if (lane == 0 && &blocks_.back() - &block >= 2) (&block)[2].prefetch(link.count);
      const std::uint32_t a = block.a[lane] = number_of_[link.a];
      const std::uint32_t b = block.b[lane] = number_of_[link.b];
      block.lightness_a[lane] = lightness_[a].x;
      block.turning_a[lane] = lightness_[a].y;
      block.lightness_b[lane] = lightness_[b].x;
      block.turning_b[lane] = lightness_[b].y;
      block.normal_x[lane] = link.normal.x;
      block.normal_y[lane] = link.normal.y;
      block.friction[lane] = link.friction;
      for (std::size_t i = 0; i < link.count; ++i) {
        const Link::Point& from = link.points[i];
        Block::Point& to = block.points[i];
        to.push_lever_a[lane] = from.arm_a.x;
        to.rub_lever_a[lane] = from.arm_a.y;
        to.push_lever_b[lane] = from.arm_b.x;
        to.rub_lever_b[lane] = from.arm_b.y;
        to.first_gap[lane] = from.gap;
        to.push[lane] = from.push;
        to.rub[lane] = from.rub;
      }
    }
  });
}

void Heap::run_groups(Pass pass, const PassInput& input) {
  constexpr std::size_t blocks_a_piece = 48;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const Group& group = groups_[i];
    if (group.blocks == 0) continue;
    const bool is_shared = threaded_ && i / 2 < colours && group.blocks > blocks_a_piece;
    in_pieces(group.blocks, is_shared ? blocks_a_piece : group.blocks + 1, is_shared,
              [&](std::size_t, std::uint32_t begin, std::uint32_t end) {
                run_pass(pass, std::span(blocks_).subspan(group.first_block + begin, end - begin),
                         static_cast<int>(i % 2 + 1), input);
              });
  }
}

void Heap::run_substeps() {
  const ProfileZone zone("bodies.substeps");
  const float substep = dt_ / static_cast<float>(settings_.substeps);
  const PassInput input{speeds_.data(),
                        ways_.data(),
                        moving_,
                        1 / substep,
                        Softness::of(settings_.stiffness / substep, 10, substep),
                        settings_.max_push};
  run_groups(Pass::prepare, input);
  for (int round = 0; round < settings_.substeps; ++round) {
    for (std::uint32_t i = 0; i < moving_ && round > 0; ++i) {
      const Twist now = speeds_[i];
      const Twist before = std::exchange(earlier_speeds_[i], now);
      speeds_[i] = {now.x + (now.x - before.x), now.y + (now.y - before.y),
                    now.angle + (now.angle - before.angle),
                    now.unused + (now.unused - before.unused)};
    }
    run_joints(Pass::prepare);
    run_joints(Pass::push);
    run_groups(Pass::push, input);
    for (std::size_t i = 0; i < ways_.size(); ++i) {
      const Twist gone = ways_[i];
      const Twist now = speeds_[i];
      ways_[i] = {gone.x + now.x * substep, gone.y + now.y * substep,
                  gone.angle + now.angle * substep, gone.unused + now.unused * substep};
    }
    run_joints(Pass::relax);
    run_groups(Pass::relax, input);
  }
}

void Heap::read_blocks() {
  const ProfileZone zone("bodies.read");
  in_pieces(links_.size(), 1, threaded_, [&](std::size_t run, std::uint32_t, std::uint32_t) {
    bool changed = false;
    for (Link& link : links_[run]) {
      prefetch_beyond(link);
      if (link.group == idle) continue;
      const Block& block = blocks_[link.place / Block::lanes];
      const std::size_t lane = link.place % Block::lanes;
      if (lane == 0 && &blocks_.back() - &block >= 2) (&block)[2].prefetch(link.count);
      const float touches_within = link.touching ? 2 * graze : graze / 5;
      const bool touched = std::exchange(link.touching, false);
      for (std::size_t i = 0; i < link.count; ++i) {
        const Block::Point& from = block.points[i];
        Link::Point& to = link.points[i];
        to.push = from.push[lane];
        to.rub = from.rub[lane];
        to.pushed = from.pushed[lane];
        link.touching |= to.pushed > 0 || from.gap[lane] < touches_within;
      }
      changed |= touched != link.touching;
    }
    news[run].changed |= changed;
  });
}

/// What struck leaves at its share of the speed with which it came.
void Heap::bounce() {
  if (!any_lively_) return;
  for (std::vector<Link>& run : links_) {
    for (Link& link : run) {
      if (link.group == idle || !link.touching) continue;
      resist(link);
      const float restitution = greater(figures[link.a].restitution, figures[link.b].restitution);
      if (restitution == 0) continue;
      std::array<float, 2> wanted{};
      for (std::size_t i = 0; i < link.count; ++i) {
        const float closing = link.points[i].pushed > 0 ? closing_speed(link, link.points[i]) : 0;
        wanted[i] = closing > settings_.rest_speed ? restitution * closing : 0;
      }
      if (wanted[0] + wanted[1] > 0) part(link, wanted);
    }
  }
}

void Heap::part(Link& link, std::array<float, 2> speeds) {
  Twist& a = speeds_[number_of_[link.a]];
  Twist& b = speeds_[number_of_[link.b]];
  const Vec2 of_a = lightness_[number_of_[link.a]];
  const Vec2 of_b = lightness_[number_of_[link.b]];
  const Vec2 normal = link.normal;
  std::array<float, 2> given{};
  for (int round = 0; round < (link.count == 1 ? 1 : 16); ++round) {
    const std::size_t i = round % 2;
    Link::Point& point = link.points[i];
    if (speeds[i] == 0) continue;
    const float lever_a = cross(point.arm_a, normal);
    const float lever_b = cross(point.arm_b, normal);
    const float parting =
        dot(Vec2{b.x - a.x, b.y - a.y}, normal) + b.angle * lever_b - a.angle * lever_a;
    const float more =
        greater((speeds[i] - parting) /
                    (of_a.x + of_b.x + lever_a * lever_a * of_a.y + lever_b * lever_b * of_b.y),
                -given[i]);
    given[i] += more;
    point.pushed += more;
    point.push = point.rub = 0;
    a = {a.x - more * of_a.x * normal.x, a.y - more * of_a.x * normal.y,
         a.angle - more * of_a.y * lever_a};
    b = {b.x + more * of_b.x * normal.x, b.y + more * of_b.x * normal.y,
         b.angle + more * of_b.y * lever_b};
  }
}

/// Rolling, and sliding along Z.
void Heap::resist(const Link& link) {
  const float load = link.points[0].pushed + (link.count > 1 ? link.points[1].pushed : 0);

  for (const auto& [slot, arm] :
       {std::pair(link.a, link.points[0].arm_a), {link.b, link.points[0].arm_b}}) {
    const std::uint32_t number = number_of_[slot];
    // No more than its own weight would give, or what is squeezed could never get out.
    const float weight =
        length(Vec2{movers[slot].acceleration.x, movers[slot].acceleration.y}) * dt_;
    movers[slot].z_speed = approach(
        movers[slot].z_speed, 0,
        link.friction * magnitude(link.normal.y) * lesser(load * lightness_[number].x, weight));
    speeds_[number].angle =
        approach(speeds_[number].angle, 0,
                 figures[slot].rolling * load * length(arm) * lightness_[number].y);
  }
}

void Heap::move() {
  for (std::uint32_t slot = 1; slot < figures.size(); ++slot) {
    Mover& mover = movers[slot];
    const Twist& speed = speeds_[number_of_[slot]];
    const Twist& way = mover.way = ways_[number_of_[slot]];
    mover.velocity = {speed.x, speed.y};
    mover.spin = speed.angle;
    mover.center += {way.x, way.y};
    mover.z += mover.z_speed * dt_;
    if (way.angle != 0) mover.turn = turned_by(mover.turn, way.angle);
  }
}

}  // namespace orrery::detail::bodies
