#include <orrery/check/detail/fresh_process.hpp>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include <orrery/check/detail/reference.hpp>
#include <orrery/core/jobs.hpp>
#include <orrery/core/log.hpp>
#include <orrery/saves/save.hpp>

namespace orrery {
namespace {

bool send_message(int socket, ValueView message) {
  Encoder body;
  body.value(message);
  Encoder out;
  out.word(body.bytes().size());
  out.raw(body.bytes());
  for (std::string_view rest = out.bytes(); !rest.empty();) {
    const ssize_t sent = send(socket, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) rest.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

bool receive_bytes(int socket, std::span<std::byte> rest) {
  while (!rest.empty()) {
    const ssize_t got = read(socket, rest.data(), rest.size());
    if (got == 0 || (got < 0 && errno != EINTR)) return false;
    if (got > 0) rest = rest.subspan(static_cast<std::size_t>(got));
  }
  return true;
}

bool receive_message(int socket, ValueRef message) {
  std::uint64_t size = 0;
  if (!receive_bytes(socket, std::as_writable_bytes(std::span(&size, 1)))) return false;
  std::string body(size, '\0');
  Allowance allowance;
  return receive_bytes(socket, std::as_writable_bytes(std::span(body))) &&
         Decoder(body, allowance).value(message);
}

Result<> play_request(const Game& game, const StartSettings& given,
                      const FreshProcess::Request& request, FreshProcess::Reply& reply) {
  std::set<std::string> names;
  std::size_t nth = 0;
  Snapshot parted;
  detail::ImprintTaker taker(names, [&](const detail::Imprint& imprint, const World& world) {
    if (!reply.system.empty()) return;
    const std::vector<std::uint64_t>& expected = request.ticks[nth].imprints;
    if (reply.imprint < expected.size() && expected[reply.imprint] == imprint.hash) {
      ++reply.imprint;
      return;
    }
    reply.system = *imprint.system;
    if (imprint.type != nullptr) reply.type = imprint.type->name;
    parted = world.snapshot();
  });
  ORRERY_TRY_ASSIGN(const SaveFile save, SaveFile::decode(request.save));
  const auto begin = [&]() -> Result<RunningGame> {
    ORRERY_TRY_ASSIGN(StartSettings start, start_in(save, game, given));
    if (request.from_spawn) return RunningGame::start(game, std::move(start), &taker);
    ORRERY_TRY_ASSIGN(Resumed resumed, resume_game(game, save, given));
    reply.step = resumed.game.tick();
    resumed.game.observe(&taker);
    return std::move(resumed.game);
  };
  ORRERY_TRY_ASSIGN(RunningGame running, begin());
  ORRERY_TRY_ASSIGN(const InputLog input, InputLog::from(request.input, ~Tick{0}));
  while (running.fingerprint() == request.ticks[nth].fingerprint) {
    reply = {};
    if (++nth == request.ticks.size()) return {};
    reply.step = running.tick();
    ORRERY_TRY(running.step(input.at(running.tick())));
  }
  ORRERY_TRY_ASSIGN(reply.world, SaveFile::encode(World(parted), {}));
  ORRERY_TRY_ASSIGN(reply.save, encode_game(running));
  return {};
}

// No destructor runs in these processes: what they would flush or remove is the parent's.
[[noreturn]] void serve_requests(int socket, const Game& game, const StartSettings& start) {
  for (FreshProcess::Request request; receive_message(socket, ValueRef::of(request));) {
    const pid_t player = fork();
    if (player == 0) {
      const detail::LogCapture quiet;
      FreshProcess::Reply reply;
      Workers(1).run([&] {
        if (const Result<> played = play_request(game, start, request, reply); !played) {
          reply.error = played.error().text();
        }
      });
      _exit(send_message(socket, ValueView::of(reply)) ? 0 : 1);
    }
    int status = 1;
    if (player < 0 || waitpid(player, &status, 0) < 0 || status != 0) break;
  }
  _exit(0);
}

}  // namespace

FreshProcess::FreshProcess(const Game& game, const std::filesystem::path& asset_folder) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) return;
  std::fflush(nullptr);
  process_ = fork();
  if (process_ == 0) {
    close(ends[0]);
    try {
      serve_requests(ends[1], game, {.asset_folder = asset_folder});
    } catch (...) {
      _exit(1);
    }
  }
  close(ends[1]);
  socket_ = ends[0];
}

FreshProcess::~FreshProcess() {
  // Not only `close`, since a later fork may hold this end too.
  if (socket_ >= 0) shutdown(socket_, SHUT_RDWR);
  if (socket_ >= 0) close(socket_);
  if (process_ > 0) waitpid(process_, nullptr, 0);
}

Result<FreshProcess::Reply> FreshProcess::play(const Request& request) const {
  if (process_ < 0) return Error{ErrorCode::unavailable, "no process could be started."};
  Reply reply;
  if (send_message(socket_, ValueView::of(request)) &&
      receive_message(socket_, ValueRef::of(reply)))
    return reply;
  return Error{ErrorCode::fault, "its process died."};
}

}  // namespace orrery
