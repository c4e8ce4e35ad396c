// Each struct here must fail to compile, with the field and the fix that mistakes_test.cpp expects.
#include <chrono>
#include <functional>
#include <memory>
#include <set>
#include <span>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include <orrery/ecs.hpp>
#include <orrery/rules/commands.hpp>
using namespace orrery;

struct Owner {
  int before;
  std::vector<std::unique_ptr<int>> owned;
};
struct Pointer {
  int before;
  int* target;
};
struct Unique {
  std::unique_ptr<int> only;
};
struct Shared {
  std::optional<std::shared_ptr<int>> common;
};
struct Weak {
  List<std::weak_ptr<int>> watched;
};
struct Span {
  std::span<const int> window;
};
struct Text {
  std::variant<int, std::string_view> label;
};
struct Wrapped {
  std::reference_wrapper<int> alias;
};
struct Callback {
  std::function<void()> on_hit;
};
struct Address {
  std::array<void (*)(), 2> handlers;
};
struct Hashed {
  std::unordered_map<int, int> table;
};
struct HashedSet {
  std::map<int, std::unordered_set<int>> groups;
};
struct Keyed {
  std::map<int*, int> by_address;
};
struct Ordered {
  std::map<int, int, bool (*)(int, int)> ranks;
};
struct Set {
  std::set<int> members;
};
struct Precise {
  long double exact;
};
struct Slow {
  std::chrono::duration<long double> wait;
};
struct Fixed {
  const int limit = 3;
};
struct Bits {
  std::vector<bool> flags;
};
struct Paired {
  std::pair<int, int> both;
};
struct Tupled {
  std::tuple<int, float> several;
};
struct Twins {
  std::variant<std::vector<int>, List<int>> either;
};
class Secret {
  int kept_ = 0;
};
struct Classy {
  Secret secret;
};
struct Inner {
  const char* deep;
};
struct Outer {
  std::vector<std::optional<Inner>> inner;
};
struct Foreign {
  int größe;
};
struct Unnamed {
  struct {
    int x;
  } part;
};
enum class Season { spring, été };
struct Spaced {
  static constexpr std::string_view stored_name = "two words";
};
struct Größe {
  int x;
};
struct Settings {
  std::string_view title;
};
struct Hit {
  std::unique_ptr<int> victim;
};
struct Order {
  std::function<void()> action;
};
struct Referring {
  int before;
  int& borrowed;
};
struct Reading {
  const std::string& lent;
};

struct Wordy {
  int* a_name_that_is_longer_than_clang_would_quote;
};
struct Derived : Inner {
  int more;
};

void components(World& world, int& number, const std::string& text) {
  world.spawn(Owner{});
  world.spawn(Pointer{});
  world.spawn(Unique{});
  world.spawn(Shared{});
  world.spawn(Weak{});
  world.spawn(Span{});
  world.spawn(Text{});
  world.spawn(Wrapped{number});
  world.spawn(Callback{});
  world.spawn(Address{});
  world.spawn(Hashed{});
  world.spawn(HashedSet{});
  world.spawn(Keyed{});
  world.spawn(Ordered{});
  world.spawn(Set{});
  world.spawn(Precise{});
  world.spawn(Slow{});
  world.spawn(Fixed{});
  world.spawn(Bits{});
  world.spawn(Paired{});
  world.spawn(Tupled{});
  world.spawn(Twins{});
  world.spawn(Classy{});
  world.spawn(Outer{});
  world.spawn(Foreign{});
  world.spawn(Unnamed{});
  world.spawn(Season{});
  world.spawn(Spaced{});
  world.spawn(Größe{});
  world.spawn(Wordy{});
  world.spawn(Derived{});
  world.spawn(Referring{0, number});
  world.spawn(Reading{text});
}
void resource(World& world) { world.set_resource(Settings{}); }
void event(World& world) { world.emit(Hit{}); }
void order() { (void)command(Order{}); }
