// Conway's game of life. The picture's bright pixels are the first generation.
// clview: cells=previous, border=wrap
kernel void life(read_only image2d_t cells, write_only image2d_t result, sampler_t sampler) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  int around = 0;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) around += read_imagef(cells, sampler, pixel + (int2)(x, y)).x > 0.5f;
  }
  const bool was_alive = read_imagef(cells, pixel).x > 0.5f;
  const float alive = around == 3 || (was_alive && around == 4);
  write_imagef(result, pixel, (float4)(alive, alive, alive, 1));
}
