// Survey: keeping its memory true to the World.
#include <orrery/plugins/board/survey.hpp>

#include <bit>

#include <orrery/core/detail/huge_pages.hpp>
#include <orrery/core/random.hpp>
#include <orrery/ecs/world.hpp>

namespace orrery {
namespace {

constexpr std::uint8_t bit_of(Medium medium) { return 1 << static_cast<int>(medium); }

/// Adding zero gives negative zero the same bits as zero.
std::uint64_t bits_of(float a, float b) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(a + 0.0F)} << 32 |
         std::bit_cast<std::uint32_t>(b + 0.0F);
}

std::uint64_t stamp_of(int number, const SurveyedCell& cell) {
  if (cell == SurveyedCell{}) return 0;
  const int flags = cell.media | (cell.solid ? 256 : 0) | (cell.floor ? 512 : 0);
  // Two chains, which the processor works on at once.
  const auto place = static_cast<std::uint64_t>(number) * 1024 + flags;
  return detail::scramble(
      hash_random(place | bits_of(cell.headroom, 0), bits_of(cell.cost, cell.cover)).state +
      hash_random(bits_of(cell.height, cell.land)).state);
}

float limited_cost(float cost) {
  return clamp_number(cost, CellTraits::least_cost, CellTraits::most_cost);
}
float limited_size(float size) { return clamp_number(size, 0, 1e6F); }

SurveyedCell surveyed(const CellTraits& traits, float land) {
  const auto bit_if = [](bool admitted, Medium medium) { return admitted ? bit_of(medium) : 0; };
  const int on_foot = bit_if(traits.land, Medium::land) | bit_if(traits.water, Medium::water) |
                      bit_if(traits.land || traits.water, Medium::land_and_water);
  return {limited_cost(traits.cost),
          limited_size(traits.cover),
          traits.solid || traits.cover > 0 ? limited_size(traits.height) : 0,
          land,
          SurveyedCell::open_sky,
          static_cast<std::uint8_t>((traits.solid ? 0 : on_foot) | bit_if(traits.air, Medium::air)),
          traits.solid,
          traits.floor};
}

void add_to(SurveyedCell& cell, const Fixture& thing) {
  cell.cost = limited_cost(cell.cost + thing.cost);
  cell.cover += limited_size(thing.cover);
  if (thing.solid || thing.cover > 0)
    cell.height = greater(cell.height, limited_size(thing.height));
  if (thing.solid) cell.media &= bit_of(Medium::air);
  cell.solid = cell.solid || thing.solid;
  cell.floor = cell.floor && thing.floor;
}

int blocks_along(int cells) { return (cells + Survey::block_side - 1) / Survey::block_side; }

const CellMap& map_of(const World& world) {
  static const CellMap none;
  const auto* map = world.resource<CellMap>();
  return map != nullptr ? *map : none;
}

}  // namespace

bool SurveyedDeck::holds(Vec2 point) const {
  const Vec2 at = measure(point);
  return at.x >= 0 && at.x <= length && magnitude(at.y) <= deck.width / 2;
}

float SurveyedDeck::height_at(float metres) const {
  const float at = clamp(metres, 0, length);
  return mix(start.z, end.z, at / length) +
         deck.rise * lesser(lesser(at, length - at) / (2 * ramp), 1);
}

void SurveyMemory::restart(const Grid& wanted) {
  *this = {};
  grid_ = wanted;
  readings_.reserve(grid_.size());
  cells_.reserve(grid_.size());
  detail::prefer_huge_pages(readings_.data(), grid_.size() * sizeof(Reading));
  detail::prefer_huge_pages(cells_.data(), grid_.size() * sizeof(SurveyedCell));
  readings_.resize(grid_.size());
  cells_.resize(grid_.size());
  changed_.reserve(grid_.size());
  open_media_.resize(grid_.size(), SurveyedCell{}.media);
  media_around_.resize(grid_.size());
  block_stamps_.resize(static_cast<std::size_t>(blocks_along(grid_.count.x)) *
                       blocks_along(grid_.count.y));
}

void SurveyMemory::overlay_decks() {
  std::ranges::sort(decks_, {}, &SurveyedDeck::entity);
  deck_stamp_ = 0;
  for (SurveyedDeck& one : decks_) {
    Deck& deck = one.deck;
    deck = {deck.from, deck.to, limited_size(deck.width), limited_size(deck.rise),
            limited_cost(deck.cost)};
    one.start = to_vec3(grid_.center_of(deck.from), readings_[grid_.number_of(deck.from)].land);
    one.end = to_vec3(grid_.center_of(deck.to), readings_[grid_.number_of(deck.to)].land);
    one.length = length((one.end - one.start).xy());
    one.along = (one.end - one.start).xy() / one.length;
    one.ramp = grid_.side / 2;
    deck_stamp_ =
        hash_random(deck_stamp_, one.entity.id(), grid_.number_of(deck.from),
                    grid_.number_of(deck.to), bits_of(deck.width, deck.rise), bits_of(deck.cost, 0))
            .state;
    grid_.walk(one.start.xy(), one.end.xy(), [&](const CellSpan& span) {
      if (span.cell == deck.from || span.cell == deck.to || !grid_.holds(span.cell)) return true;
      const int number = grid_.number_of(span.cell);
      const float above = one.height_at(one.measure(grid_.center_of(span.cell)).x);
      overlays_.push_back({number, {.solid = false}, greater(above - readings_[number].land, 0)});
      return true;
    });
  }
}

void SurveyMemory::store(int number, const SurveyedCell& cell) {
  SurveyedCell& old = cells_[number];
  if (old == cell) return;
  open_media_[number] = cell.headroom == SurveyedCell::open_sky ? cell.media : 0;
  const Int2 index = grid_.numbered(number);
  const std::uint64_t change = stamp_of(number, cell) - stamp_of(number, old);
  cell_stamp_ += change;
  block_stamps_[index.y / Survey::block_side * blocks_along(grid_.count.x) +
                index.x / Survey::block_side] += change;
  if (old.solid != cell.solid) wall_stamp_ ^= hash_random(number).state;
  raised_ += static_cast<int>(cell.land != 0) - static_cast<int>(old.land != 0);
  obscured_ += static_cast<int>(cell.height > 0) - static_cast<int>(old.height > 0);
  old = cell;
}

void SurveyMemory::settle() {
  for (const Overlay& overlay : overlays_) changed_.push_back(overlay.number);
  // By what they are and not by the order of their tables, since floats are added.
  std::ranges::sort(overlays_, {}, [](const Overlay& one) {
    return std::tuple(one.number, bits_of(one.fixture.cost, one.fixture.cover), one.thing);
  });
  Reading last;
  SurveyedCell bare = surveyed(last.traits, last.land);
  for (const int number : changed_) {
    if (readings_[number] != last) {
      last = readings_[number];
      bare = surveyed(last.traits, last.land);
    }
    const auto overlays = std::ranges::equal_range(overlays_, number, {}, &Overlay::number);
    if (overlays.empty()) {
      store(number, bare);
      continue;
    }
    SurveyedCell cell = bare;
    for (const Overlay& overlay : overlays) {
      add_to(cell, overlay.fixture);
      cell.headroom = lesser(cell.headroom, overlay.headroom);
    }
    store(number, cell);
  }
  if (changed_.size() > cells_.size() / 8) {
    gather_media({}, grid_.count);
  } else {
    for (const int number : changed_)
      gather_media(grid_.numbered(number) - Int2{1, 1}, grid_.numbered(number) + Int2{1, 1});
  }
  changed_.clear();
}

void SurveyMemory::gather_media(Int2 first, Int2 last) {
  // The cells at the board's edge have a neighbour beyond it, and so stay at none.
  for (int y = std::max(first.y, 1); y <= std::min(last.y, grid_.count.y - 2); ++y) {
    for (int x = std::max(first.x, 1); x <= std::min(last.x, grid_.count.x - 2); ++x) {
      unsigned media = open_media_[grid_.number_of({x, y})];
      if (grid_.is_hex()) {
        for (int direction = 0; direction < grid_.directions(); ++direction)
          media &= open_media_[grid_.number_of(grid_.neighbour({x, y}, direction))];
      } else {
        for (int row = y - 1; row <= y + 1; ++row) {
          const std::uint8_t* three = &open_media_[grid_.number_of({x - 1, row})];
          media &= three[0] & three[1] & three[2];
        }
      }
      media_around_[grid_.number_of({x, y})] = static_cast<std::uint8_t>(media);
    }
  }
}

Survey::Survey(const CellMap& map, const Cells<Without<Effects>>& plain,
               const Cells<With<Effects>>& affected, const Fixtures& fixtures, const Decks& decks,
               SurveyMemory& memory, const MobilityRule* rule)
    : memory_(&memory), rule_(rule) {
  const auto revisions = [&] {
    return std::array{plain.revision(), affected.revision(), fixtures.revision(), decks.revision()};
  };
  const auto now = revisions();
  if (memory.loaded_ && memory.revisions_ == now && memory.grid_ == map.grid &&
      memory.space_ == map.space)
    return;
  // Nothing tells which cell has been despawned, so a board with holes is read afresh.
  const bool whole = std::cmp_equal(plain.count() + affected.count(), map.grid.size());
  if (memory.grid_ != map.grid || !whole || !memory.whole_) memory.restart(map.grid);
  const Grid& grid = memory.grid_;
  memory.space_ = map.space;
  memory.wraps_ = map.space.wraps(0) || map.space.wraps(1);
  memory.outside_ = {.media = static_cast<std::uint8_t>(memory.wraps_ ? 0xff : 0), .floor = true};

  const auto load = [&](const GridCell& cell, const Position& at, const CellTraits& traits) {
    if (!grid.holds(cell.index)) return;
    const int number = grid.number_of(cell.index);
    SurveyMemory::Reading& last = memory.readings_[number];
    const float land = clamp_number(at.z, -1e6F, 1e6F);
    if (last.land == land && last.traits == traits) return;
    last = {traits, land};
    memory.changed_.push_back(number);
  };
  if (!memory.loaded_ || memory.revisions_[0] != now[0]) plain.each(load);
  if (!memory.loaded_ || memory.revisions_[1] != now[1]) affected.each(load);
  for (const SurveyMemory::Overlay& old : memory.overlays_) memory.changed_.push_back(old.number);
  memory.overlays_.clear();
  fixtures.each([&](Entity entity, const Position& at, const Fixture& thing) {
    const Int2 own = grid.cell_at(at.xy());
    const Rect area = Rect::around(at.xy(), greater(Vec2{}, thing.size));
    grid.each_near(area, [&](Int2 cell) {
      if (cell == own || area.contains(grid.center_of(cell)))
        memory.overlays_.push_back({grid.number_of(cell), thing, SurveyedCell::open_sky, entity});
    });
  });
  memory.decks_.clear();
  decks.each([&](Entity entity, const Deck& deck) {
    if (grid.holds(deck.from) && grid.holds(deck.to) && deck.from != deck.to)
      memory.decks_.push_back({entity, deck});
  });
  memory.overlay_decks();
  memory.settle();
  memory.loaded_ = true;
  memory.whole_ = whole;
  memory.revisions_ = revisions();  // in a system that writes Positions, reading them counts too
}

Survey::Survey(const World& world, SurveyMemory& memory, const MobilityRule* rule)
    : Survey(map_of(world),
             world.query<const GridCell, const Position, const CellTraits, Without<Effects>>(),
             world.query<const GridCell, const Position, const CellTraits, With<Effects>>(),
             world.query<const Position, const Fixture>(), world.query<const Deck>(), memory,
             rule) {}

Survey::Obstacle Survey::obstacle_at(Int2 cell, Overlooked things) const {
  Obstacle found{at(cell)};
  if (memory_->overlays_.empty() || !grid().holds(cell)) return found;
  const int number = grid().number_of(cell);
  const auto overlays =
      std::ranges::equal_range(memory_->overlays_, number, {}, &SurveyMemory::Overlay::number);
  if (overlays.empty()) return found;
  found.cell = surveyed(memory_->readings_[number].traits, memory_->readings_[number].land);
  float top = found.cell.solid ? found.cell.height : 0;
  for (const SurveyMemory::Overlay& one : overlays) {
    if (one.thing == things.first || one.thing == things.second) continue;
    add_to(found.cell, one.fixture);
    if (!one.fixture.solid || !(one.fixture.height >= top)) continue;
    top = one.fixture.height;
    found.thing = one.thing;
  }
  return found;
}

const SurveyedDeck* Survey::deck(Entity entity) const {
  const auto found = std::ranges::lower_bound(decks(), entity, {}, &SurveyedDeck::entity);
  return found != decks().end() && found->entity == entity ? &*found : nullptr;
}

Survey::Source::Source(Access& access)
    : map_(access),
      plain_(access),
      affected_(access),
      fixtures_(access),
      decks_(access),
      memory_(access),
      rule_(access) {}

Survey Survey::Source::make(const SystemRun& run) const {
  return {*map_.make(run),  plain_.make(run),   affected_.make(run), fixtures_.make(run),
          decks_.make(run), *memory_.make(run), &*rule_.make(run)};
}

}  // namespace orrery
