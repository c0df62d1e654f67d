// The one source of the window that compiles the archive.
#include "io/archive.hpp"
#include "ui/jobs/jobs.hpp"

namespace mesoscope::ui {

template <class Item>
std::string to_bytes(const Item& item) {
  return archive::pack(item);
}

template <class Item>
Item from_bytes(std::string_view bytes) {
  return archive::unpack<Item>(bytes);
}

template std::string to_bytes(const Dataset&);
template Dataset from_bytes(std::string_view);
template std::string to_bytes(const Result&);
template Result from_bytes(std::string_view);
template std::string to_bytes(const Progress&);
template Progress from_bytes(std::string_view);
template std::string to_bytes(const Desk&);
template Desk from_bytes(std::string_view);
template std::string to_bytes(const ReadPreview&);
template ReadPreview from_bytes(std::string_view);
template std::string to_bytes(const std::vector<float>&);
template std::vector<float> from_bytes(std::string_view);
template std::string to_bytes(const std::vector<NodeId>&);
template std::vector<NodeId> from_bytes(std::string_view);

std::string job_bytes(const Job& job) { return static_cast<char>('a' + job.index()) + archive::pack(job); }

namespace {

template <std::size_t Kind = 0>
Job unpack_job(std::size_t kind, std::string_view bytes) {
  if constexpr (Kind + 1 < std::variant_size_v<Job>) {
    if (kind != Kind) return unpack_job<Kind + 1>(kind, bytes);
  }
  return archive::unpack<std::variant_alternative_t<Kind, Job>>(bytes);
}

}  // namespace

Job job_from_bytes(std::string_view bytes) { return unpack_job(bytes.at(0) - 'a', bytes.substr(1)); }

}  // namespace mesoscope::ui
