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
  try {
    return run_command_line({argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return cannot_work;
}
