// Makes one level of a mip chain from a larger one: a finite, premultiplied copy, or a half or a quarter of the size.
// When shrinking, each tap falls between four texels, so the bilinear sampler averages them.
uniform sampler2D source;
uniform vec2 step_size;
uniform vec2 last_texel;  // the picture may fill only part of its texture

out vec4 colour;

vec4 tap(float x, float y) { return textureLod(source, min((gl_FragCoord.xy + vec2(x, y)) * step_size, last_texel), 0.0); }

void main() {
#if PREMULTIPLY
  // Samplers would spread an infinity or a NaN to its neighbours, as NaN.
  colour = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
#if MARK
  colour = any(isnan(colour)) ? vec4(1.0, 0.0, 1.0, 1.0) : any(isinf(colour)) ? vec4(0.0, 1.0, 1.0, 1.0) : colour;
#endif
  colour = clamp(mix(colour, vec4(0.0), isnan(colour)), -1e18, 1e18);
  colour.rgb *= colour.a;
#elif QUARTER
  colour = 0.25 * (tap(-0.25, -0.25) + tap(0.25, -0.25) + tap(-0.25, 0.25) + tap(0.25, 0.25));
#else
  colour = tap(0.0, 0.0);
#endif
}
