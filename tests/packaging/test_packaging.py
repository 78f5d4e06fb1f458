"""Every way of getting the library, each as docs/installing.md gives it, outside the checkout.

`./dev package-test` runs this, after it has built the presets release, minimal and web.
Compiling the library is nearly all of the cost, so one test does it, in every way that differs
from the presets at once. The others use what the presets built.
"""
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
VERSION = ".".join(re.findall(r"#define DIP_VERSION_[A-Z]+ (\d+)",
                              (ROOT / "include/diptych/version.h").read_text()))
SOURCES = ["CMakeLists.txt", "bench", "cmake", "demos", "include", "src", "tests"]
LIBRARY_ALONE = ["-DDIPTYCH_TESTS=OFF", "-DDIPTYCH_DEMOS=OFF", "-DDIPTYCH_BENCH=OFF"]
# The first program again, without SDL. Its linker keeps every library that it is given.
SECOND = """add_executable(second first.c)
target_link_libraries(second PRIVATE diptych::no_sdl)
target_link_options(second PRIVATE LINKER:--no-as-needed)
"""
FOR_A_PARENTS_FAST_MATH = ["-fno-fast-math", "-Wno-overriding-t-option"]
FIRST_FLAGS = ["--headless", "--backend=bitmap", "--frames=30", "--screenshot"]


def snippet(page, words):
    """The one block of code on a page of the manual that has these words."""
    blocks = re.findall(r"^```\w+\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)
    block, = (block for block in blocks if words in block)
    return block


def cached(build, name):
    return re.search(rf"^{name}:\w+=(.*)", (build / "CMakeCache.txt").read_text(), re.M)[1]


def library_commands(build: Path, sources: Path, binaries: Path) -> dict[str, set[str]]:
    """The words that compile each file of the library and of its upstream libraries, with the same
    names for the folders of Diptych's sources and binaries in every build."""
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        command = re.sub(r"(?<= )@(\S+)", lambda name: Path(entry["directory"], name[1]).read_text(),
                         entry["command"])  # Emscripten's include paths are in a response file.
        *words, _, _, _, file = (
            word.replace(f"{binaries}/", "BINARIES/").replace(f"{sources}/", "SOURCES/")
            for word in shlex.split(command))  # It ends with -o OBJECT -c FILE.
        is_test_copy = re.search(r"/(test|cross|web)-[\w-]+\.dir/", entry["command"])
        if file.startswith(("SOURCES/src/", "BINARIES/upstream/")) and not is_test_copy:
            commands[file] = set(words[1:]) - {"-Werror", *FOR_A_PARENTS_FAST_MATH}
    return commands


class Outside(unittest.TestCase):
    """Each test has a folder of its own, with the first program in it."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="diptych-test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(ROOT / "demos/first.c", self.folder)

    def call(self, *command, cwd=None, **variables):
        done = subprocess.run(command, cwd=cwd or self.folder, env={**os.environ, **variables},
                              text=True, capture_output=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout

    def copy_sources(self, name):
        (self.folder / name).mkdir()
        self.call("cp", "-R", *SOURCES, self.folder / name, cwd=ROOT)
        return self.folder / name

    def install(self, build):
        """It is installed in one place and used in another."""
        self.call("cmake", "--install", build, "--prefix", self.folder / "staged")
        return (self.folder / "staged").rename(self.folder / "moved")

    def configure_project(self, text: str, *options: str, wrapper: Sequence[str] = ()) -> Path:
        (self.folder / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.21)\nproject(user C)\n{text}")
        build = self.folder / "user build"
        self.call(*wrapper, "cmake", "-B", build, "-G", "Unix Makefiles",
                  "-DCMAKE_RULE_MESSAGES=OFF", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        return build

    def build_project(self, text: str, *options: str, wrapper: Sequence[str] = ()) -> Path:
        build = self.configure_project(text, *options, wrapper=wrapper)
        self.call("cmake", "--build", build)
        return build

    def build_with_archives_of(self, donor: Path, build: Path, sources: Path, binaries: Path) -> None:
        """Builds the user's program alone. The library's archives are copied from a preset's build,
        once it is shown that this project would compile the same files in the same way."""
        ours = library_commands(build, sources, binaries)
        theirs = library_commands(donor, ROOT, donor)
        self.assertGreater(len(ours), 200)
        self.assertEqual(ours.keys(), theirs.keys())
        for file in ours:
            self.assertEqual(ours[file], theirs[file], file)
        for archive in [*donor.glob("libdiptych*.a"), *donor.glob("src/libdiptych*.a")]:
            shutil.copy(archive, binaries / archive.relative_to(donor))
        self.call("cmake", "--build", build, "--target", "first/fast")

    def refusal(self, *options: object, **variables: str) -> str:
        """What CMake says, on one line, as it refuses to configure the library."""
        done = subprocess.run(["cmake", "-S", ROOT, "-B", "library", *LIBRARY_ALONE, *options],
                              cwd=self.folder, env={**os.environ, **variables}, text=True,
                              capture_output=True)
        self.assertNotEqual(done.returncode, 0)
        return " ".join(done.stderr.split())

    def pkg_config_path(self, prefix):
        return str(next(prefix.rglob("diptych.pc")).parent)

    def needed(self, program):
        return set(re.findall(r"NEEDED.*\[(.*?)\]", self.call("readelf", "-d", program)))

    def assert_first_runs(self, program, **variables):
        """It paints the same bytes as the checkout's own build, whichever the compiler."""
        ours, theirs = self.folder / "ours.png", self.folder / "theirs.png"
        theirs.unlink(missing_ok=True)
        self.call(ROOT / "build/bin/diptych-first", *FIRST_FLAGS, ours, cwd=ROOT)
        self.call(program, *FIRST_FLAGS, theirs, cwd=ROOT, **variables)
        self.assertEqual(theirs.read_bytes(), ours.read_bytes())

    def sdl_in(self, file: Path) -> list[str]:
        """The libraries and symbols of SDL that a program or a shared library names."""
        listing = self.call("readelf", "-W", "--dynamic", "--syms", file)
        return re.findall(r"\b(?:libSDL|SDL_)\w+", listing)

    def assert_runs_without_sdl(self, program: Path, **variables: str) -> None:
        self.assertEqual(self.sdl_in(program), [])
        self.assertNotIn("SDL", self.call("ldd", program, **variables))
        self.assert_first_runs(program, **variables)

    def assert_usable_without_sdl(self, prefix: Path) -> None:
        """SDL2 is hidden from CMake, and the linker keeps every library that it is given."""
        build = self.build_project(
            snippet("embedding.md", "find_package") + "target_link_options(first PRIVATE "
            "LINKER:--no-as-needed)", f"-DCMAKE_PREFIX_PATH={prefix}", "-DDIPTYCH_sdl2_LIBRARY=OFF")
        self.assert_runs_without_sdl(build / "first")
        self.call("sh", "-c", snippet("embedding.md", "pkg-config").replace(
            "cc ", "cc -Wl,--no-as-needed ", 1), PKG_CONFIG_PATH=self.pkg_config_path(prefix))
        self.assert_runs_without_sdl(self.folder / "first",
                                     LD_LIBRARY_PATH=str(next(prefix.rglob("libdiptych.*")).parent))

    def assert_usable(self, prefix):
        build = self.build_project(snippet("installing.md", "find_package"),
                                   f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assert_first_runs(build / "first")

        self.call("sh", "-c", snippet("installing.md", "pkg-config"),
                  PKG_CONFIG_PATH=self.pkg_config_path(prefix))
        self.assert_first_runs(self.folder / "first",
                               LD_LIBRARY_PATH=str(next(prefix.rglob("libdiptych.*")).parent))
        self.assertEqual(self.call("pkg-config", "--modversion", "diptych",
                                   PKG_CONFIG_PATH=self.pkg_config_path(prefix)).strip(), VERSION)

        for viewer, out in (prefix, "theirs.png"), (ROOT / "build", "ours.png"):
            self.call(viewer / "bin/diptych-view", ROOT / "tests/api/assets/level.tmx", "--out", out)
        self.assertEqual((self.folder / "theirs.png").read_bytes(),
                         (self.folder / "ours.png").read_bytes())


class Installed(Outside):
    def test_the_archive_of_the_static_library_serves_cmake_and_pkg_config(self):
        self.call("cpack", "--config", ROOT / "build/CPackConfig.cmake", "-B", "packed")
        archive, = self.folder.glob(f"packed/diptych-{VERSION}-*-static.tar.gz")
        self.call("tar", "-xf", archive)
        prefix, = self.folder.glob("diptych-*")
        self.assert_usable(prefix)
        self.assertLessEqual({"libpng", "libjpeg", "libwebp", "libwebpdemux", "liblcms"},
                             {re.match("[a-z]+", name)[0]
                              for name in self.needed(self.folder / "first")})
        self.assertFalse(any("diptych" in name for name in self.needed(self.folder / "first")))
        for file in [*prefix.rglob("*.cmake"), *prefix.rglob("*.pc")]:
            self.assertNotIn(str(ROOT), file.read_text())
        self.assertIn("SDL_CreateWindow", self.sdl_in(self.folder / "first"))
        self.assert_usable_without_sdl(prefix)

    def test_clang_builds_a_shared_library_inside_a_project_that_has_fast_math(self):
        """It has no pkg-config and no glad, either."""
        glad = shutil.copytree(ROOT / "build/src/gpu/generated", self.folder / "glad",
                               ignore=shutil.ignore_patterns("embedded_*"))
        self.copy_sources("diptych")
        build = self.build_project(
            snippet("installing.md", "add_subdirectory") + SECOND, "-DCMAKE_C_COMPILER=clang",
            "-DCMAKE_C_FLAGS=-ffast-math", "-DBUILD_SHARED_LIBS=ON",
            "-DDIPTYCH_WERROR=ON", "-DDIPTYCH_INSTALL=ON", "-DDIPTYCH_VIEWER=ON",
            f"-DDIPTYCH_GLAD_DIR={glad}", "-DDIPTYCH_GLAD=/bin/false",
            "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON", "-DPKG_CONFIG_EXECUTABLE=/bin/false")
        self.assert_first_runs(build / "first")
        self.assert_runs_without_sdl(build / "second")
        prefix = self.install(build)
        shutil.rmtree(build)

        self.assert_usable(prefix)
        self.assertIn(f"libdiptych.so.{VERSION.split('.')[0]}", self.needed(self.folder / "first"))
        self.assert_usable_without_sdl(prefix)
        for library in "libdiptych.so", "libdiptych-no-sdl.so":
            exported = self.call("nm", "-D", "--defined-only", "--format=just-symbols",
                                 next(prefix.rglob(library)))
            linkers_own = {"__bss_start", "_edata", "_end"}
            self.assertEqual(sorted(set(exported.split()) - linkers_own),
                             (ROOT / "tests/api/symbols.txt").read_text().split())

    def test_with_every_option_off_it_links_only_the_c_library(self):
        prefix = self.install(ROOT / "build-minimal")
        flags, same_flags = (self.call("pkg-config", "--cflags", "--libs", module,
                                       PKG_CONFIG_PATH=self.pkg_config_path(prefix)).split()
                             for module in ("diptych", "diptych-no-sdl"))
        self.assertEqual(flags, same_flags)
        self.call("cc", HERE / "bare.c", "-o", "bare", "-Wl,--no-as-needed", "-Wl,--whole-archive",
                  *flags, "-Wl,--no-whole-archive")
        self.assertEqual(self.call("./bare"), "f81f\n")
        self.assertLessEqual({name.split(".")[0] for name in self.needed(self.folder / "bare")},
                             {"libc", "libm", "libpthread"})

    def test_each_header_stands_alone_as_c99_and_as_c_plus_plus(self):
        headers = sorted(self.install(ROOT / "build").glob("include/diptych/*.h"))
        self.assertEqual(len(headers), len(list(ROOT.glob("include/diptych/*.h"))))
        for header in headers:
            (self.folder / f"with_{header.stem}.c").write_text(f'#include "{header}"\n')
        for compiler in ("gcc -std=c99", "clang -std=c99", "g++ -x c++ -std=c++11",
                         "clang++ -x c++ -std=c++20"):
            self.call(*compiler.split(), "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wundef",
                      "-Werror", "-fsyntax-only", *self.folder.glob("with_*.c"))

    def test_c_plus_plus_links_every_function(self):
        prefix = self.install(ROOT / "build-minimal")
        source = "".join(f'#include "{header}"\n' for header in prefix.glob("include/diptych/*.h"))
        for name in (ROOT / "tests/api/symbols.txt").read_text().split():
            source += f"auto *use_{name} = {name};\n"
        (self.folder / "all.cpp").write_text(source + "int main() {}\n")
        self.call("g++", "all.cpp", next(prefix.rglob("libdiptych.a")), "-pthread")


class Embedded(Outside):
    def assert_only_the_library_was_added(self, build: Path, users_flags: list[str]) -> None:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            if entry["file"].endswith("/first.c"):
                self.assertEqual([word for word in entry["command"].split()
                                  if re.match("-[^Ico]", word)], users_flags)
            else:
                self.assertRegex(entry["command"], r"/diptych(-sdl-host|-no-sdl)?\.dir/")
        self.call("cmake", "--install", build, "--prefix", "installed")
        self.assertFalse((self.folder / "installed").exists())

    def test_add_subdirectory(self):
        self.copy_sources("diptych")
        text = snippet("installing.md", "add_subdirectory") + SECOND
        build = self.configure_project(text)
        self.assertEqual(cached(build, "CMAKE_BUILD_TYPE"), "")
        self.assert_only_the_library_was_added(build, [])

        self.configure_project(text, "-DCMAKE_BUILD_TYPE=Release")
        self.build_with_archives_of(ROOT / "build", build, self.folder / "diptych",
                                    build / "diptych")
        self.assert_first_runs(build / "first")
        self.assertIn("SDL_CreateWindow", self.sdl_in(build / "first"))
        self.call("cmake", "--build", build, "--target", "second/fast")
        self.assert_runs_without_sdl(build / "second")

    def test_fetch_content(self):
        origin = self.copy_sources("origin")
        self.call("git", "init", "--initial-branch=main", cwd=origin)
        self.call("git", "add", "--all", cwd=origin)
        self.call("git", "-c", "user.name=test", "-c", "user.email=test@example.org",
                  "-c", "commit.gpgsign=false", "commit", "--message=Copy", cwd=origin)
        text = re.sub(r"https://\S+", origin.as_uri(), snippet("installing.md", "FetchContent"))
        build = self.configure_project(text, "-DCMAKE_BUILD_TYPE=Release")
        self.build_with_archives_of(ROOT / "build", build, build / "_deps/diptych-src",
                                    build / "_deps/diptych-build")
        self.assert_only_the_library_was_added(build, ["-O3", "-DNDEBUG"])
        self.assert_first_runs(build / "first")


class Emscripten(Outside):
    def test_an_outside_project_loads_a_map_and_a_font(self):
        files = self.folder / "files"
        files.mkdir()
        shutil.copy(Path(cached(ROOT / "build", "DIPTYCH_DEJAVU_FOLDER"), "DejaVuSans.ttf"),
                    files / "font.ttf")
        shutil.copy(ROOT / "demos/assets/showcase/ground.png", files)
        strip = (ROOT / "tests/web/assets/strip.tmj").read_text()
        (files / "map.tmj").write_text(strip.replace("../../../demos/assets/showcase/", ""))
        shutil.copy(HERE / "map_and_font.c", self.folder / "first.c")

        prefix = self.install(ROOT / "build")
        self.call("sh", "-c", snippet("installing.md", "pkg-config"),
                  PKG_CONFIG_PATH=self.pkg_config_path(prefix))
        native = json.loads(self.call("./first"))
        self.assertEqual(native["version"], VERSION)
        self.assertGreater(native["colorful"], 1000)
        self.assertGreater(native["inked"], 100)
        shutil.rmtree(prefix)

        embed = f"target_link_options(first PRIVATE -sSINGLE_FILE --embed-file={files}@files)\n"
        prefix = self.install(ROOT / "build-web")
        self.assertEqual({file.stem for file in prefix.glob("share/diptych/licences/*")},
                         {"brotli", "freetype", "fribidi", "harfbuzz", "jpeg", "lcms2", "png", "webp",
                          "zlib", "zstd"})
        with self.subTest(route="pkg-config"):
            command = snippet("installing.md", "pkg-config").replace(
                "cc first.c -o first", "emcc first.c -o first.js -sSINGLE_FILE --embed-file=files")
            self.call("sh", "-c", command, PKG_CONFIG_PATH=self.pkg_config_path(prefix))
            self.assertEqual(json.loads(self.call("node", "first.js")), native)

        with self.subTest(route="find_package"):
            build = self.build_project(snippet("installing.md", "find_package") + embed,
                                       f"-DCMAKE_FIND_ROOT_PATH={prefix}", wrapper=["emcmake"])
            self.assertEqual(json.loads(self.call("node", build / "first.js")), native)
            (build / "first.js").unlink()

        # The same build folder saves CMake from examining the compiler again.
        with self.subTest(route="add_subdirectory"):
            sources = self.copy_sources("diptych")
            binaries = self.folder / "user build/diptych"
            (binaries / "upstream").mkdir(parents=True)
            fribidi = shutil.copytree(ROOT / "build-web/upstream/fribidi",
                                      binaries / "upstream/fribidi")
            build = self.configure_project(
                snippet("installing.md", "add_subdirectory") + embed, "-DCMAKE_BUILD_TYPE=Release",
                "-DCMAKE_EXE_LINKER_FLAGS_RELEASE=-O0", f"-DDIPTYCH_fribidi_SOURCE={fribidi}",
                f"-DDIPTYCH_ARCHIVES={ROOT / '.cache/archives'}", wrapper=["emcmake"])
            self.build_with_archives_of(ROOT / "build-web", build, sources, binaries)
            self.assertEqual(json.loads(self.call("node", build / "first.js")), native)


class OtherSystems(Outside):
    def test_without_apt_dev_leaves_the_judging_to_cmake(self):
        programs = self.folder / "bin"
        programs.mkdir()
        for name in "bash", "cmake", "env":
            (programs / name).symlink_to(shutil.which(name))
        self.call(ROOT / "tools/require", "build", "gl", "bench", "examples", PATH=str(programs))

        said = self.refusal(f"-DCMAKE_FIND_ROOT_PATH={programs}",
                            "-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY")
        for name, package in [("png", "libpng-dev"), ("freetype", "libfreetype-dev"),
                              ("sdl2", "libsdl2-dev")]:
            self.assertIn(f"{name} was not found. On Debian and Ubuntu it is in {package}", said)

    def test_glad_1_is_refused_until_the_user_has_glad_2(self):
        old, new = self.folder / "bin/glad", self.folder / ".local/bin/glad"
        old.parent.mkdir()
        old.write_text('#!/bin/sh\necho "usage: glad [-h] [--profile {core,compatibility}]"\n')
        old.chmod(0o755)
        variables = {"HOME": str(self.folder), "PATH": f"{old.parent}:{os.environ['PATH']}"}
        said = self.refusal(**variables)
        self.assertIn(f"{old} is not glad 2", said)
        self.assertIn(snippet("installing.md", "pip install").strip(), said)

        new.parent.mkdir(parents=True)
        new.symlink_to(cached(ROOT / "build", "DIPTYCH_GLAD"))
        self.call("cmake", "library", **variables)
        self.assertEqual(cached(self.folder / "library", "DIPTYCH_GLAD"), str(new))

    def test_each_slice_of_a_universal_macos_build_has_its_own_kernels(self):
        """Without a macOS SDK only the kernels are compiled, and Emscripten's C headers stand in."""
        tools, headers = self.folder / "bin", self.folder / "sdk/usr/include"
        tools.mkdir()
        (tools / "lipo").symlink_to(Path(shutil.which("clang")).resolve().with_name("llvm-lipo"))
        headers.parent.mkdir(parents=True)
        headers.symlink_to(Path(self.call("em-config", "CACHE").strip(), "sysroot/include"))
        presets = json.loads((ROOT / "CMakePresets.json").read_text())["configurePresets"]
        minimal, = (preset["cacheVariables"] for preset in presets if preset["name"] == "minimal")
        path = f"{tools}:{os.environ['PATH']}"
        self.call("cmake", "-S", ROOT, "-B", "library", *LIBRARY_ALONE,
                  *(f"-D{name}={value}" for name, value in minimal.items()),
                  "-DCMAKE_SYSTEM_NAME=Darwin", "-DCMAKE_OSX_ARCHITECTURES=x86_64;arm64",
                  f"-DCMAKE_OSX_SYSROOT={self.folder}/sdk", "-DCMAKE_C_COMPILER=clang",
                  "-DCMAKE_C_FLAGS=--target=x86_64-apple-macos11", "-DCMAKE_BUILD_TYPE=Debug",
                  "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
                  "-DCMAKE_INSTALL_NAME_TOOL=true", "-DCMAKE_AR=/bin/true", "-DCMAKE_RANLIB=/bin/true",
                  "-DCMAKE_HAVE_LIBC_PTHREAD=ON", PATH=path)

        objects = []
        for entry in json.loads((self.folder / "library/compile_commands.json").read_text()):
            if re.search(r"/(cpu|\w+_(sse2|avx2|avx512|neon))\.c$", entry["file"]):
                command = shlex.split(entry["command"])
                self.call(*command, cwd=entry["directory"], PATH=path)
                objects.append(Path(entry["directory"], command[-3]))
        for processor, sets in ("x86_64", ["sse2", "avx2", "avx512"]), ("arm64", ["neon"]):
            symbols = self.call("llvm-nm", f"--arch={processor}", "--defined-only", *objects)
            self.assertEqual(set(re.findall(r" T _(dip_\w+_kernels)$", symbols, re.M)),
                             {f"dip_{name}{kind}_kernels" for name in sets
                              for kind in ("", "_texel", "_coverage")})


if __name__ == "__main__":
    unittest.main()
