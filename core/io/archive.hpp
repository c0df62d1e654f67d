#pragma once

#include <nlohmann/json.hpp>

#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/error.hpp"

/// Turns any struct with MESOSCOPE_FIELDS into bytes and back, for workers and for saved projects.
/// The bytes are one line of JSON, then a block of binary data. In the JSON a struct is an object by
/// field name; an array of numbers or a long text is {"at": offset, "bytes": length} into the block,
/// little-endian, so that a large network costs one copy. Missing fields keep their defaults, and
/// unknown ones are passed over. It checks types and bounds, but not what the values mean.
/// This header is slow to compile: include it in as few sources as will do.
namespace mesoscope::archive {

static_assert(std::endian::native == std::endian::little);
using Json = nlohmann::json;

template <class Item>
concept Record = requires { Item::field_names; };
template <class Item>
concept Number = std::is_arithmetic_v<Item> && !std::is_same_v<Item, bool>;

void for_each_field(auto& record, const auto& visit) {
  std::string_view names = record.field_names;
  const auto next_name = [&] {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(names.size(), name.size() + 2));
    return name;
  };
  std::apply([&](auto&... fields) { (visit(next_name(), fields), ...); }, record.fields());
}

class Writer {
 public:
  template <Record Item>
  Json write(const Item& record) {
    Json object = Json::object();
    for_each_field(record, [&](std::string_view name, const auto& field) {
      if (Json value = write(field); !value.is_null()) object[name] = std::move(value);
    });
    return object;
  }
  template <class Item>
  Json write(const std::vector<Item>& items) {
    if constexpr (Number<Item>) {
      return items.empty()
                 ? Json::array()
                 : block({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)});
    } else {
      Json array = Json::array();
      for (const Item& item : items) array.push_back(write(item));
      return array;
    }
  }
  template <class Item>
  Json write(const std::optional<Item>& item) {
    return item ? write(*item) : Json();
  }
  template <class... Items>
  Json write(const std::variant<Items...>& item) {
    return std::visit([&](const auto& held) { return write(held); }, item);
  }
  template <class Item>
    requires std::is_scalar_v<Item>
  Json write(Item item) {
    return item;
  }
  static Json write(std::monostate) { return {}; }
  // JSON holds only valid UTF-8, while a text here may be any bytes.
  Json write(const std::string& text) {
    const bool plain =
        text.size() < 200 && std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
    return plain ? Json(text) : block(text);
  }

  /// What was written must still be alive.
  std::string finish(const Json& root) const {
    std::string bytes = root.dump() + '\n';
    bytes.reserve(bytes.size() + size_);
    for (const std::string_view part : parts_) bytes += part;
    return bytes;
  }

 private:
  Json block(std::string_view bytes) {
    parts_.push_back(bytes);
    size_ += bytes.size();
    return {{"at", size_ - bytes.size()}, {"bytes", bytes.size()}};
  }
  std::vector<std::string_view> parts_;
  std::size_t size_ = 0;
};

class Reader {
 public:
  explicit Reader(std::string_view block) : block_(block), unread_(block.size()) {}

  template <Record Item>
  void read(const Json& json, Item& record) {
    expect(json.is_object());
    for_each_field(record, [&](std::string_view name, auto& field) {
      if (const auto found = json.find(name); found != json.end()) read(*found, field);
    });
  }
  template <class Item>
  void read(const Json& json, std::vector<Item>& items) {
    if constexpr (Number<Item>) {
      if (json.is_object()) {
        const std::string_view bytes = block(json);
        expect(!bytes.empty() && bytes.size() % sizeof(Item) == 0);
        items.resize(bytes.size() / sizeof(Item));
        std::memcpy(items.data(), bytes.data(), bytes.size());
        return;
      }
    }
    expect(json.is_array());
    items.resize(json.size());
    for (std::size_t index = 0; index < items.size(); ++index) read(json[index], items[index]);
  }
  template <class Item>
  void read(const Json& json, std::optional<Item>& item) {
    if (!json.is_null()) read(json, item.emplace());
  }
  void read(const Json& json, std::variant<std::monostate, bool, double, std::string>& value) {
    if (json.is_boolean()) return read(json, value.emplace<bool>());
    if (json.is_number()) return read(json, value.emplace<double>());
    if (!json.is_null()) read(json, value.emplace<std::string>());
  }
  template <class Item>
    requires std::is_scalar_v<Item>
  void read(const Json& json, Item& item) {
    if constexpr (std::is_floating_point_v<Item>) {
      item = json.is_null() ? NAN : json.get<Item>();
    } else {
      expect(!json.is_number_float());
      json.get_to(item);
    }
  }
  void read(const Json& json, std::string& text) {
    text = json.is_object() ? std::string(block(json)) : json.get<std::string>();
  }

  static void expect(bool sound) {
    if (!sound) throw DataError("The file is damaged.");
  }

 private:
  std::string_view block(const Json& json) {
    std::uint64_t at = 0;
    std::uint64_t size = 0;
    read(json.at("at"), at);
    read(json.at("bytes"), size);
    // Parts never share bytes, which keeps the memory in proportion to the file.
    expect(at <= block_.size() && size <= block_.size() - at && size <= unread_);
    unread_ -= size;
    return block_.substr(at, size);
  }
  std::string_view block_;
  std::size_t unread_;
};

[[nodiscard]] std::string pack(const auto& item) {
  Writer writer;
  return writer.finish(writer.write(item));
}

/// @throws DataError
template <class Item>
[[nodiscard]] Item unpack(std::string_view bytes) {
  const std::size_t end = bytes.find('\n');
  Reader::expect(end != std::string_view::npos);
  Item item;
  try {
    Reader(bytes.substr(end + 1)).read(Json::parse(bytes.substr(0, end)), item);
  } catch (const Json::exception&) {
    Reader::expect(false);
  }
  return item;
}

}  // namespace mesoscope::archive
