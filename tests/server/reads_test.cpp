// Queries, events and the other things that clients read.
#include <regex>

#include "served.hpp"

namespace orrery::testing {
namespace {

struct Read : Served {
  /// The weights of the stones that a query finds. Tally has 0 to 24.
  [[nodiscard]] std::string weights(const std::string& query) const {
    std::string target = "/entities?";
    for (const char letter : query) target += letter == ' ' ? '+' : letter;
    const Reply page = get(port, target);
    if (page.status != 200) return page["message"];
    std::string found;
    for (std::size_t i = 0; i < page.count("entities"); ++i)
      found += page[fmt::format("entities.{}.components.Stone.weight", i)] + " ";
    return found;
  }
};

TEST_F(Read, entities_are_found_by_components_and_a_filter) {
  start();
  EXPECT_EQ(weights("with=Mossy,Stone"), "0 5 10 15 20 ");
  EXPECT_EQ(weights("exactly=Stone&where=Stone.weight<7"), "1 2 3 4 6 ");
  EXPECT_EQ(weights("exactly=Mossy"), "");
  EXPECT_EQ(weights("where=Mossy and not (Stone.weight >= 15 or Stone.weight == 0)"), "5 10 ");
  EXPECT_EQ(weights("where=Stone.weight=1 or Stone.weight>22 and Stone.colour!=grey"), "1 23 ");
  EXPECT_EQ(weights(R"(where=Stone.colour contains "k r" and Stone.marks contains 0)"),
            "3 9 15 21 ");
  EXPECT_EQ(weights("where=Stone.marks.0 = 2 and Mossy or Stone.marks.1"), "5 20 ");
}

TEST_F(Read, a_bad_query_says_what_is_wrong) {
  start();
  for (const auto& [query, message] : std::vector<std::pair<std::string, std::string>>{
           {"with=Stoen", "Did you mean \"Stone\""},
           {"wher=Stone", "Did you mean \"where\""},
           {"where=Stone.wieght>1", "Did you mean \"weight\""},
           {"where=Stone.weight>heavy", "whole number"},
           {"where=Stone.marks>1", "does not apply"},
           {"where=(Stone", "not closed"},
           {"where=Stone Mossy", "expected `and`"},
           {"where=Stone.colour=\"open", "not valid JSON"},
           {"where=" + std::string(5000, '('), "64 terms"},
           {"limit=0", "1 to 1000"},
           {"after=x", "`next`"}}) {
    EXPECT_TRUE(contains(weights(query), message));
  }
}

TEST_F(Read, pages_hold_each_entity_once) {
  start();
  std::vector<std::int64_t> found;
  int pages = 0;
  for (std::string next = "0.0"; next != "null"; ++pages) {
    const Reply page = get(port, "/entities?with=Stone&limit=5&after=" + next);
    for (std::size_t i = 0; i < page.count("entities"); ++i)
      found.push_back(page.number(fmt::format("entities.{}.components.Stone.weight", i)));
    next = page["next"];
  }
  EXPECT_EQ(pages, 5);
  ASSERT_EQ(found.size(), 25U);
  for (std::size_t i = 0; i < found.size(); ++i) EXPECT_EQ(found[i], static_cast<std::int64_t>(i));
}

TEST_F(Read, what_is_private_needs_its_players_signature_and_does_not_leak_through_a_filter) {
  start();
  alice.give(port, "Add", R"({"note": "heron"})");
  EXPECT_EQ(alice.own(port)["Secret.note"], "heron");
  for (const char* target : {"/entities?with=Secret", "/entities?where=Secret.note=heron"}) {
    EXPECT_EQ(ask(port, alice.read(target)).count("entities"), 1U);
    EXPECT_EQ(ask(port, bob.read(target)).count("entities"), 0U);
    EXPECT_EQ(get(port, target).count("entities"), 0U);
  }
  EXPECT_FALSE(contains(ask(port, bob.read("/entities")).body, "heron"));
  std::string moved = alice.read("/entities?with=Stone");
  EXPECT_EQ(ask(port, moved.replace(moved.find("Stone"), 5, "Secret")).status, 401);
  EXPECT_EQ(ask(port, alice.read("/entities", "", -300)).status, 401);
  const std::string claim = "Orrery-Player: " + alice.key.public_key().hex + "\r\n";
  EXPECT_EQ(ask(port, request_text("GET", "/events", claim)).status, 401);
  EXPECT_EQ(get(port, "/account").status, 401);
  EXPECT_EQ(get(port, "/resources").count("resources"), 1U);
}

TEST_F(Read, events_go_to_everyone_or_to_one_and_resume_after_a_kill) {
  start();
  Socket alices(port);
  Socket bobs(port);
  alices.send(alice.read("/events"));
  bobs.send(bob.read("/events"));
  for (Socket* stream : {&alices, &bobs})
    ASSERT_TRUE(contains(stream->read_through("id: 0\n\n"), "text/event-stream"));
  alice.give(port, "Add", R"({"amount": 11, "note": "heron\n\ndata: x"})");
  alice.give(port, "Add", R"({"amount": 12})");
  EXPECT_TRUE(
      contains(alices.read_through(R"("amount": 12)"), R"({"Whisper": {"note": "heron\u000a)"));
  const std::string public_part = bobs.read_through(R"("amount": 12)");
  EXPECT_TRUE(contains(public_part, R"({"Added": {"amount": 11}})"));
  EXPECT_FALSE(contains(public_part, "heron"));

  // The first of them are from before the snapshot that the restart loads.
  ASSERT_TRUE(reaches_epoch(8));
  alice.give(port, "Add", R"({"amount": 13})");
  server->end(SIGKILL);
  start();
  alice.give(port, "Add", R"({"amount": 14})");
  Socket resumed(port);
  resumed.send(request_text("GET", "/events", "Last-Event-ID: 1\r\n"));
  const std::string rest = resumed.read_through(R"("amount": 14)");
  EXPECT_TRUE(std::regex_search(
      rest, std::regex(R"(\r\n\r\nid: 3\n.*: 12\}+\n\nid: 4\n.*: 13\}+\n\nid: 5\n)")))
      << rest;
}

TEST_F(Read, a_client_that_does_not_read_holds_nobody_up_and_is_told_of_its_gap) {
  start({"--limit", "kept_events=50"});
  Socket slow(port);
  slow.send(request_text("GET", "/events"));
  ASSERT_NE(slow.read_through("id: 0\n\n"), "");
  const Socket half(port);
  half.send("POST /commands/Add HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{");
  // Each burst is kept whole, and together they are far more than a socket holds.
  for (int i = 0; i < 30; ++i)
    ASSERT_EQ(alice.give(port, "Shout", R"({"times": 40, "size": 20000})").status, 200);
  EXPECT_NE(slow.read_through(R"("gap": true)"), "");
  EXPECT_NE(slow.read_through("id: 1200\n"), "");
}

TEST_F(Read, metrics_and_the_schema_describe_the_shard) {
  start();
  alice.give(port, "Add");
  const std::string metrics = get(port, "/metrics").body;
  const std::regex line(
      R"re(# (HELP \w+ .+|TYPE \w+ (counter|gauge|histogram))|\w+(\{\w+="[^"]+"\})? [-+.e\d]+)re");
  std::istringstream lines(metrics);
  for (std::string one; std::getline(lines, one);) EXPECT_TRUE(std::regex_match(one, line)) << one;
  EXPECT_TRUE(contains(metrics, "\norrery_players 1\n"));
  EXPECT_TRUE(contains(metrics, "\norrery_receipt_seconds_count 1\n"));
  const Reply schema = get(port, "/schema");
  EXPECT_EQ(schema["answers.Add"], "Total");
  EXPECT_EQ(schema["events"], R"({"Added": "Added", "Whisper": "Whisper"})");
  EXPECT_EQ(schema["commands.Ping"], "absent");
}

}  // namespace
}  // namespace orrery::testing
