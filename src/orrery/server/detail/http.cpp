#include <orrery/server/detail/http.hpp>

#include <fmt/chrono.h>

#include <algorithm>

#include <orrery/codec/json.hpp>
#include <orrery/core/detail/ascii.hpp>
#include <orrery/server/detail/words.hpp>

namespace orrery::server {
namespace {

std::string_view reason_for(int status) {
  switch (status) {
    case 200: return "OK";
    case 204: return "No Content";
    case 400: return "Bad Request";
    case 401: return "Unauthorized";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 405: return "Method Not Allowed";
    case 408: return "Request Timeout";
    case 409: return "Conflict";
    case 411: return "Length Required";
    case 413: return "Content Too Large";

    case 421: return "Misdirected Request";
    case 422: return "Unprocessable Content";
    case 429: return "Too Many Requests";
    case 431: return "Request Header Fields Too Large";
    case 500: return "Internal Server Error";
    default: return "Service Unavailable";
  }
}

std::optional<std::string> percent_decoded(std::string_view text, char for_plus) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      plain += text[i] == '+' ? for_plus : text[i];
      continue;
    }
    const auto byte = whole_number_in(text.substr(i + 1, 2), 16);
    if (!byte || i + 2 >= text.size()) return std::nullopt;
    plain += static_cast<char>(*byte);
    i += 2;
  }
  return plain;
}

Error bad_request(std::string message) { return {ErrorCode::malformed, std::move(message)}; }

/// What a proxy may send. Gives the host, and leaves the rest.
std::optional<std::string> take_authority(std::string& target) {
  const std::size_t scheme = target.find("://");
  const std::string name = orrery::detail::lower_case(target.substr(0, scheme));
  if (scheme == std::string::npos || (name != "http" && name != "https")) return std::nullopt;
  const std::size_t end = std::min(target.find_first_of("/?", scheme + 3), target.size());
  std::string host = target.substr(scheme + 3, end - scheme - 3);
  target.erase(0, end);
  if (!target.starts_with('/')) target.insert(0, 1, '/');
  return host;
}

Result<> read_target(HttpRequest& request) {
  const std::string_view target = request.target;
  const std::size_t mark = std::min(target.find('?'), target.size());
  const std::optional<std::string> path = percent_decoded(target.substr(0, mark), '+');
  if (!path || !target.starts_with('/')) return bad_request("the path is not valid.");
  request.path = *path;
  for (const std::string& pair : split(target.substr(std::min(mark + 1, target.size())), '&')) {
    const std::size_t equals = std::min(pair.find('='), pair.size());
    const auto name = percent_decoded(pair.substr(0, equals), ' ');
    const auto value = percent_decoded(pair.substr(std::min(equals + 1, pair.size())), ' ');
    if (!name || !value) return bad_request("a % in the query lacks its two digits.");
    if (!request.parameters.emplace(*name, *value).second)
      return bad_request(fmt::format("the parameter {:.40} is given twice.", *name));
  }
  return {};
}

Result<> read_header(std::string_view line, HttpRequest& request) {
  const std::size_t colon = line.find(':');
  if (colon == 0 || colon == std::string_view::npos || line.find_first_of(" \t") < colon)
    return bad_request("a header has no name.");
  std::string_view value = line.substr(colon + 1);
  value.remove_prefix(std::min(value.find_first_not_of(" \t"), value.size()));
  value.remove_suffix(value.size() - (value.find_last_not_of(" \t") + 1));
  const auto [kept, is_first] =
      request.headers.emplace(orrery::detail::lower_case(line.substr(0, colon)), value);
  if (!is_first && kept->first == "host") return bad_request("there are two Host headers.");
  if (!is_first) kept->second.append(", ").append(value);
  return {};
}

/// Each line of `head` has its ending.
Result<HttpRequest> read_head(std::string_view head) {
  HttpRequest request;
  std::optional<std::string> authority;
  for (bool is_first = true; !head.empty(); is_first = false) {
    const std::string_view line = head.substr(0, head.find("\r\n"));
    head.remove_prefix(line.size() + 2);
    if (std::ranges::any_of(line, [](unsigned char one) { return one < ' ' && one != '\t'; }))
      return bad_request("a line has a control character.");
    if (!is_first) {
      ORRERY_TRY(read_header(line, request));
      continue;
    }
    const std::vector<std::string> words = split(line, ' ');
    if (words.size() != 3 || (words[2] != "HTTP/1.1" && words[2] != "HTTP/1.0"))
      return bad_request("this is not HTTP/1.1.");
    request = {.method = words[0], .target = words[1], .is_last = words[2] == "HTTP/1.0"};
    authority = take_authority(request.target);
    ORRERY_TRY(read_target(request));
  }
  if (request.is_last) request.headers.erase("expect");  // HTTP/1.0 has no such thing
  if (!request.is_last && !request.headers.contains("host"))
    return bad_request("there is no Host header.");
  if (authority) request.headers["host"] = *authority;
  if (orrery::detail::lower_case(request.header("connection")).find("close") != std::string::npos)
    request.is_last = true;
  return request;
}

}  // namespace

std::string_view HttpRequest::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? found->second : std::string_view();
}

HttpResponse HttpResponse::refusal(int status, std::string_view code, std::string_view message,
                                   std::string_view more) {
  return {
      status,
      fmt::format("{{\"error\": \"{}\", \"message\": {}{}}}\n", code, json_string(message), more),
      "application/json",
      status == 429 || status == 503 ? "Retry-After: 1\r\n"
      : status == 401                ? "WWW-Authenticate: Orrery-Signature\r\n"
                                     : ""};
}

std::string HttpResponse::head(bool closes, bool has_length) const {
  return fmt::format(
      "HTTP/1.1 {} {}\r\nDate: {:%a, %d %b %Y %H:%M:%S} GMT\r\nContent-Type: {}\r\n{}{}"
      "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n{}\r\n",
      status, reason_for(status), fmt::gmtime(std::time(nullptr)), content_type,
      has_length && status != 204 ? fmt::format("Content-Length: {}\r\n", body.size()) : "",
      closes ? "Connection: close\r\n" : "", more_headers);
}

std::variant<IncompleteRequest, HttpRequest, HttpResponse> take_request(std::string& bytes,
                                                                        std::size_t longest_body) {
  std::size_t empty_lines = 0;
  while (bytes.compare(empty_lines, 2, "\r\n") == 0) empty_lines += 2;
  bytes.erase(0, empty_lines);
  const std::size_t blank = std::string_view(bytes).substr(0, longest_head).find("\r\n\r\n");
  if (blank == std::string::npos) {
    if (bytes.size() < longest_head) return IncompleteRequest{};
    return HttpResponse::refusal(431, "too_large", "a request's head may have 16 KiB.");
  }
  Result<HttpRequest> request = read_head(std::string_view(bytes).substr(0, blank + 2));
  if (!request) return HttpResponse::refusal(400, "malformed", request.error().message);
  if (request->headers.contains("transfer-encoding"))
    return HttpResponse::refusal(411, "malformed", "give the body's Content-Length.");
  const std::optional<std::uint64_t> length =
      request->headers.contains("content-length")
          ? whole_number_in(request->header("content-length"))
          : 0;
  if (!length) return HttpResponse::refusal(400, "malformed", "the Content-Length is no number.");
  if (*length > longest_body) {
    return HttpResponse::refusal(413, "too_large",
                                 fmt::format("a body may have {} bytes.", longest_body));
  }
  if (bytes.size() - (blank + 4) < *length)
    return IncompleteRequest{
        orrery::detail::lower_case(request->header("expect")) == "100-continue",
        blank + 4 + *length};
  request->body = bytes.substr(blank + 4, *length);
  bytes.erase(0, blank + 4 + *length);
  return std::move(*request);
}

}  // namespace orrery::server
