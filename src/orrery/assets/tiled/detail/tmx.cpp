// Tiled's XML, rearranged into the layout of its JSON. Nothing is interpreted here.
#include <pugixml.hpp>

#include <algorithm>
#include <cmath>

#include <orrery/assets/tiled/detail/reader.hpp>

namespace orrery::tiled {
namespace {

class TmxTree {
  using Kind = DocumentNode::Kind;

 public:
  TmxTree(Document& document, detail::DocumentAllowance& allowance)
      : document_(document), allowance_(allowance), buffer_(document.text) {}

  Result<> parse() {
    // The parser builds its whole tree before any limit can be checked, so count the marks first.
    const auto marks = std::ranges::count_if(buffer_, [](char c) { return c == '<' || c == '='; });
    if (static_cast<std::size_t>(marks) / 4 > allowance_.values) {
      return document_.error(0, ErrorCode::too_large,
                             "there are more values than the limit allows. Split the map, or "
                             "set its tile layer format to CSV or Base64.");
    }
    pugi::xml_document xml;
    const pugi::xml_parse_result parsed = xml.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
        pugi::encoding_utf8);
    if (!parsed) return syntax_error(parsed);
    const pugi::xml_node root = xml.document_element();
    if (const pugi::xml_node second = root.next_sibling(); second.type() == pugi::node_element) {
      return document_.error(offset_of(second), ErrorCode::malformed,
                             "this is not valid XML: it has a second outermost element");
    }
    document_.root.offset = offset_of(root);
    add(document_.root, Kind::text, "type", offset_of(root), root.name());
    fill(document_.root, root);
    return outcome_;
  }

 private:
  [[nodiscard]] Error syntax_error(const pugi::xml_parse_result& parsed) const {
    const auto offset = static_cast<std::size_t>(parsed.offset);
    const bool at_end = document_.text.find('>', offset + 1) == std::string::npos;
    return document_.error(offset, ErrorCode::malformed,
                           fmt::format("this is not valid XML: {}.{}", parsed.description(),
                                       at_end ? " Was the file cut short?" : ""));
  }

  static std::size_t offset_of(pugi::xml_node node) {
    return node.offset_debug() - (node.type() == pugi::node_element ? 1 : 0);
  }
  [[nodiscard]] std::size_t offset_of(pugi::xml_attribute attribute) const {
    return attribute.name() - buffer_.data();
  }

  static std::string text_of(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node part : element.children()) text += part.value();
    return text;
  }

  DocumentNode& add(DocumentNode& parent, Kind kind, std::string_view key, std::size_t offset,
                    std::string text = {}) {
    if (outcome_) outcome_ = detail::spend_value(document_, offset, depth_, allowance_);
    parent.children.push_back({kind, offset, std::string(key), std::move(text)});
    return parent.children.back();
  }

  void add_attribute(DocumentNode& record, std::string_view key, pugi::xml_attribute attribute) {
    if (!attribute.empty()) add(record, Kind::text, key, offset_of(attribute), attribute.value());
  }

  /// Adds a record to the list `key`, which is made on first use. Lists go to the front, so that
  /// finding one takes no longer among a million other members.
  DocumentNode& add_item(DocumentNode& parent, std::string_view key, pugi::xml_node element) {
    const std::size_t offset = offset_of(element);
    for (DocumentNode& list : parent.children) {
      if (list.kind != Kind::list) break;
      if (list.key == key) return add(list, Kind::record, {}, offset);
    }
    add(parent, Kind::list, key, offset);
    std::rotate(parent.children.begin(), parent.children.end() - 1, parent.children.end());
    return add(parent.children.front(), Kind::record, {}, offset);
  }

  void fill(DocumentNode& record, pugi::xml_node element) {
    ++depth_;
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (outcome_) add_attribute(record, attribute.name(), attribute);
    }
    for (const pugi::xml_node child : element.children()) {
      if (outcome_ && child.type() == pugi::node_element) place(record, element.name(), child);
    }
    --depth_;
  }

  /// Elements that are not named here hold editor settings, or come from a later Tiled.
  void place(DocumentNode& parent, std::string_view parent_name, pugi::xml_node element) {
    const std::string_view name = element.name();
    const std::size_t offset = offset_of(element);
    if (parent_name == "template" || name == "tileoffset" || name == "grid" ||
        (name == "objectgroup" && parent_name == "tile")) {
      fill(add(parent, Kind::record, name, offset), element);
    } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" ||
               name == "group") {
      DocumentNode& layer = add_item(parent, "layers", element);
      add(layer, Kind::text, "type", offset, name == "layer" ? "tilelayer" : element.name());
      fill(layer, element);
    } else if (name == "tileset" || name == "tile" || name == "object" || name == "item") {
      fill(add_item(parent, std::string(name) + "s", element), element);
    } else if (name == "properties") {
      place_properties(parent, element);
    } else if (name == "animation") {
      for (const pugi::xml_node frame : element.children("frame")) {
        if (outcome_) fill(add_item(parent, name, frame), frame);
      }
    } else if (name == "image") {
      add(parent, Kind::text, name, offset, element.attribute("source").value());
      add_attribute(parent, "transparentcolor", element.attribute("trans"));
      if (!element.child("data").empty()) add(parent, Kind::flag, "imagedata", offset, "true");
    } else if (name == "data") {
      place_data(parent, element);
    } else if (name == "ellipse" || name == "point" || name == "capsule") {
      add(parent, Kind::flag, name, offset, "true");
    } else if (name == "polygon" || name == "polyline") {
      const std::string points = element.attribute("points").value();
      allowance_.values -=
          std::min<std::size_t>(std::ranges::count(points, ','), allowance_.values);
      add(parent, Kind::text, name, offset, points);
    } else if (name == "text") {
      DocumentNode& text = add(parent, Kind::record, name, offset);
      add(text, Kind::text, name, offset, text_of(element));
      fill(text, element);
    }
  }

  void place_properties(DocumentNode& parent, pugi::xml_node element) {
    for (const pugi::xml_node property : element.children("property")) {
      if (!outcome_) return;
      DocumentNode& record = add_item(parent, "properties", property);
      fill(record, property);
      // A string of several lines is the element's content.
      if (record.find("value") == nullptr && !property.text().empty()) {
        add(record, Kind::text, "value", record.offset, text_of(property));
      }
    }
  }

  void place_data(DocumentNode& layer, pugi::xml_node data) {
    const pugi::xml_attribute encoding = data.attribute("encoding");
    const bool as_elements = *encoding.value() == '\0';
    add(layer, Kind::text, "encoding", offset_of(data), as_elements ? "xml" : encoding.value());
    add_attribute(layer, "compression", data.attribute("compression"));
    if (data.child("chunk").empty()) place_cells(layer, data, as_elements);
    for (const pugi::xml_node chunk : data.children("chunk")) {
      if (!outcome_) return;
      DocumentNode& record = add_item(layer, "chunks", chunk);
      for (const char* key : {"x", "y", "width", "height"}) {
        add_attribute(record, key, chunk.attribute(key));
      }
      place_cells(record, chunk, as_elements);
    }
  }

  void place_cells(DocumentNode& owner, pugi::xml_node data, bool as_elements) {
    if (!as_elements) {
      const pugi::xml_node start = data.text().empty() ? data : data.text().data();
      add(owner, Kind::text, "data", offset_of(start), text_of(data));
      return;
    }
    DocumentNode& list = add(owner, Kind::list, "data", offset_of(data));
    for (const pugi::xml_node tile : data.children("tile")) {
      const char* written = tile.attribute("gid").as_string("0");
      const double gid = detail::parse_number(written).value_or(-1);
      if (gid < 0 || gid >= 0x1p32 || gid != std::floor(gid)) {
        outcome_ = document_.error(
            offset_of(tile), ErrorCode::malformed,
            fmt::format("the gid {} is not a whole number from 0 to 4294967295", excerpt(written)));
        return;
      }
      list.packed.push_back(static_cast<std::uint32_t>(gid));
    }
  }

  Document& document_;
  detail::DocumentAllowance& allowance_;
  std::string buffer_;  ///< parsed in place, so that a name's address gives its offset
  std::size_t depth_ = 0;
  Result<> outcome_;
};

}  // namespace

Result<> parse_tmx(Document& document, detail::DocumentAllowance& allowance) {
  return TmxTree(document, allowance).parse();
}

}  // namespace orrery::tiled
