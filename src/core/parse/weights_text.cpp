#include "core/parse/weights_text.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/parse/number_rows.hpp"
#include "core/parse/text.hpp"

namespace clview {
namespace {

constexpr std::string_view separators = " \t,;";

// Word processors and web pages have their own minus signs and spaces.
std::string plain_characters(std::string_view text) {
  std::string plain = normalise_lines(text);
  for (const char* minus : {"\u2212", "\u2013"}) plain = replace_all(plain, minus, "-");
  return replace_all(plain, "\u00a0", " ");
}

// A spreadsheet's #REF! is a missing weight, not a comment.
std::string_view before_comment(std::string_view line) {
  const std::string_view comment = line.substr(std::min(line.find('#'), line.size()));
  for (const char* error : {"#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!"}) {
    if (comment.starts_with(error)) return line;
  }
  return line.substr(0, line.size() - comment.size());
}

std::vector<TextLine> content_lines(std::string_view text, bool numbered) {
  std::vector<TextLine> lines;
  int number = 0;
  for (std::string_view line : split(text, '\n')) {
    ++number;
    line = before_comment(line);
    const std::string_view content = trim(line, " \t\v\f,;\"");
    if (content.empty() || content.starts_with('%') || content.starts_with("```")) continue;
    lines.push_back({numbered ? number : 0, line});
  }
  if (lines.empty()) throw Error("there are no weights");
  return lines;
}

std::vector<TextLine> all_words(std::span<const TextLine> lines) {
  std::vector<TextLine> found;
  for (const TextLine& line : lines) {
    for (const std::string_view word : words(line.text, separators)) found.push_back({line.number, word});
  }
  return found;
}

double value_of(const TextLine& word) { return cell_value(word.number, word.text); }

Weights empty_grid(int line, double width, double height) {
  if (width < 1 || height < 1 || width != std::floor(width) || height != std::floor(height)) {
    fail_at(line, "{} x {} is not a size; width and height are whole numbers from 1", width, height);
  }
  if (width > max_footprint_side || height > max_footprint_side) {
    fail_at(line, "{} x {} weights are past the limit of {} x {}", width, height, max_footprint_side,
            max_footprint_side);
  }
  return Weights::centred(static_cast<int>(width), static_cast<int>(height));
}

double checked_div(int line, double div) {
  if (div == 0) fail_at(line, "div is 0; use 1 to leave the sum as it is");
  return div;
}

void check_count(int line, const Weights& grid, std::size_t per_tap, std::size_t found) {
  if (found != per_tap * grid.values.size()) {
    fail_at(line, "{} x {} needs {} weights, but there are {}", grid.width, grid.height, per_tap * grid.values.size(),
            found);
  }
}

ConvolutionWeights parse_p8(const std::vector<TextLine>& lines) {
  constexpr std::size_t header = 6;
  const auto parts = all_words(lines);
  if (parts.size() < header) fail_at(parts.back().number, "P8 must be followed by width, height, model, bias and div");
  const Weights blank = empty_grid(parts[1].number, value_of(parts[1]), value_of(parts[2]));
  const double model = value_of(parts[3]);
  if (model != 255 && model != 256) fail_at(parts[3].number, "model {} is not 255 (B, G, R) or 256 (Y, Cb, Cr)", model);
  check_count(parts.back().number, blank, 3, parts.size() - header);

  ConvolutionWeights weights{.grids = {blank, blank, blank},
                             .model = model == 255 ? ChannelModel::rgb : ChannelModel::ycbcr,
                             .div = checked_div(parts[5].number, value_of(parts[5])),
                             .bias = value_of(parts[4])};
  for (std::size_t i = 0; i + header < parts.size(); ++i) {
    weights.grids[i % 3].values[i / 3] = value_of(parts[i + header]);
  }
  if (weights.model == ChannelModel::rgb) std::swap(weights.grids[0], weights.grids[2]);
  return weights;
}

// The numbers of "WxH:" or "WxH+X+Y:", or none.
std::vector<std::string_view> magick_geometry(std::string_view line) {
  const auto colon = line.find(':');
  const std::string_view head = trim(line.substr(0, colon));
  if (colon == std::string_view::npos || !head.contains('x') ||
      head.find_first_not_of("0123456789x+") != std::string_view::npos) {
    return {};
  }
  return words(head, "x+");
}

Weights parse_magick(std::vector<TextLine> lines) {
  const int line = lines.front().number;
  const auto geometry = magick_geometry(lines.front().text);
  if (geometry.size() != 2 && geometry.size() != 4) fail_at(line, "the size must be WxH or WxH+X+Y");
  Weights grid = empty_grid(line, cell_value(line, geometry[0]), cell_value(line, geometry[1]));
  if (geometry.size() == 4) {
    const double x = cell_value(line, geometry[2]);
    const double y = cell_value(line, geometry[3]);
    if (x >= grid.width || y >= grid.height) fail_at(line, "the anchor +{}+{} is outside the grid", x, y);
    grid.anchor_x = static_cast<int>(x);
    grid.anchor_y = static_cast<int>(y);
  }
  lines.front().text.remove_prefix(lines.front().text.find(':') + 1);
  const auto parts = all_words(lines);
  check_count(lines.back().number, grid, 1, parts.size());
  std::transform(parts.begin(), parts.end(), grid.values.begin(), [](const TextLine& word) {
    return word.text == "-" || std::isnan(parse_number(word.text).value_or(0)) ? 0 : value_of(word);
  });
  return grid;
}

Weights grid_of(std::span<const NumberRow> rows) {
  if (rows.empty()) throw Error("there are no weights");
  const std::size_t width = rows.front().values.size();
  Weights grid = empty_grid(rows.front().line, static_cast<double>(width), static_cast<double>(rows.size()));
  for (int y = 0; y < grid.height; ++y) {
    const auto& [line, values] = rows[y];
    if (values.size() != width) {
      fail_at(line, "row {} has {} weights, but the first row has {}", y + 1, values.size(), width);
    }
    std::copy(values.begin(), values.end(), &grid.at(0, y));
  }
  return grid;
}

bool has_vips_header(const std::vector<NumberRow>& rows) {
  if (rows.size() < 2) return false;
  const auto& header = rows[0].values;
  return header.size() >= 2 && header.size() <= 4 && header[0] == static_cast<double>(rows[1].values.size()) &&
         header[1] == static_cast<double>(rows.size() - 1);
}

ConvolutionWeights parse_vips(const std::vector<NumberRow>& rows) {
  if (!has_vips_header(rows)) {
    fail_at(rows.front().line,
            "a libvips file starts with 'width height [div [bias]]' for the rows below, and this does not match "
            "them; if it is plain rows, name it .txt");
  }
  const auto& [line, header] = rows.front();
  Weights grid = grid_of(std::span(rows).subspan(1));
  grid.anchor_x = grid.width / 2;
  grid.anchor_y = grid.height / 2;
  ConvolutionWeights weights{.grids = {std::move(grid)}, .div = header.size() > 2 ? checked_div(line, header[2]) : 1};
  if (header.size() > 3) weights.bias = header[3];
  return weights;
}

}  // namespace

ConvolutionWeights parse_weights_file(std::string_view text, std::string_view extension) {
  const std::string plain = plain_characters(text);
  const auto lines = content_lines(plain, true);
  if (words(lines.front().text, separators).front() == "P8") return parse_p8(lines);
  if (!magick_geometry(lines.front().text).empty()) return {.grids = {parse_magick(lines)}};

  const auto [rows, div] = read_number_rows(lines);
  const bool named_vips = extension == ".mat" || extension == ".con" || extension == ".MAT" || extension == ".CON";
  if (!rows.empty() && (named_vips || (has_vips_header(rows) && rows[0].values.size() != rows[1].values.size()))) {
    return parse_vips(rows);
  }
  if (div) checked_div(lines.back().number, *div);
  return {.grids = {grid_of(rows)}, .div = div};
}

ConvolutionWeights read_weights_file(const std::filesystem::path& path) {
  const std::string text = read_text_file(path);
  try {
    return parse_weights_file(text, path.extension().string());
  } catch (const Error& error) {
    throw Error("{}: {}", path.string(), error.what());
  }
}

Weights parse_weights(std::string_view text) {
  const std::string plain = plain_characters(text);
  const auto lines = content_lines(plain, false);
  if (!magick_geometry(lines.front().text).empty()) return parse_magick(lines);
  const auto [rows, div] = read_number_rows(lines);
  if (div) throw Error("write the divisor as ,div={}", *div);
  return grid_of(rows);
}

std::string to_text(const Weights& weights) {
  std::string text;
  if (weights.anchor_x != (weights.width - 1) / 2 || weights.anchor_y != (weights.height - 1) / 2) {
    text = fmt::format("{}x{}+{}+{}:", weights.width, weights.height, weights.anchor_x, weights.anchor_y);
  }
  for (std::size_t i = 0; i < weights.values.size(); ++i) {
    if (i > 0) text += i % weights.width == 0 ? ';' : ',';
    text += fmt::format("{}", weights.values[i]);
  }
  return text;
}

}  // namespace clview
