#include <orrery/core/file.hpp>
#include <orrery/core/random.hpp>

#include "measures.hpp"

namespace orrery::testing {
namespace {
using namespace std::string_literals;

std::string little(std::uint64_t number, int width) {
  std::string bytes;
  for (int i = 0; i < width; ++i) bytes += static_cast<char>(number >> 8 * i);
  return bytes;
}

std::string chunk(const std::string& name, const std::string& content) {
  return name + little(content.size(), 4) + content + std::string(content.size() % 2, '\0');
}

std::string format_fields(int tag, int channels, int rate, int bits) {
  const int frame = channels * bits / 8;
  return little(tag, 2) + little(channels, 2) + little(rate, 4) + little(rate * frame, 4) +
         little(frame, 2) + little(bits, 2);
}

std::string riff(const std::string& chunks) { return chunk("RIFF", "WAVE" + chunks); }

std::string wav(int tag, int channels, int rate, int bits, const std::string& data) {
  return riff(chunk("fmt ", format_fields(tag, channels, rate, bits)) + chunk("data", data));
}

std::string extensible_wav(int tag, int channels, int rate, int bits, const std::string& data) {
  const std::string more = little(22, 2) + little(bits, 2) + little(3, 4) + little(tag, 4) +
                           "\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71"s;
  return riff(chunk("fmt ", format_fields(0xfffe, channels, rate, bits) + more) +
              chunk("data", data));
}

std::string refusal(std::string bytes) {
  const Result<SoundFile> sound = decode_sound(std::move(bytes));
  if (sound) return "accepted";
  EXPECT_EQ(sound.error().exit_status(), 2);
  return sound.error().message;
}

TEST(Wav, every_form_gives_the_same_samples) {
  struct Form {
    int tag;
    int bits;
    std::vector<std::uint64_t> samples;
  };
  const Form forms[] = {{1, 8, {0x80, 0xc0, 0x00, 0x60}},
                        {1, 16, {0, 0x4000, 0x8000, 0xe000}},
                        {1, 24, {0, 0x400000, 0x800000, 0xe00000}},
                        {1, 32, {0, 0x40000000, 0x80000000, 0xe0000000}},
                        {3, 32, {0, 0x3f000000, 0xbf800000, 0xbe800000}},
                        {3, 64, {0, 0x3fe0ULL << 48, 0xbff0ULL << 48, 0xbfd0ULL << 48}}};
  for (const Form& form : forms) {
    std::string data;
    for (const std::uint64_t sample : form.samples) data += little(sample, form.bits / 8);
    for (const auto make : {wav, extensible_wav}) {
      for (const int channels : {1, 2}) {
        const SoundFile sound =
            decode_sound(make(form.tag, channels, 11'025, form.bits, data)).value();
        EXPECT_EQ(samples_of(sound), (Wave{0, 0.5F, -1, -0.25F})) << form.bits;
        EXPECT_EQ(std::tuple(sound.rate, sound.channels, sound.frames),
                  std::tuple(11'025, channels, 4U / channels));
      }
    }
  }
  EXPECT_EQ(samples_of(decode_sound(wav(1, 1, 8000, 24, little(0xffffff, 3))).value()),
            Wave{-0x1p-23F});
}

TEST(Wav, other_chunks_odd_sizes_and_a_size_left_open_are_read_past) {
  const std::string format = chunk("fmt ", format_fields(1, 1, 8000, 8) + little(0, 2));
  for (const std::string& chunks :
       {chunk("JUNK", "odd") + format + chunk("data", "\xc0") + chunk("LIST", "INFO"),
        chunk("data", "\xc0") + format}) {
    EXPECT_EQ(samples_of(decode_sound(riff(chunks)).value()), Wave{0.5F});
  }
  const std::string piped = "RIFF\xff\xff\xff\xffWAVE" + format + "data\xff\xff\xff\xff\xc0";
  EXPECT_EQ(samples_of(decode_sound(piped).value()), Wave{0.5F});
}

TEST(Wav, a_subformat_that_only_starts_like_pcm_is_refused) {
  std::string bytes = extensible_wav(1, 1, 8000, 16, "12");
  bytes.replace(48, 4, "\x21\x07\xd3\x11");  // the second and third parts of its GUID
  EXPECT_TRUE(contains(refusal(bytes), "a vendor's own format"));
}

TEST(Wav, a_broken_file_is_refused_with_its_cause) {
  const std::string good = wav(1, 2, 44'100, 16, std::string(40, 'x'));
  EXPECT_TRUE(contains(refusal(good.substr(0, 60)), "the chunk at byte 36 has 16 of its 40 bytes"));
  for (std::size_t size = 0; size < good.size(); ++size) {
    EXPECT_NE(refusal(good.substr(0, size)), "accepted") << size;
  }
  EXPECT_TRUE(contains(refusal(wav(1, 6, 44'100, 16, "123456789012")), "6 channels"));
  EXPECT_TRUE(contains(refusal(wav(1, 1, 0, 16, "12")), "at 0 Hz"));
  EXPECT_TRUE(contains(refusal(wav(0x11, 1, 8000, 4, "12")), "ADPCM"));
  EXPECT_TRUE(contains(refusal(wav(3, 1, 8000, 16, "12")), "16 bits"));
  EXPECT_TRUE(contains(refusal(wav(1, 1, 8000, 16, "")), "no samples"));
  EXPECT_TRUE(contains(refusal(wav(3, 1, 8000, 32, little(0x7fc00000ULL << 32, 8))),
                       "frame 1 has the sample nan"));
  EXPECT_TRUE(contains(refusal("ID3\4 and so on"), "MP3"));

  const Scratch scratch;
  EXPECT_EQ(load_sound(scratch.write("hum.wav", "hello")).error().text(),
            (scratch / "hum.wav").string() + ": it is neither a WAV nor an Ogg Vorbis file.");
  EXPECT_EQ(load_sound(scratch / "none.wav").error().code, ErrorCode::not_found);
}

TEST(Wav, whatever_a_damaged_header_lets_through_plays_within_full_scale) {
  Random random{1};
  int accepted = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string bytes = extensible_wav(1, 2, 8000, 16, std::string(64, 'x'));
    const std::size_t at = random.below(68);
    bytes[at] = static_cast<char>(random.below(round % 2 == 0 ? 4 : 256));
    const Result<SoundFile> sound = decode_sound(bytes);
    if (!sound) continue;
    ++accepted;
    EXPECT_EQ(samples_of(*sound).size(), sound->frames * sound->channels);
    Mixer mixer;
    mixer.play(*sound, {.loops = true});
    EXPECT_LE(peak_of(listen(mixer, 0.003, 0).left), 1);
  }
  EXPECT_GT(accepted, 100);
}

TEST(Ogg, short_and_streamed_files_decode_as_the_reference_decoder_does) {
  const Scratch scratch;
  for (const double seconds : {0.3, 10.7}) {
    const Wave both = interleaved(sine(440, seconds, 22'050), sine(1234, seconds, 22'050));
    const std::filesystem::path path = write_ogg(scratch, "two.ogg", both, 22'050, 2);
    ASSERT_EQ(run({"oggdec", "--quiet", "-o", scratch / "two.wav", path}).status, 0);
    const Wave expected = samples_of(load_sound(scratch / "two.wav").value());
    const SoundFile sound = load_sound(path).value();
    EXPECT_EQ(sound.streamed, seconds > 10);
    EXPECT_EQ(std::tuple(sound.rate, sound.channels, sound.frames),
              std::tuple(22'050, 2, both.size() / 2));

    const auto reader = sound.open();
    for (const std::size_t from :
         {std::size_t{0}, sound.frames / 3, sound.frames - 100, std::size_t{0}, std::size_t{77}}) {
      reader->seek(from);
      Wave rest(expected.size());
      rest.resize(2 * reader->read(rest));
      ASSERT_EQ(rest.size(), expected.size() - 2 * from);
      for (std::size_t i = 0; i < rest.size(); ++i) rest[i] -= expected[2 * from + i];
      EXPECT_LT(peak_of(rest), 1.0 / 32768) << from;
    }
  }
}

TEST(Ogg, damage_anywhere_is_found_at_load) {
  const Scratch scratch;
  const std::string good = read_file(write_ogg(scratch, "a.ogg", sine(440, 3, 8000), 8000)).value();
  EXPECT_EQ(refusal(good + "TAG and a title"), "accepted");
  for (std::size_t at = 4; at < good.size(); at += 37) {
    EXPECT_TRUE(contains(refusal(good.substr(0, at)), "cut short")) << at;
    std::string changed = good;
    changed[at] ^= 0x10;
    EXPECT_NE(refusal(changed), "accepted") << at;
  }
  EXPECT_TRUE(contains(refusal(good.substr(0, good.rfind("OggS"))), "last page is missing"));
  const std::size_t second = good.find("OggS", 4);
  EXPECT_TRUE(contains(refusal(good.substr(0, second) + good.substr(good.find("OggS", second + 4))),
                       "a page is missing"));
  EXPECT_TRUE(contains(refusal(good + good), "several Ogg streams"));
  const std::filesystem::path surround = write_ogg(scratch, "b.ogg", sine(440, 0.1), 48'000, 6);
  EXPECT_TRUE(contains(load_sound(surround).error().message, "6 channels"));
}

}  // namespace
}  // namespace orrery::testing
