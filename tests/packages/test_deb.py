"""The Debian package named by COUNTERCHECK_DEB, unpacked. Run by ./dev test-packages."""
import os

from harness import ProgramTest
from installed import InstalledTree, run


class Deb(InstalledTree, ProgramTest):
    @staticmethod
    def install(folder):
        run("dpkg-deb", "--extract", os.environ["COUNTERCHECK_DEB"], folder)
        return folder / "usr"

    def test_depends_on_the_libraries_it_links(self):
        depends = run("dpkg-deb", "--field", os.environ["COUNTERCHECK_DEB"], "Depends")
        for package in "libc6", "libstdc++6", "libyaml-cpp", "libfmt":
            self.assertIn(package, depends)
