// A shared image is an ordinary one that is copied to its texture when OpenCL hands it back.
#pragma once

#include "simulation.hpp"

namespace simulated {

enum class Pixels { delivered, zeros, first_only, none };
Pixels pixels_in(std::string_view mode);

// Makes the OpenCL side of the texture, with its size and depth.
cl_mem share_texture(cl_context context, cl_mem_flags flags, unsigned texture, bool bgra, Pixels pixels, cl_int* code);

cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem* images, cl_uint waits, const cl_event* wait_list,
               cl_event* event);
cl_int release(cl_command_queue queue, cl_uint count, const cl_mem* images, cl_uint waits, const cl_event* wait_list,
               cl_event* event);

// What the program does in GL.
void on_gl_work(unsigned texture);
void on_gl_finish();
void on_texture_storage_lost(unsigned texture);

}  // namespace simulated
