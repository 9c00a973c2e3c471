#include <csignal>
#include <exception>
#include <new>

#include "environment.hpp"
#include "output.hpp"

int main(int argc, char** argv) {
  using namespace countercheck::cli;
  // A closed pipe or a file size limit then fails the write, which is reported, not fatal.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const auto options = parse_arguments({argv + 1, argv + argc});
    if (!options) return success;
    log_of(*options);  // A wrong level is an error for every command.
    return options->command(*options);
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return cannot_work;
}
