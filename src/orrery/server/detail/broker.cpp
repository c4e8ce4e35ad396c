#include <orrery/server/detail/broker.hpp>

#include <nats/nats.h>

#include <algorithm>
#include <thread>
#include <vector>

#include <orrery/core/log.hpp>
#include <orrery/server/detail/words.hpp>
#include <orrery/server/signing.hpp>

namespace orrery::server {
namespace {

template <auto destroy>
struct NatsDeleter {
  void operator()(auto* object) const { destroy(object); }
};
using NatsMessage = std::unique_ptr<natsMsg, NatsDeleter<natsMsg_Destroy>>;

std::string data_of(const NatsMessage& message) {
  const char* first = natsMsg_GetData(message.get());
  return {first, first + natsMsg_GetDataLength(message.get())};
}

class NatsInbox final : public Broker::Inbox {
 public:
  explicit NatsInbox(natsSubscription* subscription) : subscription_(subscription) {}

  std::optional<std::string> next(std::chrono::milliseconds longest_wait) override {
    natsMsg* message = nullptr;
    const natsStatus status =
        natsSubscription_NextMsg(&message, subscription_.get(), longest_wait.count());
    if (status == NATS_OK) return data_of(NatsMessage(message));
    if (status != NATS_TIMEOUT) std::this_thread::sleep_for(longest_wait);
    return std::nullopt;
  }

 private:
  std::unique_ptr<natsSubscription, NatsDeleter<natsSubscription_Destroy>> subscription_;
};

class NatsBroker final : public Broker {
 public:
  NatsBroker(BrokerSettings settings, natsConnection* connection)
      : settings_(std::move(settings)),
        connection_(connection),
        piece_size_(static_cast<std::size_t>(
            std::min<std::int64_t>(natsConnection_GetMaxPayload(connection), 1 << 20) / 2)) {}

  [[nodiscard]] const BrokerSettings& settings() const override { return settings_; }
  [[nodiscard]] std::size_t piece_size() const override { return piece_size_; }

  void publish(const std::string& subject, std::string_view bytes) override {
    if (!is_connected()) return;
    natsConnection_Publish(connection_.get(), subject.c_str(), std::to_address(bytes.begin()),
                           static_cast<int>(bytes.size()));
  }

  Result<std::unique_ptr<Inbox>> subscribe(const std::string& subject) override {
    natsSubscription* subscription = nullptr;
    const natsStatus status =
        natsConnection_SubscribeSync(&subscription, connection_.get(), subject.c_str());
    if (status == NATS_OK) return std::make_unique<NatsInbox>(subscription);
    return Error{ErrorCode::unavailable,
                 fmt::format("cannot subscribe to {}: {}.", subject, natsStatus_GetText(status))};
  }

  Reply request(const std::string& subject, std::string_view bytes) override {
    if (natsConnection_IsClosed(connection_.get())) {
      const char* why = "";
      natsConnection_GetLastError(connection_.get(), &why);
      return {std::nullopt, fmt::format("the broker has closed the connection: {}", why), true};
    }
    // What libnats kept for after a reconnection would arrive when nobody waits for it.
    if (!is_connected()) return {std::nullopt, "no broker is in reach"};
    natsMsg* reply = nullptr;
    const natsStatus status = natsConnection_Request(&reply, connection_.get(), subject.c_str(),
                                                     std::to_address(bytes.begin()),
                                                     static_cast<int>(bytes.size()), 1000);
    if (status == NATS_NO_RESPONDERS)
      return {std::nullopt, "it has no leader, or JetStream is off"};
    if (status != NATS_OK) return {std::nullopt, natsStatus_GetText(status)};
    return {data_of(NatsMessage(reply))};
  }

  std::vector<std::string> request_all(const std::string& subject,
                                       std::span<const std::string> requests) override {
    const std::string own = "_INBOX." + to_hex(random_bytes(12));
    const Result<std::unique_ptr<Inbox>> inbox = subscribe(own);
    if (!inbox || !is_connected()) return {};
    for (const std::string& one : requests)
      natsConnection_PublishRequestString(connection_.get(), subject.c_str(), own.c_str(),
                                          one.c_str());
    std::vector<std::string> answers;
    while (answers.size() < requests.size()) {
      std::optional<std::string> answer = (*inbox)->next(std::chrono::milliseconds(500));
      if (!answer) break;
      answers.push_back(std::move(*answer));
    }
    return answers;
  }

 private:
  [[nodiscard]] bool is_connected() const {
    return natsConnection_Status(connection_.get()) == NATS_CONN_STATUS_CONNECTED;
  }

  BrokerSettings settings_;
  std::unique_ptr<natsConnection, NatsDeleter<natsConnection_Destroy>> connection_;
  std::size_t piece_size_;
};

}  // namespace

Result<std::shared_ptr<Broker>> Broker::connect(BrokerSettings settings) {
  const std::vector<std::string> urls = split(settings.urls, ',');
  std::vector<const char*> servers(urls.size());
  std::ranges::transform(urls, servers.begin(), &std::string::c_str);
  if (settings.replicas == 0) settings.replicas = urls.size() >= 3 ? 3 : 1;

  natsOptions* made = nullptr;
  natsStatus status = natsOptions_Create(&made);
  const std::unique_ptr<natsOptions, NatsDeleter<natsOptions_Destroy>> options(made);
  if (status == NATS_OK)
    status = natsOptions_SetServers(made, servers.data(), static_cast<int>(servers.size()));
  if (status == NATS_OK && !settings.credentials.empty())
    status = natsOptions_SetUserCredentialsFromFiles(made, settings.credentials.c_str(), nullptr);
  // A node that has frozen is left after a second and a half.
  natsOptions_SetPingInterval(made, 500);
  natsOptions_SetMaxPingsOut(made, 2);
  natsOptions_SetTimeout(made, 1000);
  natsOptions_SetWriteDeadline(made, 2000);
  natsOptions_SetMaxReconnect(made, -1);
  natsOptions_SetReconnectWait(made, 100);
  natsOptions_SetFailRequestsOnDisconnect(made, true);
  natsOptions_SetSendAsap(made, true);

  for (const Clock::time_point began = Clock::now(); status == NATS_OK;) {
    natsConnection* connection = nullptr;
    status = natsConnection_Connect(&connection, made);
    if (status == NATS_OK) {
      auto broker = std::make_shared<NatsBroker>(std::move(settings), connection);
      if (broker->piece_size() >= 64 << 10) return broker;
      return Error{
          ErrorCode::unsupported, "the broker's max_payload must be 128 KiB or more.", {"--nats"}};
    }
    const bool may_pass =
        status == NATS_NO_SERVER || status == NATS_TIMEOUT || status == NATS_IO_ERROR;
    if (!may_pass || settings.gives_up(Clock::now() - began)) break;
    notify_once("Waiting for a broker: {}.", natsStatus_GetText(status));
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    status = NATS_OK;
  }
  // Without the URLs, which may hold a password.
  return Error{ErrorCode::unavailable,
               fmt::format("cannot connect to a broker: {}.", natsStatus_GetText(status)),
               {"--nats"}};
}

}  // namespace orrery::server
