#pragma once

namespace clview {

// From now on SIGINT, SIGTERM and SIGHUP do not end the program, so that it can finish its files first.
// Another such signal a second or more later does end it, in case a kernel never returns.
// A message to a closed pipe is dropped.
void catch_quit_signals();

bool quit_signalled();

// Ends the program as that signal would have, so that a shell's loop stops too.
[[noreturn]] void end_by_quit_signal();

}  // namespace clview
