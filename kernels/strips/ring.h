// The last rows that a worker loaded. Each new one replaces the oldest.
#include "common/pixel.h"

typedef struct {
  global float* start;
  int row_size, size, oldest;
} Ring;

INLINE Ring make_ring(global float* start, int row_size, int rows) {
  const Ring ring = {start, row_size, rows * row_size, 0};
  return ring;
}

// Counted from the oldest.
INLINE global float* ring_row(Ring ring, int row) {
  const int at = ring.oldest + row * ring.row_size;
  return ring.start + (at >= ring.size ? at - ring.size : at);
}

// Returns where the newest row goes.
INLINE global float* advance_ring(Ring* ring) {
  global float* newest = ring->start + ring->oldest;
  ring->oldest = ring->oldest + ring->row_size == ring->size ? 0 : ring->oldest + ring->row_size;
  return newest;
}
