#include <orrery/server/detail/heartbeat.hpp>

#include <condition_variable>
#include <mutex>

namespace orrery::server {

Heartbeat::Heartbeat(const ShardSetup& setup) {
  if (!setup.broker) return;
  thread_ = std::jthread([&setup](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any never;
    for (std::unique_lock lock(mutex); !stop.stop_requested();) {
      setup.broker->publish(subject_of(setup), "");
      never.wait_for(lock, stop, Clock::duration(setup.limits.takeover_time) / 8,
                     [] { return false; });
    }
  });
}

std::string Heartbeat::subject_of(const ShardSetup& setup) {
  return fmt::format("orrery.{}.{}.alive", setup.broker->settings().cluster, setup.place.shard);
}

}  // namespace orrery::server
