#include <orrery/server/detail/server_flags.hpp>

#include <set>

#include <orrery/codec/detail/settings.hpp>
#include <orrery/codec/json.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/server/detail/words.hpp>
#include <orrery/server/signing.hpp>

namespace orrery::server {
namespace {

struct ServerFlag {
  std::string name;
  std::string_view value_name;  ///< empty for a switch, and in brackets if it may be left out
  std::string_view meaning;
  std::vector<Task> tasks;  ///< that it goes with
  std::function<Result<>(const std::string&)> read;
};

Error bad_flag(std::string flag, std::string why) {
  return {ErrorCode::malformed, std::move(why), {std::move(flag)}};
}

/// They become parts of subjects and of the names of streams.
Result<> read_names(const std::string& text, std::vector<std::string>& names) {
  names = split(text, ',');
  const auto fits = [](const std::string& name) {
    return name.size() <= 40 &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
  };
  if (!names.empty() && std::ranges::all_of(names, fits)) return {};
  return Error{ErrorCode::malformed, "a name has up to 40 small letters, digits and \"_\"."};
}

Result<> read_one_name(const std::string& text, std::string& name) {
  std::vector<std::string> names;
  ORRERY_TRY(read_names(text, names));
  name = names.front();
  return names.size() == 1 ? Result<>() : Error{ErrorCode::malformed, "give one name."};
}

/// They become part of a header.
Result<> read_servers(const std::string& text, std::vector<std::string>& servers) {
  servers = split(text, ',');
  for (std::string& url : servers) {
    if (url.ends_with('/')) url.pop_back();
    if ((!url.starts_with("http://") && !url.starts_with("https://")) ||
        url.find_first_not_of(
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:/._-") !=
            std::string::npos) {
      return Error{ErrorCode::malformed, "expected URLs such as http://127.0.0.1:8081."};
    }
  }
  return {};
}

/// The first four choose the task.
std::vector<ServerFlag> flag_table(const Game& game, ServerFlags& flags) {
  const auto into = [](auto& value) {
    return [&value](const std::string& text) {
      return read_value({Node::Kind::scalar, text}, ValueRef::of(value));
    };
  };
  const auto on = [](bool& value) {
    return [&value](const std::string&) -> Result<> {
      value = true;
      return {};
    };
  };
  const auto address = [&](const std::string& text) -> Result<> {
    if (!text.empty()) {
      ORRERY_TRY_ASSIGN(flags.address, net::Address::parse(text));
    }
    return {};
  };
  const auto option = [&,
                       settings = Settings("--set")](const std::string& text) mutable -> Result<> {
    if (!game.options) return Error{ErrorCode::not_found, "this game has no options."};
    if (!flags.start.options) flags.start.options = game.options;
    return settings.apply(text, flags.start.options->ref());
  };
  const auto limit = [&, settings = Settings("--limit")](const std::string& text) mutable {
    return settings.apply(text, ValueRef::of(flags.limits));
  };
  const auto standby = [&](const std::string& text) {
    flags.is_standby = true;
    return text.empty() ? Result<>() : read_names(text, flags.watched);
  };
  const auto cluster = [&](const std::string& text) { return read_one_name(text, flags.cluster); };
  const auto nats = [&](const std::string& text) -> Result<> {
    const char* from_environment = std::getenv("ORRERY_NATS");
    flags.nats = text.empty() && from_environment != nullptr ? from_environment : text;
    if (!split(flags.nats, ',').empty()) return {};
    return Error{ErrorCode::malformed, "give a broker's URL, here or in ORRERY_NATS."};
  };
  const std::vector<Task> serving{Task::serve};
  const std::vector<Task> with_log{Task::serve, Task::verify, Task::export_replay};
  return {
      {"--serve", "[[ADDRESS:]PORT]", "Serve the game; on 127.0.0.1:8080 unless given", serving,
       address},
      {"--verify",
       "[DIR]",
       "Re-execute and check a shard's epochs",
       {Task::verify},
       [&](const std::string& text) { return text.empty() ? Result<>() : into(flags.data)(text); }},
      {"--export",
       "FILE",
       "Write a shard's ticks as a replay",
       {Task::export_replay},
       into(flags.output)},
      {"--sdk",
       "DIR",
       "Write the .proto file and the TypeScript client",
       {Task::sdk},
       into(flags.output)},
      {"--data", "DIR", "Where the log and the key are", with_log, into(flags.data)},
      {"--from", "TICK", "Where the replay begins", {Task::export_replay}, into(flags.from)},
      {"--to", "TICK", "Where it ends", {Task::export_replay}, into(flags.to)},
      {"--seed", "N", "Of a new world", serving, into(flags.start.seed)},
      {"--stage", "NAME", "Of a new world", serving, into(flags.start.stage)},
      {"--set", "KEY=VALUE", "An option of a new world; may be repeated", serving, option},
      {"--threads", "N", "One a core unless given", with_log, into(flags.threads)},
      {"--limit", "KEY=VALUE", "One of the limits below; may be repeated", serving, limit},
      {"--unsigned", "", "For development: take names in place of signatures", serving,
       on(flags.takes_unsigned)},
      {"--page", "DIR", "Serve that web page", serving, into(flags.page)},
      {"--servers", "URL,...", "Tell clients of the cluster's servers", serving,
       [&](const std::string& text) { return read_servers(text, flags.servers); }},
      {"--accept-changes", "", "Go on although the last ticks come out otherwise", serving,
       on(flags.accepts_changes)},
      {"--key", "FILE", "The shard's secret key; DIR/shard.key unless given", serving,
       into(flags.key)},
      {"--signer",
       "HEX",
       "The public key that must have signed",
       {Task::verify},
       into(flags.signer)},
      {"--world", "HEX", "The world that it must be", {Task::verify}, into(flags.world)},
      {"--partial",
       "",
       "Pass although some epochs are of other builds",
       {Task::verify},
       on(flags.partial)},
      {"--shard", "NAME", "Which shard; main unless given", with_log,
       [&](const std::string& text) { return read_one_name(text, flags.shard); }},
      {"--standby", "[NAME,...]", "Wait, and take over the first of these that dies", serving,
       standby},
      {"--peers", "NAME,...", "The shards that the game may send to", serving,
       [&](const std::string& text) { return read_names(text, flags.peers); }},
      {"--nats", "[URL,...]", "Keep the log in JetStream; at $ORRERY_NATS unless given", with_log,
       nats},
      {"--nats-credentials", "FILE", "A .creds file", with_log, into(flags.nats_credentials)},
      {"--cluster", "NAME", "Among the broker's streams; from the title unless given", with_log,
       cluster},
      {"--replicas", "N", "Of a new stream; 3 with three URLs, or else 1", serving,
       into(flags.replicas)},
      {"--chain", "URL", "An EVM node's JSON-RPC", {Task::serve, Task::verify}, into(flags.chain)},
      {"--chain-key", "FILE", "The private key of the account that pays", serving,
       into(flags.chain_key)},
      {"--chain-commands", "", "Put whole epochs there, beside their hashes", serving,
       on(flags.chain_commands)},
      {"--chain-account",
       "HEX",
       "The account that must have sent them",
       {Task::verify},
       into(flags.chain_account)}};
}

std::string help_for(const Game& game, const std::vector<ServerFlag>& table) {
  std::string text = game.settings.title + ", as a server\n\n";
  for (const ServerFlag& flag : table)
    text += fmt::format("  {:<26} {}\n", fmt::format("{} {}", flag.name, flag.value_name),
                        flag.meaning);
  if (game.options) text += "\nOptions: " + to_json(game.options->view());
  return text + "\nLimits: " + to_json(ValueView::of(ServerLimits())) + "\n";
}

Result<> check_together(const ServerFlags& flags, const std::set<std::string>& given) {
  static const std::map<std::string, std::string> needs{
      {"--peers", "--nats"},         {"--nats-credentials", "--nats"},
      {"--cluster", "--nats"},       {"--replicas", "--nats"},
      {"--chain-key", "--chain"},    {"--chain-commands", "--chain"},
      {"--chain-account", "--chain"}};
  for (const auto& [flag, other] : needs) {
    if (given.contains(flag) && !given.contains(other))
      return bad_flag(flag, "it needs " + other + ".");
  }
  const bool serves = flags.task == Task::serve;
  if (flags.task != Task::sdk && flags.data.empty() && flags.nats.empty())
    return bad_flag("--data", "give the folder for the log, or else --nats.");
  if (serves && flags.data.empty() && flags.key.empty())
    return bad_flag("--key", "give the shard's key file, or a folder for it with --data.");
  if (serves && !flags.chain.empty() && flags.chain_key.empty())
    return bad_flag("--chain", "it needs --chain-key.");
  if (!flags.chain.empty() && !flags.chain.starts_with("http://") &&
      !flags.chain.starts_with("https://"))
    return bad_flag("--chain", "expected a URL such as http://127.0.0.1:8545.");
  if (flags.takes_unsigned && !flags.address.is_loopback())
    return bad_flag("--unsigned", "anybody could be any player, so it is for loopback only.");
  if (flags.watched.size() > 1 && flags.nats.empty())
    return bad_flag("--standby", "a folder has one shard. Several need --nats.");
  if (flags.threads < 0 || flags.threads > Workers::most_threads)
    return bad_flag("--threads", fmt::format("give 1 to {}.", Workers::most_threads));
  if (flags.replicas < 0 || flags.replicas > 5) return bad_flag("--replicas", "give 1 to 5.");
  if (flags.from && flags.to && flags.from > flags.to)
    return bad_flag("--from", "it is after --to.");
  const ValueView limits = ValueView::of(flags.limits);
  for (std::size_t i = 0; i < limits.size(); ++i) {
    if (limits[i].integer() <= 0)
      return bad_flag("--limit", limits.type().fields[i].name + " must be above 0.");
  }
  return {};
}

}  // namespace

Result<ServerFlags> parse_server_flags(const Game& game, std::span<const char* const> arguments) {
  ServerFlags flags{.cluster = slug_of(game.settings.title)};
  const std::vector<ServerFlag> table = flag_table(game, flags);
  std::set<std::string> given;
  for (std::size_t i = 1; i < arguments.size(); ++i) {
    const std::string word = arguments[i];
    if (word == "--help" || word == "-h") return ServerFlags{.help = help_for(game, table)};
    const std::string name = word.substr(0, word.find('='));
    const auto flag = std::ranges::find(table, name, &ServerFlag::name);
    if (flag == table.end()) {
      std::vector<std::string> names(table.size());
      std::ranges::transform(table, names.begin(), &ServerFlag::name);
      return Error{ErrorCode::malformed, unknown_name("flag", name, names) + " See --help."};
    }
    std::string value = word.substr(std::min(name.size() + 1, word.size()));
    if (name == word && !flag->value_name.empty() && i + 1 < arguments.size() &&
        !std::string_view(arguments[i + 1]).starts_with("--")) {
      value = arguments[++i];
    }
    if (flag->value_name.empty() && name != word) return bad_flag(name, "it takes no value.");
    if (value.empty() && !flag->value_name.empty() && !flag->value_name.starts_with('['))
      return bad_flag(name, fmt::format("give {}.", flag->value_name));
    if (!given.insert(name).second && flag->value_name != "KEY=VALUE")
      return bad_flag(name, "it is given twice.");
    if (const Result<> read = flag->read(value); !read)
      return read.error().place.file.empty() ? bad_flag(name, read.error().message) : read.error();
    if (flag - table.begin() < 4 && flags.task == Task::help) flags.task = flag->tasks.front();
  }
  if (flags.task == Task::help)
    return Error{ErrorCode::malformed, "give --serve, --verify, --export or --sdk. See --help."};
  for (const ServerFlag& flag : table) {
    if (given.contains(flag.name) && std::ranges::count(flag.tasks, flags.task) == 0) {
      const std::string& task = table[static_cast<std::size_t>(flags.task) - 1].name;
      return bad_flag(flag.name, fmt::format("it cannot be used with {}.", task));
    }
  }
  if (!flags.shard.empty() || flags.watched.empty()) {
    const std::string first = flags.shard.empty() ? "main" : flags.shard;
    // Without a broker, whoever has the folder's lock must begin the world.
    if (!flags.is_standby || flags.nats.empty()) flags.shard = first;
    std::erase(flags.watched, first);
    flags.watched.insert(flags.watched.begin(), first);
  }
  ORRERY_TRY(check_together(flags, given));
  return flags;
}

}  // namespace orrery::server
