// Wide blurs work on a picture `scale` times smaller. It is reduced and enlarged through a quadratic B-spline, so each
// full-size pixel is tied to three small ones along each axis.

// The weights of those three for the pixel at `place` within its group of `scale`. They sum to 1.
INLINE void spline_weights(floats place, int scale, floats weights[3]) {
  const float share = 0.5f / (scale * scale);
  const floats rest = (float)scale - place;
  weights[0] = rest * (rest + 1.0f) * share;
  weights[2] = place * (place - 1.0f) * share;
  weights[1] = 1.0f - weights[0] - weights[2];
}

// Reduces a column. Band b is `scale` rows, and ends small row b - 2, whose value is returned times scale.
// `open` holds what earlier bands gave to the two rows that are not yet ended.
INLINE Pixel reduce_band(PASS_PARAMETERS, int x, int band, Pixel open[2]) {
  Pixel sums[3] = {open[0], open[1], NO_PIXEL};
  for (int pair = 0; pair < args.scale; pair += 2) {
    UNROLL for (int place = pair; place < pair + 2; ++place) {
      floats weights[3];
      spline_weights((float)place, args.scale, weights);
      const Pixel p = read_near(PASS, x, args.top + band * args.scale - 2, 0, place);
      UNROLL for (int m = 0; m < 3; ++m) sums[m] = accumulate(sums[m], p, weights[m]);
    }
  }
  open[0] = sums[1];
  open[1] = sums[2];
  return sums[0];
}
