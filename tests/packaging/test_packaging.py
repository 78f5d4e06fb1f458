"""Every way of getting the library, each as docs/installing.md gives it, outside the checkout.

`./dev package-test` runs this, after it has built the presets release, minimal and web.
"""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
VERSION = ".".join(re.findall(r"#define DIP_VERSION_[A-Z]+ (\d+)",
                              (ROOT / "include/diptych/version.h").read_text()))
SOURCES = ["CMakeLists.txt", "bench", "cmake", "demos", "include", "src", "tests"]
FIRST_FLAGS = ["--headless", "--backend=bitmap", "--frames=30", "--screenshot"]


def snippet(page, words):
    """The one block of code on a page of the manual that has these words."""
    blocks = re.findall(r"^```\w+\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)
    block, = (block for block in blocks if words in block)
    return block


def cached(build, name):
    return re.search(rf"^{name}:\w+=(.*)", (build / "CMakeCache.txt").read_text(), re.M)[1]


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

    def build_project(self, text, *options, wrapper=()):
        (self.folder / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.21)\nproject(user C)\n{text}")
        build = self.folder / "user build"
        self.call(*wrapper, "cmake", "-B", build, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options)
        self.call("cmake", "--build", build)
        return build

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

    def test_clang_builds_a_shared_library_with_no_pkg_config_and_no_glad(self):
        glad = shutil.copytree(ROOT / "build/src/gpu/generated", self.folder / "glad",
                               ignore=shutil.ignore_patterns("embedded_*"))
        build = self.folder / "library"
        self.call("cmake", "-S", ROOT, "-B", build, "-DBUILD_SHARED_LIBS=ON", "-DDIPTYCH_WERROR=ON",
                  "-DDIPTYCH_TESTS=OFF", "-DDIPTYCH_DEMOS=OFF", "-DDIPTYCH_BENCH=OFF",
                  f"-DDIPTYCH_GLAD_DIR={glad}", "-DDIPTYCH_GLAD=/bin/false",
                  "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON", CC="clang", PKG_CONFIG="false")
        self.call("cmake", "--build", build)
        prefix = self.install(build)
        shutil.rmtree(build)

        self.assert_usable(prefix)
        self.assertIn(f"libdiptych.so.{VERSION.split('.')[0]}", self.needed(self.folder / "first"))
        exported = self.call("nm", "-D", "--defined-only", "--format=just-symbols",
                             next(prefix.rglob("libdiptych.so")))
        linkers_own = {"__bss_start", "_edata", "_end"}
        self.assertEqual(sorted(set(exported.split()) - linkers_own),
                         (ROOT / "tests/api/symbols.txt").read_text().split())

    def test_with_every_option_off_it_links_only_the_c_library(self):
        prefix = self.install(ROOT / "build-minimal")
        flags = self.call("pkg-config", "--cflags", "--libs", "diptych",
                          PKG_CONFIG_PATH=self.pkg_config_path(prefix)).split()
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
    def assert_only_the_library_was_added(self, build):
        commands = json.loads((build / "compile_commands.json").read_text())
        user, = (entry for entry in commands if entry["file"].endswith("/first.c"))
        flags = [word for word in user["command"].split() if re.match("-[^Ico]", word)]
        self.assertEqual(flags, ["-ffast-math"])
        self.assertEqual(cached(build, "CMAKE_BUILD_TYPE"), "")
        for entry in commands:
            self.assertTrue(entry is user or re.search(r"/diptych(-sdl-host|-no-sdl)?\.dir/",
                                                       entry["command"]), entry["file"])
        self.call("cmake", "--install", build, "--prefix", "installed")
        self.assertFalse((self.folder / "installed").exists())

    def test_add_subdirectory(self):
        self.copy_sources("diptych")
        build = self.build_project(snippet("installing.md", "add_subdirectory"),
                                   "-DCMAKE_C_FLAGS=-ffast-math", "-DDIPTYCH_SDL=OFF",
                                   "-DDIPTYCH_MAPS=OFF", "-DDIPTYCH_TEXT=OFF",
                                   "-DDIPTYCH_IMAGE_CODECS=OFF")
        self.assert_only_the_library_was_added(build)
        self.assert_first_runs(build / "first")

    def test_fetch_content(self):
        origin = self.copy_sources("origin")
        self.call("git", "init", "--initial-branch=main", cwd=origin)
        self.call("git", "add", "--all", cwd=origin)
        self.call("git", "-c", "user.name=test", "-c", "user.email=test@example.org",
                  "-c", "commit.gpgsign=false", "commit", "--message=Copy", cwd=origin)
        text = re.sub(r"https://\S+", origin.as_uri(), snippet("installing.md", "FetchContent"))
        build = self.build_project(text, "-DCMAKE_C_FLAGS=-ffast-math")
        self.assert_only_the_library_was_added(build)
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
                         {"brotli", "freetype", "fribidi", "harfbuzz"})
        with self.subTest(route="pkg-config"):
            command = snippet("installing.md", "pkg-config").replace(
                "cc first.c -o first", "emcc first.c -o first.js -sSINGLE_FILE --embed-file=files")
            self.call("sh", "-c", command, PKG_CONFIG_PATH=self.pkg_config_path(prefix))
            self.assertEqual(json.loads(self.call("node", "first.js")), native)

        self.copy_sources("diptych")
        for route, options in {
            "find_package": [f"-DCMAKE_FIND_ROOT_PATH={prefix}"],
            "add_subdirectory": [f"-DDIPTYCH_ARCHIVES={ROOT / '.cache/archives'}",
                                 f"-DDIPTYCH_fribidi_SOURCE={ROOT / 'build-web/upstream/fribidi'}"],
        }.items():
            with self.subTest(route=route):
                build = self.build_project(snippet("installing.md", route) + embed, *options,
                                           wrapper=["emcmake"])
                self.assertEqual(json.loads(self.call("node", build / "first.js")), native)
                shutil.rmtree(build)


if __name__ == "__main__":
    unittest.main()
