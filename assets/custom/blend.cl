// Mixes the chain's input back into its result. other=FILE or other=NAME blends with another picture.
// clview: other=original
kernel void blend(read_only image2d_t source, read_only image2d_t other, write_only image2d_t result, sampler_t sampler,
                  float amount,  // 0..1 = 0.5 how much of the other picture
                  float3 tint,   // colour = 1,1,1 multiplies the other picture
                  int multiply)  // toggle = 0 multiply the two, as two slides would
{
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 stretch = convert_float2(get_image_dim(other)) / convert_float2(get_image_dim(source));
  const float4 below = read_imagef(source, pixel);
  float4 above = read_imagef(other, sampler, (convert_float2(pixel) + 0.5f) * stretch);
  above.xyz *= multiply ? tint * below.xyz : tint;
  write_imagef(result, pixel, (float4)(mix(below.xyz, above.xyz, amount * above.w), below.w));
}
