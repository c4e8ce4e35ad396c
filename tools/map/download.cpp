#include "download.hpp"

#include <curl/curl.h>

#include <thread>

namespace orrery::maps {

struct Downloader::Connection {
  std::unique_ptr<CURL, void (*)(CURL*)> curl{curl_easy_init(), curl_easy_cleanup};
  std::string body;
  std::size_t most_bytes = 0;

  static std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t count, void* target) {
    auto& self = *static_cast<Connection*>(target);
    if (self.body.size() + count > self.most_bytes) return 0;
    self.body.append(bytes, count);
    return count;
  }

  /// The error is `malformed` if another try may do better.
  Result<> get(const std::string& url) {
    body.clear();
    curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
    const CURLcode outcome = curl_easy_perform(curl.get());
    if (outcome == CURLE_WRITE_ERROR)
      return Error{ErrorCode::too_large, fmt::format("it has more than {} bytes.", most_bytes)};
    if (outcome != CURLE_OK) {
      const bool lasts = outcome == CURLE_UNSUPPORTED_PROTOCOL || outcome == CURLE_URL_MALFORMAT ||
                         outcome == CURLE_TOO_MANY_REDIRECTS ||
                         outcome == CURLE_PEER_FAILED_VERIFICATION;
      return Error{lasts ? ErrorCode::unsupported : ErrorCode::malformed,
                   fmt::format("{}.", curl_easy_strerror(outcome))};
    }
    long status = 0;
    curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &status);
    if (status == 200) return {};
    const ErrorCode code = status >= 500 || status == 408 || status == 429 ? ErrorCode::malformed
                           : status == 404 || status == 204                ? ErrorCode::not_found
                                                                           : ErrorCode::unsupported;
    return Error{code, fmt::format("the server answered with status {}.", status)};
  }
};

Downloader::Downloader(Patience patience)
    : patience_(patience), connection_(std::make_unique<Connection>()) {
  connection_->most_bytes = patience.most_bytes;
  CURL* curl = connection_->curl.get();
  if (curl == nullptr) stop("libcurl cannot start.");
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 5L);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 10L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(patience.time_out.count()));
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "orrery-map");
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, &Connection::receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, connection_.get());
}

Downloader::~Downloader() = default;

Result<std::string> Downloader::fetch(const std::string& url,
                                      FunctionRef<Result<>(std::string_view)> accept) {
  for (int tries = 1;; ++tries) {
    Result<> outcome = connection_->get(url);
    if (outcome) outcome = accept(connection_->body);
    if (outcome) return std::move(connection_->body);
    const Error& error = outcome.error();
    if (error.code != ErrorCode::malformed || tries >= patience_.tries) {
      return Error{error.code,
                   fmt::format("cannot download {}{}: {}", without_secrets(url),
                               tries > 1 ? fmt::format(" in {} tries", tries) : "", error.message)};
    }
    std::this_thread::sleep_for(patience_.pause * (1 << (tries - 1)));
  }
}

std::string without_secrets(std::string_view url) {
  std::string shown(url.substr(0, url.find('?')));
  const std::size_t scheme = shown.find("://");
  if (scheme == std::string::npos) return shown;
  const std::size_t host = scheme + 3;
  const std::size_t at = shown.rfind('@', shown.find('/', host));
  if (at != std::string::npos && at >= host) shown.erase(host, at + 1 - host);
  return shown;
}

}  // namespace orrery::maps
