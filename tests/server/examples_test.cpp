// Realm's page in a real browser, and a game that was not written for a server.
#include <fmt/format.h>
#include <unistd.h>

#include <orrery/codec/json.hpp>

#include "nats.hpp"

namespace orrery::testing {
namespace {

/// Headless Chromium, by WebDriver.
class Browser {
 public:
  Browser() : driver_({"chromedriver", fmt::format("--port={}", port_)}) {
    EXPECT_TRUE(eventually([&] { return get(port_, "/status").status == 200; }));
    const Reply made = call(
        "",
        fmt::format(
            R"({{"capabilities": {{"alwaysMatch": {{"goog:chromeOptions": {{"args": ["--headless", "--disable-gpu", )"
            R"("--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", )"
            R"("--disable-sync", "--disable-dev-shm-usage", "--window-size=900,560"{}]}}}}}}}})",
            geteuid() == 0 ? R"(, "--no-sandbox")" : ""));
    session_ += "/" + made["value.sessionId"];
  }
  ~Browser() { ask(port_, request_text("DELETE", session_)); }

  Reply call(const std::string& path, const std::string& json) const {
    Reply reply = ask(port_, request_text("POST", session_ + path, "", json), 60'000);
    EXPECT_EQ(reply.status, 200) << path << reply.body;
    return reply;
  }
  [[nodiscard]] std::string value_of(const std::string& expression) const {
    return call("/execute/sync", fmt::format(R"({{"script": {}, "args": []}})",
                                             json_string("return " + expression)))["value"];
  }
  [[nodiscard]] bool shows(const std::string& text) const {
    return eventually([&] { return contains(value_of("document.body.innerText"), text); });
  }
  /// And presses Enter.
  void type(const std::string& id, const std::string& text) const {
    call(element(id) + "/value", fmt::format(R"({{"text": {}}})", json_string(text + "\n")));
  }
  void click(const std::string& id) const { call(element(id) + "/click", "{}"); }
  /// At that share of the land's width, from its middle.
  void click_land(double share) const {
    const auto x = static_cast<int>(
        share * std::stod(value_of("document.getElementById('land').clientWidth")));
    call(
        "/actions",
        fmt::format(
            R"({{"actions": [{{"type": "pointer", "id": "mouse", "actions": [)"
            R"({{"type": "pointerMove", "origin": {}, "x": {}, "y": 0}}, )"
            R"({{"type": "pointerDown", "button": 0}}, {{"type": "pointerUp", "button": 0}}]}}]}})",
            find("land")["value"], x));
  }

 private:
  [[nodiscard]] Reply find(const std::string& id) const {
    return call("/element", fmt::format(R"({{"using": "css selector", "value": "#{}"}})", id));
  }
  [[nodiscard]] std::string element(const std::string& id) const {
    return "/element/" + find(id)["value.0"];
  }

  int port_ = free_port();
  Process driver_;
  std::string session_ = "/session";
};

TEST(Realm, a_browser_plays_across_both_shards_and_players_text_stays_text) {
  const Nats nats(1);
  const std::array ports{free_port(), free_port(), free_port()};
  const auto flags = [&](const char* role, const char* shards) {
    return nats.serving(
        {role, shards, "--peers", "meadow,marsh", "--servers",
         fmt::format("http://127.0.0.1:{}", fmt::join(ports, ",http://127.0.0.1:"))});
  };
  const Server meadow(program("realm-server"), flags("--shard", "meadow"), ports[0]);
  const Server marsh(program("realm-server"), flags("--shard", "marsh"), ports[1]);
  const Server standby(program("realm-server"), flags("--standby", "meadow,marsh"), ports[2]);
  Player other{meadow.world()};
  EXPECT_EQ(Player{marsh.world()}.give(marsh.port, "Join", R"({"name": "Ash"})").status, 422);

  const Browser browser;
  browser.call("/url", fmt::format(R"({{"url": "http://127.0.0.1:{}/"}})", meadow.port));
  ASSERT_TRUE(browser.shows("Enter the meadow"));
  const std::string name = "<img src=x onerror=document.title=1>";
  browser.type("name", name);
  ASSERT_TRUE(browser.shows(name + "\n"));
  browser.call("/refresh", "{}");
  ASSERT_TRUE(browser.shows(name + "\n"));
  browser.click("feather");
  EXPECT_TRUE(browser.shows("haste"));
  EXPECT_TRUE(browser.shows("feather × 0"));
  // The server that the page came from.
  meadow.signal(SIGKILL);
  standby.world();
  browser.click_land(0.48);
  ASSERT_TRUE(browser.shows("In the marsh"));
  EXPECT_TRUE(browser.shows("potion × 2"));
  EXPECT_EQ(get(standby.port, "/entities?with=Hero").count("entities"), 0U);
  EXPECT_EQ(get(marsh.port, "/entities?with=Hero")["entities.0.components.Inventory"], "absent");

  other.give(standby.port, "Join", R"({"name": "<b>Ash</b>"})");
  other.give(standby.port, "Say", R"({"text": "<script>document.title=2</script> &amp;"})");
  EXPECT_TRUE(browser.shows("<b>Ash</b><script>document.title=2</script> &amp;"));
  browser.type("words", "Still here");
  EXPECT_TRUE(browser.shows("Still here"));
  EXPECT_EQ(
      browser.value_of(
          "document.title + document.querySelectorAll('body img, body b, body script').length"),
      "Realm0");
}

TEST(Realm, a_hero_fells_a_mob_and_gets_what_it_drops) {
  const Scratch scratch;
  const std::string script = scratch.write("fight.yaml", R"(
- {tick: 1, command: Join, with: {name: Ash}}
- {tick: 3, command: Attack, with: {target: {index: 10, generation: 1}}})");
  const Outcome outcome =
      run({program("realm"), "--headless", "--input", script, "--ticks", "250", "--dump", "-"});
  EXPECT_TRUE(contains(outcome.out, R"("experience": 10)")) << outcome.error;
  // It began with two potions and a feather.
  EXPECT_TRUE(contains(outcome.out, R"(["coin", 1])") || contains(outcome.out, R"(["potion", 3])"));
}

TEST(AnyGame, skirmish_is_served_with_no_graphics_and_no_code_for_it) {
  for (const char* name : {"realm-server", "skirmish-server"}) {
    const std::string libraries = run({"ldd", program(name)}).out;
    ASSERT_TRUE(contains(libraries, "libsqlite3"));
    for (const char* graphics : {"SDL", "vulkan", "libX11", "libGL"})
      EXPECT_FALSE(contains(libraries, graphics)) << name;
  }
  const Scratch scratch;
  Server server(program("skirmish-server"), {"--data", scratch / "data"});
  Player blue{server.world()};
  Player red{server.world()};
  const Reply base = get(server.port, "/entities?where=Unit.player=0+and+Unit.model!=base");
  const std::string order =
      fmt::format(R"({{"units": [{}], "place": [9, 9]}})", base["entities.0.entity"]);
  EXPECT_EQ(blue.give(server.port, "Order", order).status, 200);
  EXPECT_EQ(red.give(server.port, "Order", order).status, 422);
  EXPECT_EQ(server.end(SIGTERM).status, 0);
  EXPECT_EQ(run({program("skirmish-server"), "--verify", scratch / "data"}).status, 0);
  EXPECT_TRUE(contains(run({program("minimal"), "--serve"}).error, "SERVER"));
}

}  // namespace
}  // namespace orrery::testing
