// The strength of edges in any direction, for each colour channel.
kernel void sobel_magnitude(read_only image2d_t source, write_only image2d_t result, sampler_t sampler,
                            float gain)  // 0..8 = 1 brightens faint edges
{
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 centre = convert_float2(pixel) + 0.5f;

  float3 across = 0.0f;
  float3 down = 0.0f;
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      const float4 neighbour = read_imagef(source, sampler, centre + (float2)(x, y));
      const float3 colour = neighbour.xyz * neighbour.w;
      across += colour * (float)(x * (2 - y * y));
      down += colour * (float)(y * (2 - x * x));
    }
  }
  const float alpha = read_imagef(source, sampler, centre).w;
  write_imagef(result, pixel, (float4)(gain * sqrt(across * across + down * down), alpha));
}
