// Makes one level of a pyramid from a larger one: a premultiplied copy, or a half or a quarter of the size.
// When shrinking, each tap falls between four texels, so the bilinear sampler averages them.
uniform sampler2D source;
uniform vec2 step_size;

out vec4 colour;

vec4 tap(float x, float y) { return textureLod(source, (gl_FragCoord.xy + vec2(x, y)) * step_size, 0.0); }

void main() {
#if QUARTER
  colour = 0.25 * (tap(-0.25, -0.25) + tap(0.25, -0.25) + tap(-0.25, 0.25) + tap(0.25, 0.25));
#else
  colour = tap(0.0, 0.0);
#endif
#if PREMULTIPLY
  colour.rgb *= colour.a;
#endif
}
