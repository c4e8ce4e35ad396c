// The game that the server's tests run. With TALLY_VERSION=2 it is a later build of itself.
#include <thread>

#include <orrery/app/app.hpp>
#include <orrery/contracts/time.hpp>
#include <orrery/ecs.hpp>
#include <orrery/game/served.hpp>
#include <orrery/game/stages.hpp>

using namespace orrery;

namespace tally {

struct Counter {
  int count = 0;
  std::int64_t sum = 0;
  std::int64_t weighted = 0;  ///< each amount times its place, which shows their order
};
struct Secret {
  std::string note;
};
struct Stone {
  int weight = 0;
  std::string colour;
  std::vector<int> marks;
};
struct Mossy {};
struct Parcel {
  std::string origin;
  int serial = 0;
  int hops = 0;
  std::string filling;
  Entity label;
  Entity left_behind;
};
struct Label {
  Name text;
};
struct Pings {
  int sent = 0;
  int heard = 0;
  int out_of_order = 0;
  int parcels = 0;
  std::string from;
};
// Names that TypeScript's client, or protoc, could take for others.
struct Client {
  enum class Kind : std::uint8_t { slot_key };
  Kind kind{};
  int m1 = 0;
  int m_1 = 0;
  std::variant<std::int16_t, std::int32_t> width;
};
struct Player {
  enum class Kind : std::uint8_t { key };

  Kind kind{};
};
enum class ClientKindSlot : std::uint8_t { key };
struct Promise {
  ClientKindSlot slot{};
};
struct Novelty {
  int ticks = 0;
};

enum class Suit : std::uint8_t { hearts, clubs = 5 };
struct Pip {
  float size = 1;
};
struct Sample {
  bool flag = false;
  std::int8_t small = 7;
  std::uint64_t large = 0;
  std::int64_t below = 0;
  double ratio = 0;
  std::string text;
  Suit suit = Suit::hearts;
  std::optional<int> maybe;
  std::vector<std::vector<int>> rows;
  std::vector<std::optional<Pip>> holes;
  std::array<float, 2> pair{};
  std::map<std::string, std::vector<Suit>> hands;
  std::variant<int, Pip> either;
  WallTime when;
  std::chrono::milliseconds span{};
};

struct Add {
  int amount = 1;
  std::string note;
};
struct Total {
  int count = 0;
  std::string sender;
  WallTime time;
};
struct Added {
  int amount = 0;
};
struct Whisper {
  std::string note;
};
struct Shout {
  int times = 1;
  int size = 0;
};
struct Reset {
  Entity entity;
};
struct Explode {
  bool by_throwing = false;
};
struct Travel {};
struct Ponder {};
struct Ship {
  std::string shard;
  int hops = 1;
  int size = 0;
};
struct Ping {
  static constexpr bool for_players = false;
  int number = 0;
};

bool is_later_build() { return std::getenv("TALLY_VERSION") != nullptr; }

void scatter(Spawner spawner) {
  for (int weight = 0; weight < 25; ++weight) {
    const auto stone =
        spawner.create(Stone{weight, weight % 2 == 0 ? "grey" : "dark red", {weight % 3}});
    if (weight % 5 == 0) stone.set(Mossy{});
  }
}

void enrol(ServedCommands<Add> adds, Query<const PlayerKey> players, Spawner spawner) {
  std::vector<PlayerKey> known;
  players.each([&](const PlayerKey& key) { known.push_back(key); });
  for (const auto& add : adds) {
    if (std::ranges::count(known, add.sender) > 0) continue;
    spawner.spawn(known.emplace_back(add.sender), Counter{}, Secret{});
  }
}

void add(ServedCommands<Add, Total> adds, Query<const PlayerKey, Counter, Secret> players,
         Announce<Added> added, Announce<Whisper> whisper) {
  for (const auto& add : adds) {
    if (add->amount < 0) {
      add.refuse("It only goes up.");
      continue;
    }
    players.each([&](const PlayerKey& key, Counter& counter, Secret& secret) {
      if (key != add.sender) return;
      counter.sum += add->amount * (is_later_build() ? 100 : 1);
      counter.weighted += std::int64_t{add->amount} * ++counter.count;
      secret.note = add->note;
      add.answer({counter.count, key.hex, add.time});
      added({add->amount});
      if (!add->note.empty()) whisper.to(key, {add->note});
    });
  }
}

Result<> obey(ServedCommands<Sample, Sample> samples, Commands<Shout> shouts,
              Commands<Reset> resets, Commands<Explode> explosions, Commands<Travel> travels,
              Commands<Ponder> ponderings, Lookup<Counter> counters, Announce<Whisper> whisper,
              Stages stages) {
  for (const auto& sample : samples) sample.answer(sample.value);
  for (const auto& [shout, player] : shouts) {
    for (int i = 0; i < shout.times; ++i) whisper({std::string(shout.size, 'o')});
  }
  for (const auto& [reset, player] : resets) {
    if (Counter* counter = counters.get(reset.entity)) *counter = {};
  }
  if (!ponderings.empty()) std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  if (!travels.empty()) stages.enter("yard");
  for (const auto& [explosion, player] : explosions) {
    if (explosion.by_throwing) throw std::runtime_error("bang");
    return Error{ErrorCode::fault, "bang"};
  }
  return {};
}

void ship(ServedCommands<Ship> ships, ServedCommands<Ping> pings, Events<HandedOver> arrivals,
          Resource<Pings> all, Resource<const Serving> serving, Lookup<Parcel> parcels,
          Spawner spawner, HandOver hand_over, SendToShard<Ping> ping) {
  for (const auto& one : pings) {
    all->out_of_order += one->number == ++all->heard ? 0 : 1;
    all->from = one.shard;
  }
  for (const auto& [entity, from] : arrivals) {
    if (--parcels.get(entity)->hops > 0) hand_over(entity, from);
  }
  for (const auto& order : ships) {
    if (!ping(order->shard, {all->sent + 1})) {
      order.refuse("There is no such shard.");
      continue;
    }
    const Entity parcel = spawner.spawn();
    const Entity label = spawner.create(Label{Name(std::string("fragile"))}).child_of(parcel);
    spawner.set(parcel, Parcel{serving->shard, ++all->sent, order->hops,
                               std::string(order->size, 'x'), label, spawner.spawn()});
    hand_over(parcel, order->shard);
  }
}

bool sees(const World& world, const PlayerKey& reader, Entity entity, const Type& type) {
  return &type != &type_of<Secret>() || *world.get<PlayerKey>(entity) == reader;
}

Game define() {
  std::vector<PlacedSystem> systems{during(Phase::pre_update, enrol), add, obey, ship};
  Migrations migrations;
  if (is_later_build()) {
    systems.emplace_back([](Resource<Novelty> novelty) { ++novelty->ticks; });
    migrations.upgrade(
        1, [](const Counter& old) { return Counter{old.count, old.sum * 100, old.weighted}; });
  }
  return Game{{.title = "Tally",
               .tick_rate = 100,
               .server = {20,
                          sees,
                          {&type_of<Label>(), &type_of<Mossy>(), &type_of<Client>(),
                           &type_of<Player>(), &type_of<Promise>()},
                          {&type_of<Pings>()}}},
              migrations,
              stage("hall").spawn(scatter).systems(systems),
              stage("yard").systems(systems)};
}

}  // namespace tally

ORRERY_GAME { return tally::define(); }
