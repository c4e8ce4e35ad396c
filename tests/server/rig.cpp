#include "rig.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include <orrery/codec/json.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::testing {
namespace {

sockaddr_in loopback_at(int port) {
  return {AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
}

std::optional<Node> part_of(const std::string& json, const std::string& path) {
  Result<Node> parsed = parse_json(json);
  if (!parsed) return std::nullopt;
  const Node* node = &*parsed;
  for (const std::string& step : server::split(path, '.')) {
    const auto index = server::whole_number_in(step);
    node = !index                           ? server::node_at(*node, {step})
           : *index < node->children.size() ? &node->children[*index]
                                            : nullptr;
    if (node == nullptr) return std::nullopt;
  }
  return *node;
}

Flags with_first(Flags first, const Flags& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

}  // namespace

std::string Reply::operator[](const std::string& path) const {
  const std::optional<Node> node = part_of(body, path);
  return !node ? "absent" : node->kind == Node::Kind::scalar ? node->text : to_json(*node);
}

std::size_t Reply::count(const std::string& path) const {
  return part_of(body, path).value_or(Node{}).children.size();
}

Socket::Socket(int port, int milliseconds)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval patience{milliseconds / 1000, milliseconds % 1000 * 1000};
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(socket_, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  const sockaddr_in address = loopback_at(port);
  if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    close(std::exchange(socket_, -1));
}

Socket::~Socket() {
  if (socket_ >= 0) close(socket_);
}

void Socket::send(std::string_view bytes) const {
  ::send(socket_, std::to_address(bytes.begin()), bytes.size(), MSG_NOSIGNAL);
}

bool Socket::read_more() {
  std::array<char, 1 << 16> bytes;
  const ssize_t size = recv(socket_, bytes.data(), bytes.size(), 0);
  if (size > 0) in_.append(bytes.data(), size);
  return size > 0;
}

std::string Socket::read_through(std::string_view text) {
  while (in_.find(text) == std::string::npos) {
    if (!read_more()) return "";
  }
  std::string taken = in_.substr(0, in_.find(text) + text.size());
  in_.erase(0, taken.size());
  return taken;
}

Reply Socket::reply() {
  Reply reply{.head = read_through("\r\n\r\n")};
  if (reply.head.empty()) return {};
  const std::size_t length_at = reply.head.find("ength:");
  const std::size_t length =
      length_at == std::string::npos ? 0 : std::stoul(reply.head.substr(length_at + 6));
  while (in_.size() < length) {
    if (!read_more()) return {};
  }
  reply.status = std::stoi(reply.head.substr(9));
  reply.body = in_.substr(0, length);
  in_.erase(0, length);
  return reply;
}

std::string request_text(const std::string& method, const std::string& target,
                         const std::string& headers, const std::string& body) {
  return fmt::format("{} {} HTTP/1.1\r\nHost: localhost\r\n{}Content-Length: {}\r\n\r\n{}", method,
                     target, headers, body.size(), body);
}

Reply ask(int port, const std::string& request, int milliseconds) {
  Socket socket(port, milliseconds);
  socket.send(request);
  return socket.reply();
}

int free_port() {
  // Below the range from which the system gives ports to connections.
  static int next = 20'000 + getpid() % 100 * 100;
  for (;; ++next) {
    const int trial = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_in address = loopback_at(next);
    const bool is_free =
        bind(trial, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    close(trial);
    if (is_free) return next++;
  }
}

std::string tally() { return ORRERY_BUILD "/tests/bin/tally"; }

Server::Server(const std::string& path, Flags flags, int on_port, const Flags& environment)
    : process(with_first({path, "--serve", std::to_string(on_port), "--threads", "1"}, flags),
              environment) {
  const std::string_view said = "Listening on http://127.0.0.1:";
  if (!eventually([&] { return process.error().find('\n') != std::string::npos; }) ||
      process.error().find(said) == std::string::npos) {
    stop("the server did not start: {}", process.error());
  }
  port = std::stoi(process.error().substr(process.error().find(said) + said.size()));
}

Server::~Server() {
  if (::testing::Test::HasFailure()) fmt::print("port {}:\n{}", port, process.error());
  if (process.id() != 0) end(SIGKILL);
}

std::string Server::world() const {
  Reply health;
  EXPECT_TRUE(eventually([&] { return (health = get(port, "/health")).status == 200; }))
      << process.error();
  return health["world"];
}

void Server::signal(int number) const {
  if (process.id() != 0) kill(process.id(), number);
}

Outcome Server::end(int by_signal) {
  signal(by_signal);
  return process.wait();
}

std::string Player::command(const std::string& type, const std::string& body, std::uint64_t number,
                            server::BodyFormat format) const {
  const std::string signature =
      key.sign(server::command_message(world, number, type, format, body));
  return request_text(
      "POST", "/commands/" + type,
      fmt::format(
          "Orrery-Player: {}\r\nOrrery-Sequence: {}\r\nOrrery-Signature: {}\r\nOrrery-World: "
          "{}\r\n{}",
          key.public_key().hex, number, server::to_hex(signature), world,
          format == server::BodyFormat::json
              ? ""
              : "Content-Type: application/x-protobuf\r\nAccept: application/x-protobuf\r\n"),
      body);
}

std::string Player::read(const std::string& target, const std::string& headers,
                         std::int64_t seconds_off) const {
  const std::int64_t time = std::time(nullptr) + seconds_off;
  return request_text(
      "GET", target,
      fmt::format("Orrery-Player: {}\r\nOrrery-Time: {}\r\nOrrery-Signature: {}\r\n{}",
                  key.public_key().hex, time,
                  server::to_hex(key.sign(server::read_message(world, time, target))), headers));
}

Reply Player::give(int port, const std::string& type, const std::string& body) {
  Reply reply = ask(port, command(type, body, sequence + 1));
  if (reply.status == 200 || reply.status == 422) ++sequence;
  return reply;
}

Reply Player::own(int port) const {
  Reply page = ask(port, read("/entities?where=PlayerKey.hex=" + key.public_key().hex));
  page.body = page["entities.0.components"];
  return page;
}

Load::Load(std::vector<int> ports, const std::string& world, int count, std::string type,
           std::function<std::string(std::uint64_t)> body) {
  for (int i = 0; i < count; ++i) {
    threads_.emplace_back(
        [=, this, &player = players.emplace_back(Player{world})](const std::stop_token& stop) {
          for (std::size_t at = 0; !stop.stop_requested(); ++receipts, ++player.sequence) {
            const std::string request =
                player.command(type, body(player.sequence + 1), player.sequence + 1);
            Reply reply;
            const bool is_applied = eventually([&] {
              reply = ask(ports[at % ports.size()], request, 1000);
              const bool is_elsewhere = reply.status == 0 || reply.status == 421 ||
                                        reply.status == 429 || reply.status == 503;
              at += is_elsewhere ? 1 : 0;
              return !is_elsewhere;
            });
            // An acknowledged command that was lost would show as `sequence_early`.
            ASSERT_TRUE(is_applied && (reply.status == 200 || reply["error"] == "repeated"))
                << reply.body;
            repeats += reply.status == 200 ? 0 : 1;
          }
        });
  }
}

void Load::stop() {
  for (std::jthread& thread : threads_) thread.request_stop();
  threads_.clear();
}

bool Load::goes_on(std::uint64_t more) const {
  return eventually([&, goal = receipts + more] { return receipts >= goal; });
}

std::string nth_amount(std::uint64_t n) { return fmt::format(R"({{"amount": {}}})", n); }

void expect_each_applied_once(const Load& load, int port) {
  for (const Player& player : load.players) {
    const auto n = static_cast<std::int64_t>(player.sequence);
    const Reply own = player.own(port);
    EXPECT_EQ(own.number("Counter.count"), n);
    EXPECT_EQ(own.number("Counter.sum"), n * (n + 1) / 2);
    EXPECT_EQ(own.number("Counter.weighted"), n * (n + 1) * (2 * n + 1) / 6);
  }
}

}  // namespace orrery::testing
