"""The programs of demos/embedding, used as a person would. PROGRAM names the one to test."""
import os
import struct
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path

PROGRAM = os.environ["PROGRAM"]
PATIENCE_SECONDS = 60
WATER = 0x13616E


class Example(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="diptych-test-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def assert_has_no_sdl(self) -> None:
        listing = subprocess.check_output(["readelf", "-W", "--dynamic", "--syms", PROGRAM],
                                          text=True)
        self.assertIn("libc.so", listing)
        self.assertEqual([word for word in listing.split() if "SDL" in word], [])


class Framebuffer(Example):
    FILLER = b"\xab"

    def paint(self, length: int, *flags: str, **variables: str) -> tuple[int, str, bytes]:
        """The exit status, the messages, and what a file of that length holds afterwards."""
        file = self.folder / "screen"
        file.write_bytes(self.FILLER * length)
        done = subprocess.run([PROGRAM, file, "--headless", "--frames=900", *flags], text=True,
                              env={**os.environ, **variables}, capture_output=True,
                              timeout=PATIENCE_SECONDS)
        return done.returncode, done.stderr, file.read_bytes()

    def picture(self, depth: int, *flags: str) -> bytes:
        status, messages, pixels = self.paint(320 * 240 * depth // 8, f"--depth={depth}", *flags)
        self.assertEqual(status, 0, messages)
        return pixels

    def paint_device(self, depth: int, channels: str) -> tuple[int, str, bytes]:
        return self.paint(336 * 480 * depth // 8, LD_PRELOAD=os.environ["MOCK"],
                          MOCK_FORMAT=f"{depth} {channels}")

    def test_after_fifteen_seconds_the_hand_points_right(self) -> None:
        for depth, word, margin, face, hand in [(32, "I", 0xFF000000, 0xFF104080, 0xFFFF6E3C),
                                                (16, "H", 0x0000, 0x1210, 0xFB67)]:
            with self.subTest(depth=depth):
                pixels = memoryview(self.picture(depth)).cast(word)
                self.assertEqual([pixels[y * 320 + x] for x, y in [(5, 5), (160, 60), (220, 120)]],
                                 [margin, face, hand])

    def test_painting_only_the_changes_leaves_the_whole_picture(self) -> None:
        self.assertTrue(self.picture(32) == self.picture(32, "--full-redraw"))

    def test_a_device_is_painted_in_its_own_layout_and_only_on_screen(self) -> None:
        xrgb = self.picture(32)
        xbgr = bytearray(xrgb)
        xbgr[0::4], xbgr[2::4] = xrgb[2::4], xrgb[0::4]
        for depth, channels, picture in [(32, "16 8 0", xrgb), (32, "0 8 16", xbgr),
                                         (16, "11 5 0", self.picture(16))]:
            with self.subTest(channels=channels):
                gap, row = self.FILLER * depth, 320 * depth // 8  # The gap is eight pixels.
                expected = self.FILLER * (336 * 240 * depth // 8) + b"".join(
                    gap + picture[y * row:(y + 1) * row] + gap for y in range(240))
                status, messages, memory = self.paint_device(depth, channels)
                self.assertEqual(status, 0, messages)
                self.assertTrue(memory == expected)

    def test_what_is_refused_is_explained_and_left_untouched(self) -> None:
        for (status, messages, memory), expected_status, cause in [
            (self.paint(320 * 240 * 4), 1, "not a framebuffer"),
            (self.paint(320 * 240 * 4, "--depth=16"), 1, "the file's size"),
            (self.paint(320 * 240 * 3, "--depth=24"), 2, "--depth is 16 or 32"),
            (self.paint_device(24, "16 8 0"), 1, "its pixels are not"),
            (self.paint_device(16, "10 5 0"), 1, "its pixels are not"),
        ]:
            with self.subTest(cause=cause):
                self.assertEqual((status, set(memory)), (expected_status, set(self.FILLER)))
                self.assertIn(cause, messages)

    def test_it_has_no_sdl(self) -> None:
        self.assert_has_no_sdl()


class InWindow(Example):
    """Each test has an X server of its own, whose screen is a file."""

    def spawn(self, *command: str, **options: object) -> subprocess.Popen:
        process = subprocess.Popen(command, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def setUp(self) -> None:
        super().setUp()
        server = self.spawn("Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir",
                            str(self.folder), "-nolisten", "tcp", "-noreset",
                            stdout=subprocess.PIPE, text=True)
        self.variables = {"PATH": os.environ["PATH"], "HOME": str(self.folder),
                          "DISPLAY": ":" + server.stdout.readline().strip(),
                          "DBUS_SESSION_BUS_ADDRESS": "disabled:", "LP_NUM_THREADS": "0"}

    def start(self, title: str, *flags: str) -> None:
        self.program = self.spawn(PROGRAM, *flags, env=self.variables, cwd=self.folder)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", title)
        self.xdotool("windowmove", self.window, "0", "0", "windowfocus", "--sync", self.window)

    def xdotool(self, *words: object) -> str:
        return subprocess.check_output(["xdotool", *map(str, words)], env=self.variables, text=True,
                                       timeout=PATIENCE_SECONDS).strip()

    def pixel(self, x: int, y: int) -> int:
        with open(self.folder / "Xvfb_screen0", "rb") as screen:  # It is in the XWD format.
            header = struct.unpack(">25I", screen.read(100))
            screen.seek(header[0] + 12 * header[19] + y * header[12] + x * 4)
            return int.from_bytes(screen.read(3), "little")

    def await_that(self, is_so: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_so():
            self.assertIsNone(self.program.poll(), "the program has ended")
            self.assertLess(time.monotonic(), deadline, "gave up waiting")
            time.sleep(0.02)

    def shows_lily(self, x: int, y: int) -> bool:
        return self.pixel(x, y) >> 16 > 200  # Its heart is yellow.

    def assert_escape_quits(self) -> None:
        self.xdotool("key", "Escape")
        self.assertEqual(self.program.wait(PATIENCE_SECONDS), 0)


class Glfw(InWindow):
    def test_the_lily_follows_a_click_in_a_resized_window(self) -> None:
        self.start("Diptych in GLFW")
        self.await_that(lambda: self.shows_lily(320, 180) and self.pixel(600, 300) == WATER)
        # The scale is 1.5, with margins above and below.
        self.xdotool("windowsize", self.window, 960, 720)
        self.await_that(lambda: self.shows_lily(480, 360) and self.pixel(900, 600) == WATER)
        self.assertEqual(self.pixel(900, 40), 0)
        self.xdotool("mousemove", 150, 500, "click", 1)
        self.await_that(lambda: self.shows_lily(150, 500) and self.pixel(480, 360) == WATER)
        self.assert_escape_quits()

    def test_it_has_no_sdl(self) -> None:
        self.assert_has_no_sdl()


class ImGui(InWindow):
    def await_title(self, title: str) -> None:
        self.await_that(lambda: self.xdotool("getwindowname", self.window) == title)

    def test_what_one_program_copies_another_pastes(self) -> None:
        for keys, title in [("p o n d ctrl+a ctrl+c End 1", "pond1"), ("2 ctrl+v", "2pond")]:
            self.start("Diptych with Dear ImGui", "--backend=bitmap", "--window=640x360")
            self.xdotool("mousemove", 200, 102, "click", 1, "key", "ctrl+a", *keys.split())
            self.await_title(title)

    def use(self, backend: str) -> None:
        self.start("Diptych with Dear ImGui", f"--backend={backend}")
        self.await_that(lambda: self.shows_lily(520, 200) and self.shows_lily(84, 195))

        # xdotool presses and releases at once, so both come between two frames.
        self.xdotool("mousemove", 36, 56, "click", 1)
        self.await_that(lambda: self.pixel(520, 200) == WATER)

        self.xdotool("mousemove", 200, 102, "click", 1, "key", "ctrl+a")
        self.xdotool("type", "--delay", 0, "Pond2x")
        self.xdotool("key", "--delay", 0, "BackSpace", "Left", "space", "Return")
        self.await_title("Pond 2")

        self.xdotool("mousemove", 200, 28, "mousedown", 1, "mousemove", 800, 328, "mouseup", 1)
        self.await_that(lambda: self.shows_lily(684, 495) and self.pixel(84, 195) == WATER)
        self.assert_escape_quits()

    def test_it_takes_clicks_keys_and_drags_on_the_bitmap_backend(self) -> None:
        self.use("bitmap")

    def test_it_takes_clicks_keys_and_drags_on_the_gpu_backend(self) -> None:
        self.use("gpu")


if __name__ == "__main__":
    unittest.main()
