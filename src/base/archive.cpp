#include "base/archive.h"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/iostreams/device/array.hpp>
#include <boost/iostreams/stream_buffer.hpp>
#include <sstream>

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
  boost::archive::binary_iarchive in(buffer, kArchiveFlags);
  Archive archive(in);
  archive.unread_ = bytes.size();
  visit(archive, state);
  if (archive.unread_ > 0) throw UnfitArchive("it is longer than it should be");
}

void Archive::raw(void* data, std::size_t size) {
  if (in_ != nullptr) {
    if (size > unread_) throw UnfitArchive("it ends too early");
    unread_ -= size;
    in_->load_binary(data, size);
  } else {
    out_->save_binary(data, size);
  }
}

std::size_t Archive::length(std::size_t size) {
  std::uint64_t stored = size;
  array(&stored, 1);
  require(stored <= unread_);
  return stored;
}

}  // namespace memeplex
