// The median of each channel over 3 x 3 pixels. It removes specks and keeps edges.
float4 median_of(float4 a, float4 b, float4 c) { return max(min(a, b), min(max(a, b), c)); }

kernel void median(read_only image2d_t source, write_only image2d_t result, sampler_t sampler) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 centre = convert_float2(pixel) + 0.5f;

  // Once each column is sorted, the median is among the largest low, the middle middle and the smallest high.
  float4 largest_low = -INFINITY;
  float4 smallest_high = INFINITY;
  float4 middles[3];
  for (int x = -1; x <= 1; ++x) {
    const float4 a = read_imagef(source, sampler, centre + (float2)(x, -1));
    const float4 b = read_imagef(source, sampler, centre + (float2)(x, 0));
    const float4 c = read_imagef(source, sampler, centre + (float2)(x, 1));
    largest_low = max(largest_low, min(min(a, b), c));
    smallest_high = min(smallest_high, max(max(a, b), c));
    middles[x + 1] = median_of(a, b, c);
  }
  write_imagef(result, pixel, median_of(largest_low, median_of(middles[0], middles[1], middles[2]), smallest_high));
}
