#include "core/archive.h"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/iostreams/device/array.hpp>
#include <boost/iostreams/stream_buffer.hpp>
#include <sstream>

#include "core/error.h"

namespace memeplex {
namespace {
constexpr unsigned kArchiveFlags = boost::archive::no_header | boost::archive::no_codecvt;
}

Bytes Archive::write(Visit visit, void* state) {
  std::stringbuf buffer;
  boost::archive::binary_oarchive out(buffer, kArchiveFlags);
  Archive archive(out);
  visit(archive, state);
  return std::move(buffer).str();
}

void Archive::read(std::string_view bytes, Visit visit, void* state) {
  boost::iostreams::stream_buffer<boost::iostreams::array_source> buffer(bytes.data(),
                                                                         bytes.size());
  try {
    boost::archive::binary_iarchive in(buffer, kArchiveFlags);
    Archive archive(in);
    archive.input_size_ = bytes.size();
    visit(archive, state);
  } catch (const boost::archive::archive_exception&) {
    fail("saved state ends too early");
  }
}

void Archive::raw(void* data, std::size_t size) {
  if (in_ != nullptr) {
    in_->load_binary(data, size);
  } else {
    out_->save_binary(data, size);
  }
}

std::size_t Archive::length(std::size_t size) {
  std::uint64_t stored = size;
  array(&stored, 1);
  if (in_ != nullptr && stored > input_size_) fail("saved state holds an impossible length");
  return stored;
}

}  // namespace memeplex
