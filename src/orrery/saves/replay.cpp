#include <orrery/saves/replay.hpp>

#include <algorithm>

#include <orrery/codec/detail/carrier.hpp>
#include <orrery/codec/node.hpp>
#include <orrery/core/file.hpp>
#include <orrery/saves/detail/container.hpp>

namespace orrery {
namespace {

/// The file is a journal, which this reads from start to end.
class ReplayReader {
 public:
  explicit ReplayReader(std::size_t memory) : allowance_(memory), carrier_(no_migrations_) {
    replay_.memory = memory;
  }

  Result<Replay> read(std::string_view bytes) {
    ORRERY_TRY_ASSIGN(const auto header, detail::FileHeader::read(bytes, FileKind::replay));
    ORRERY_TRY_ASSIGN(bytes, detail::whole_part(bytes, header));
    detail::RecordReader records(bytes, allowance_);
    ORRERY_TRY_ASSIGN(const std::string info, records.next(detail::replay_tag::info));
    ORRERY_TRY(decode_described(info, ValueRef::of(replay_.info), allowance_));
    ORRERY_TRY_ASSIGN(const std::string type, records.next(detail::replay_tag::input_type));
    ORRERY_TRY_ASSIGN(input_, DescribedValue::read(type, allowance_));
    while (!records.at_end()) {
      ORRERY_TRY_ASSIGN(const detail::FileRecord record, records.next());
      ORRERY_TRY(allowance_.spend(record.content.size() + 64, 2));
      Decoder in(record.content, allowance_);
      ORRERY_TRY(take(record.tag, in));
      ORRERY_TRY(in.finish());
    }
    if (replay_.keyframes.empty() || replay_.keyframes.rbegin()->first > header.ticks) {
      return damaged("its keyframes are not of its ticks");
    }
    const Result<InputLog> log = InputLog::from(std::move(changes_), header.ticks);
    if (!log) return damaged("its input is not of its ticks");
    replay_.input = *log;
    return std::move(replay_);
  }

 private:
  Result<> take(char tag, Decoder& in) {
    namespace tags = detail::replay_tag;
    replay_.finished = tag == tags::end;
    if (tag == tags::end) return {};
    if (tag == tags::content) {
      ORRERY_TRY_ASSIGN(const std::string_view path, in.text());
      ORRERY_TRY_ASSIGN(replay_.content[std::string(path)], in.word());
      return {};
    }
    if (tag == tags::command_type) {
      ORRERY_TRY_ASSIGN(DescribedValue example,
                        DescribedValue::read(*in.raw(in.rest().size()), allowance_));
      const std::string name = example.value.type().name;
      replay_.commands[name] = std::make_shared<DescribedValue>(std::move(example));
      return {};
    }
    ORRERY_TRY_ASSIGN(const Tick tick, in.number());
    if (tag == tags::input) return take_input(tick, in);
    if (tag == tags::fingerprints) return take_fingerprints(tick, in);
    if (tag == tags::keyframe) {
      replay_.keyframes[tick] = *in.raw(in.rest().size());
      return {};
    }
    if (tag != tags::cut) return damaged("it has a record of no known kind");
    while (!changes_.empty() && changes_.back().tick >= tick) changes_.pop_back();
    auto& prints = replay_.fingerprints;
    while (!prints.empty() && prints.back().tick > tick) prints.pop_back();
    replay_.keyframes.erase(replay_.keyframes.upper_bound(tick), replay_.keyframes.end());
    return {};
  }

  Result<> take_input(Tick tick, Decoder& in) {
    ORRERY_TRY(in.value(input_->value.ref()));
    return carrier_.carry(input_->value.view(),
                          ValueRef::of(changes_.emplace_back(InputChange{tick}).input));
  }

  Result<> take_fingerprints(Tick tick, Decoder& in) {
    for (auto& prints = replay_.fingerprints; !in.rest().empty(); ++tick) {
      if (!prints.empty() && prints.back().tick >= tick)
        return damaged("its fingerprints are out of order");
      ORRERY_TRY_ASSIGN(const std::uint64_t value, in.word());
      prints.push_back({tick, value});
    }
    return {};
  }

  Allowance allowance_;
  Migrations no_migrations_;
  std::optional<DescribedValue> input_;  ///< each record's input is read into it
  Carrier carrier_;
  std::vector<InputChange> changes_;
  Replay replay_;
};

}  // namespace

Result<Replay> Replay::decode(std::string_view bytes, std::size_t memory) {
  return ReplayReader(memory).read(bytes);
}

Result<Replay> Replay::read(const std::filesystem::path& path) {
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(path, most_file_bytes));
  return in_file(path.string(), decode(bytes));
}

Result<> Replay::check_has(Tick tick) const {
  if (tick >= first() && tick <= last()) return {};
  return Error{ErrorCode::not_found,
               fmt::format("it begins at tick {} and ends at tick {}, so it has no tick {}.",
                           first(), last(), tick)};
}

std::optional<std::uint64_t> Replay::fingerprint_at(Tick tick) const {
  const auto found = std::ranges::lower_bound(fingerprints, tick, {}, &Fingerprint::tick);
  if (found == fingerprints.end() || found->tick != tick) return std::nullopt;
  return found->value;
}

Result<SaveFile> Replay::keyframe_for(Tick tick) const {
  const auto& [at, bytes] = *std::prev(keyframes.upper_bound(tick));
  ORRERY_TRY_ASSIGN(SaveFile save, SaveFile::decode(bytes, memory));
  if (save.info().tick != at) return damaged("a keyframe is not of its tick");
  return save;
}

}  // namespace orrery
