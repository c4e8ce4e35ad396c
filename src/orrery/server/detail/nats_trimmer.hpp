// Drops the front of a JetStream stream, one message at a time and on a thread of its own.
//
// A purge would be one request. But a node of nats-server 2.9.10 that repeats one after a crash
// drops all that the stream held at the time, also what the purge was to keep.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include <orrery/server/detail/broker.hpp>

namespace orrery::server {

class NatsTrimmer {
 public:
  NatsTrimmer(std::shared_ptr<Broker> broker, std::string stream);

  /// It returns at once. What is left when this object ends goes with a later trim.
  void drop_through(std::uint64_t sequence);

 private:
  void work(const std::stop_token& stop);

  std::shared_ptr<Broker> broker_;
  std::string stream_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::uint64_t last_ = 0;
  std::jthread thread_;
};

}  // namespace orrery::server
