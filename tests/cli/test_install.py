"""cmake --install gives a tree that works outside the checkout, after being moved."""
from harness import BUILD, ProgramTest
from installed import InstalledTree, run


class Install(InstalledTree, ProgramTest):
    @staticmethod
    def install(folder):
        run("cmake", "--install", BUILD, "--prefix", folder, DESTDIR=None)
        return folder
