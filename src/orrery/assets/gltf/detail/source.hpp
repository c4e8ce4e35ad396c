// A glTF file as it lies on the disk: its JSON, its buffers, and the numbers in them. As with
// Fields, a read that fails keeps its error and gives something harmless.
#pragma once

#include <array>
#include <bit>
#include <map>
#include <set>

#include <orrery/assets/detail/document.hpp>
#include <orrery/core/transform.hpp>

namespace orrery::detail::gltf {

/// What an accessor holds.
struct Table {
  [[nodiscard]] std::size_t rows() const { return numbers.size() / width; }
  [[nodiscard]] float at(std::size_t row, std::size_t column) const {
    return static_cast<float>(numbers[row * width + column]);
  }
  [[nodiscard]] Vec3 vector(std::size_t row) const { return {at(row, 0), at(row, 1), at(row, 2)}; }

  std::vector<double> numbers;
  std::size_t width = 1;
};

class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  Result<> open(const std::filesystem::path& file);
  [[nodiscard]] Fields root() { return {document_, document_.root, failure}; }
  /// A list at the top of the file, such as "nodes".
  const std::vector<Fields>& all(const std::string& list);
  /// `number` is a place in that list.
  std::optional<std::size_t> index(const Fields& number, const std::string& list);
  /// What the owner's member names in that list. Empty too if it has no such member.
  std::optional<Fields> follow(const Fields& owner, std::string_view key, const std::string& list);

  /// Of a buffer view.
  std::string_view bytes_in(const Fields& view);
  /// Of a file beside this one, or a data URI.
  std::string bytes_at(const Fields& uri);
  /// Its rows must have from `least` to `most` numbers.
  Table table(const Fields& accessor, std::size_t least, std::size_t most);
  /// A small file can ask for any amount of memory. False, with an error, beyond the limit.
  bool spend(const Fields& where, double bytes);

  std::optional<Error> failure;
  std::vector<std::filesystem::path> files;
  std::set<std::string> notes;

 private:
  Result<> unpack_binary(const std::string& bytes);
  void check_needs();
  void read_rows(const Fields& holder, int type, std::size_t width, std::size_t rows,
                 std::vector<double>& into);

  Document document_;
  std::optional<std::string> own_buffer_;  ///< of a .glb
  std::map<std::string, std::vector<Fields>> lists_;
  std::map<std::size_t, std::string> buffers_;
  double spent_ = 0;
};

/// The items of a list, which may be absent.
std::vector<Fields> items_of(const Fields& owner, std::string_view key);
/// A member that must be an object if it is there.
std::optional<Fields> object_of(const Fields& owner, std::string_view key);
/// The owner's extension of that name.
std::optional<Fields> extension(const Fields& owner, std::string_view name);
/// Fills `into` from a list of exactly as many numbers, if there is that member.
void read_numbers(const Fields& owner, std::string_view key, std::span<float> into);
/// The same for a vector, a rotation or a matrix.
template <class Floats>
Floats read_value(const Fields& owner, std::string_view key, Floats fallback) {
  auto numbers = std::bit_cast<std::array<float, sizeof(Floats) / sizeof(float)>>(fallback);
  read_numbers(owner, key, numbers);
  return std::bit_cast<Floats>(numbers);
}
/// What an accessor's numbers are divided by: 1 unless it is normalized.
double divisor_of(const Fields& accessor);

/// A primitive's triangles, from KHR_draco_mesh_compression. The key "indices" has its indices.
std::map<std::string, Table> unpack_draco(Source& source, const Fields& primitive,
                                          const Fields& packed);

}  // namespace orrery::detail::gltf
