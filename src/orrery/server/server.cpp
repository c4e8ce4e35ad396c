#include <orrery/server/server.hpp>

#include <csignal>

#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>
#include <orrery/server/detail/audit.hpp>
#include <orrery/server/detail/front.hpp>
#include <orrery/server/detail/key_files.hpp>
#include <orrery/server/detail/sdk.hpp>
#include <orrery/server/detail/server_flags.hpp>
#include <orrery/server/detail/watch.hpp>

namespace orrery::server {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> asked_to_end = false;

/// A second signal ends the process at once, which loses nothing that was acknowledged.
void end_on_signals() {
  struct sigaction action{};
  action.sa_handler = [](int) { asked_to_end = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGTERM, &action, nullptr);
  sigaction(SIGINT, &action, nullptr);
}

/// NAME-assets or NAME-page, which NAME-server shares with NAME.
fs::path beside_program(std::string_view what) {
  std::error_code ignored;
  std::string program = fs::read_symlink("/proc/self/exe", ignored).string();
  fs::path own = fmt::format("{}-{}", program, what);
  if (fs::exists(own, ignored) || !program.ends_with("-server")) return own;
  return program.erase(program.rfind('-') + 1).append(what);
}

/// Null without --nats.
Result<std::shared_ptr<Broker>> broker_for(const ServerFlags& flags) {
  if (flags.nats.empty()) return nullptr;
  const bool serves = flags.task == Task::serve;
  return Broker::connect({flags.nats, flags.nats_credentials, flags.cluster, flags.replicas,
                          [serves](Clock::duration waited) {
                            return serves ? asked_to_end && waited > std::chrono::seconds(5)
                                          : waited > std::chrono::seconds(20);
                          }});
}

LogOpener opener_for(const ServerFlags& flags, std::shared_ptr<Broker> broker, std::string shard) {
  const LogUse use = flags.task == Task::serve ? LogUse::write : LogUse::read;
  return [=, folder = flags.data](LogName name) {
    return broker ? open_nats_log(broker, shard, name, use) : open_sqlite_log(folder, name, use);
  };
}

Result<SigningKey> shard_key(const ServerFlags& flags) {
  const fs::path path =
      flags.key.empty() ? fs::path(flags.data) / "shard.key" : fs::path(flags.key);
  ORRERY_TRY(make_secret(path));
  ORRERY_TRY_ASSIGN(const std::string seed, read_secret(path));
  return SigningKey(seed);
}

Result<std::optional<ChainSettings>> chain_for(const ServerFlags& flags) {
  if (flags.chain.empty()) return std::nullopt;
  ORRERY_TRY_ASSIGN(std::string secret, read_secret(flags.chain_key));
  ORRERY_TRY_ASSIGN(EvmAccount account,
                    in_file(flags.chain_key, EvmAccount::with_secret(std::move(secret))));
  return ChainSettings{flags.chain, std::move(account), flags.chain_commands};
}

/// Empty if a signal came first.
Result<std::optional<Descriptor>> wait_for_folder(const ServerFlags& flags) {
  for (; !asked_to_end; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
    ORRERY_TRY_ASSIGN(std::optional<Descriptor> lock, lock_folder(flags.data));
    if (lock) return lock;
    if (!flags.is_standby) {
      return Error{ErrorCode::unavailable,
                   "another server has this folder. With --standby, this one waits for it.",
                   {flags.data}};
    }
  }
  return std::nullopt;
}

Result<FrontSettings> front_settings(const ServerFlags& flags, const SigningKey& key) {
  FrontSettings settings{flags.address, flags.limits, flags.takes_unsigned, key.public_key(),
                         flags.servers};
  const fs::path page = flags.page.empty() ? beside_program("page") : fs::path(flags.page);
  if (!flags.page.empty() || fs::exists(page)) {
    ORRERY_TRY_ASSIGN(settings.files, page_files(page, flags.servers));
  }
  return settings;
}

Result<> serve(const Catalog& catalog, const ServerFlags& flags) {
  end_on_signals();
  std::error_code problem;
  // The log has all that is private.
  if (!flags.data.empty() && fs::create_directories(flags.data, problem))
    fs::permissions(flags.data, fs::perms::owner_all, problem);
  if (problem) return Error{ErrorCode::cannot_write, problem.message() + ".", {flags.data}};
  if (!flags.nats.empty() && !flags.data.empty() &&
      fs::exists(fs::path(flags.data) / "tail.sqlite")) {
    return Error{
        ErrorCode::unsupported,
        "this folder has a world, which --nats would not go on with. For a new one, give another.",
        {flags.data}};
  }
  ORRERY_TRY_ASSIGN(const SigningKey key, shard_key(flags));
  ORRERY_TRY_ASSIGN(const std::optional<ChainSettings> chain, chain_for(flags));
  ORRERY_TRY_ASSIGN(FrontSettings settings, front_settings(flags, key));
  Desk desk;
  ORRERY_TRY_ASSIGN(const auto front, Front::open(catalog, std::move(settings), desk));
  notify("Listening on http://{}{}", front->address().text(),
         flags.takes_unsigned ? " for unsigned commands" : "");

  ORRERY_TRY_ASSIGN(const std::shared_ptr<Broker> broker, broker_for(flags));
  std::optional<Descriptor> lock;
  if (!broker) {
    ORRERY_TRY_ASSIGN(lock, wait_for_folder(flags));
    if (!lock) return {};
  }
  std::vector<ShardSetup> shards;
  for (const std::string& name : flags.watched) {
    std::vector<std::string> peers = flags.peers;
    std::erase(peers, name);
    shards.push_back({catalog,
                      flags.limits,
                      key,
                      {name, peers},
                      opener_for(flags, broker, name),
                      broker,
                      chain ? to_hex(chain->account->address()) : "",
                      flags.accepts_changes});
  }

  for (Claiming claiming{flags.shard, flags.limits.takeover_time};;) {
    ORRERY_TRY_ASSIGN(auto claimed, claim_a_shard(shards, claiming, asked_to_end));
    if (!claimed) return {};
    const std::string name = claimed->setup->place.shard;
    // Two servers that are slow to start would otherwise fence each other off for ever.
    claiming.silence *= 2;
    const auto tick = [&] {
      const std::lock_guard guard(desk.mutex);
      return desk.durable.tick;
    };
    ORRERY_TRY_ASSIGN(const TermEnd end,
                      own_shard(std::move(*claimed), desk, chain, asked_to_end, [&] {
                        claiming.silence = flags.limits.takeover_time;
                        notify("Serving the shard {} from tick {}.", name, tick());
                      }));
    if (end == TermEnd::fenced) {
      notify("Another server has taken the shard {} over. This one stands by.", name);
      continue;
    }
    fmt::print("tick {} fingerprint {:016x}\n", tick(),
               fingerprint_of(desk.durable.stage, World(desk.durable.world)));
    return {};
  }
}

Result<Trust> trust_in(const ServerFlags& flags) {
  const auto bytes_in = [](const char* flag, std::string_view text,
                           std::size_t size) -> Result<std::string> {
    if (auto bytes = from_hex(text.substr(text.starts_with("0x") ? 2 : 0), size)) return *bytes;
    return Error{
        ErrorCode::malformed, fmt::format("give {} hexadecimal digits.", 2 * size), {flag}};
  };
  Trust trust{.chain = flags.chain, .takes_part = flags.partial};
  if (!flags.world.empty()) {
    ORRERY_TRY_ASSIGN(const std::string world, bytes_in("--world", flags.world, 32));
    trust.world = to_hex(world);
  }
  if (!flags.signer.empty()) {
    ORRERY_TRY_ASSIGN(const std::string key, bytes_in("--signer", flags.signer, 32));
    trust.signer.hex = to_hex(key);
  }
  if (!flags.chain_account.empty()) {
    ORRERY_TRY_ASSIGN(trust.account, bytes_in("--chain-account", flags.chain_account, 20));
  }
  return trust;
}

Result<> carry_out(const Game& game, ServerFlags& flags) {
  flags.start.asset_folder = beside_program("assets");
  ORRERY_TRY_ASSIGN(const Catalog catalog, Catalog::of(game, flags.start));
  if (flags.task == Task::serve) return serve(catalog, flags);
  if (flags.task == Task::sdk) return write_sdk(catalog, flags.output);
  ORRERY_TRY_ASSIGN(const Trust trust, trust_in(flags));
  ORRERY_TRY_ASSIGN(const std::shared_ptr<Broker> broker, broker_for(flags));
  const LogOpener open = opener_for(flags, broker, flags.watched.front());
  if (flags.task == Task::verify) return verify_history(catalog, open, trust, stdout);
  return export_replay(catalog, open, flags.output, flags.from, flags.to, stdout);
}

Result<> run_server(const Game& game, std::span<const char* const> arguments) {
  ORRERY_TRY_ASSIGN(ServerFlags flags, parse_server_flags(game, arguments));
  std::fputs(flags.help.c_str(), stdout);
  // A write that fails then gives an error.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  Result<> outcome;
  if (flags.help.empty()) Workers(flags.threads).run([&] { outcome = carry_out(game, flags); });
  return outcome;
}

}  // namespace
}  // namespace orrery::server

namespace orrery {

int serve_game(Game game, int argument_count, const char* const* arguments) {
  const Result<> outcome =
      server::run_server(game, {arguments, static_cast<std::size_t>(argument_count)});
  if (outcome) return 0;
  std::fflush(stdout);
  notify("{}", outcome.error().text());
  return outcome.error().exit_status();
}

int detail::serve_main(Game (*define)(), int argument_count, char** arguments) {
  return serve_game(define(), argument_count, arguments);
}

}  // namespace orrery
