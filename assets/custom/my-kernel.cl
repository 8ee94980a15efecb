// Edit this file and save it, and the picture follows. One work item runs for each pixel.
kernel void my_kernel(read_only image2d_t source, write_only image2d_t result,
                      float strength)  // 0..1 = 0.5 how far towards the negative
{
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  float4 colour = read_imagef(source, pixel);
  colour.xyz = mix(colour.xyz, 1 - colour.xyz, strength * pixel.x / get_image_width(source) * 2);
  write_imagef(result, pixel, colour);
}
