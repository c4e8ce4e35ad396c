// Each function here must fail to compile, with the message that mistakes_test.cpp expects.
#include <orrery/game/game.hpp>
#include <orrery/game/kinds.hpp>
#include <orrery/game/play_commands.hpp>
#include <orrery/rules/rules.hpp>
using namespace orrery;

struct Health {
  int points;
};
struct WithArray {
  float values[3];
  int count;
};
struct WithPointer {
  int* target;
};
template <class T>
struct Nameless {
  T value;
};
struct Base : Plugin {
  void install(Setup& setup) override;
};
struct Dependent : Base {
  explicit Dependent(Base& base);
};

void sections_out_of_order() { (void)stage("a").systems().space({}); }
void c_array(World& world) { world.spawn(WithArray{}); }
void pointer(World& world) { world.spawn(WithPointer{}); }
void nameless_template(World& world) { world.spawn(Nameless<int>{}); }
void bare_number(World& world) { world.spawn(5); }
void component_twice(World& world) { world.spawn(Health{}, Health{}); }
void writing_while_drawing(const World& world) { (void)world.query<Health>(); }
void writing_a_const_term(World& world) {
  world.query<const Health>().each([](Health&) {});
}
void not_a_parameter() {
  System([](Health) {}).~System();
}
void state_in_a_lambda() {
  System([count = 0](World&) mutable { ++count; }).~System();
}
void missing_dependency(Plugins& plugins) { plugins.add<Dependent>(); }
void part_of_another_row(Kinds& kinds) {
  kinds.add("crate", [](const Health& health) { return health; });
}
void kinds_among_rules() {
  (void)stage("a").rules([](Kinds&) {});
}
void rules_among_systems() {
  (void)stage("a").systems([](Rules&) {});
}
void no_subject() { (void)language::every_tick("x").then(language::put("wet")); }
void bare_command() { (void)language::every_tick("x").then(Despawn{}); }
void writing_condition() {
  (void)language::self.has([](Health& health) { return ++health.points > 0; });
}
void effect_in_a_role(Rules& rules) { rules.role("x", language::stacks()); }
void altering_a_copy() {
  (void)language::alter([](Health) {});
}
void editing_a_name(Changes changes) {
  changes.edit<Named>({}, [](Named&) {});
}
void local_from_a_system(Emit<Command<ShowScene>> show) { show({{"map"}}); }
