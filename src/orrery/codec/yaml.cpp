#include <orrery/codec/yaml.hpp>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include <orrery/codec/detail/node_builder.hpp>

namespace orrery {
namespace {

std::size_t height_of(const Node& node) {
  std::size_t height = 0;
  for (const Node& child : node.children) height = std::max(height, 1 + height_of(child));
  return height;
}

/// An exception is the only way to stop yaml-cpp's parser. It does not leave this file.
struct Refusal {
  Error error;
};

class YamlEvents : public YAML::EventHandler {
 public:
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (++documents_ > 1) refuse(at(mark).error("a second document starts here. Keep to one."));
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(at(mark), anchor); }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    add(at(mark, Node::Kind::scalar, text), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) refuse(at(mark).error("this alias is inside its own anchor."));
    if (builder.depth() + height_of(found->second) > Node::deepest) {
      refuse(detail::NodeBuilder::too_deep(at(mark)));
    }
    add(found->second, YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(at(mark, Node::Kind::list), anchor);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(at(mark, Node::Kind::map), anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

  detail::NodeBuilder builder;

 private:
  static Node at(const YAML::Mark& mark, Node::Kind kind = Node::Kind::null,
                 std::string text = "") {
    return {kind, std::move(text), "", {}, mark.line + 1, mark.column + 1};
  }
  [[noreturn]] static void refuse(Error error) { throw Refusal{std::move(error)}; }

  void count(const Node& node) {
    nodes_ += 1 + (node.text.size() + node.key.size()) / 64;
    if (nodes_ > most_yaml_nodes) {
      refuse(node.error(
          fmt::format("the document has more than {} values, aliases included.", most_yaml_nodes),
          ErrorCode::too_large));
    }
    for (const Node& child : node.children) count(child);
  }
  void check_key(const Node& node) const {
    if (builder.wants_key() && node.kind != Node::Kind::scalar) {
      refuse(node.error("a key must be a single word or text."));
    }
  }
  void remember(const Node& node, YAML::anchor_t anchor) {
    if (anchor == YAML::NullAnchor) return;
    count(node);
    anchors_[anchor] = node;
  }
  void add(const Node& node, YAML::anchor_t anchor) {
    check_key(node);
    count(node);
    remember(node, anchor);
    if (builder.wants_key()) {
      builder.key(node);
    } else {
      builder.add(node);
    }
  }
  void open(const Node& node, YAML::anchor_t anchor) {
    check_key(node);
    count(node);
    if (const Result<> opened = builder.open(node); !opened) refuse(opened.error());
    open_anchors_.push_back(anchor);
  }
  void close() {
    remember(builder.close(), open_anchors_.back());
    open_anchors_.pop_back();
  }

  std::map<YAML::anchor_t, Node> anchors_;
  std::vector<YAML::anchor_t> open_anchors_;
  std::size_t nodes_ = 0;
  int documents_ = 0;
};

}  // namespace

Result<Node> parse_yaml(std::string_view text) {
  if (text.size() > most_yaml_bytes) {
    return Error{ErrorCode::too_large, fmt::format("more than {} bytes of YAML.", most_yaml_bytes)};
  }
  std::istringstream stream{std::string(text)};
  YamlEvents events;
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(events)) {
    }
  } catch (const Refusal& refusal) {
    return refusal.error;
  } catch (const YAML::Exception& problem) {
    return Error{ErrorCode::malformed,
                 fmt::format("not valid YAML: {}.", problem.msg),
                 {"", problem.mark.line + 1, problem.mark.column + 1}};
  }
  return events.builder.finish();
}

}  // namespace orrery
