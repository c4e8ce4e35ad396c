#include "nats.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include <orrery/server/detail/broker.hpp>
#include <orrery/server/detail/connections.hpp>

namespace orrery::testing {

Nats::Nats(int count) : nodes_(count) {
  std::vector<int> route_ports(count);
  std::string routes;
  for (int& port : route_ports) routes += fmt::format("nats://127.0.0.1:{}\n", port = free_port());
  for (int node = 0; node < count; ++node) {
    const int port = free_port();
    urls_ += fmt::format("nats://127.0.0.1:{},", port);
    std::string settings =
        fmt::format("server_name: n{}\nlisten: 127.0.0.1:{}\njetstream {{ store_dir: \"{}\" }}\n",
                    node, port, (scratch_ / std::to_string(node)).string());
    if (count > 1) {
      settings += fmt::format("cluster {{\nname: test\nlisten: 127.0.0.1:{}\nroutes: [{}]\n}}\n",
                              route_ports[node], routes);
    }
    scratch_.write(fmt::format("{}.conf", node), settings);
    start_node(node);
  }
}

Nats::~Nats() {
  for (int node = 0; node < std::ssize(nodes_); ++node) signal(node, SIGKILL);
  if (::testing::Test::HasFailure()) std::fputs(logs_.c_str(), stderr);
}

void Nats::start_node(int node) {
  const char* program =
      std::filesystem::exists("/usr/sbin/nats-server") ? "/usr/sbin/nats-server" : "nats-server";
  nodes_[node].emplace(Flags{program, "-c", scratch_ / fmt::format("{}.conf", node)});
}

void Nats::signal(int node, int number) {
  if (nodes_[node]) kill(nodes_[node]->id(), number);
  if (number != SIGKILL || !nodes_[node]) return;
  logs_ += fmt::format("Node {}:\n{}", node, nodes_[node]->error());
  nodes_[node].reset();
}

int Nats::leader_of(const std::string& stream) const {
  const auto broker =
      server::Broker::connect({.urls = urls_, .gives_up = [](auto) { return false; }}).value();
  Reply info;
  const bool is_settled = eventually([&] {
    info.body = broker->request("$JS.API.STREAM.INFO." + stream, "").json.value_or("");
    return info["cluster.leader"].starts_with('n') && !contains(info.body, "\"offline\"") &&
           info["cluster.replicas.0.current"] == "true" &&
           info["cluster.replicas.1.current"] == "true";
  });
  if (!is_settled) stop("the stream has not all its replicas: {}", info.body);
  return std::stoi(info["cluster.leader"].substr(1));
}

Flags Nats::with(Flags flags) const {
  flags.insert(flags.end(), {"--nats", urls_});
  return flags;
}

Flags Nats::serving(Flags flags) const {
  flags.insert(flags.end(), {"--key", scratch_ / "shard.key"});
  return with(flags);
}

Distance::Distance(int to, std::chrono::milliseconds delay)
    : thread_([=, this](const std::stop_token& stop) {
        using server::Clock;
        using server::Descriptor;
        const auto attach = [](auto call, const Descriptor& socket, int at) {
          const sockaddr_in address{
              AF_INET, htons(static_cast<std::uint16_t>(at)), {htonl(INADDR_LOOPBACK)}};
          EXPECT_EQ(call(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address),
                    0);
        };
        const Descriptor door(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
        const Descriptor far(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        attach(bind, door, port);
        listen(door.get(), 1);
        Descriptor near;
        std::deque<std::pair<Clock::time_point, std::string>> held;
        std::string bytes(1 << 20, '\0');
        for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
          if (near.get() < 0) {
            near = Descriptor(accept(door.get(), nullptr, nullptr));
            if (near.get() >= 0) attach(connect, far, to);
            continue;
          }
          ssize_t size = recv(near.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
          if (size > 0) held.emplace_back(Clock::now() + delay, bytes.substr(0, size));
          for (; !held.empty() && held.front().first <= Clock::now(); held.pop_front())
            send(far.get(), held.front().second.data(), held.front().second.size(), MSG_NOSIGNAL);
          size = recv(far.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
          if (size > 0) send(near.get(), bytes.data(), size, MSG_NOSIGNAL);
        }
      }) {}

}  // namespace orrery::testing
