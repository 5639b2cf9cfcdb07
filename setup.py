"""The compiled loops, and the verified checker's files.

The loops are optional: without a C compiler, certify runs them in Python.
"""

import os
import shutil
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_py import build_py

LOOPS = "certify/provers/search/loops"


class BuildWithChecker(build_py):
    """Puts checker/ inside the package and, for `make wheel`, the binary and its notices too."""

    def run(self):
        super().run()
        if self.editable_mode:  # the package then finds checker/ in the checkout
            return
        package = Path(self.build_lib, "certify", "verified")
        for folder in "checker", "bin":  # an earlier build may have left other files
            shutil.rmtree(package / folder, ignore_errors=True)
        shutil.copytree("checker", package / "checker", ignore=shutil.ignore_patterns(".*"))
        if binaries := os.environ.get("CERTIFY_WHEEL_BIN"):
            shutil.copytree(binaries, package / "bin")


setup(
    cmdclass={"build_py": BuildWithChecker},
    ext_modules=[
        Extension(
            "certify.provers.search.loops._search",
            sources=[f"{LOOPS}/search.c"],
            depends=[f"{LOOPS}/counting.h", f"{LOOPS}/module.h"],
            optional=True,
        ),
        Extension("certify.provers.search.loops._sets", sources=[f"{LOOPS}/sets.c"], optional=True),
        Extension(
            "certify.provers.search.loops._columns",
            sources=[f"{LOOPS}/columns.c"],
            depends=[f"{LOOPS}/{name}.h" for name in ("cubes", "games", "teaching", "traces")],
            optional=True,
        ),
        Extension(
            "certify.readers._adjacency", sources=["certify/readers/adjacency.c"], optional=True
        ),
    ],
)
