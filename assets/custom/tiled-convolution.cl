// A convolution whose group loads its tile of the picture into local memory once. It takes one channel, so it runs for
// each of R, G and B. The group below is a poor one: try `clview tune` on it.
// clview: group=4x2, weights=1,4,6,4,1;4,16,24,16,4;6,24,36,24,6;4,16,24,16,4;1,4,6,4,1, define.TILE_FLOATS=4096
kernel void tiled_convolution(global const float* input, global float* output, constant float* weights, int width,
                              int height, int weights_width, int weights_height) {
  local float tile[TILE_FLOATS];
  const int2 group = (int2)(get_local_size(0), get_local_size(1));
  const int2 place = (int2)(get_local_id(0), get_local_id(1));
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 window = (int2)(weights_width, weights_height);
  const int2 tile_size = group + window - 1;
  if (tile_size.x * tile_size.y > TILE_FLOATS) return;  // the whole group leaves, and the result stays black

  const int2 corner = pixel - place - window / 2;
  for (int y = place.y; y < tile_size.y; y += group.y) {
    const int row = clamp(corner.y + y, 0, height - 1);
    for (int x = place.x; x < tile_size.x; x += group.x)
      tile[y * tile_size.x + x] = input[row * width + clamp(corner.x + x, 0, width - 1)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // The range is rounded up to whole groups.
  if (pixel.x >= width || pixel.y >= height) return;
  float sum = 0, total = 0;
  for (int y = 0; y < window.y; ++y) {
    for (int x = 0; x < window.x; ++x) {
      const float weight = weights[y * window.x + x];
      sum += weight * tile[(place.y + y) * tile_size.x + place.x + x];
      total += weight;
    }
  }
  output[pixel.y * width + pixel.x] = total == 0 ? sum : sum / total;
}
