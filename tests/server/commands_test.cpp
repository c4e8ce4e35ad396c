// Commands over HTTP: receipts, and what is refused.
#include <orrery/core/random.hpp>
#include <orrery/server/detail/http.hpp>

#include "served.hpp"

namespace orrery::testing {
namespace {

using Commanded = Served;

std::string replaced(std::string text, const std::string& part, const std::string& by) {
  return text.replace(text.find(part), part.size(), by);
}

TEST_F(Commanded, a_receipt_has_the_tick_and_the_answer_and_systems_see_sender_and_time) {
  start();
  const std::int64_t before = get(port, "/health").number("time");
  const Reply receipt = alice.give(port, "Add", R"({"amount": 5})");
  ASSERT_EQ(receipt.status, 200) << receipt.body;
  EXPECT_EQ(receipt["answer.Total.count"], "1");
  EXPECT_EQ(receipt["answer.Total.sender"], alice.key.public_key().hex);
  EXPECT_EQ(receipt["answer.Total.time"], receipt["time"]);
  const Reply after = get(port, "/health");
  EXPECT_GT(after.number("tick"), receipt.number("tick"));
  EXPECT_GT(after.number("time"), receipt.number("time"));
  EXPECT_GT(receipt.number("time"), before - 1'000'000);

  const Reply refused = alice.give(port, "Add", R"({"amount": -1})");
  EXPECT_EQ(refused.status, 422);
  EXPECT_EQ(refused["refusal"], "It only goes up.");
  EXPECT_EQ(ask(port, alice.read("/account"))["sequence"], "2");
  EXPECT_EQ(alice.own(port)["Counter.sum"], "5");
}

TEST_F(Commanded, forged_ones_are_refused) {
  start();
  const std::string honest = alice.command("Add", R"({"amount": 5})", 1);
  Player elsewhere = alice;
  elsewhere.world = std::string(64, '0');
  for (const std::string& forged :
       {replaced(honest, "5}", "6}"), replaced(honest, "Sequence: 1", "Sequence: 2"),
        replaced(honest, "/Add", "/Reset"),
        replaced(honest, alice.key.public_key().hex, bob.key.public_key().hex),
        replaced(honest, "Host:", "Content-Type: application/x-protobuf\r\nHost:"),
        replaced(elsewhere.command("Add", "{}", 1), "Orrery-World", "Other"),
        request_text("POST", "/commands/Add", "Orrery-Player: alice\r\n", "{}")}) {
    EXPECT_EQ(ask(port, forged).status, 401) << forged;
  }
  EXPECT_EQ(ask(port, elsewhere.command("Add", "{}", 1)).status, 421);
  EXPECT_EQ(get(port, "/entities?with=Counter").count("entities"), 0U);
  EXPECT_EQ(ask(port, honest).status, 200);
}

TEST_F(Commanded, a_retry_applies_once_however_late) {
  start({"--limit", "kept_receipts=2"});
  const std::string first = alice.command("Add", R"({"amount": 5})", ++alice.sequence);
  Socket one(port);
  Socket other(port);
  one.send(first);
  other.send(first);
  const Reply receipt = one.reply();
  const Reply twin = other.reply();
  EXPECT_EQ(receipt.status + twin.status, 200 + 409);
  EXPECT_EQ(twin["answer"], receipt["answer"]);
  EXPECT_EQ(ask(port, alice.command("Add", "{}", 1))["error"], "sequence_taken");

  server->end(SIGKILL);
  start({"--limit", "kept_receipts=2"});
  const Reply again = ask(port, first);
  EXPECT_EQ(again["error"], "repeated");
  EXPECT_EQ(again["tick"], receipt["tick"]);
  for (int i = 0; i < 3; ++i) ASSERT_EQ(alice.give(port, "Add").status, 200);
  const Reply late = ask(port, first);
  EXPECT_EQ(late["error"], "repeated");
  EXPECT_EQ(late["next_sequence"], "5");
  EXPECT_EQ(alice.own(port)["Counter.sum"], "8");
}

TEST_F(Commanded, a_players_commands_apply_in_their_order_whatever_order_they_come_in) {
  start();
  std::deque<Socket> sockets;
  for (const int n : {4, 2, 5, 3, 1})
    sockets.emplace_back(port).send(alice.command("Add", nth_amount(n), n));
  EXPECT_EQ(sockets.front().reply()["answer.Total.count"], "4");
  EXPECT_EQ(sockets[2].reply().status, 200);
  EXPECT_EQ(alice.own(port)["Counter.weighted"], "55");
  for (const int n : {7, 700}) {
    const Reply early = ask(port, alice.command("Add", "{}", n));
    EXPECT_EQ(early["error"], "sequence_early");
    EXPECT_EQ(early["next_sequence"], "6");
  }
}

TEST_F(Commanded, malformed_and_oversized_ones_are_refused_and_use_no_sequence_number) {
  start();
  const std::vector<std::tuple<std::string, std::string, int, std::string>> cases{
      {"Add", "{", 400, "not valid JSON"},
      {"Add", "null", 400, "an object"},
      {"Add", R"({"amount": 1e999})", 400, "JSON: number overflow"},
      {"Add", R"({"amuont": 1})", 400, "Did you mean"},
      {"Add", R"({"amount": 99999999999})", 400, "whole number"},
      {"Add", std::string(5000, '['), 400, "deep"},
      {"Sample", R"({"ratio": "nan"})", 400, "not a number"},
      {"Add", R"({"note": ")" + std::string(70'000, 'n') + "\"}", 413, "65536 bytes"},
      {"Ad", "{}", 404, "Did you mean"},
      {"Ping", "{}", 404, "unknown command"},
      {"orrery.EditValue", "{}", 404, "unknown command"},
      {"orrery.ServedTick", "{}", 404, "unknown command"},
      {"orrery.EnterStage", R"({"stage": "yard"})", 404, "unknown command"}};
  for (const auto& [type, body, status, message] : cases) {
    const Reply reply = alice.give(port, type, body);
    EXPECT_EQ(reply.status, status) << type << body.substr(0, 40);
    EXPECT_TRUE(contains(reply["message"], message));
  }
  EXPECT_EQ(ask(port, alice.command("Add", "\x0a\x7f", 1, server::BodyFormat::protobuf)).status,
            400);
  EXPECT_EQ(ask(port, alice.command("Add", "{}", 0)).status, 400);
  EXPECT_EQ(ask(port, alice.read("/account"))["sequence"], "0");
}

TEST_F(Commanded, what_is_not_http_is_refused) {
  start({"--limit", "request_time=300ms"});
  const std::vector<std::pair<std::string, int>> cases{
      {"hello\r\n\r\n", 400},
      {"GET /%zz HTTP/1.1\r\n\r\n", 400},
      {"GET / HTTP/1.1\r\n folded: no\r\n\r\n", 400},
      {"POST /commands/Add HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n",
       400},
      {"POST /commands/Add HTTP/1.1\r\nHost: a\r\nContent-Length: -1\r\n\r\n", 400},
      {"POST /commands/Add HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n", 411},
      {"GET /" + std::string(20'000, 'a'), 431},
      {"GET /health HTTP/1.1\r\n", 408},
      // RFC 9112, sections 2.2 and 3.2.
      {"GET /health HTTP/1.1\r\n\r\n", 400},
      {"GET /health HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", 400},
      {"GET /health HTTP/1.0\r\n\r\n", 200},
      {"\r\n" + request_text("GET", "/health"), 200},
      {request_text("GET", "HTTP://localhost:80/health"), 200},
      {request_text("GET", "/commands/Add"), 405},
      {request_text("GET", "/../shard.key"), 404}};
  for (const auto& [request, status] : cases)
    EXPECT_EQ(ask(port, request).status, status) << request.substr(0, 60);
  Socket socket(port);
  socket.send(request_text("GET", "/none") + request_text("GET", "/health"));
  EXPECT_EQ(socket.reply().status, 404);
  EXPECT_EQ(socket.reply()["game"], "Tally");
}

TEST(HttpReader, gives_the_same_for_any_bytes_whether_they_come_at_once_or_one_by_one) {
  const auto outcome_of = [](std::string& bytes) -> std::string {
    const auto taken = server::take_request(bytes, 20);
    if (const auto* request = std::get_if<server::HttpRequest>(&taken))
      return request->target + request->body;
    const auto* refusal = std::get_if<server::HttpResponse>(&taken);
    return refusal != nullptr ? refusal->body : "";
  };
  Random random = hash_random(2);
  int taken = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string whole = request_text("POST", "/a%20b?c=%41&d", "E: f\r\n", "body");
    whole[random.below(whole.size())] = "%\r\n :=&9\0\xff"[random.below(10)];
    std::string so_far;
    std::string in_parts;
    for (std::size_t at = 0; at < whole.size() && in_parts.empty(); ++at)
      in_parts = outcome_of(so_far += whole[at]);
    EXPECT_EQ(in_parts, outcome_of(whole));
    taken += in_parts.starts_with('/') ? 1 : 0;
  }
  EXPECT_GT(taken, 200);
  EXPECT_LT(taken, 1800);
}

TEST_F(Commanded, nobody_commands_what_is_another_players) {
  start();
  alice.give(port, "Add");
  const std::string reset =
      fmt::format(R"({{"entity": {}}})", get(port, "/entities?with=Counter")["entities.0.entity"]);
  EXPECT_TRUE(contains(bob.give(port, "Reset", reset)["refusal"], "is not player 1's"));
  EXPECT_EQ(alice.own(port)["Counter.count"], "1");
  EXPECT_EQ(alice.give(port, "Reset", reset).status, 200);
  EXPECT_EQ(alice.own(port)["Counter.count"], "0");
}

TEST_F(Commanded, one_that_the_game_fails_on_is_left_out_and_the_others_apply) {
  start();
  Load load({port}, alice.world, 4, "Add", nth_amount);
  for (const char* body : {"{}", R"({"by_throwing": true})", "{}"}) {
    ASSERT_TRUE(load.goes_on(8));
    EXPECT_TRUE(contains(alice.give(port, "Explode", body)["refusal"], "the game failed"));
  }
  load.stop();
  expect_each_applied_once(load, port);
  EXPECT_TRUE(contains(server->process.error(), "bang"));
  EXPECT_EQ(verify().status, 0);
}

TEST_F(Commanded, sequence_numbers_outlast_a_change_of_stage) {
  start();
  ASSERT_EQ(alice.give(port, "Travel").status, 200);
  EXPECT_EQ(get(port, "/entities?with=Stone").count("entities"), 0U);
  EXPECT_EQ(ask(port, alice.command("Travel", "{}", 1))["error"], "repeated");
  const Outcome ended = server->end(SIGTERM);
  EXPECT_EQ(ended.status, 0) << ended.error;
  start();
  EXPECT_EQ(alice.give(port, "Add").status, 200);
  EXPECT_EQ(verify().status, 0);
}

TEST_F(Commanded, each_limit_has_its_refusal) {
  start({"--limit", "player_commands=1", "--limit", "players=1", "--limit", "address_connections=8",
         "--limit", "waiting_commands=1", "--limit", "reader_queries=1"});
  EXPECT_TRUE(eventually([&] { return alice.give(port, "Add")["error"] == "too_fast"; }));
  EXPECT_TRUE(eventually([&] { return get(port, "/entities")["error"] == "too_fast"; }));
  EXPECT_EQ(bob.give(port, "Add")["error"], "full");
  EXPECT_TRUE(eventually([&] {
    const Socket early(port);
    early.send(Player{alice.world}.command("Add", "{}", 2));
    return Player{alice.world}.give(port, "Add")["error"] == "busy";
  }));
  std::deque<Socket> idle;
  for (int i = 0; i < 8; ++i) idle.emplace_back(port);
  EXPECT_TRUE(contains(Socket(port).reply()["message"], "too many connections"));
}

TEST_F(Commanded, those_that_are_not_due_cannot_keep_out_one_that_is) {
  start({"--limit", "waiting_commands=16"});
  std::deque<Socket> early;
  for (int n = 2; n < 22; ++n) {
    early.emplace_back(port).send(bob.command("Add", "{}", n));
    ASSERT_EQ(alice.give(port, "Add").status, 200);
  }
  EXPECT_EQ(early[10].reply()["error"], "busy");
}

TEST_F(Commanded, unsigned_ones_need_the_flag_and_loopback) {
  start({"--unsigned"});
  const std::string request = request_text("POST", "/commands/Add", "Orrery-Player: carol\r\n");
  EXPECT_EQ(ask(port, request)["sequence"], "1");
  EXPECT_EQ(ask(port, request)["sequence"], "2");
  EXPECT_EQ(ask(port, replaced(request, "localhost", "other.example")).status, 403);
  EXPECT_FALSE(contains(ask(port, request_text("OPTIONS", "/commands/Add")).head, "Allow-Origin"));
  // A key given as a name is another player.
  const Reply posing = ask(port, replaced(request, "carol", alice.key.public_key().hex));
  EXPECT_NE(posing["answer.Total.sender"], alice.key.public_key().hex);
  EXPECT_TRUE(contains(verify().out, "3 commands were taken unsigned"));
}

TEST(ServerFlags, that_make_no_sense_are_refused) {
  const Scratch scratch;
  const std::string data = scratch / "data";
  const std::vector<std::pair<Flags, std::string>> cases{
      {{}, "give --serve"},
      {{"--serve"}, "--data: give the folder"},
      {{"--serv"}, "Did you mean \"--serve\""},
      {{"--serve", "70000", "--data", data}, "--serve: expected PORT"},
      {{"--serve", "0.0.0.0:0", "--data", data, "--unsigned"}, "loopback only"},
      {{"--serve", "0", "--data", data, "--limit", "bodybyte=1"}, "Did you mean"},
      {{"--serve", "0", "--data", data, "--limit", "players=0"}, "must be above 0"},
      {{"--serve", "0", "--data", data, "--shard", "a.>"}, "small letters"},
      {{"--serve", "0", "--data", data, "--servers", "http://a\r\nb"}, "expected URLs"},
      {{"--serve", "0", "--data", data, "--peers", "east"}, "it needs --nats"},
      {{"--serve", "0", "--data", scratch.write("file", "")}, "file"},
      {{"--serve", "0", "--data", data, "--key", scratch.write("key", "12")},
       "64 hexadecimal digits"},
      {{"--verify", data, "--seed", "2"}, "cannot be used with --verify"},
      {{"--verify", scratch / "none"}, "there is no such log"}};
  for (auto [flags, message] : cases) {
    flags.insert(flags.begin(), tally());
    const Outcome outcome = run(flags);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_TRUE(contains(outcome.error, message));
  }
}

}  // namespace
}  // namespace orrery::testing
