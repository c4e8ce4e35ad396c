// Verification, export and the chain.
#include <ranges>

#include <orrery/codec/detail/binary.hpp>
#include <orrery/core/random.hpp>
#include <orrery/server/detail/chain.hpp>
#include <orrery/server/detail/chain_answers.hpp>
#include <orrery/server/detail/key_files.hpp>
#include <orrery/server/detail/records.hpp>

#include "served.hpp"

namespace orrery::testing {
namespace {

using namespace server;

struct Epochs : Served {
  /// Five epochs or more, and a tail with a snapshot and ticks after it.
  void play(Flags flags = {}) {
    flags.insert(flags.end(), {"--limit", "snapshot_epochs=3"});
    start(flags);
    while (get(port, "/health").number("epochs") < 5)
      ASSERT_EQ(alice.give(port, "Add").status, 200);
    ASSERT_EQ(alice.give(port, "Add").status, 200);
  }

  [[nodiscard]] std::vector<LogEntry> entries(LogName name) const {
    const auto log = open_sqlite_log(data, name, LogUse::read).value();
    std::vector<LogEntry> all;
    while (auto entry = log->next(all.empty() ? 0 : all.back().position).value())
      all.push_back(*entry);
    return all;
  }

  void rewrite(LogName name, const std::vector<LogEntry>& all) const {
    const auto log = open_sqlite_log(data, name, LogUse::write).value();
    log->trim(log->end().value()).value();
    for (std::size_t i = 0; i < all.size(); ++i) log->append(i, all[i].kind, all[i].bytes).value();
  }

  /// As an operator could, who has the shard's key: every later epoch is linked and signed anew.
  void falsify(std::size_t number, const std::function<void(Epoch&)>& change,
               const SigningKey* other = nullptr) const {
    const SigningKey own(read_secret(data + "/shard.key").value());
    std::vector<LogEntry> all = entries(LogName::archive);
    ChainTip tip;
    for (LogEntry& entry : all) {
      Epoch epoch = open_entry<Epoch>(entry, own.public_key()).value();
      if (epoch.head.number == number) change(epoch);
      epoch.head.previous = tip.hash;
      epoch.head.ticks = hash_of(epoch.ticks);
      tip.advance(epoch.head);
      entry.bytes = seal_entry(entry.kind, ValueView::of(epoch), other != nullptr ? *other : own);
    }
    rewrite(LogName::archive, all);
    rewrite(LogName::tail, {});
  }

  static SignedCommand& first_command(Epoch& epoch) {
    return std::ranges::find_if(epoch.ticks,
                                [](const auto& tick) { return !tick.commands.empty(); })
        ->commands.front();
  }
};

TEST_F(Epochs, a_changed_byte_in_any_entry_fails_verification_and_names_its_epoch) {
  play();
  server->end(SIGKILL);
  ASSERT_EQ(verify().status, 0) << verify().error;
  Random random = hash_random(3);
  for (const LogName name : {LogName::archive, LogName::tail}) {
    const std::vector<LogEntry> honest = entries(name);
    for (std::size_t i = 0; i < honest.size(); ++i) {
      if (honest[i].kind == EntryKind::ticks && i % 8 != 0) continue;
      std::vector<LogEntry> changed = honest;
      changed[i].bytes[random.below(honest[i].bytes.size())] ^=
          static_cast<char>(1 << random.below(8));
      rewrite(name, changed);
      const Outcome outcome = verify();
      EXPECT_EQ(outcome.status, 1);
      EXPECT_TRUE(contains(outcome.error, name == LogName::archive
                                              ? fmt::format("epoch {} has been altered", i)
                                              : "the tail has been altered"));
    }
    rewrite(name, honest);
  }
  std::vector<LogEntry> fewer = entries(LogName::archive);
  fewer.erase(fewer.begin() + 2);
  rewrite(LogName::archive, fewer);
  EXPECT_TRUE(contains(verify().error, "epoch 2 has been altered: it is missing"));
}

TEST_F(Epochs, the_shards_own_key_can_forge_neither_a_command_nor_a_state) {
  play();
  server->end(SIGTERM);
  for (const char* flag : {"--signer", "--world"})
    EXPECT_EQ(verify({flag, bob.key.public_key().hex}).status, 1);
  EXPECT_EQ(verify({"--world", alice.world}).status, 0);
  falsify(3, [](Epoch& epoch) { first_command(epoch).faulted = true; });
  EXPECT_TRUE(
      contains(verify().error, "epoch 3 has been altered: its commands lead to another state"));
  falsify(2, [](Epoch& epoch) { first_command(epoch).body = R"({"amount": 1000})"; });
  EXPECT_TRUE(contains(verify().error, "epoch 2 has been altered: the player"));
  falsify(0, [](Epoch&) {}, &bob.key);
  EXPECT_TRUE(contains(verify().error, "epoch 0 has been altered: another key"));
}

TEST(Export, a_stretch_replays_in_the_windowed_build_to_the_servers_fingerprint) {
  const Scratch scratch;
  const std::string data = scratch / "data";
  // The windowed program hands its server's flags on.
  Server server(program("realm"), {"--data", data});
  Player player{server.world()};
  ASSERT_EQ(player.give(server.port, "Join", R"({"name": "Ash"})").status, 200);
  for (int i = 0; i < 10; ++i) player.give(server.port, "Walk", R"({"to": [12, 3]})");
  const Outcome ended = server.end(SIGTERM);
  for (const Flags& range : {Flags{}, Flags{"--from", "5"}, Flags{"--from", "3", "--to", "9"}}) {
    Flags flags{program("realm-server"), "--export", scratch / "r.replay", "--data", data};
    flags.insert(flags.end(), range.begin(), range.end());
    const Outcome exported = run(flags);
    EXPECT_TRUE(exported.out.starts_with(range.size() < 4 ? ended.out : "tick 9 "))
        << exported.error;
    const Outcome replayed =
        run({program("realm"), "--headless", "--replay", scratch / "r.replay"});
    EXPECT_EQ(replayed.out, exported.out);
    EXPECT_EQ(replayed.error, "");
  }
  EXPECT_TRUE(contains(
      run({program("realm-server"), "--export", scratch / "x", "--data", data, "--to", "99999"})
          .error,
      "this build has served 0 to"));
}

TEST(Evm, keccak_and_a_signed_transaction_are_as_published) {
  EXPECT_EQ(to_hex(bytes_of(keccak(""))),
            "c5d2460186f7233c927e7db2dcc703c0e500b653ca82273b7bfad8045d85a470");
  // The example of EIP-155.
  const EvmAccount account = EvmAccount::with_secret(std::string(32, '\x46')).value();
  EXPECT_EQ(to_hex(account.sign({1, 9, 20'000'000'000, 21'000, std::string(20, '\x35'),
                                 1'000'000'000'000'000'000})),
            "f86c098504a817c800825208943535353535353535353535353535353535353535880de0b6b3a764000080"
            "25a028ef"
            "61340bd939bc2195fe537567866003e1a15d3c71ff63e1590620aa636276a067cbe9d8997f761aecb70330"
            "4b3800cc"
            "f555c9f3dc64214b297fb1966a3b6d83");
}

TEST(ChainAnswers, a_quantity_that_a_margin_would_overflow_is_refused) {
  const auto read = [](const std::string& text) {
    return quantity_in(parse_answer('"' + text + '"').value(), "eth_gasPrice");
  };
  EXPECT_EQ(read("0x3b9aca00").value(), 1'000'000'000U);
  EXPECT_EQ(read("0x" + std::string(62, '0') + "41").value(), 65U);
  for (const char* text : {"0x4000000000000000", "0x10000000000000000", "0x", "41", "0x-1"})
    EXPECT_FALSE(read(text)) << text;
}

struct OnAChain : Epochs {
  void SetUp() override {
    if (!std::filesystem::exists(anvil))
      GTEST_SKIP() << anvil << " is absent; ./run test installs it";
  }
  void start_node() {
    node.emplace(Flags{anvil, "--port", std::to_string(node_port), "--silent"});
    ASSERT_TRUE(eventually([&] {
      return call("anvil_setBalance",
                  fmt::format(R"("0x{}", "0xffffffffffffffffff")", to_hex(account.address())))
                 .status == 200;
    }));
  }
  [[nodiscard]] Reply call(const std::string& method, const std::string& parameters) const {
    return ask(
        node_port,
        request_text("POST", "/", "Content-Type: application/json\r\n",
                     fmt::format(R"({{"jsonrpc": "2.0", "id": 1, "method": "{}", "params": [{}]}})",
                                 method, parameters)));
  }
  [[nodiscard]] bool has_on_chain(std::uint64_t epochs) const {
    return eventually([&] {
      return Chain(url).count(account.address(), *from_hex(alice.world)).value() >= epochs;
    });
  }

  const std::string anvil = ORRERY_BUILD "/../tools/anvil";
  const int node_port = free_port();
  const std::string url = fmt::format("http://127.0.0.1:{}", node_port);
  const std::string secret = random_bytes(32);
  const EvmAccount account = EvmAccount::with_secret(secret).value();
  const Flags chained{"--chain", url, "--chain-key",
                      scratch.write("chain.key", "0x" + to_hex(secret))};
  std::optional<Process> node;
};

TEST_F(OnAChain, epochs_wait_for_a_node_that_is_down_and_then_expose_a_rewritten_history) {
  play(chained);
  EXPECT_TRUE(contains(server->process.error(), "not reaching the chain"));
  start_node();
  ASSERT_TRUE(has_on_chain(5));
  server->end(SIGKILL);
  start(chained);
  ASSERT_TRUE(has_on_chain(get(port, "/health").number("epochs") + 2));
  server->end(SIGTERM);
  const Outcome honest = verify({"--chain", url});
  EXPECT_EQ(honest.status, 0) << honest.error;
  EXPECT_TRUE(contains(honest.out,
                       fmt::format("agrees with the first {} ", entries(LogName::archive).size())));
  EXPECT_EQ(verify({"--chain", url, "--chain-account", std::string(40, '1')}).status, 1);
  // Nobody can write a place of the list again.
  EXPECT_FALSE(Chain(url).add(account, *from_hex(alice.world), 2, std::vector<Digest>(1), ""));

  // Another time for a tick on which nothing happened leads to the same state.
  falsify(1, [](Epoch& epoch) {
    for (TickRecord& tick : epoch.ticks | std::views::take(1)) tick.time -= std::chrono::seconds(1);
  });
  EXPECT_EQ(verify().status, 0) << verify().error;
  EXPECT_TRUE(contains(verify({"--chain", url}).error,
                       "epoch 1 has been altered: the chain has another hash"));
  rewrite(LogName::archive, {entries(LogName::archive).front()});
  EXPECT_TRUE(
      contains(verify({"--chain", url}).error, "epoch 1 has been altered: the chain has it"));
}

TEST_F(OnAChain, a_copy_that_is_served_on_cannot_pass_for_the_history_that_the_chain_has) {
  start_node();
  play(chained);
  server->end(SIGTERM);
  std::filesystem::copy(data, scratch / "copy");
  const std::size_t shared = entries(LogName::archive).size();
  start(chained);
  server->end(SIGTERM);
  const std::size_t on_chain = entries(LogName::archive).size();

  data = scratch / "copy";
  start(chained);
  ASSERT_TRUE(reaches_epoch(static_cast<int>(on_chain) + 1));
  EXPECT_TRUE(contains(server->end(SIGTERM).error, "another history of this world"));
  // An operator can add its later hashes by hand.
  const LogEntry later = entries(LogName::archive).at(on_chain);
  const std::vector<Digest> hash{hash_of(open_entry<Epoch>(later, signer_of(later.bytes))->head)};
  Chain(url).add(account, *from_hex(alice.world), on_chain, hash, "").value();
  EXPECT_TRUE(
      contains(verify({"--chain", url}).error, fmt::format("epoch {} has been altered", shared)));
}

TEST_F(OnAChain, whole_epochs_can_be_read_back_from_its_transactions) {
  start_node();
  Flags flags = chained;
  flags.emplace_back("--chain-commands");
  start(flags);
  // More than one transaction holds.
  std::deque<Socket> sockets;
  for (int n = 1; n <= 12; ++n)
    sockets.emplace_back(port).send(
        alice.command("Add", fmt::format(R"({{"note": "{}"}})", to_hex(random_bytes(30'000))), n));
  ASSERT_EQ(sockets.back().reply().status, 200);
  const std::uint64_t epochs = get(port, "/health").number("epochs") + 1;
  ASSERT_TRUE(has_on_chain(epochs));
  server->end(SIGTERM);

  std::map<std::uint64_t, std::string> read_back;
  const Reply logs = call("eth_getLogs", fmt::format(R"({{"fromBlock": "0x0", "address": "0x{}"}})",
                                                     to_hex(Chain::contract_address())));
  for (std::size_t i = 0; i < logs.count("result"); ++i) {
    const std::string hash = logs[fmt::format("result.{}.transactionHash", i)];
    const std::string input =
        *from_hex(call("eth_getTransactionByHash", '"' + hash + '"')["result.input"].substr(2));
    Allowance allowance;
    for (Decoder in(std::string_view(input).substr(96 + 32 * input[95]), allowance);
         !in.rest().empty();) {
      std::string& entry = read_back[in.number().value()];
      entry.resize(in.number().value());
      entry += in.text().value();
    }
  }
  const std::vector<LogEntry> archived = entries(LogName::archive);
  EXPECT_GT(std::ranges::max(archived, {}, [](const LogEntry& one) { return one.bytes.size(); })
                .bytes.size(),
            128U << 10);
  for (std::size_t i = 0; i < epochs; ++i) EXPECT_TRUE(read_back[i] == archived[i].bytes) << i;
}

}  // namespace
}  // namespace orrery::testing
