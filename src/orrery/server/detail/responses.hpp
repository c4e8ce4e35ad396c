// The bodies of the server's answers, apart from queries and events.
#pragma once

#include <orrery/server/detail/desk.hpp>
#include <orrery/server/detail/http.hpp>

namespace orrery::server {

/// For an error of Credentials, or a parameter's.
HttpResponse refusal_for(const Error& error);
HttpResponse too_fast(std::string_view who, std::uint32_t limit, std::string_view what);
HttpResponse too_busy(std::string_view with);

/// `original` is the receipt of a repeated command, if that is still known.
HttpResponse response_to(const Verdict& verdict, const CommandReceipt* original,
                         const Protobuf* protobuf);

/// How long receipts took.
class ReceiptTimes {
 public:
  void add(Clock::duration time);
  [[nodiscard]] std::string metrics() const;

 private:
  static constexpr std::array bounds{0.005, 0.01, 0.02, 0.035, 0.05, 0.075, 0.1, 0.25, 1.0, 5.0};
  std::array<std::uint64_t, bounds.size()> within_{};
  std::uint64_t count_ = 0;
  double seconds_ = 0;
};

/// In Prometheus's text format.
std::string metric(std::string_view name, std::string_view meaning, double value);
/// Under the Desk's lock.
std::string metrics_of(const Desk& desk);

}  // namespace orrery::server
