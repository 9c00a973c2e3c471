"""Gets the packages and the tools that the slow tests need, each once."""
import functools
from pathlib import Path

from harness import ROOT
from installed import run


@functools.cache
def package(kind):
    return Path(run(ROOT / "dev", kind).strip())


def conda_tools(name, *packages):
    folder = ROOT / "build-tools" / name
    run("bash", "-c", 'source "$0" && conda_tools "$@"', ROOT / "scripts/packages.sh", folder,
        *packages)
    return folder


def with_glibc_2_28(*folders):
    """The start of a command that runs a program on the C library of the tarball's toolchain."""
    package("tarball")
    libraries = ROOT / "build-tarball/toolchain/x86_64-conda-linux-gnu/sysroot/lib64"
    return [libraries / "ld-linux-x86-64.so.2", "--inhibit-cache", "--library-path",
            ":".join(map(str, [libraries, *folders]))]
