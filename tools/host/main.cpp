#include <orrery/dev/host.hpp>

int main(int count, char** arguments) {
  return orrery::dev::run_host({arguments, static_cast<std::size_t>(count)});
}
