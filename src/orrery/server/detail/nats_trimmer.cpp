#include <orrery/server/detail/nats_trimmer.hpp>

#include <orrery/codec/json.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::server {

NatsTrimmer::NatsTrimmer(std::shared_ptr<Broker> broker, std::string stream)
    : broker_(std::move(broker)),
      stream_(std::move(stream)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void NatsTrimmer::drop_through(std::uint64_t sequence) {
  const std::lock_guard lock(mutex_);
  last_ = std::max(last_, sequence);
  changed_.notify_one();
}

void NatsTrimmer::work(const std::stop_token& stop) {
  constexpr std::uint64_t window = 32;  // few enough that a tick's write does not wait behind them
  for (std::uint64_t first = 1;;) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return first <= last_; });
    if (stop.stop_requested()) return;
    const std::uint64_t last = last_;
    lock.unlock();

    const Result<Node> info =
        parse_json(broker_->request("$JS.API.STREAM.INFO." + stream_, "").json.value_or("{}"));
    const auto found = whole_number_in(info ? text_at(*info, {"state", "first_seq"}) : "");
    if (!found || std::exchange(first, *found) == *found)
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    std::vector<std::string> requests;
    for (std::uint64_t next = first; found && next <= last && next < first + window; ++next)
      requests.push_back(fmt::format(R"({{"seq": {}, "no_erase": true}})", next));
    if (!requests.empty()) broker_->request_all("$JS.API.STREAM.MSG.DELETE." + stream_, requests);
  }
}

}  // namespace orrery::server
