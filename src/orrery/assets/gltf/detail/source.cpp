#include <orrery/assets/gltf/detail/source.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

#include <orrery/assets/detail/encodings.hpp>
#include <orrery/core/file.hpp>

namespace orrery::detail::gltf {
namespace {

constexpr std::size_t largest_file = 256 << 20;
constexpr double most_bytes = 2.0 * (1 << 30);
constexpr std::int64_t most_count = 0x7fffffff;

template <class Number>
double number_at(const char* bytes) {
  Number number;
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

struct NumberType {
  int code;
  std::size_t size;
  double largest;
  double (*read)(const char*);
};
constexpr std::array<NumberType, 6> number_types{{{5120, 1, 127, number_at<std::int8_t>},
                                                  {5121, 1, 255, number_at<std::uint8_t>},
                                                  {5122, 2, 32767, number_at<std::int16_t>},
                                                  {5123, 2, 65535, number_at<std::uint16_t>},
                                                  {5125, 4, 1, number_at<std::uint32_t>},
                                                  {5126, 4, 1, number_at<float>}}};

/// A place in `number_types`.
int number_type_of(const Fields& holder) {
  holder.require({"componentType"}, "an accessor");
  const std::int64_t code = holder.whole("componentType", 5126, 0, most_count);
  const auto found = std::ranges::find(number_types, code, &NumberType::code);
  if (found != number_types.end()) return static_cast<int>(found - number_types.begin());
  holder.near("componentType")
      .fail(fmt::format("\"componentType\" is {}; glTF has 5120 to 5123, 5125 and 5126", code));
  return 0;
}

std::string unescaped(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool escape =
        uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, 16).ptr == &uri[i + 2] + 1;
    text += escape ? static_cast<char>(byte) : uri[i] == '\\' ? '/' : uri[i];
    if (escape) i += 2;
  }
  return text;
}

}  // namespace

std::vector<Fields> items_of(const Fields& owner, std::string_view key) {
  const std::optional<Fields> list = owner.find(key);
  if (!list) return {};
  if (list->node().kind != DocumentNode::Kind::list)
    list->fail(fmt::format("\"{}\" must be a list", key));
  return list->children();
}

std::optional<Fields> object_of(const Fields& owner, std::string_view key) {
  std::optional<Fields> member = owner.find(key);
  if (member && member->node().kind != DocumentNode::Kind::record)
    member->fail(fmt::format("\"{}\" must be an object in braces", key));
  return member;
}

std::optional<Fields> extension(const Fields& owner, std::string_view name) {
  const std::optional<Fields> all = object_of(owner, "extensions");
  return all ? object_of(*all, name) : std::nullopt;
}

void read_numbers(const Fields& owner, std::string_view key, std::span<float> into) {
  const std::optional<Fields> list = owner.find(key);
  if (!list) return;
  const std::vector<Fields> items = list->children();
  if (items.size() != into.size())
    return list->fail(fmt::format("\"{}\" must be a list of {} numbers", key, into.size()));
  for (std::size_t i = 0; i < into.size(); ++i)
    into[i] = static_cast<float>(items[i].as_number(0, -1e30, 1e30));
}

double divisor_of(const Fields& accessor) {
  return accessor.flag("normalized", false) ? number_types[number_type_of(accessor)].largest : 1;
}

Result<> Source::unpack_binary(const std::string& bytes) {
  const auto refuse = [&](std::string_view why, ErrorCode code = ErrorCode::malformed) {
    return Error{code, std::string(why), {document_.path.string()}};
  };
  const auto word = [&](std::size_t at) {
    return static_cast<std::size_t>(number_at<std::uint32_t>(&bytes[at]));
  };
  if (bytes.size() < 20 || word(8) > bytes.size()) return refuse("the file is cut short");
  if (word(4) != 2) return refuse("this is not glTF 2.0. Export it again.", ErrorCode::unsupported);
  if (bytes.substr(16, 4) != "JSON") return refuse("its first chunk is not JSON");
  for (std::size_t at = 12; at + 8 <= word(8); at += 8 + word(at)) {
    if (word(at) > word(8) - at - 8) return refuse("a chunk reaches past the end of the file");
    if (at == 12) document_.text = bytes.substr(at + 8, word(at));
    if (!own_buffer_ && bytes.compare(at + 4, 3, "BIN") == 0)
      own_buffer_ = bytes.substr(at + 8, word(at));
  }
  std::string& text = document_.text;
  text.erase(text.find_last_not_of('\0') + 1);  // some exporters pad with these
  return utf8_length(text) == text.size() ? Result<>() : refuse("its JSON is not UTF-8");
}

Result<> Source::open(const std::filesystem::path& file) {
  ORRERY_TRY_ASSIGN(const std::string bytes, read_file(file, largest_file));
  document_.path = file;
  if (bytes.starts_with("glTF")) {
    ORRERY_TRY(unpack_binary(bytes));
  } else if (bytes.starts_with("version https://git-lfs")) {
    return Error{
        ErrorCode::malformed, "this is a Git LFS pointer. Run `git lfs pull`.", {file.string()}};
  } else {
    ORRERY_TRY_ASSIGN(document_, read_document(file, largest_file));
  }
  DocumentAllowance allowance{.values = 4'000'000, .depth = 100};
  constexpr std::array<std::string_view, 1> unread{"extras"};
  ORRERY_TRY(parse_json(document_, allowance, {.skipped_keys = unread, .last_key_counts = true}));
  check_needs();
  return failure ? *failure : Result<>();
}

void Source::check_needs() {
  root().require({"asset"}, "a glTF file");
  if (const Fields asset = root().near("asset");
      !asset.text("version").starts_with("2.") || asset.text("minVersion", "2.0") != "2.0") {
    asset.near("version").fail("this is not glTF 2.0. Export it again.", ErrorCode::unsupported);
  }
  constexpr std::array known{"KHR_draco_mesh_compression", "KHR_materials_emissive_strength",
                             "KHR_materials_unlit",        "KHR_mesh_quantization",
                             "KHR_texture_transform",      "KHR_lights_punctual"};
  for (const std::string_view list : {"extensionsRequired", "extensionsUsed"}) {
    for (const Fields& item : items_of(root(), list)) {
      const std::string name = item.as_text();
      if (std::ranges::count(known, name) != 0) continue;
      notes.insert(fmt::format("The extension {} is not read.", excerpt(name)));
      if (list == "extensionsUsed") continue;
      item.fail(fmt::format("it needs the extension {}, which is not read. Export it without.",
                            excerpt(name)),
                ErrorCode::unsupported);
    }
  }
}

const std::vector<Fields>& Source::all(const std::string& list) {
  const auto [entry, fresh] = lists_.try_emplace(list);
  if (fresh) entry->second = root().records(list);
  return entry->second;
}

std::optional<std::size_t> Source::index(const Fields& number, const std::string& list) {
  const auto place = static_cast<std::size_t>(number.as_whole(0, 0, most_count));
  if (place >= all(list).size()) {
    number.fail(fmt::format("there is no number {} among the file's {} \"{}\"", place,
                            all(list).size(), list));
  }
  return failure ? std::nullopt : std::optional(place);
}

std::optional<Fields> Source::follow(const Fields& owner, std::string_view key,
                                     const std::string& list) {
  const std::optional<Fields> member = owner.find(key);
  const std::optional<std::size_t> place = member ? index(*member, list) : std::nullopt;
  return place ? std::optional(all(list)[*place]) : std::nullopt;
}

bool Source::spend(const Fields& where, double bytes) {
  if (spent_ += bytes; spent_ > most_bytes)
    where.fail("the model would take more than 2 GiB", ErrorCode::too_large);
  return !failure;
}

std::string Source::bytes_at(const Fields& uri) {
  const std::string text = uri.as_text();
  Result<std::string> bytes =
      Error{ErrorCode::unsupported, "a URI must be a file's path, or data in base64"};
  if (const std::size_t start = text.find(";base64,");
      text.starts_with("data:") && start != std::string::npos) {
    bytes = decode_base64(unescaped(std::string_view(text).substr(start + 8)));
  } else if (const std::string name = unescaped(text);
             utf8_length(name) != name.size() ||
             std::ranges::any_of(name, [](unsigned char byte) { return byte < ' '; })) {
    bytes = Error{ErrorCode::malformed, "a file's name must be UTF-8, with no control characters"};
  } else if (!text.starts_with("data:") && text.find("://") == std::string::npos) {
    const auto beside = [&](const std::string& file) {
      return (document_.path.parent_path() / std::u8string(file.begin(), file.end()))
          .lexically_normal();
    };
    // Some exporters do not escape a file's name.
    std::error_code absent;
    const bool as_written = !exists(beside(name), absent) && exists(beside(text), absent);
    bytes = read_file(files.emplace_back(beside(as_written ? text : name)), largest_file);
  }
  if (!bytes) uri.fail(bytes.error().text(), bytes.error().code);
  return bytes && spend(uri, static_cast<double>(bytes->size())) ? std::move(*bytes) : "";
}

std::string_view Source::bytes_in(const Fields& view) {
  view.require({"buffer", "byteLength"}, "a buffer view");
  const std::optional<std::size_t> place = index(view.near("buffer"), "buffers");
  if (!place) return {};
  const auto [entry, fresh] = buffers_.try_emplace(*place);
  const Fields& buffer = all("buffers")[*place];
  if (fresh && *place == 0 && own_buffer_ && !buffer.has("uri")) {
    entry->second = std::move(*own_buffer_);
  } else if (fresh) {
    buffer.require({"uri"}, "this buffer");
    entry->second = bytes_at(buffer.near("uri"));
  }
  const auto first = static_cast<std::size_t>(view.whole("byteOffset", 0, 0, most_count));
  const auto size = static_cast<std::size_t>(view.whole("byteLength", 0, 0, most_count));
  if (first + size <= entry->second.size())
    return std::string_view(entry->second).substr(first, size);
  view.fail(fmt::format("this view ends at byte {}, and its buffer has {}", first + size,
                        entry->second.size()));
  return {};
}

void Source::read_rows(const Fields& holder, int type, std::size_t width, std::size_t rows,
                       std::vector<double>& into) {
  into.assign(rows * width, 0);
  const std::optional<Fields> view = follow(holder, "bufferView", "bufferViews");
  if (!view || rows == 0) return;
  const NumberType& number = number_types[type];
  const std::string_view bytes = bytes_in(*view);
  const auto first = static_cast<std::size_t>(holder.whole("byteOffset", 0, 0, most_count));
  auto stride = static_cast<std::size_t>(view->whole("byteStride", 0, 0, 252));
  if (stride == 0) stride = width * number.size;
  if (stride < width * number.size)
    return view->near("byteStride")
        .fail(fmt::format("\"byteStride\" is {}, and a value takes {} bytes", stride,
                          width * number.size));
  if (const std::size_t end = first + (rows - 1) * stride + width * number.size;
      end > bytes.size()) {
    return holder.fail(
        fmt::format("this accessor ends at byte {}, and its view has {}", end, bytes.size()));
  }
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t i = 0; i < width; ++i)
      into[row * width + i] = number.read(&bytes[first + row * stride + i * number.size]);
  }
}

Table Source::table(const Fields& accessor, std::size_t least, std::size_t most) {
  constexpr std::array<std::string_view, 7> shapes{"SCALAR", "VEC2", "VEC3", "VEC4",
                                                   "MAT2",   "MAT3", "MAT4"};
  constexpr std::array<std::size_t, 7> widths{1, 2, 3, 4, 4, 9, 16};
  accessor.require({"count", "type"}, "an accessor");
  Table read{.width = widths[accessor.choice("type", 0, shapes)]};
  if (read.width < least || read.width > most) {
    accessor.near("type").fail(fmt::format(
        "this accessor has {} numbers a value, and is used where {} are needed", read.width, most));
  }
  const int type = number_type_of(accessor);
  const std::int64_t rows = accessor.whole("count", 0, 0, most_count);
  if (!spend(accessor, static_cast<double>(rows * read.width * sizeof(double))))
    return {.width = most};
  read_rows(accessor, type, read.width, rows, read.numbers);
  if (const std::optional<Fields> sparse = accessor.find("sparse")) {
    sparse->require({"count", "indices", "values"}, "a sparse accessor");
    const std::int64_t count = sparse->whole("count", 0, 0, rows);
    if (!spend(accessor, static_cast<double>(count * (read.width + 1) * sizeof(double))))
      return {.width = most};
    std::vector<double> places;
    std::vector<double> values;
    read_rows(sparse->near("indices"), number_type_of(sparse->near("indices")), 1, count, places);
    read_rows(sparse->near("values"), type, read.width, count, values);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (!(places[i] >= 0 && places[i] < static_cast<double>(rows))) {
        sparse->fail(fmt::format("it replaces value {} of {}", places[i], rows));
        break;
      }
      std::copy_n(&values[i * read.width], read.width,
                  &read.numbers[static_cast<std::size_t>(places[i]) * read.width]);
    }
  }
  const double divisor = divisor_of(accessor);
  for (double& number : read.numbers) {
    if (!std::isfinite(number)) accessor.fail("this accessor holds a number that is not finite");
    if (divisor != 1) number = std::max(number / divisor, -1.0);
  }
  if (failure) return {.width = most};
  return read;
}

}  // namespace orrery::detail::gltf
