// Gray and Scott's model. Red holds how much of the food is gone, and green the chemical that eats it. The picture is
// the first state; move the cursor over it to sow more.
// clview: state=previous, border=wrap, repeat=4
kernel void reaction_diffusion(read_only image2d_t state, write_only image2d_t result, sampler_t sampler, float2 mouse,
                               float feed,   // 0.01..0.1 = 0.037
                               float kill,   // 0.04..0.07 = 0.06
                               float brush)  // 1..40 = 8 its radius in pixels
{
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const float2 here = read_imagef(state, pixel).xy;
  const float2 beside =
      read_imagef(state, sampler, pixel + (int2)(1, 0)).xy + read_imagef(state, sampler, pixel - (int2)(1, 0)).xy +
      read_imagef(state, sampler, pixel + (int2)(0, 1)).xy + read_imagef(state, sampler, pixel - (int2)(0, 1)).xy;
  const float eaten = (1 - here.x) * here.y * here.y;
  float2 next = here + (float2)(0.2f, 0.1f) * (beside - 4 * here) + eaten - (float2)(feed, feed + kill) * here;
  if (mouse.x >= 0 && distance(convert_float2(pixel), mouse) < brush) next = (float2)(0.5f, 0.25f);
  write_imagef(result, pixel, (float4)(next, 2 * next.y, 1));
}
