// An HTTP server on 127.0.0.1, whose answers a test gives byte for byte.
#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

namespace orrery::maps_test {

class TileServer {
 public:
  /// From the path, and the number of requests before it. An empty answer keeps the client waiting.
  using Answer = std::function<std::string(const std::string& path, int number)>;

  explicit TileServer(Answer answer);
  TileServer(const TileServer&) = delete;
  TileServer& operator=(const TileServer&) = delete;
  ~TileServer();

  [[nodiscard]] std::string url(std::string_view path = "/{z}/{x}/{y}.png") const;
  [[nodiscard]] int requests() const { return requests_; }

 private:
  void serve(const Answer& answer);

  int socket_;
  int port_ = 0;
  std::atomic<int> requests_ = 0;
  std::thread thread_;
};

std::string http_answer(int status, std::string_view body, std::string_view headers = "");

}  // namespace orrery::maps_test
