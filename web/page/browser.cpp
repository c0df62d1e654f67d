// The window's platform in a browser. `Host` and `Engine` in engine.ts are the two sides of this file.
#include <emscripten/bind.h>
#include <emscripten/html5.h>
#include <imgui.h>

#include <map>

#include "api/values.hpp"
#include "ui/app.hpp"
#include "ui/jobs/jobs.hpp"

namespace mesoscope::ui {
namespace {

using namespace script;

/// A Uint8Array; or a File, which only a worker reads.
struct ScriptBlob : Blob {
  explicit ScriptBlob(val held) : value(std::move(held)) {}
  std::string read() const override { return bytes_of(value); }
  val value;
};

val script_value(const BlobPointer& blob) { return static_cast<const ScriptBlob&>(*blob).value; }

ImGuiKey key_named(const std::string& name) {
  static const std::map<std::string, ImGuiKey> named = {{"Tab", ImGuiKey_Tab},
                                                        {"ArrowLeft", ImGuiKey_LeftArrow},
                                                        {"ArrowRight", ImGuiKey_RightArrow},
                                                        {"ArrowUp", ImGuiKey_UpArrow},
                                                        {"ArrowDown", ImGuiKey_DownArrow},
                                                        {"PageUp", ImGuiKey_PageUp},
                                                        {"PageDown", ImGuiKey_PageDown},
                                                        {"Home", ImGuiKey_Home},
                                                        {"End", ImGuiKey_End},
                                                        {"Delete", ImGuiKey_Delete},
                                                        {"Backspace", ImGuiKey_Backspace},
                                                        {" ", ImGuiKey_Space},
                                                        {"Enter", ImGuiKey_Enter},
                                                        {"Escape", ImGuiKey_Escape},
                                                        {"-", ImGuiKey_Minus},
                                                        {"=", ImGuiKey_Equal},
                                                        {"+", ImGuiKey_Equal}};
  if (name.size() == 1 && name[0] >= 'a' && name[0] <= 'z')
    return static_cast<ImGuiKey>(ImGuiKey_A + (name[0] - 'a'));
  const auto found = named.find(name);
  return found == named.end() ? ImGuiKey_None : found->second;
}

class Browser : Platform {
 public:
  Browser(val host, bool mac) : host_(std::move(host)) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = false;
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("#canvas", &attributes));
    app_ = std::make_unique<App>(static_cast<Platform&>(*this));
    ImGuiIO& input = ImGui::GetIO();
    input.ConfigMacOSXBehaviors = mac;
    input.ClipboardUserData = this;
    input.GetClipboardTextFn = [](void* self) { return static_cast<Browser*>(self)->pasted_.c_str(); };
    input.SetClipboardTextFn = [](void* self, const char* text) {
      static_cast<Browser*>(self)->host_.call<void>("copy", std::string(text));
    };
  }

  double frame(float width, float height, float ratio, float seconds) {
    ImGuiIO& input = ImGui::GetIO();
    input.DisplaySize = {width, height};
    input.DisplayFramebufferScale = {ratio, ratio};
    input.DeltaTime = std::max(seconds, 1e-4F);
    return app_->frame(true);
  }

  /// What the last frame showed. The items are left out if they are as they were.
  val shown(bool with_items) {
    val state = val::object();
    state.set("cursor", ImGui::GetMouseCursor());
    state.set("typing", ImGui::GetIO().WantTextInput);
    state.set("status", app_->status());
    state.set("title", app_->title());
    if (!with_items || described_ == this_frame().items) return state;
    described_ = this_frame().items;
    val items = val::array();
    for (const Described& item : described_) {
      val entry = val::object();
      for (const auto& [name, text] :
           {std::pair("role", &item.role), {"label", &item.label}, {"value", &item.value}})
        entry.set(name, *text);
      for (const auto& [name, number] : {std::pair("x", item.corner.x),
                                         {"y", item.corner.y},
                                         {"width", item.size.x},
                                         {"height", item.size.y}})
        entry.set(name, number);
      for (const auto& [name, flag] :
           {std::pair("chosen", item.chosen), {"disabled", item.disabled}, {"focused", item.focused}})
        entry.set(name, flag);
      items.call<void>("push", entry);
    }
    state.set("items", items);
    return state;
  }

  App& app() { return *app_; }
  void paste(std::string text) { app_->on_paste(pasted_ = std::move(text)); }

 private:
  BlobPointer make_blob(std::string bytes) override {
    return std::make_shared<ScriptBlob>(byte_array(bytes));
  }
  void start_job(int id, const Parts& parts) override {
    val array = val::array();
    for (const BlobPointer& part : parts) array.call<void>("push", script_value(part));
    host_.call<void>("startJob", id, array);
  }
  void cancel_job(int id) override { host_.call<void>("cancelJob", id); }
  int job_slots() const override { return host_["jobSlots"].as<int>(); }
  void choose_files() override { host_.call<void>("chooseFiles"); }
  void save_file(const File& file) override {
    host_.call<void>("saveFile", file.name, script_value(file.content));
    app_->on_file_saved(file.name);
  }
  std::string page_address() const override { return text_of(host_, "address"); }
  void save_page(const std::string& name, const std::vector<File>& files) override {
    val contents = val::object();
    for (const File& file : files) contents.set(file.name, script_value(file.content));
    host_.call<void>("savePage", name, contents);
  }
  void store_work(const StoredWork& work, const BlobPointer& project) override {
    host_.call<void>("storeWork", work.key, work.title, work.detail, script_value(project));
  }
  void load_work(const std::string& key) override { host_.call<void>("loadWork", key); }
  void remove_work(const std::string& key) override { host_.call<void>("removeWork", key); }
  std::string preference(const std::string& name) const override {
    return host_.call<std::string>("preference", name);
  }
  void set_preference(const std::string& name, const std::string& value) override {
    host_.call<void>("setPreference", name, value);
  }
  bool prefers_dark() const override { return host_.call<bool>("prefersDark"); }

  val host_;
  std::unique_ptr<App> app_;
  std::vector<Described> described_;
  std::string pasted_;
};

BlobPointer blob_of(const val& value) { return std::make_shared<ScriptBlob>(value); }

/// Empties `inputs` as it goes, so that no part is held twice.
val perform_job(const val& inputs, const val& report) {
  std::vector<std::string> parts;
  Answer answer;
  try {
    while (inputs["length"].as<int>() > 0) parts.push_back(bytes_of(inputs.call<val>("shift")));
    Monitor monitor{.on_progress = [&](double fraction, std::string_view stage) {
      report(fraction, std::string(stage));
    }};
    answer = perform(std::move(parts), {.monitor = &monitor});
  } catch (const std::bad_alloc&) {
    answer.error = out_of_memory;
  }
  val reply = val::object();
  reply.set("error", answer.error);
  reply.set("parts", val::array());
  for (const std::string& part : answer.parts) reply["parts"].call<void>("push", byte_array(part));
  return reply;
}

}  // namespace

std::optional<GlyphBitmap> system_glyph(char32_t character, float size, bool bold) {
  const val drawn = val::module_property("systemGlyph")(static_cast<std::uint32_t>(character), size, bold);
  const std::string coverage = bytes_of(drawn["coverage"]);
  return GlyphBitmap{drawn["width"].as<int>(),     drawn["height"].as<int>(),
                     drawn["left"].as<int>(),      drawn["top"].as<int>(),
                     drawn["advance"].as<float>(), {coverage.begin(), coverage.end()}};
}

// NOLINTBEGIN(performance-unnecessary-value-param): Embind passes values.
EMSCRIPTEN_BINDINGS(page) {
  emscripten::function("perform", &perform_job);
  emscripten::class_<Browser>("Window")
      .constructor<val, bool>()
      .function("frame", &Browser::frame)
      .function("shown", &Browser::shown)
      .function("paste", &Browser::paste)
      .function(
          "wake", +[](Browser& self) { self.app().wake(); })
      .function(
          "pointer",
          +[](Browser&, float x, float y, bool touch) {
            ImGui::GetIO().AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
            ImGui::GetIO().AddMousePosEvent(x, y);
          })
      .function(
          "button",
          +[](Browser&, bool down) { ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down); })
      .function(
          "wheel", +[](Browser&, float x, float y) { ImGui::GetIO().AddMouseWheelEvent(x, y); })
      .function(
          "pinch", +[](Browser&, float zoom) { this_frame().pinch *= zoom; })
      .function(
          "modifiers",
          +[](Browser&, bool control, bool shift, bool alt, bool meta) {
            for (const auto& [key, down] : {std::pair(ImGuiMod_Ctrl, control),
                                            {ImGuiMod_Shift, shift},
                                            {ImGuiMod_Alt, alt},
                                            {ImGuiMod_Super, meta}}) {
              ImGui::GetIO().AddKeyEvent(key, down);
            }
          })
      .function(
          "key",
          +[](Browser&, std::string name, bool down) {
            ImGui::GetIO().AddKeyEvent(key_named(name), down);
            return key_named(name) != ImGuiKey_None;
          })
      .function(
          "type", +[](Browser&, std::string text) { ImGui::GetIO().AddInputCharactersUTF8(text.c_str()); })
      .function(
          "focus", +[](Browser&, bool focused) { ImGui::GetIO().AddFocusEvent(focused); })
      .function(
          "files",
          +[](Browser& self, val files, std::string key) {
            self.app().on_files(
                each_of<File>(files,
                              [](const val& file) { return File{text_of(file, "name"), blob_of(file)}; }),
                key);
          })
      .function(
          "link", +[](Browser& self, std::string fragment) { self.app().on_link(fragment); })
      .function(
          "skipRestoring", +[](Browser& self) { self.app().skip_restoring(); })
      .function(
          "progress", +[](Browser& self, int job, double fraction,
                          std::string stage) { self.app().on_progress(job, fraction, stage); })
      .function(
          "answer",
          +[](Browser& self, int job, val parts, std::string error) {
            self.app().on_answer(job, each_of<BlobPointer>(parts, blob_of), error);
          })
      .function(
          "recent",
          +[](Browser& self, val works) {
            self.app().on_recent(each_of<StoredWork>(works, [](const val& work) {
              return StoredWork{text_of(work, "key"), text_of(work, "title"), text_of(work, "detail"),
                                text_of(work, "when")};
            }));
          })
      .function(
          "stored", +[](Browser& self, bool succeeded) { self.app().on_stored(succeeded); })
      .function(
          "error", +[](Browser& self, std::string message) { self.app().on_error(message); })
      .function(
          "graphicsRestored", +[](Browser& self) { self.app().on_graphics_restored(); })
      .function(
          "flush", +[](Browser& self) { self.app().flush(); })
      .function("hasUnsavedWork", +[](Browser& self) { return self.app().has_unsaved_work(); });
}
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace mesoscope::ui
