#pragma once

#include "interop/gl/handle.hpp"
#include "interop/shape.hpp"

// This includes no OpenGL header, so it serves code that uses a loader too.
namespace clview::interop {

void delete_texture(unsigned texture);
using GlTexture = GlHandle<delete_texture>;

struct TextureFormat {
  unsigned internal_format;
  unsigned sample_type;
};
TextureFormat texture_format(Format format);

int longest_texture_side();

// A bound RGBA texture that is complete with one level, as sharing requires. The first has no storage yet.
GlTexture make_texture();
GlTexture make_texture(Shape shape);

// Binds the texture, and replaces the pixels at the left of the rows from `top` on.
void upload(unsigned texture, Shape part, const void* pixels, int top = 0);

// Waits, so that a pixel buffer is free again and another context may draw the texture. Throws if an upload failed.
void finish_upload();

// Throws an Error that names the call, if GL has recorded a failure.
void check_gl(const std::string& call);

// GL keeps an error until it is read, so an earlier one would be blamed on the next call that is checked.
void forget_gl_errors();

}  // namespace clview::interop
