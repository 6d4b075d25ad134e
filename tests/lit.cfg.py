"""Configures lit for the tests with RUN lines. Run some with: build/bin/weir-lit PATH...

Features for REQUIRES: codegen (built with LLVM), vulkan (the driver and a loader), shared-libraries, install,
current-spirv-headers (they have bfloat16, untyped pointers and the like), default-spirv-headers
(the very release that ./dev fetches), optimized (Release, without sanitizers), the machine
(x86_64, aarch64), and each of OPTIONAL_TOOLS that is installed.
Substitutions beyond lit's own: %python, %cmake, %cc (the build's compiler and flags), %source and
%build (the two roots). Folders called Inputs hold no tests.
"""
import os
import pathlib
import platform
import runpy
import shutil
import sys
from typing import Any

import lit.formats  # type: ignore

DEFAULT_GRAMMAR = "ea858aef2dd84470caf48da846d81130f7cb20f3"  # The SHA-1 of the one that ./dev fetches.
OPTIONAL_TOOLS = ("pkg-config", "gcc", "g++", "clang", "clang++",
                  "split-file", "lli", "llc", "llvm-nm", "llvm-readobj", "glslangValidator",
                  "spirv-as", "spirv-dis", "spirv-val", "mlir-opt", "clang-15", "llvm-spirv-15",
                  "mlir-translate", "z3", "gdb", "aarch64-linux-gnu-gcc", "qemu-aarch64")


def configure(config: Any, settings: Any) -> None:
    if "site" not in settings.params:
        settings.fatal("run the tests with ctest, or with bin/weir-lit in the build folder")
    runpy.run_path(settings.params["site"], {"config": config})
    tests = pathlib.Path(__file__).resolve().parent
    build = pathlib.Path(config.weir_build)

    config.name = "Weir"
    config.test_format = lit.formats.ShTest(execute_external=True)
    config.suffixes = [".mlir", ".spvasm", ".comp", ".cl", ".test", ".vert", ".frag"]
    config.excludes = ["Inputs"]
    config.test_source_root = str(tests)
    config.test_exec_root = str(build / "tests")

    folders = [str(build / "bin"), *filter(None, config.weir_tool_folders), os.environ["PATH"]]
    config.environment["PATH"] = path = os.pathsep.join(folders)
    for name in ("ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS"):
        # A finding must not look like the exit status 1 that `not` expects.
        config.environment[name] = "abort_on_error=1:" + os.environ.get(name, "")

    features = {tool: bool(shutil.which(tool, path=path)) for tool in OPTIONAL_TOOLS}
    features |= {"codegen": config.weir_has_codegen, "shared-libraries": config.weir_is_shared,
                 "install": config.weir_can_install, "vulkan": config.weir_has_vulkan,
                 "current-spirv-headers": not config.weir_missing_spirv_features,
                 "default-spirv-headers": config.weir_spirv_grammar == DEFAULT_GRAMMAR,
                 platform.machine(): True}
    features["optimized"] = config.weir_build_type == "Release" and "-fsanitize" not in config.weir_c_compiler
    features["comma-locale"] = os.path.exists("/usr/share/i18n/locales/de_DE")
    config.available_features.update(name for name, present in features.items() if present)
    config.substitutions += [("%python", f'"{sys.executable}"'), ("%cc", config.weir_c_compiler),
                             ("%source", str(tests.parent)), ("%build", str(build)),
                             ("%cmake", config.weir_cmake)]


configure(globals()["config"], globals()["lit_config"])
