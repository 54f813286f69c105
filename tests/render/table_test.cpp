#include "render/table.h"

#include "stats/prediction_errors.h"
#include "stats/summary.h"
#include "support/property.h"

namespace memeplex {
namespace {

std::string written(void (*write)(const Table&, std::FILE*), const std::vector<Row>& rows) {
  char* buffer = nullptr;
  std::size_t size = 0;
  std::FILE* out = open_memstream(&buffer, &size);
  write({{"name", "value"}, [&](const Table::Sink& sink) { std::ranges::for_each(rows, sink); }},
        out);
  std::fclose(out);
  std::string text(buffer, size);
  std::free(buffer);
  return text;
}

TEST_CASE("text tables are aligned") {
  CHECK(written(write_text,
                {{"größe", 1.234567}, {"a\033[2J", std::nan("")}, {"b", std::uint64_t{1234567}}}) ==
        "name     value\ngröße   1.2346\na [2J        -\nb      1234567\n");
}

TEST_CASE("the widest numbers and repeated cells stay aligned") {
  CHECK(written(write_text,
                {{"a", 1.23456e-300}, {"a", -1.23456e-300}, {"b", 0.0}, {"0", "0"}, {"c", 0.0}}) ==
        "name         value\na      1.2346e-300\na     -1.2346e-300\nb                0\n0         "
        "       0\nc                0\n");
}

TEST_CASE("CSV keeps text as text") {
  CHECK(written(write_csv, {{"a,\"b\"", -1.5}, {"=1+1", std::nan("")}, {" @x", 0.0}}) ==
        "name,value\n\"a,\"\"b\"\"\",-1.5\n'=1+1,\n' @x,0\n");
}

TEST_CASE("CSV numbers read back exactly") {
  check_property([](std::uint64_t bits) {
    const auto number = std::bit_cast<double>(scramble(bits));
    RC_PRE(std::isfinite(number));
    RC_ASSERT(number_in(parse_csv(written(write_csv, {{"x", number}}))[0].at("value")) == number);
  });
}

TEST_CASE("scores match the fracture paper's equations worked by hand") {
  Errors first;
  first.add(2, 3);
  first.add(0, 1);
  Errors all;
  all.add(4, 2);
  all.add(9, NAN);
  all.add(first);
  CHECK(all.mse() == 2);
  CHECK(all.r2() == Approx(1 - 6.0 / 8));
  CHECK(all.r2_about_predictions() == Approx(1 - 6.0 / 2));
  CHECK(all.deviation() == Approx(std::sqrt(3)));
  CHECK(all.apd() == 0);
  CHECK(all.aapd() == 50);
  CHECK(first.apd() == -50);
  CHECK(all.zeros == 1);
}

TEST_CASE("statistics match NIST's certified values at any scale") {
  // The NumAcc1 data set.
  const Summary nist = summarize({10000001, 10000003, 10000002});
  CHECK(nist.mean == 10000002);
  CHECK(nist.deviation == 1);
  for (const double scale : {1e-300, 1.0, 1e307}) {
    const Summary s = summarize({9 * scale, 2 * scale, 4 * scale, 5 * scale});
    CHECK(s.mean / scale == Approx(5));
    CHECK(s.deviation / scale == Approx(std::sqrt(26.0 / 3)));
    CHECK(s.median / scale == Approx(4.5));
  }
  CHECK(summarize(std::vector(100, 0.1)).deviation == 0);
  CHECK(std::isnan(summarize({1}).deviation));
}

}  // namespace
}  // namespace memeplex
