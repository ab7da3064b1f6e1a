"""The optional C modules; pyproject.toml has the rest of the build.

Each `_name.c` is the module `_name` of its package, and the folder `name` beside it holds any other parts.
"""

import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# One binary serves every Python from 3.11 on, but for free-threaded ones, which have no limited API.
LIMITED = not sysconfig.get_config_var("Py_GIL_DISABLED")
# Unfused arithmetic rounds as numpy's does, on every processor.
FLAGS = {"msvc": ["/std:c11"], "other": ["-std=c11", "-O3", "-ffp-contract=off", "-fvisibility=hidden"]}


def module(source: Path) -> Extension:
    parts = source.with_name(source.stem.removeprefix("_"))
    return Extension(
        ".".join(("pvz", *source.with_suffix("").parts)),
        [path.as_posix() for path in (source, *sorted(parts.glob("*.c")))],
        depends=[path.as_posix() for path in sorted(parts.glob("*.h"))],
        define_macros=[("Py_LIMITED_API", "0x030B0000")] if LIMITED else [],
        py_limited_api=LIMITED,
        optional=True,
    )


class BuildModules(build_ext):
    def run(self) -> None:
        if self.inplace:  # a build that fails must not leave an older binary under newer Python code
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
        super().run()

    def build_extension(self, extension: Extension) -> None:
        extension.extra_compile_args = FLAGS.get(self.compiler.compiler_type, FLAGS["other"])
        super().build_extension(extension)


MODULES = [module(source) for top in ("core", "backends") for source in sorted(Path(top).rglob("_*.c"))]

if __name__ == "__main__":
    setup(
        ext_modules=MODULES,
        cmdclass={"build_ext": BuildModules},
        options={"bdist_wheel": {"py_limited_api": "cp311"}} if LIMITED else {},
    )
