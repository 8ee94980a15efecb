#pragma once

#include "io/formats/findings.hpp"
#include "io/pixels/output_rows.hpp"

// Between metadata and JPEG's application segments.
namespace clview {

struct JpegSegment {
  int marker = 0;
  Buffer data;
};

// What a segment holds, less the longest of the names that start one.
inline constexpr std::size_t largest_jpeg_block = 65533 - 29;

// The trailer is what follows the end marker.
void read_jpeg_segments(const std::vector<JpegSegment>& segments, Bytes trailer, Findings& findings);

// All but JFIF's and the ICC profile's, which libjpeg writes.
std::vector<JpegSegment> jpeg_segments_for(const OutputRows& rows);

}  // namespace clview
