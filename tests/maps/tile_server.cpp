#include "tile_server.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include <orrery/core/result.hpp>

namespace orrery::maps_test {

TileServer::TileServer(Answer answer) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* general = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (bind(socket_, general, size) != 0 || listen(socket_, 8) != 0 ||
      getsockname(socket_, general, &size) != 0)
    stop("cannot listen on 127.0.0.1");
  port_ = ntohs(address.sin_port);
  thread_ = std::thread([this, kept = std::move(answer)] { serve(kept); });
}

TileServer::~TileServer() {
  shutdown(socket_, SHUT_RDWR);
  thread_.join();
  close(socket_);
}

std::string TileServer::url(std::string_view path) const {
  return fmt::format("http://127.0.0.1:{}{}", port_, path);
}

void TileServer::serve(const Answer& answer) {
  for (int client = 0; (client = accept4(socket_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;
       close(client)) {
    std::string request;
    std::array<char, 1024> buffer{};
    while (!request.ends_with("\r\n\r\n")) {
      const ssize_t size = read(client, buffer.data(), buffer.size());
      if (size <= 0) break;
      request.append(buffer.data(), size);
    }
    if (!request.starts_with("GET ")) continue;
    const std::string reply = answer(request.substr(4, request.find(' ', 4) - 4), requests_++);
    send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
    while (reply.empty() && read(client, buffer.data(), buffer.size()) > 0) {
    }
  }
}

std::string http_answer(int status, std::string_view body, std::string_view headers) {
  return fmt::format("HTTP/1.1 {} X\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}", status,
                     body.size(), headers, body);
}

}  // namespace orrery::maps_test
