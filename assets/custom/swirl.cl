// Twists the picture about its centre, most in the middle.
kernel void swirl(read_only image2d_t source, write_only image2d_t result, sampler_t sampler, int width, int height,
                  float twist,  // -720..720 = 180 degrees at the centre
                  float reach)  // 0.05..1.5 = 0.8 as a share of half the shorter side
{
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 centre = 0.5f * (float2)(width, height);
  const float2 offset = convert_float2(pixel) + 0.5f - centre;

  const float fade = max(1.0f - length(offset) / (reach * min(centre.x, centre.y)), 0.0f);
  const float angle = radians(twist) * fade * fade;
  const float c = native_cos(angle);
  const float s = native_sin(angle);
  const float2 from = centre + (float2)(c * offset.x - s * offset.y, s * offset.x + c * offset.y);
  write_imagef(result, pixel, read_imagef(source, sampler, from));
}
