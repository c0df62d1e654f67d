#include "base/parallel.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

namespace mesoscope {
namespace {

thread_local bool inside_task = false;

/// Threads that wait between loops, since an eigensolver starts thousands of short ones.
class Crew {
 public:
  ~Crew() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  /// Runs `work` here and on up to `helpers` other threads. It must not throw.
  void run(std::size_t helpers, const std::function<void()>& work) {
    std::unique_lock lock(mutex_);
    while (threads_.size() < helpers) threads_.emplace_back([this] { serve(); });
    work_ = &work;
    vacancies_ = helpers;
    lock.unlock();
    wake_.notify_all();
    work();
    lock.lock();
    vacancies_ = 0;
    done_.wait(lock, [&] { return busy_ == 0; });
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    while (true) {
      wake_.wait(lock, [&] { return closing_ || vacancies_ > 0; });
      if (closing_) return;
      --vacancies_;
      ++busy_;
      lock.unlock();
      (*work_)();
      lock.lock();
      if (--busy_ == 0) done_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_, done_;
  std::vector<std::thread> threads_;
  const std::function<void()>* work_ = nullptr;
  std::size_t vacancies_ = 0;
  std::size_t busy_ = 0;
  bool closing_ = false;
};

}  // namespace

int available_threads() {
#ifdef MESOSCOPE_SINGLE_THREADED
  return 1;
#else
  static const int count = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  return count;
#endif
}

void parallel_for(const Context& context, std::size_t count, const std::function<void(std::size_t)>& task) {
  const auto threads = std::min<std::size_t>(count, std::clamp(context.threads, 1, available_threads()));
  if (threads <= 1 || inside_task) {
    for (std::size_t index = 0; index < count; ++index) {
      context.checkpoint();
      task(index);
    }
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  std::size_t failed_index = count;
  thread_local Crew crew;  // One for each calling thread, so that jobs do not wait for each other.
  crew.run(threads - 1, [&] {
    inside_task = true;
    for (std::size_t index = next++; index < count; index = next++) {
      try {
        context.checkpoint();
        task(index);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        if (index < failed_index) failure = std::current_exception();
        failed_index = std::min(failed_index, index);
      }
    }
    inside_task = false;
  });
  if (failure) std::rethrow_exception(failure);
}

void parallel_blocks(const Context& context, std::size_t count, std::size_t block,
                     const std::function<void(std::size_t, std::size_t)>& task) {
  parallel_for(context, (count + block - 1) / block,
               [&](std::size_t index) { task(index * block, std::min(count, (index + 1) * block)); });
}

}  // namespace mesoscope
