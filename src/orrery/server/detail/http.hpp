// HTTP/1.1 messages, as far as the server needs them. A body has a Content-Length.
#pragma once

#include <map>
#include <string>
#include <variant>

#include <orrery/core/result.hpp>

namespace orrery::server {

struct HttpRequest {
  using Pairs = std::map<std::string, std::string, std::less<>>;

  /// By its name in small letters. Empty if there is none.
  [[nodiscard]] std::string_view header(std::string_view name) const;

  std::string method;
  std::string target;  ///< as it was sent
  std::string path;    ///< decoded, as the parameters are
  Pairs parameters;
  Pairs headers;
  std::string body;
  bool is_last = false;  ///< of its connection
};

struct HttpResponse {
  /// `{"error": code, "message": message}`, and `more`, which is empty or begins with a comma.
  static HttpResponse refusal(int status, std::string_view code, std::string_view message,
                              std::string_view more = "");

  /// Without a length, the body goes on until the connection closes.
  [[nodiscard]] std::string head(bool closes, bool has_length) const;

  int status = 200;
  std::string body;
  std::string content_type = "application/json";
  std::string more_headers;  ///< whole lines
};

struct IncompleteRequest {
  bool awaits_continue = false;
  std::size_t needs = 0;  ///< bytes, before which there is no use in asking again
};

/// Takes the first request out of `bytes` if it is all there. A response is a refusal, after which
/// the connection must close.
std::variant<IncompleteRequest, HttpRequest, HttpResponse> take_request(std::string& bytes,
                                                                        std::size_t longest_body);

inline constexpr std::size_t longest_head = 16 << 10;

}  // namespace orrery::server
