"""The Debian package, unpacked. Run by ./dev test-packages."""
from building import package
from harness import ProgramTest
from installed import InstalledTree, run


class Deb(InstalledTree, ProgramTest):
    @staticmethod
    def install(folder):
        run("dpkg-deb", "--extract", package("deb"), folder)
        return folder / "usr"

    def test_depends_on_the_libraries_it_links(self):
        depends = run("dpkg-deb", "--field", package("deb"), "Depends")
        for library in "libc6", "libstdc++6", "libyaml-cpp", "libfmt", "libsqlite3", "zlib1g":
            self.assertIn(library, depends)
