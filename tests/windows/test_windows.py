"""Uses the Windows build under Wine, and compares its pictures with the native build's.

CTest names the build folder in BUILD, the DejaVu fonts in FONTS, and Wine's own folder.
"""
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = Path(os.environ["BUILD"])
NATIVE = ROOT / "build/bin"
FOLDER = "é-Ж-絵-🌱"  # As in sampler.c.
GL_LEVELS = 2


def run(*command: str | Path, cwd: Path = ROOT, status: int = 0) -> subprocess.CompletedProcess:
    done = subprocess.run(command, cwd=cwd, capture_output=True, stdin=subprocess.DEVNULL,
                          timeout=300)
    if done.returncode != status:
        output = (done.stdout + done.stderr).decode(errors="replace")
        raise AssertionError(f"{command} gave {done.returncode}:\n{output}")
    return done


def pixels(picture: str | Path, *options: str, channels: str = "rgba") -> bytes:
    found = run("convert", picture, *options, "-depth", "8", f"{channels}:-").stdout
    assert found, f"{picture} has no pixels"
    return found


def largest_difference(found: bytes, expected: bytes) -> int:
    assert len(found) == len(expected), "the sizes differ"
    assert len(set(expected)) > 100, "the reference is nearly blank"
    return 0 if found == expected else max(abs(a - b) for a, b in zip(found, expected))


class Zip(unittest.TestCase):
    """Everything here runs from CPack's zip, with no DLL of the build folder in reach."""

    @classmethod
    def setUpClass(cls) -> None:
        cls.work = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run("cpack", "-B", cls.work / "packed", cwd=BUILD)
        [archive] = (cls.work / "packed").glob("*.zip")
        with zipfile.ZipFile(archive) as opened:
            opened.extractall(cls.work / "with space")
        cls.prefix = cls.work / "with space" / archive.stem
        cls.viewer = cls.prefix / "bin/diptych-view.exe"
        cls.files = cls.work / FOLDER
        shutil.copytree(ROOT / "demos/assets/showcase", cls.files)
        shutil.copytree(ROOT / "tests/core/assets/image/fixtures", cls.files, dirs_exist_ok=True)
        shutil.copy(HERE / "packed.tmj", cls.files)
        shutil.copy(Path(os.environ["FONTS"]) / "DejaVuSans.ttf", cls.files / "шрифт.ttf")

    def assert_draws_alike(self, native: list[str | Path], windows: list[str | Path]) -> None:
        """Each command saves FOLDER/画.png."""
        pictures = []
        for command in native, ["wine", *windows]:
            run(*command, cwd=self.work)
            pictures.append(pixels(self.files / "画.png"))
            (self.files / "画.png").unlink()
        self.assertEqual(largest_difference(pictures[1], pictures[0]), 0)

    def test_a_program_for_msvc_reads_every_kind_of_file(self) -> None:
        manual = (ROOT / "docs/windows.md").read_text().split("```cmake\n")[1].split("```")[0]
        (self.work / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(game C CXX)\n"
            f'{manual}include("{HERE}/msvc/no_runtime.cmake")\n')
        shutil.copy(HERE / "sampler.c", self.work / "game.c")
        built = self.work / "msvc"
        run("cmake", "-S", self.work, "-B", built, "-DCMAKE_BUILD_TYPE=Release",
            "--toolchain", HERE / "msvc/toolchain.cmake", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", built)
        (self.files / "設定.ini").write_text(  # As Notepad saves it.
            "; Settings\n[diptych]\nbackend = bitmap\nheadless = on\nframes = 2\n"
            f"window = 500x300\nscreenshot = {FOLDER}/画.png\n", "utf-8-sig", newline="\r\n")
        self.assert_draws_alike([NATIVE / "windows-sampler"], [built / "game.exe"])

    def test_the_viewer_takes_any_name_as_an_argument(self) -> None:
        arguments = [f"{FOLDER}/hollow.tmx", "--out", f"{FOLDER}/画.png"]
        self.assert_draws_alike([NATIVE / "diptych-view", *arguments], [self.viewer, *arguments])

    def test_a_mistake_in_a_config_file_is_named(self) -> None:
        (self.files / "bad.ini").write_text("fps = 30\nno value\n")
        done = run("wine", self.viewer, "--config", f"{FOLDER}/bad.ini", "x.png", cwd=self.work,
                   status=2)
        self.assertIn(f"{FOLDER}/bad.ini:2: expected key = value", done.stderr.decode())

    def test_it_has_a_licence_for_each_library(self) -> None:
        rows = (ROOT / "cmake/upstream/archives.txt").read_text().splitlines()
        libraries = {row.split()[0] for row in rows if row and not row.startswith("#")}
        self.assertEqual({file.stem for file in (self.prefix / "share/diptych/licences").iterdir()},
                         libraries | {"cglm", "mingw-w64", "stb"})

    def test_mingw_builds_a_program_that_calls_sdl_and_includes_windows_h(self) -> None:
        (self.work / "both.c").write_text(
            "#include <windows.h>\n#include <SDL.h>\n#include <diptych/diptych.h>\n"
            "#include <diptych/sdl.h>\n#include <stdio.h>\n"
            'int main(void) { printf("%s %s", SDL_GetPlatform(), dip_version_string()); }\n')
        run("x86_64-w64-mingw32-gcc", "both.c", "-Wall", "-Werror", "-DSDL_MAIN_HANDLED",
            f"-I{self.prefix}/include", f"-I{self.prefix}/include/SDL2", f"-L{self.prefix}/lib",
            "-ldiptych", "-lSDL2", "-o", self.prefix / "bin/both.exe", cwd=self.work)
        self.assertRegex(run("wine", self.prefix / "bin/both.exe").stdout, rb"^Windows \d+\.\d+")


class Window(unittest.TestCase):
    """The showcase in a window, as the X server has it on its screen."""

    FRAMES = ["--frames", "30", "--vsync", "off"]

    @classmethod
    def setUpClass(cls) -> None:
        cls.work = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        server = cls.enterClassContext(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", cls.work,
             "-nolisten", "tcp", "-noreset", "-nocursor"], stdout=subprocess.PIPE, text=True))
        cls.addClassCleanup(server.terminate)
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        cls.addClassCleanup(cls.stop_wine)
        run(NATIVE / "diptych-demo-showcase", "--headless", "--backend", "bitmap", "--window",
            "960x540", *cls.FRAMES, "--screenshot", cls.work / "native.png")
        cls.expected = pixels(cls.work / "native.png", channels="rgb")

    @staticmethod
    def stop_wine() -> None:
        subprocess.run(["wineserver", "-k"], check=False)  # It fails if none is running.
        run("wineserver", "-w")

    def start_wine(self, dpi: int) -> None:
        """Wine reads the display and its density as it starts. Its services must get no pipe."""
        self.stop_wine()
        with open(Path(os.environ["WINEPREFIX"]) / "user.reg", "a", encoding="ascii") as registry:
            registry.write(f'\n[Control Panel\\\\Desktop]\n"LogPixels"=dword:{dpi:08x}\n')
        for command in ["wineserver", "-p60"], ["wineboot"]:
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def assert_shows(self, backend: str, points: str, tolerance: int) -> None:
        command = ["wine", BUILD / "bin/held-showcase.exe", "--backend", backend, "--window", points]
        with subprocess.Popen([*command, *self.FRAMES], cwd=ROOT, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as program:
            window = json.loads(program.stdout.readline())
            self.assertEqual(window["backend"], backend)
            self.assertTrue(window["dpi_aware"])
            self.assertRegex(window["area"], r"^960x540\+")
            for _ in range(20):  # The X server may be behind the program.
                screen = pixels(f"xwd:{self.work}/Xvfb_screen0", "-crop", window["area"],
                                channels="rgb")
                difference = largest_difference(screen, self.expected)
                if difference <= tolerance:
                    break
                time.sleep(0.25)
        self.assertLessEqual(difference, tolerance)
        self.assertEqual(program.returncode, 0)

    def test_both_backends_show_the_native_picture(self) -> None:
        self.start_wine(96)
        for backend, tolerance in ("bitmap", 0), ("gpu", GL_LEVELS):
            with self.subTest(backend):
                self.assert_shows(backend, "960x540", tolerance)
                done = run("wine", BUILD / "bin/diptych-demo-showcase.exe", "--backend", backend,
                           "--loop", "threaded", "--frames", "5", "--stats")
                self.assertNotIn(b"headless", done.stderr)
                self.assertEqual(json.loads(done.stdout)["backend"], backend)

    def test_a_scaled_display_gets_every_pixel(self) -> None:
        self.start_wine(144)
        for backend, tolerance in ("bitmap", 0), ("gpu", GL_LEVELS):
            with self.subTest(backend):
                self.assert_shows(backend, "640x360", tolerance)


if __name__ == "__main__":
    unittest.main()
