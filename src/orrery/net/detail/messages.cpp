#include <orrery/net/detail/messages.hpp>

#include <orrery/assets/store.hpp>
#include <orrery/codec/compare.hpp>
#include <orrery/codec/detail/binary.hpp>
#include <orrery/codec/json.hpp>

namespace orrery::net::detail {
namespace {

void add_option_differences(const Build& host, const Build& guest, const Game& game,
                            std::vector<std::string>& parts) {
  if (host.options == guest.options) return;
  std::optional<Value> hosts = game.options;
  std::optional<Value> guests = game.options;
  if (!game.options || !read_json(host.options, hosts->ref()) ||
      !read_json(guest.options, guests->ref())) {
    parts.emplace_back("the options");
    return;
  }
  for (const FieldDifference& one : differences(hosts->view(), guests->view(), {.most = 8})) {
    parts.push_back(fmt::format("the option {} ({} on the host, {} on the guest)",
                                one.path.substr(one.path.starts_with('.') ? 1 : 0), one.first,
                                one.second));
  }
}

}  // namespace

Build Build::of(const RunningGame& game) {
  const std::optional<Value>& options = game.beginning().options;
  return {game.game().settings.title, game.stage().name, Identity::of(game),
          options ? to_json(options->view()) : "", game.assets().content()};
}

std::vector<std::string> build_differences(const Build& host, const Build& guest,
                                           const Game& game) {
  if (host.title != guest.title) {
    return {
        fmt::format(R"(the game ("{}" on the host, "{}" on the guest))", host.title, guest.title)};
  }
  Identity theirs = guest.identity;
  // Other options or another stage may bring other systems.
  if (host.stage != guest.stage || host.options != guest.options)
    theirs.schema = host.identity.schema;
  std::vector<std::string> parts = host.identity.differences(theirs);
  add_option_differences(host, guest, game, parts);
  for (const auto& [path, hash] : host.content) {
    const auto other = guest.content.find(path);
    if (other != guest.content.end() && other->second != hash) parts.push_back("the file " + path);
  }
  return parts;
}

std::string encode(const Message& message) {
  Encoder out;
  out.value(ValueView::of(message));
  return std::move(out).bytes();
}

Result<Message> decode_message(std::string_view bytes) {
  // An empty command takes three bytes here, and some twenty times that in memory.
  Allowance allowance(std::min(32 * bytes.size(), bytes.size() + (32 << 20)) + 1024);
  Decoder in(bytes, allowance);
  Message message;
  ORRERY_TRY(in.value(ValueRef::of(message)));
  ORRERY_TRY(in.finish());
  return message;
}

std::string printable(std::string_view text) {
  std::string shown(text.substr(0, 2000));
  for (char& letter : shown) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') letter = '?';
  }
  return shown;
}

}  // namespace orrery::net::detail
