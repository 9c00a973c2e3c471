#include <malloc.h>

#include <csignal>
#include <exception>
#include <new>

#include "commands.hpp"
#include "terminal.hpp"

int main(int argc, char** argv) {
  using namespace countercheck::cli;
  // A closed pipe or a file size limit then fails the write, which is reported, not fatal.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef M_TOP_PAD
  // Or the server would give its memory back after each keystroke, and fetch it again for the next.
  ::mallopt(M_TOP_PAD, 8 << 20);
  ::mallopt(M_MXFAST, 0);  // Merging freed blocks later, in bulk, costs more than at once.
#endif
  try {
    return run_command_line({argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return cannot_work;
}
