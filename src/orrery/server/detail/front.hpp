// The server's routes. It runs on a thread of its own and meets the ticks only at the Desk, so no
// client can hold up a tick.
#pragma once

#include <atomic>

#include <orrery/server/detail/doorman.hpp>
#include <orrery/server/detail/event_streams.hpp>
#include <orrery/server/detail/queries.hpp>
#include <orrery/server/detail/rates.hpp>
#include <orrery/server/detail/responses.hpp>
#include <orrery/server/detail/work_line.hpp>

namespace orrery::server {

struct FrontSettings {
  net::Address address;
  ServerLimits limits;
  bool takes_unsigned = false;
  PlayerKey shard_key;
  std::vector<std::string> servers;           ///< that clients may turn to
  std::map<std::string, HttpResponse> files;  ///< by path
};

/// The files of a web page, with headers that keep it to itself and to those servers.
Result<std::map<std::string, HttpResponse>> page_files(const std::filesystem::path& folder,
                                                       std::span<const std::string> servers);

class Front {
 public:
  static Result<std::unique_ptr<Front>> open(const Catalog& catalog, FrontSettings settings,
                                             Desk& desk);
  Front(const Catalog& catalog, FrontSettings settings, Desk& desk, Connections connections);
  Front(const Front&) = delete;
  Front& operator=(const Front&) = delete;
  /// Sends what is still owed.
  ~Front();

  [[nodiscard]] net::Address address() const { return connections_.address(); }

 private:
  struct Owed {
    ConnectionId connection;
    Clock::time_point since;
    bool as_protobuf;
  };
  struct Asked {
    ConnectionId connection;
    ReadRequest read;
  };

  /// Empty if the answer comes later.
  using Answer = std::optional<HttpResponse>;
  Answer route(ConnectionId id, std::uint32_t address, HttpRequest& request);
  Answer take_command(ConnectionId id, std::uint32_t address, HttpRequest& request);
  Answer take_read(ConnectionId id, std::uint32_t address, HttpRequest& request);
  [[nodiscard]] Answer unless_serving(const HttpRequest& request) const;
  [[nodiscard]] HttpResponse health() const;
  [[nodiscard]] HttpResponse metrics() const;
  void visit_desk();
  void give_up_on(bool all);
  void run();

  const Catalog& catalog_;
  FrontSettings settings_;
  Desk& desk_;
  Connections connections_;
  EventStreams streams_;
  Rates<std::uint32_t> requests_;

  Rates<std::string> reads_;
  std::map<Ticket, Owed> owed_;
  Ticket last_ticket_ = 0;
  ReceiptTimes times_;

  // As the Desk last had them.
  std::uint64_t term_ = 0;
  std::uint64_t writes_ = 0;
  std::string_view state_ = "standby";
  std::string world_;

  Queries queries_;
  std::mutex answers_mutex_;
  std::vector<std::pair<ConnectionId, HttpResponse>> answers_;
  std::vector<std::pair<Ticket, HttpResponse>> refusals_;
  WorkLine<Asked> reading_;
  std::deque<Doorman> doormen_;
  std::atomic<bool> ending_ = false;
  std::thread thread_;
};

}  // namespace orrery::server
