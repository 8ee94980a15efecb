#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace clview {

// A rising function on [0, 1], as a table that is interpolated linearly. Its entries are spaced as floats are, since a
// gamma curve is steepest at black. Past 1 it goes straight on, and below 0 it is mirrored.
class ToneCurve {
 public:
  static constexpr int octaves = 40;
  static constexpr int step_bits = 8;  // each octave has 2^8 steps
  static constexpr int entries = (octaves << step_bits) + 1;

  explicit ToneCurve(const std::function<double(double)>& function);

  [[nodiscard]] ToneCurve inverse() const;
  double operator()(double x) const;
  [[nodiscard]] const std::vector<float>& table() const { return table_; }

 private:
  std::vector<float> table_;
};

// What a picture's values mean, where its file says. It is plain data: src/io/color makes it and converts by it.
struct ColorProfile {
  using Bytes = std::vector<std::uint8_t>;
  struct PngChunk {
    std::string type;
    Bytes data;
  };

  std::string name;
  // From stored values to linear light, and back: one for every channel, or one each. None for the sRGB curve.
  std::vector<ToneCurve> decoding;
  std::vector<ToneCurve> encoding;
  bool linear = false;  // the curves change nothing
  // From that light to sRGB's primaries, row by row. None if only the ICC profile's lookup tables can say.
  std::optional<std::array<double, 9>> to_srgb;
  bool like_srgb = false;  // too like it for a conversion to change a pixel

  // How files state it.
  Bytes icc;                 // empty for sRGB, and where ICC cannot, as for light brighter than white
  bool icc_is_ours = false;  // made from the tags, and not read from the file
  Bytes linear_icc;          // of a float file in linear light; `icc` then has its primaries and the sRGB curve
  std::vector<PngChunk> png_chunks;

  // Which curve a channel takes. Grey must stay grey, so it takes green's.
  [[nodiscard]] std::size_t curve_for(int channel, bool gray) const {
    return decoding.size() == 1 ? 0 : gray ? 1 : channel;
  }
};

}  // namespace clview
