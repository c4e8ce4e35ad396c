// The connection to a NATS cluster, which several threads share. All libnats calls are behind it.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <orrery/server/detail/limits.hpp>
#include <orrery/server/detail/log.hpp>

namespace orrery::server {

struct BrokerSettings {
  std::string urls;         ///< with commas between
  std::string credentials;  ///< a .creds file, or empty
  std::string cluster;      ///< what its streams and subjects begin with
  int replicas = 0;         ///< 0 for one on each of the URLs, up to 3
  /// Asked while a call waits, with how long it has. By giving true it makes the call fail.
  std::function<bool(Clock::duration)> gives_up;
};

class Broker {
 public:
  /// What one subscription has got.
  class Inbox {
   public:
    virtual ~Inbox() = default;
    virtual std::optional<std::string> next(std::chrono::milliseconds longest_wait) = 0;
  };

  /// What a JetStream request came to. With neither, nobody answered.
  struct Reply {
    std::optional<std::string> json;
    std::string problem;
    bool is_final = false;  ///< the broker has closed the connection for good
  };

  /// For how long, after a change of leader, a stream may be said to lack what it has.
  static constexpr std::chrono::seconds longest_doubt{15};

  static Result<std::shared_ptr<Broker>> connect(BrokerSettings settings);
  virtual ~Broker() = default;

  [[nodiscard]] virtual const BrokerSettings& settings() const = 0;
  /// The most that a message should carry, with room for base64 and an envelope.
  [[nodiscard]] virtual std::size_t piece_size() const = 0;
  /// At most once.
  virtual void publish(const std::string& subject, std::string_view bytes) = 0;
  virtual Result<std::unique_ptr<Inbox>> subscribe(const std::string& subject) = 0;
  virtual Reply request(const std::string& subject, std::string_view bytes) = 0;
  /// All at once. Gives the answers that come in time, in any order.
  virtual std::vector<std::string> request_all(const std::string& subject,
                                               std::span<const std::string> requests) = 0;
};

/// To write, its stream is made if there is none.
Result<std::unique_ptr<Log>> open_nats_log(std::shared_ptr<Broker> broker, const std::string& shard,
                                           LogName name, LogUse use);

}  // namespace orrery::server
