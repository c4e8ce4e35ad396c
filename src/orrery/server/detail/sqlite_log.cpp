#include <sqlite3.h>
#include <unistd.h>

#include <variant>

#include <orrery/server/detail/log.hpp>

namespace orrery::server {
namespace {

class SqliteLog final : public Log {
 public:
  explicit SqliteLog(std::filesystem::path path) : path_(std::move(path)) {}
  SqliteLog(const SqliteLog&) = delete;
  SqliteLog& operator=(const SqliteLog&) = delete;
  ~SqliteLog() override { sqlite3_close(database_); }

  Result<> open(LogUse use) {
    const int flags =
        use == LogUse::write ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (use == LogUse::read && !std::filesystem::exists(path_))
      return Error{ErrorCode::not_found, "there is no such log.", {path_.string()}};
    std::string uri = "file:";
    for (const unsigned char letter : path_.string()) uri += fmt::format("%{:02x}", letter);
    // SQLite would want to make its other two files there.
    if (use == LogUse::read && access(path_.parent_path().c_str(), W_OK) != 0 &&
        !std::filesystem::exists(path_.string() + "-wal")) {
      uri += "?immutable=1";
    }
    if (sqlite3_open_v2(uri.c_str(), &database_, flags | SQLITE_OPEN_URI, nullptr) != SQLITE_OK)
      return failure();
    sqlite3_busy_timeout(database_, 10'000);
    if (use == LogUse::read) return {};
    // With `full`, a commit returns only after the disk has it.
    constexpr const char* set_up =
        "pragma journal_mode = wal; pragma synchronous = full; pragma secure_delete = off;"
        "create table if not exists entries "
        "(position integer primary key, kind text not null, bytes blob not null)";
    return sqlite3_exec(database_, set_up, nullptr, nullptr, nullptr) == SQLITE_OK ? Result<>()
                                                                                   : failure();
  }

  Result<std::optional<LogEntry>> next(std::uint64_t after) override {
    return run("select * from entries where position > ? order by position limit 1", {after});
  }

  Result<std::optional<LogEntry>> last(EntryKind kind) override {
    return run("select * from entries where kind = ? order by position desc limit 1", {kind});
  }

  Result<std::uint64_t> end() override {
    ORRERY_TRY_ASSIGN(const auto row, run("select max(position), 'claim', '' from entries", {}));
    return row->position;
  }

  Result<std::optional<std::uint64_t>> append(std::uint64_t end, EntryKind kind,
                                              std::string_view bytes) override {
    ORRERY_TRY(
        run("insert into entries select ?1 + 1, ?2, ?3 "
            "where ?1 = coalesce((select max(position) from entries), 0)",
            {end, kind, bytes}));
    return sqlite3_changes(database_) == 1 ? std::optional(end + 1) : std::nullopt;
  }

  Result<> trim(std::uint64_t last_dropped) override {
    ORRERY_TRY(run("delete from entries where position <= ?", {last_dropped}));
    return {};
  }

 private:
  using Argument = std::variant<std::uint64_t, EntryKind, std::string_view>;

  [[nodiscard]] Error failure() const {
    const int code = sqlite3_errcode(database_);
    return {code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR
                ? ErrorCode::malformed
                : ErrorCode::cannot_write,
            fmt::format("the log cannot be used: {}.", sqlite3_errmsg(database_)),
            {path_.string()}};
  }

  static int bind(sqlite3_stmt* statement, int place, const Argument& argument) {
    if (const auto* number = std::get_if<std::uint64_t>(&argument))
      return sqlite3_bind_int64(statement, place, static_cast<sqlite3_int64>(*number));
    if (const auto* bytes = std::get_if<std::string_view>(&argument))
      return sqlite3_bind_blob64(statement, place, bytes->data(), bytes->size(), SQLITE_STATIC);
    const std::string_view kind = name_of(std::get<EntryKind>(argument));
    return sqlite3_bind_text(statement, place, kind.data(), static_cast<int>(kind.size()),
                             SQLITE_STATIC);
  }

  /// Gives the first row.
  Result<std::optional<LogEntry>> run(const char* sql, std::initializer_list<Argument> arguments) {
    sqlite3_stmt* prepared = nullptr;
    if (sqlite3_prepare_v2(database_, sql, -1, &prepared, nullptr) != SQLITE_OK) return failure();
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> finish(prepared,
                                                                            sqlite3_finalize);
    int place = 0;
    for (const Argument& argument : arguments) {
      if (bind(prepared, ++place, argument) != SQLITE_OK) return failure();
    }
    const int outcome = sqlite3_step(prepared);
    if (outcome == SQLITE_DONE) return std::nullopt;
    if (outcome != SQLITE_ROW) return failure();
    const auto column = [&](int index) {
      const auto* first = static_cast<const char*>(sqlite3_column_blob(prepared, index));
      return std::string(first, first + sqlite3_column_bytes(prepared, index));
    };
    ORRERY_TRY_ASSIGN(const EntryKind kind, entry_kind_named(column(1)));
    return LogEntry{static_cast<std::uint64_t>(sqlite3_column_int64(prepared, 0)), kind, column(2)};
  }

  std::filesystem::path path_;
  sqlite3* database_ = nullptr;
};

}  // namespace

Result<std::unique_ptr<Log>> open_sqlite_log(const std::filesystem::path& folder, LogName name,
                                             LogUse use) {
  // Two files, so that a receipt never waits while an epoch is written.
  auto log = std::make_unique<SqliteLog>(std::filesystem::absolute(folder) /
                                         (name == LogName::tail ? "tail.sqlite" : "epochs.sqlite"));
  ORRERY_TRY(log->open(use));
  return log;
}

}  // namespace orrery::server
