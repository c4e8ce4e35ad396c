#include <orrery/server/detail/connections.hpp>

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <span>

namespace orrery::server {
namespace {

constexpr ConnectionId of_listener = 0;
constexpr ConnectionId of_waker = 1;
constexpr std::chrono::seconds longest_idle{60};
constexpr std::chrono::seconds longest_unread{30};
constexpr std::chrono::seconds longest_closing{2};

void watch_socket(const Descriptor& events, int change, const Descriptor& socket, ConnectionId id,
                  std::uint32_t wanted) {
  epoll_event event{wanted, {.u64 = id}};
  epoll_ctl(events.get(), change, socket.get(), &event);
}

void switch_on(const Descriptor& socket, int level, int option) {
  const int on = 1;
  setsockopt(socket.get(), level, option, &on, sizeof on);
}

/// As many as the system allows, less some for the log and the broker.
std::uint32_t most_connections() {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::min<rlim_t>(files.rlim_max, 1 << 20);
  setrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NOFILE, &files);
  return static_cast<std::uint32_t>(std::max<rlim_t>(files.rlim_cur, 65) - 64);
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Result<Connections> Connections::listen(net::Address address, const ServerLimits& limits,
                                        std::string common_headers) {
  Connections all;
  all.limits_ = limits;
  all.limits_.connections = std::min(limits.connections, most_connections());
  all.common_headers_ = std::move(common_headers);
  all.listener_ = Descriptor(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  all.events_ = Descriptor(epoll_create1(EPOLL_CLOEXEC));
  all.waker_ = Descriptor(eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC));
  switch_on(all.listener_, SOL_SOCKET, SO_REUSEADDR);
  sockaddr_in own{AF_INET, htons(address.port), {htonl(address.host)}};
  socklen_t size = sizeof own;
  auto* general = reinterpret_cast<sockaddr*>(&own);
  if (all.events_.get() < 0 || all.waker_.get() < 0 ||
      bind(all.listener_.get(), general, size) != 0 ||
      ::listen(all.listener_.get(), SOMAXCONN) != 0 ||
      getsockname(all.listener_.get(), general, &size) != 0) {
    return Error{ErrorCode::unavailable,
                 fmt::format("cannot listen on {}: {}.", address.text(), std::strerror(errno))};
  }
  all.address_ = {address.host, ntohs(own.sin_port)};
  watch_socket(all.events_, EPOLL_CTL_ADD, all.listener_, of_listener, EPOLLIN);
  watch_socket(all.events_, EPOLL_CTL_ADD, all.waker_, of_waker, EPOLLIN);
  return all;
}

void Connections::wake() const { eventfd_write(waker_.get(), 1); }

void Connections::accept_all() {
  constexpr int most_at_once = 256;
  for (int i = 0; i < most_at_once; ++i) {
    sockaddr_in peer{};
    socklen_t size = sizeof peer;
    Descriptor socket(accept4(listener_.get(), reinterpret_cast<sockaddr*>(&peer), &size,
                              SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (socket.get() < 0) return;
    const std::uint32_t address = ntohl(peer.sin_addr.s_addr);
    const auto others = by_address_.find(address);
    if (open_.size() >= limits_.connections ||
        (others != by_address_.end() && others->second >= limits_.address_connections)) {
      const auto refusal = HttpResponse::refusal(503, "busy", "there are too many connections.");
      const std::string bytes = refusal.head(true, true) + refusal.body;
      ::send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
      ++responses_[refusal.status];
      continue;
    }
    ++by_address_[address];
    switch_on(socket, IPPROTO_TCP, TCP_NODELAY);
    watch_socket(events_, EPOLL_CTL_ADD, socket, ++last_id_, EPOLLIN);
    open_.emplace(last_id_, Connection{.socket = std::move(socket),
                                       .address = address,
                                       .since = Clock::now(),
                                       .watched = EPOLLIN});
  }
}

void Connections::receive(Connection& connection) {
  std::array<char, 32 << 10> bytes;
  const ssize_t size = recv(connection.socket.get(), bytes.data(), bytes.size(), 0);
  if (size < 0 && errno != EAGAIN && errno != EINTR) connection.is_broken = true;
  if (size == 0) connection.has_ended = true;
  const bool is_wanted = connection.state == Connection::State::reading ||
                         connection.state == Connection::State::answering;
  if (size <= 0 || !is_wanted) return;
  if (connection.in.empty() && connection.out.empty()) connection.since = Clock::now();
  connection.in.append(bytes.data(), static_cast<std::size_t>(size));
}

void Connections::flush(Connection& connection) {
  if (connection.out.empty() || connection.is_broken) return;
  const ssize_t sent =
      ::send(connection.socket.get(), connection.out.data(), connection.out.size(), MSG_NOSIGNAL);
  if (sent < 0) {
    connection.is_broken = errno != EAGAIN && errno != EINTR;
    return;
  }
  connection.out.erase(0, static_cast<std::size_t>(sent));
  all_unsent_ -= static_cast<std::size_t>(sent);
  connection.since = Clock::now();
  if (connection.out.empty() && connection.out.capacity() > longest_head)
    connection.out.shrink_to_fit();
}

void Connections::queue(ConnectionId id, Connection& connection, std::string_view bytes) {
  if (connection.out.empty()) connection.since = Clock::now();
  connection.out += bytes;
  all_unsent_ += bytes.size();
  flush(connection);
  touched_.push_back(id);
}

void Connections::advance(ConnectionId id, Handler handle) {
  using State = Connection::State;
  const auto found = open_.find(id);
  if (found == open_.end()) return;
  Connection& one = found->second;
  // The next request waits until the last response is out, which bounds what a peer can pile up.
  bool is_incomplete = one.in.empty() || one.in.size() < one.needs;
  if (one.state == State::reading && one.out.empty() && !is_incomplete && !one.is_broken) {
    auto taken = take_request(one.in, limits_.body_bytes);
    if (const auto* incomplete = std::get_if<IncompleteRequest>(&taken)) {
      is_incomplete = true;
      one.needs = incomplete->needs;
      if (incomplete->awaits_continue && !std::exchange(one.has_continued, true))
        queue(id, one, "HTTP/1.1 100 Continue\r\n\r\n");
    } else {
      auto* request = std::get_if<HttpRequest>(&taken);
      one.state = State::answering;
      one.has_continued = false;
      one.needs = 0;
      one.is_last = request == nullptr || request->is_last;
      one.wants_head_only = request != nullptr && request->method == "HEAD";
      if (request != nullptr) {
        handle(id, one.address, std::move(*request));
      } else {
        respond(id, std::get<HttpResponse>(taken));
      }
    }
  }

  const bool has_more_to_do = !one.out.empty() || one.state == State::answering ||
                              (one.state == State::reading && !is_incomplete);
  if (one.is_broken || (one.has_ended && (!has_more_to_do || one.state == State::streaming))) {
    all_unsent_ -= one.out.size();
    if (--by_address_[one.address] == 0) by_address_.erase(one.address);
    open_.erase(found);
    return;
  }
  if (one.state == State::closing && one.out.empty()) shutdown(one.socket.get(), SHUT_WR);
  const bool reads = !one.has_ended && one.in.size() < longest_head + limits_.body_bytes;
  const std::uint32_t wanted = (reads ? EPOLLIN : 0U) | (one.out.empty() ? 0U : EPOLLOUT);
  if (std::exchange(one.watched, wanted) != wanted)
    watch_socket(events_, EPOLL_CTL_MOD, one.socket, id, wanted);
}

void Connections::sweep() {
  using State = Connection::State;
  swept_ = Clock::now();
  for (auto& [id, one] : open_) {
    const Clock::duration waited = swept_ - one.since;
    if (one.out.empty() && one.state == State::reading && !one.in.empty() &&
        waited > limits_.request_time) {
      one.state = State::answering;
      one.is_last = true;
      respond(id, HttpResponse::refusal(408, "too_slow", "the request did not come in time."));
    } else if (!one.out.empty() ? waited > longest_unread
                                : (one.state == State::reading && waited > longest_idle) ||
                                      (one.state == State::closing && waited > longest_closing)) {
      one.is_broken = true;
      touched_.push_back(id);
    }
  }
}

void Connections::poll(std::chrono::milliseconds longest_wait, Handler handle) {
  std::array<epoll_event, 256> events;
  const int count = epoll_wait(events_.get(), events.data(), static_cast<int>(events.size()),
                               touched_.empty() ? static_cast<int>(longest_wait.count()) : 0);
  for (const epoll_event& event : std::span(events).first(std::max(count, 0))) {
    const ConnectionId id = event.data.u64;
    eventfd_t ignored = 0;
    if (id == of_listener) accept_all();
    if (id == of_waker) eventfd_read(waker_.get(), &ignored);
    const auto found = open_.find(id);
    if (found == open_.end()) continue;
    if ((event.events & EPOLLIN) != 0) receive(found->second);
    if ((event.events & EPOLLOUT) != 0) flush(found->second);
    if ((event.events & EPOLLERR) != 0 || (event.events & (EPOLLHUP | EPOLLIN)) == EPOLLHUP)
      found->second.is_broken = true;
    touched_.push_back(id);
  }
  if (Clock::now() - swept_ > std::chrono::milliseconds(250)) sweep();
  for (const ConnectionId id : std::exchange(touched_, {})) advance(id, handle);
}

void Connections::respond(ConnectionId id, const HttpResponse& response) {
  const auto found = open_.find(id);
  if (found == open_.end()) return;
  Connection& one = found->second;
  one.state = one.is_last ? Connection::State::closing : Connection::State::reading;
  std::string bytes = response.head(one.is_last, true);
  bytes.insert(bytes.size() - 2, common_headers_);
  if (!one.wants_head_only) bytes += response.body;
  queue(id, one, bytes);
  ++responses_[response.status];
}

void Connections::begin_stream(ConnectionId id, const HttpResponse& response) {
  const auto found = open_.find(id);
  if (found == open_.end()) return;
  found->second.state = Connection::State::streaming;
  std::string head = response.head(true, false);
  queue(id, found->second, head.insert(head.size() - 2, common_headers_) + response.body);
  ++responses_[response.status];
}

void Connections::send(ConnectionId id, std::string_view bytes) {
  if (const auto found = open_.find(id); found != open_.end()) queue(id, found->second, bytes);
}

void Connections::finish(ConnectionId id) {
  if (const auto found = open_.find(id); found != open_.end()) {
    found->second.state = Connection::State::closing;
    queue(id, found->second, "");
  }
}

std::optional<std::size_t> Connections::unsent(ConnectionId id) const {
  const auto found = open_.find(id);
  return found != open_.end() ? std::optional(found->second.out.size()) : std::nullopt;
}

}  // namespace orrery::server
