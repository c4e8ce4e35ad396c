// Fetches files over HTTP and HTTPS, and tries again when the trouble may pass.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include <orrery/core/function_ref.hpp>
#include <orrery/core/result.hpp>

namespace orrery::maps {

struct Patience {
  int tries = 4;
  std::chrono::milliseconds pause{250};  ///< after the first try; it doubles
  std::chrono::milliseconds time_out{60'000};
  std::size_t most_bytes = 16 << 20;
};

/// Keeps its connection from one file to the next.
class Downloader {
 public:
  explicit Downloader(Patience patience = {});
  Downloader(const Downloader&) = delete;
  Downloader& operator=(const Downloader&) = delete;
  ~Downloader();

  /// A body that `accept` finds `malformed` counts as a broken download. Errors leave out the URL's
  /// password and query, where keys are kept.
  Result<std::string> fetch(const std::string& url, FunctionRef<Result<>(std::string_view)> accept);

 private:
  struct Connection;
  Patience patience_;
  std::unique_ptr<Connection> connection_;
};

std::string without_secrets(std::string_view url);

}  // namespace orrery::maps
