// Draws a premultiplied picture. Every feature is a compile-time switch, since a software rasteriser pays for
// branches that it does not take.
struct Layer {
  vec4 to_texture;  // texture coordinate = window position * xy + zw
  vec2 size;        // in texels
  vec2 room;        // SPARE_ROOM: the texture's size, which is larger
  vec2 spread;      // REDUCED: how far the taps lie from the centre, in texture coordinates
};

uniform sampler2D picture_texture;
uniform sampler2D other_texture;
uniform sampler3D color_table;  // PROFILE: from encoded values to linear sRGB
uniform Layer picture;
uniform Layer other;
uniform float zoom;  // window pixels a texel
uniform float gain;
uniform float black;  // STRETCH: the display range
uniform float slope;
uniform vec4 channel_shares;  // ONE_VALUE
uniform uint map_stops[9];    // MAP: each is 0xRRGGBB
uniform float grid_strength;
uniform float checker_size;

out vec4 colour;

vec2 position_in(Layer layer) { return gl_FragCoord.xy * layer.to_texture.xy + layer.to_texture.zw; }

vec4 blend_at(sampler2D source, Layer layer, vec2 position) {
#if SPARE_ROOM
  position = min(position * layer.size, layer.size - 0.5) / layer.room;
#endif
  return textureLod(source, position, 0.0);
}

vec4 look_up(sampler2D source, Layer layer) {
  vec2 position = position_in(layer);
#if REDUCED
  // Four bilinear taps half a texel out cancel the finest detail, which would otherwise turn into moire.
  vec2 mirrored = vec2(layer.spread.x, -layer.spread.y);
  return 0.25 * (blend_at(source, layer, position + layer.spread) + blend_at(source, layer, position - layer.spread) +
                 blend_at(source, layer, position + mirrored) + blend_at(source, layer, position - mirrored));
#elif NEAREST
  return texelFetch(source, ivec2(clamp(position * layer.size, vec2(0.0), layer.size - 0.5)), 0);
#else
  // Texels are flat squares, blended only within the one window pixel that an edge crosses.
  vec2 texel = position * layer.size;
  vec2 edge = round(texel);
  return blend_at(source, layer, (edge + clamp((texel - edge) * zoom, -0.5, 0.5)) / layer.size);
#endif
}

vec3 encode_srgb(vec3 light) {
  return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec3 map_stop(int index) { return vec3(uvec3(map_stops[index]) >> uvec3(16, 8, 0) & 255u) / 255.0; }

void main() {
  vec4 value = look_up(picture_texture, picture);

#if DIFFERENCE
  vec2 position = position_in(other);
  bool inside = position == clamp(position, 0.0, 1.0);
  vec4 before = inside ? look_up(other_texture, other) : vec4(0.0);
#if ENCODE_OTHER
  before.rgb = before.a * encode_srgb(clamp(before.rgb / max(before.a, 1e-6), 0.0, 1.0));
#endif
  vec4 change = abs(value - before);
  value = vec4(max(change.rgb, change.a), 1.0);
#endif

#if GAIN
  vec3 straight = value.rgb * gain / max(value.a, 1e-6);
#if ONE_VALUE
  straight = vec3(dot(vec4(straight, value.a), channel_shares));
  value.a = mix(value.a, 1.0, channel_shares.a);
#endif
#if STRETCH
  straight = (straight - black) * slope;
#endif
  straight = clamp(straight, 0.0, 1.0);
#if MAP
  int below = min(int(8.0 * straight.r), 7);
  straight = mix(map_stop(below), map_stop(below + 1), 8.0 * straight.r - float(below));
#endif
#if LINEAR_LIGHT
  straight = encode_srgb(straight);
#endif
#if PROFILE
  vec3 points = vec3(textureSize(color_table, 0));
  straight = encode_srgb(clamp(textureLod(color_table, (straight * (points - 1.0) + 0.5) / points, 0.0).rgb, 0.0, 1.0));
#endif
  value.a = clamp(value.a, 0.0, 1.0);
  value.rgb = straight * value.a;
#endif

#if CHECKERBOARD
  vec2 cell = floor(gl_FragCoord.xy / checker_size);
  value.rgb += (1.0 - value.a) * mix(0.24, 0.32, mod(cell.x + cell.y, 2.0));
#endif

#if !REDUCED
  vec2 from_edge = fract(position_in(picture) * picture.size) * zoom;
  vec3 ink = vec3(step(value.r + value.g + value.b, 0.75));
  value.rgb = mix(value.rgb, ink, grid_strength * step(min(from_edge.x, from_edge.y), 1.0));
#endif

  colour = vec4(value.rgb, 1.0);
}
