#include <fmt/format.h>

#include <orrery/core/file.hpp>
#include <orrery/server/detail/front.hpp>

namespace orrery::server {

Result<std::map<std::string, HttpResponse>> page_files(const std::filesystem::path& folder,
                                                       std::span<const std::string> servers) {
  namespace fs = std::filesystem;
  static const std::map<fs::path, std::string> types{{".html", "text/html; charset=utf-8"},
                                                     {".js", "text/javascript; charset=utf-8"},
                                                     {".css", "text/css; charset=utf-8"},
                                                     {".json", "application/json"},
                                                     {".svg", "image/svg+xml"},
                                                     {".png", "image/png"},
                                                     {".jpg", "image/jpeg"},
                                                     {".ogg", "audio/ogg"},
                                                     {".wasm", "application/wasm"}};
  const std::string policy = fmt::format(
      "Content-Security-Policy: default-src 'self'; connect-src 'self' {}; frame-ancestors "
      "'none'\r\n",
      fmt::join(servers, " "));
  std::map<std::string, HttpResponse> files;
  std::error_code problem;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, problem)) {
    const std::string path = "/" + entry.path().lexically_relative(folder).generic_string();
    // Other files, such as a key that lies there by mistake, are not served.
    const auto type = types.find(entry.path().extension());
    if (type == types.end() || path.find("/.") != std::string::npos) continue;
    ORRERY_TRY_ASSIGN(std::string bytes, read_file(entry.path()));
    files[path] = {200, std::move(bytes), type->second, policy};
  }
  if (problem) return Error{ErrorCode::not_found, problem.message() + ".", {folder.string()}};
  if (files.contains("/index.html")) files["/"] = files["/index.html"];
  return files;
}

}  // namespace orrery::server
