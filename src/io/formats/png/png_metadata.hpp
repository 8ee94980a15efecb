#pragma once

#include "io/formats/findings.hpp"
#include "io/pixels/output_rows.hpp"

// Between metadata and PNG's optional chunks.
namespace clview {

void read_png_text(TextEntry entry, Findings& findings);

// Returns those that state the colour space.
std::vector<ColorProfile::PngChunk> read_png_chunks(std::vector<ForeignBlock> chunks, Findings& findings);

// All that go between the header and the pixels.
std::vector<ForeignBlock> png_chunks_for(const OutputRows& rows);

}  // namespace clview
