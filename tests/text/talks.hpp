// A stage with one host and two visitors, under any script.
#pragma once

#include <orrery/game/running_game.hpp>
#include <orrery/plugins/dialog/dialog.hpp>
#include <orrery/rules/rules.hpp>

#include "support/files.hpp"

namespace orrery::dialog_test {

struct Purse {
  int coins = 3;
};
struct Pay {
  Entity entity;
};
struct Diary {
  std::vector<std::string> entries;
};
struct Note {
  std::string text;
};

inline void carry_out(Commands<Pay> payments, Commands<Note> notes, Lookup<Purse> purses,
                      Resource<Diary> diary) {
  for (const auto& [pay, player] : payments) {
    if (Purse* purse = purses.get(pay.entity)) purse->coins -= 2;
  }
  for (const auto& [note, player] : notes) diary->entries.push_back(note.text);
}

inline void define_rules(Rules& rules) {
  using namespace language;
  rules.effect("angry");
  rules.effect("drunk", alter([](Talker& talker) { talker.script = "drunk"; }));
  rules.command("summon",
                named("ann").does(StartTalk{.player = 1}, &StartTalk::host, named("host")));
  rules.command("interrupt", named("host").does(EndTalk{}));
  const auto reached = [](const NodeReached& at) { return Note{"at " + at.node.text()}; };
  const auto answered = [](const Answered& with) { return Note{"said " + with.answer.text()}; };
  rules.role("host", on<TalkBegan>("a").when(other.is(named("ann"))).then(self.does(Note{"began"})),
             on<NodeReached>("b").then(self.does(reached)),
             on<Answered>("c").then(self.does(answered)),
             on<TalkEnded>("d").then(self.does(Note{"ended"})));
}

inline Game inn(const std::filesystem::path& file) {
  using namespace language;
  return Game{{},
              stage("inn")
                  .plugins([file](Plugins& plugins) {
                    plugins.add<Dialog>()
                        .read(file)
                        .condition("angry", self.bears("angry"))
                        .condition("can pay", other.has([](Purse one) { return one.coins >= 2; }))
                        .change("anger", put("angry").on(self))
                        .change("pay", other.does(Pay{}))
                        .argument("coins", other, [](Purse one) { return one.coins; })
                        .argument("guest", other, [](const Named& one) { return one.name.text(); });
                  })
                  .rules(define_rules)
                  .spawn([](Spawner spawner) {
                    spawner.create(Talker{"host"}, plays("host")).name("host");
                    for (const char* name : {"ann", "bob"}) {
                      spawner.create(Purse{}).name(std::string(name));
                    }
                  })
                  .systems(carry_out)};
}

struct Talks {
  explicit Talks(std::string_view yaml)
      : game(RunningGame::start(inn(folder.write("talk.yaml", yaml))).value()) {}

  /// Gives it, and lets the conversation settle.
  void give(const auto& order, int player = 0) {
    game.run(6, {.commands = {command(order, player)}}).value();
  }
  void start(Name visitor = "ann", int player = 0) {
    give(StartTalk{world.named(visitor), world.named("host")}, player);
  }
  [[nodiscard]] const Conversation* talk(int player = 0) const {
    return world.resource<Conversations>()->of_player(player);
  }
  /// `speaker: text | answer | (answer that is not enabled)`
  [[nodiscard]] std::string shown(int player = 0) const {
    if (talk(player) == nullptr) return "over";
    const DialogExchange& now = talk(player)->shown;
    std::string all = now.speaker.empty() ? now.text : now.speaker + ": " + now.text;
    for (const auto& one : now.answers) {
      all += one.enabled ? " | " + one.text : " | (" + one.text + ")";
    }
    return all;
  }

  testing::Scratch folder;
  RunningGame game;
  World& world = game.world();
};

inline constexpr std::string_view haggling = R"(
host:
  speaker: Host
  start: [{when: angry, to: out}, hello]
  nodes:
    hello:
      lines:
        - {text: Welcome., when: not visited hello}
        - {text: Again?, when: visited hello}
        - {speaker: "{guest}", text: Evening.}
        - You have {coins}.
      to: menu
    menu:
      answers:
        - {text: Ale, needs: can pay, then: pay, to: [{when: can pay, to: menu}, broke]}
        - {text: Gossip, name: news, once: true, to: menu}
        - {text: Fool, when: not angry, then: anger, to: [{when: angry, to: out}]}
        - Bye
    broke: {lines: Poor soul., to: menu}
    out: {forced: true, lines: Out!}
)";

}  // namespace orrery::dialog_test
