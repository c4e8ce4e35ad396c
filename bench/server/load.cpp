// Realm's server as its own process, under clients that sign each command as they send it. Each
// client has a hero, which it walks about, and follows the events. With ORRERY_NATS set, the log is
// in that broker.
#include <benchmark/benchmark.h>
#include <netinet/in.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <deque>
#include <queue>
#include <thread>

#include <orrery/codec/json.hpp>
#include <orrery/core/detail/child.hpp>
#include <orrery/core/random.hpp>
#include <orrery/server/detail/connections.hpp>
#include <orrery/server/detail/words.hpp>
#include <orrery/server/signing.hpp>

namespace {

using namespace std::chrono_literals;
using orrery::server::Clock;
using orrery::server::Descriptor;

Descriptor connected_to(std::uint16_t port) {
  Descriptor made(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  if (connect(made.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    orrery::stop("the server takes no connection.");
  return made;
}

void send_all(const Descriptor& to, std::string_view bytes) {
  if (send(to.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes))
    orrery::stop("the server has closed a connection.");
}

/// What has come. On loopback that is the whole of a short response.
std::string received_from(const Descriptor& from) {
  std::array<char, 8192> bytes;
  const ssize_t size = recv(from.get(), bytes.data(), bytes.size(), 0);
  if (size <= 0) orrery::stop("the server has closed a connection.");
  return {bytes.data(), static_cast<std::size_t>(size)};
}

class RealmProcess {
 public:
  RealmProcess() : child_(std::in_place, arguments(), orrery::Child::Heard::everything) {
    std::string said;
    for (; said.find("Serving") == std::string::npos; std::this_thread::sleep_for(10ms)) {
      said += child_->take_output();
      if (child_->status()) orrery::stop("the server has ended: {}", said);
    }
    port = static_cast<std::uint16_t>(std::stoi(said.substr(said.find(".1:") + 3)));
    const Descriptor socket = connected_to(port);
    send_all(socket, "GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n");
    const std::string health = received_from(socket);
    world = orrery::server::text_at(orrery::parse_json(health.substr(health.find('{'))).value(),
                                    {"world"});
  }
  ~RealmProcess() {
    child_.reset();
    std::filesystem::remove_all(programs_ / name_);
  }

  std::uint16_t port = 0;
  std::string world;

 private:
  /// The data is beside the programs, since the folder for temporary files may be in memory.
  [[nodiscard]] std::vector<std::string> arguments() const {
    std::vector<std::string> all{programs_ / "realm-server", "--serve",   "0", "--data",
                                 programs_ / name_,          "--threads", "1"};
    // They all come from one address.
    for (const char* limit : {"address_requests=99999", "address_connections=9999"})
      all.insert(all.end(), {"--limit", limit});
    if (std::getenv("ORRERY_NATS") != nullptr)
      all.insert(all.end(), {"--nats", "--cluster", name_});
    return all;
  }

  std::filesystem::path programs_ = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  std::string name_ = "bench_" + orrery::server::to_hex(orrery::server::random_bytes(4));
  std::optional<orrery::Child> child_;
};

class Crowd {
 public:
  Crowd(const RealmProcess& realm, std::size_t count) : world_(realm.world) {
    for (std::uint64_t i = 0; i < count; ++i) {
      Client& client =
          clients_.emplace_back(Client{connected_to(realm.port), connected_to(realm.port)});
      send_all(client.events, "GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n");
      for (const std::uint64_t is_stream : {0, 1}) {
        epoll_event wanted{EPOLLIN, {.u64 = 2 * i + is_stream}};
        epoll_ctl(poll_.get(), EPOLL_CTL_ADD,
                  (is_stream != 0 ? client.events : client.commands).get(), &wanted);
      }
    }
  }

  /// Each sends a command every `interval`, or on its receipt if that is later. A wait counts from
  /// when the command was due, so a stall is not hidden. With no interval, each sends on receipt.
  std::vector<Clock::duration> play(Clock::duration length, Clock::duration interval) {
    const Clock::time_point began = Clock::now();
    using Due = std::pair<Clock::time_point, std::size_t>;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> due;
    for (std::size_t i = 0; i < clients_.size(); ++i)
      due.emplace(began + interval * static_cast<int>(i) / static_cast<int>(clients_.size()), i);
    std::vector<Clock::duration> waits;
    for (std::size_t playing = clients_.size(); playing > 0;) {
      for (; !due.empty() && due.top().first <= Clock::now(); due.pop())
        give(clients_[due.top().second], due.top().first);
      std::array<epoll_event, 256> ready;
      const int count = epoll_wait(poll_.get(), ready.data(), static_cast<int>(ready.size()), 1);
      for (const epoll_event& one : std::span(ready).first(std::max(count, 0))) {
        const Client& client = clients_[one.data.u64 / 2];
        const std::string response =
            received_from(one.data.u64 % 2 != 0 ? client.events : client.commands);
        if (one.data.u64 % 2 != 0) continue;
        if (!response.starts_with("HTTP/1.1 200")) orrery::stop("a command failed: {}", response);
        const Clock::time_point now = Clock::now();
        waits.push_back(now - client.due);
        const Clock::time_point next = interval > 0s ? client.due + interval : now;
        if (next < began + length) {
          due.emplace(next, one.data.u64 / 2);
        } else {
          --playing;
        }
      }
    }
    return waits;
  }

 private:
  struct Client {
    Descriptor commands;
    Descriptor events;
    orrery::server::SigningKey key;
    std::uint64_t sequence = 0;
    Clock::time_point due;
  };

  void give(Client& client, Clock::time_point due) {
    using namespace orrery::server;
    client.due = due;
    const std::string_view type = ++client.sequence == 1 ? "Join" : "Walk";
    const orrery::Vec2 to = random_.within({{0, 0}, {32, 18}});
    const std::string body = client.sequence == 1
                                 ? R"({"name": "Ash"})"
                                 : fmt::format(R"({{"to": [{}, {}]}})", to.x, to.y);
    const std::string message =
        command_message(world_, client.sequence, type, BodyFormat::json, body);
    send_all(client.commands,
             fmt::format("POST /commands/{} HTTP/1.1\r\nHost: localhost\r\nOrrery-Player: "
                         "{}\r\nOrrery-Sequence: {}\r\n"
                         "Orrery-Signature: {}\r\nContent-Length: {}\r\n\r\n{}",
                         type, client.key.public_key().hex, client.sequence,
                         to_hex(client.key.sign(message)), body.size(), body));
  }

  std::string world_;
  Descriptor poll_{epoll_create1(EPOLL_CLOEXEC)};
  std::deque<Client> clients_;
  orrery::Random random_ = orrery::hash_random(1);
};

void serve_crowd(benchmark::State& state, std::size_t clients, Clock::duration interval) {
  const RealmProcess realm;
  Crowd crowd(realm, clients);
  crowd.play(500ms, 40ms);
  std::vector<Clock::duration> waits;
  // Two epochs end in that time.
  for ([[maybe_unused]] auto _ : state) waits = crowd.play(22s, interval);
  std::ranges::sort(waits);
  for (const auto& [name, percent] :
       {std::pair("median_ms", 50U), {"p99_ms", 99U}, {"worst_ms", 100U}}) {
    state.counters[name] =
        std::chrono::duration<double, std::milli>(waits[(waits.size() - 1) * percent / 100])
            .count();
  }
  state.counters["commands"] = {static_cast<double>(waits.size()), benchmark::Counter::kIsRate};
}

BENCHMARK_CAPTURE(serve_crowd, paced, 200, 40ms)
    ->Name("server/200_clients")
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(serve_crowd, saturated, 800, 0ms)
    ->Name("server/saturated")
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

}  // namespace
