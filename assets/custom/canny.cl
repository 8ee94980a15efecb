// Canny's edge detector, as kernels in turn. What passes between them is not rounded or clamped.
#define HERE (int2)(get_global_id(0), get_global_id(1))
#define AT(image, x, y) read_imagef(image, nearest, HERE + (int2)(x, y))

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// clview: kernel=smooth+gradient+thin+follow+follow+follow+follow+finish
kernel void smooth(read_only image2d_t source, write_only image2d_t result) {
  const float taps[5] = {1, 4, 6, 4, 1};
  float4 sum = 0;
  for (int y = -2; y <= 2; ++y) {
    for (int x = -2; x <= 2; ++x) sum += taps[x + 2] * taps[y + 2] * AT(source, x, y);
  }
  write_imagef(result, HERE, (float4)dot(sum.xyz / 256, (float3)(0.299f, 0.587f, 0.114f)));
}

// Sobel's gradient, and its length.
kernel void gradient(read_only image2d_t source, write_only image2d_t result) {
  float2 slope = 0;
  for (int i = -1; i <= 1; ++i)
    slope +=
        (2 - abs(i)) * (float2)(AT(source, 1, i).x - AT(source, -1, i).x, AT(source, i, 1).x - AT(source, i, -1).x);
  write_imagef(result, HERE, (float4)(slope, length(slope), 0));
}

// Keeps the ridges of the gradient: 1 for a strong edge, and a half for a weak one.
kernel void thin(read_only image2d_t source, write_only image2d_t result,
                 float low,   // 0..1 = 0.06 the weakest edge that is followed
                 float high)  // 0..1 = 0.16 the weakest edge that is sure
{
  const float4 here = AT(source, 0, 0);
  const int2 across = here.z > 0 ? convert_int2_rte(1.3066f * here.xy / here.z) : 0;
  const bool ridge = here.z > AT(source, across.x, across.y).z && here.z >= AT(source, -across.x, -across.y).z;
  write_imagef(result, HERE, (float4)(!ridge || here.z < low ? 0 : here.z < high ? 0.5f : 1));
}

// A weak edge beside a strong one becomes strong. Each pass reaches one pixel further.
kernel void follow(read_only image2d_t source, write_only image2d_t result) {
  const float edge = AT(source, 0, 0).x;
  float strongest = edge;
  for (int i = 0; i < 9 && edge == 0.5f; ++i) strongest = max(strongest, AT(source, i % 3 - 1, i / 3 - 1).x);
  write_imagef(result, HERE, (float4)strongest);
}

kernel void finish(read_only image2d_t source, write_only image2d_t result) {
  write_imagef(result, HERE, (float4)((float3)step(1.0f, AT(source, 0, 0).x), 1));
}
