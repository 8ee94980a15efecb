// Makes one level of a pyramid from the level before: a premultiplied copy, or half the size.
// When halving, each sample falls between four texels, so the bilinear sampler averages them.
uniform sampler2D source;
uniform vec2 step_size;

out vec4 colour;

void main() {
  colour = textureLod(source, gl_FragCoord.xy * step_size, 0.0);
#if PREMULTIPLY
  colour.rgb *= colour.a;
#endif
}
