// The C functions that bridge.go calls. Each returns a reply in JSON, to be given to conformance_free.
#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace {

using namespace conformance;

std::string quoted(const char *text) {
  std::string json = "\"";
  for (; *text; text++) {
    char escape[8] = {*text};
    if (static_cast<unsigned char>(*text) < ' ' || *text == '"' || *text == '\\') std::snprintf(escape, sizeof escape, "\\u%04x", *text);
    json += escape;
  }
  return json + '"';
}

template <class Work> char *reply(Work work) {
  std::string json;
  try {
    const answer result = work();
    json = "{\"Text\":" + quoted(result.text.c_str());
    for (size_t i = 0; i < result.values.size(); i++) json += (i ? "," : ",\"Values\":[") + std::to_string(result.values[i]);
    json += result.values.empty() ? "}" : "]}";
  } catch (const sycl::exception &error) {
    json = "{\"Failed\":true,\"Text\":" + quoted(error.what()) + ",\"Category\":" + quoted(error.category().name()) +
           ",\"Code\":" + std::to_string(error.code().value()) + "}";
  } catch (const std::exception &error) {
    json = "{\"Failed\":true,\"Text\":" + quoted(error.what()) + "}";
  } catch (...) {
    json = "{\"Failed\":true,\"Text\":\"an exception of unknown type\"}";
  }
  return strdup(json.c_str());
}

struct slot {
  sycl::device device;
  std::vector<sycl::queue> idle;
};

// Never destroyed, since the runtime may be gone by then.
std::vector<slot> &slots() {
  static auto *found = [] {
    auto *all = new std::vector<slot>;
    for (const sycl::platform &platform : sycl::platform::get_platforms())
      for (const sycl::device &device : platform.get_devices()) all->push_back({device, {}});
    return all;
  }();
  return *found;
}

// Lends a queue that no other call is using. One that met an error is not used again.
template <class Work> answer with_queue(size_t index, Work work) {
  static std::mutex guard;
  slot &owner = slots().at(index);
  std::unique_lock lock(guard);
  if (owner.idle.empty()) owner.idle.push_back(make_queue(owner.device));
  sycl::queue queue = owner.idle.back();
  owner.idle.pop_back();
  lock.unlock();
  answer result = work(queue);
  lock.lock();
  owner.idle.push_back(queue);
  return result;
}

} // namespace

extern "C" {

CONFORMANCE_EXPORT char *conformance_count() {
  return reply([] { return slots().size(); });
}

CONFORMANCE_EXPORT char *conformance_ask(size_t index, const question *about) {
  return reply([&] {
    if (!about->describe) return ask_device(slots().at(index).device, about->name);
    return with_queue(index, [&](sycl::queue &queue) { return ask(queue, *about); });
  });
}

CONFORMANCE_EXPORT char *conformance_run(size_t index, const request *wanted) {
  char *json = reply([&] { return with_queue(index, [&](sycl::queue &queue) { return run(queue, *wanted), 0; }); });
  // A kernel's printf may sit in C's buffer, which a Go process does not flush at exit.
  std::fflush(stdout);
  return json;
}

CONFORMANCE_EXPORT void conformance_free(char *json) { std::free(json); }
}
