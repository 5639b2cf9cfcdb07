"""The compiled search. It is optional: without a C compiler, certify searches in Python."""

from setuptools import Extension, setup

KERNEL = "certify/provers/kernel"

setup(
    ext_modules=[
        Extension(
            "certify.provers.kernel._search",
            sources=[f"{KERNEL}/search.c"],
            depends=[f"{KERNEL}/counting.h", f"{KERNEL}/module.h"],
            optional=True,
        ),
        Extension("certify.provers.kernel._sets", sources=[f"{KERNEL}/sets.c"], optional=True),
    ]
)
