// A blur that keeps edges: a neighbour counts for less the further away it is, and the more its colour differs.
kernel void bilateral(read_only image2d_t source, write_only image2d_t result, sampler_t sampler,
                      int radius,       // 1..12 = 2 pixels from the centre
                      float tolerance)  // 0.005..0.5 = 0.1 the difference in colour that counts as an edge
{
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 centre = convert_float2(pixel) + 0.5f;
  const float4 own = read_imagef(source, sampler, centre);

  float3 sum = 0.0f;
  float total = 0.0f;
  for (int y = -radius; y <= radius; ++y) {
    for (int x = -radius; x <= radius; ++x) {
      const float4 neighbour = read_imagef(source, sampler, centre + (float2)(x, y));
      const float2 away = (float2)(x, y) / (0.5f * radius);
      const float3 unlike = (neighbour.xyz - own.xyz) / tolerance;
      // Alpha is straight, so weigh by it: hidden colour must not bleed in.
      const float weight = neighbour.w * native_exp(-0.5f * (dot(away, away) + dot(unlike, unlike)));
      sum += weight * neighbour.xyz;
      total += weight;
    }
  }
  write_imagef(result, pixel, total > 0.0f ? (float4)(sum / total, own.w) : own);
}
