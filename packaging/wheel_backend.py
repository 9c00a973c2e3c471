"""Builds the Python wheel with CMake and the standard library alone.

pip calls it as a build backend. `wheel_backend.py TREE FOLDER PLATFORM` packs an installed tree.
"""
from __future__ import annotations

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSION = re.findall(r"project\(countercheck VERSION (\S+)",
                     (ROOT / "CMakeLists.txt").read_text(encoding="utf-8"))[0]
NAME = f"countercheck-{VERSION}"
METADATA = f"""Metadata-Version: 2.1
Name: countercheck
Version: {VERSION}
Summary: Checks counter definitions for AMD's GPU profiler, and reads its results
License: MIT
Requires-Python: >=3.8
Provides-Extra: pandas
Requires-Dist: pandas; extra == "pandas"
""".encode()
SOURCES = """CMakeLists.txt LICENSE README.md CHANGELOG.md cmake data docs examples include
             packaging pyproject.toml python schemas src tools""".split()


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack(tree: Path, folder: Path, platform: str) -> str:
    """Writes the wheel, and returns its file name."""
    tag = f"py3-none-{platform}"
    info = f"{NAME}.dist-info"
    program = f"{NAME}.data/scripts/countercheck"
    files = {f"countercheck/{path.name}": path.read_bytes()
             for path in sorted((ROOT / "python/countercheck").iterdir()) if path.is_file()}
    files["countercheck/libcountercheck.so.0"] = (tree / "lib/libcountercheck.so.0").read_bytes()
    files[program] = (tree / "bin/countercheck").read_bytes()
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA
    files[f"{info}/WHEEL"] = (f"Wheel-Version: 1.0\nGenerator: {NAME}\nRoot-Is-Purelib: false\n"
                              f"Tag: {tag}\n").encode()
    record = "".join(record_line(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = folder / f"{NAME}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name == program else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    if shutil.which("cmake") is None:
        raise SystemExit("building countercheck needs CMake 3.20 and a C++17 compiler on PATH")
    # A login node has many cores, but they are shared.
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(min(len(os.sched_getaffinity(0)), 8)))
    with tempfile.TemporaryDirectory() as scratch:
        build, tree = f"{scratch}/build", f"{scratch}/tree"
        for step in (["-S", str(ROOT), "-B", build, "-DCMAKE_INSTALL_LIBDIR=lib"],
                     ["--build", build, "--parallel", jobs],
                     ["--install", build, "--prefix", tree, "--strip"]):
            subprocess.run(["cmake", *step], check=True)
        return pack(Path(tree), Path(wheel_directory), re.sub(r"\W", "_", sysconfig.get_platform()))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    path = Path(sdist_directory, f"{NAME}.tar.gz")
    with tarfile.open(path, "w:gz", format=tarfile.PAX_FORMAT) as archive:
        for source in SOURCES:
            archive.add(ROOT / source, f"{NAME}/{source}",
                        filter=lambda entry: None if "__pycache__" in entry.name else entry)
        entry = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        entry.size = len(METADATA)
        archive.addfile(entry, io.BytesIO(METADATA))
    return path.name


if __name__ == "__main__":
    print(Path(sys.argv[2], pack(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])))
