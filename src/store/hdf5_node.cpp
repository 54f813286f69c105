#include "store/hdf5_node.h"

#include <hdf5.h>

#include <algorithm>
#include <array>

#include "base/error.h"

namespace memeplex {
namespace {

static_assert(std::is_same_v<hid_t, std::int64_t>);

template <class Status>
Status checked(Status status, const std::string& what) {
  if (status < 0) fail("HDF5 cannot handle {}", what);
  return status;
}

void silence_hdf5() { H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); }

std::string take_text(char* text) {
  std::string copy = text == nullptr ? "" : text;
  H5free_memory(text);
  return copy;
}

std::array<hsize_t, 2> extent_of(hid_t space, const std::string& what) {
  std::array<hsize_t, 2> extent = {1, 0};
  if (H5Sget_simple_extent_ndims(space) > 2) checked(-1, what);
  checked(H5Sget_simple_extent_dims(space, extent.data(), nullptr), what);
  return extent;
}

}  // namespace

std::size_t rows_per_block(std::size_t width) {
  constexpr std::size_t kBlockNumbers = 1 << 16;
  return std::max<std::size_t>(1, kBlockNumbers / std::max<std::size_t>(1, width));
}

Hdf5Node::Hdf5Node(hid_t id, const std::string& what)
    : id_(new hid_t(checked(id, what)),
          [](const hid_t* held) {
            H5Idec_ref(*held);
            delete held;
          }),
      name_(what) {}

Hdf5Node Hdf5Node::create_file() {
  silence_hdf5();
  const Hdf5Node access(H5Pcreate(H5P_FILE_ACCESS), "a new file");
  checked(H5Pset_fapl_core(access, 1 << 20, false), "a new file");
  // HDF5 first tries to open a real file of this name.
  return {H5Fcreate("/dev/null/memeplex", H5F_ACC_TRUNC, H5P_DEFAULT, access), "a new file"};
}

Hdf5Node Hdf5Node::open_file(const std::filesystem::path& path) {
  silence_hdf5();
  const Hdf5Node access(H5Pcreate(H5P_FILE_ACCESS), "the file");
  // A results file never changes in place, and many cluster file systems have no locks.
  checked(H5Pset_file_locking(access, false, true), "the file");
  const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDONLY, access);
  if (file < 0) fail("it is cut short, or is not HDF5");
  return {file, "the file"};
}

Bytes Hdf5Node::file_image() const {
  checked(H5Fflush(*this, H5F_SCOPE_GLOBAL), name_);
  Bytes image(checked(H5Fget_file_image(*this, nullptr, 0), name_), '\0');
  checked(H5Fget_file_image(*this, image.data(), image.size()), name_);
  return image;
}

Hdf5Node Hdf5Node::create_group(const std::string& name) const {
  return {H5Gcreate2(*this, name.c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT), name};
}

Hdf5Node Hdf5Node::open(const std::string& name) const {
  return {H5Oopen(*this, name.c_str(), H5P_DEFAULT), name};
}

// By default, each transfer of text or of whole numbers would first clear a megabyte or two.
Hdf5Node Hdf5Node::small_buffers() {
  Hdf5Node transfer(H5Pcreate(H5P_DATASET_XFER), "a transfer");
  checked(H5Pset_buffer(transfer, 1 << 16, nullptr, nullptr), "a transfer");
  return transfer;
}

Hdf5Node Hdf5Node::text_type() {
  Hdf5Node type(H5Tcopy(H5T_C_S1), "text");
  checked(H5Tset_size(type, H5T_VARIABLE), "text");
  checked(H5Tset_cset(type, H5T_CSET_UTF8), "text");
  return type;
}

bool Hdf5Node::has_attribute(const std::string& name) const {
  return checked(H5Aexists(*this, name.c_str()), name) > 0;
}

void Hdf5Node::write_attribute(const std::string& name, hid_t type, const void* value) const {
  const Hdf5Node space(H5Screate(H5S_SCALAR), name);
  const Hdf5Node attribute(H5Acreate2(*this, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT),
                           name);
  checked(H5Awrite(attribute, type, value), name);
}

void Hdf5Node::set_attribute(const std::string& name, const std::string& text) const {
  const char* pointer = text.c_str();
  write_attribute(name, text_type(), &pointer);
}

void Hdf5Node::set_attribute(const std::string& name, std::int64_t number) const {
  write_attribute(name, H5T_NATIVE_INT64, &number);
}

Hdf5Node Hdf5Node::open_attribute(const std::string& name) const {
  Hdf5Node attribute(H5Aopen(*this, name.c_str(), H5P_DEFAULT), name);
  if (H5Sget_simple_extent_npoints(Hdf5Node(H5Aget_space(attribute), name)) != 1) checked(-1, name);
  return attribute;
}

std::string Hdf5Node::text_attribute(const std::string& name) const {
  char* text = nullptr;
  checked(H5Aread(open_attribute(name), text_type(), &text), name);
  return take_text(text);
}

std::int64_t Hdf5Node::whole_attribute(const std::string& name) const {
  std::int64_t number = 0;
  checked(H5Aread(open_attribute(name), H5T_NATIVE_INT64, &number), name);
  return number;
}

Hdf5Node Hdf5Node::write_texts(const std::string& name,
                               const std::vector<std::string>& texts) const {
  std::vector<const char*> pointers(texts.size());
  std::ranges::transform(texts, pointers.begin(), [](const std::string& s) { return s.c_str(); });
  const hsize_t count = texts.size();
  const Hdf5Node space(H5Screate_simple(1, &count, nullptr), name);
  Hdf5Node dataset(
      H5Dcreate2(*this, name.c_str(), text_type(), space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
      name);
  checked(H5Dwrite(dataset, text_type(), H5S_ALL, H5S_ALL, small_buffers(), pointers.data()), name);
  return dataset;
}

std::vector<std::string> Hdf5Node::read_texts() const {
  if (columns() != 0) checked(-1, name_);
  std::vector<char*> pointers(rows());
  checked(H5Dread(*this, text_type(), H5S_ALL, H5S_ALL, small_buffers(), pointers.data()), name_);
  std::vector<std::string> texts(pointers.size());
  std::ranges::transform(pointers, texts.begin(), take_text);
  return texts;
}

Hdf5Node Hdf5Node::write_numbers(const std::string& name, std::size_t rows, std::size_t columns,
                                 bool whole,
                                 const std::function<void(std::span<double>)>& fill) const {
  const int axes = columns == 0 ? 1 : 2;
  const std::size_t width = std::max<std::size_t>(1, columns);
  const std::size_t block_rows = std::min(rows, rows_per_block(width));
  const Hdf5Node layout(H5Pcreate(H5P_DATASET_CREATE), name);
  if (rows > 0) {
    const hsize_t chunk[] = {block_rows, columns};
    checked(H5Pset_chunk(layout, axes, chunk), name);
    checked(H5Pset_shuffle(layout), name);
    checked(H5Pset_deflate(layout, 1), name);
    checked(H5Pset_fletcher32(layout), name);
  }
  const hsize_t extent[] = {rows, columns};
  const Hdf5Node space(H5Screate_simple(axes, extent, nullptr), name);
  Hdf5Node dataset(H5Dcreate2(*this, name.c_str(), whole ? H5T_STD_I64LE : H5T_IEEE_F64LE, space,
                              H5P_DEFAULT, layout, H5P_DEFAULT),
                   name);
  std::vector<double> block;
  for (std::size_t first = 0; first < rows; first += block_rows) {
    const hsize_t count[] = {std::min(block_rows, rows - first), columns};
    block.resize(count[0] * width);
    fill(block);
    checked(
        H5Dwrite(dataset, H5T_NATIVE_DOUBLE, Hdf5Node(H5Screate_simple(axes, count, nullptr), name),
                 dataset.select_rows(first, count[0]), small_buffers(), block.data()),
        name);
  }
  return dataset;
}

std::size_t Hdf5Node::rows() const {
  return extent_of(Hdf5Node(H5Dget_space(*this), name_), name_)[0];
}

std::size_t Hdf5Node::columns() const {
  return extent_of(Hdf5Node(H5Dget_space(*this), name_), name_)[1];
}

bool Hdf5Node::whole() const {
  return H5Tget_class(Hdf5Node(H5Dget_type(*this), name_)) == H5T_INTEGER;
}

Hdf5Node Hdf5Node::select_rows(std::size_t first, std::size_t count) const {
  Hdf5Node space(H5Dget_space(*this), name_);
  const hsize_t start[] = {first, 0};
  const hsize_t extent[] = {count, columns()};
  checked(H5Sselect_hyperslab(space, H5S_SELECT_SET, start, nullptr, extent, nullptr), name_);
  return space;
}

void Hdf5Node::read_numbers(std::size_t first, std::span<double> block) const {
  const hsize_t count[] = {block.size() / std::max<std::size_t>(1, columns()), columns()};
  const Hdf5Node memory(H5Screate_simple(count[1] == 0 ? 1 : 2, count, nullptr), name_);
  checked(H5Dread(*this, H5T_NATIVE_DOUBLE, memory, select_rows(first, count[0]), small_buffers(),
                  block.data()),
          name_);
}

}  // namespace memeplex
