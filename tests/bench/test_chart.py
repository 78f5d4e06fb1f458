"""tools/chart, on made-up results."""
import json
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

CHART = Path(__file__).resolve().parents[2] / "tools/chart"

PAGE = """\
| workload | one frame | Diptych ms | on one thread | fastest peer | peer ms | ratio |
|---|---|--:|--:|---|--:|--:|
| A | Discs \\| rings. | {} |
| `b` | No peer. | {} |
| C | Not run. | 1 | 2 | old | 3 | 4 |

GL renderer: {}

| workload | JSON field | value |
|---|---|--:|
| A | `tile_bytes` | {} |

| name | ratio |
|---|--:|
| A | prose |
"""


def row(workload: str, peer_ms: float | None, peer: str | None = "pixman", threads: int = 1,
        **more: float | str) -> str:
    """Unless `more` says otherwise, Diptych takes 1 ms, so `peer_ms` is also the ratio."""
    return json.dumps(dict(workload=workload, threads=threads, peer=peer, peer_threads=1,
                           diptych_ms=1, peer_ms=peer_ms) | more)


# Diptych is at its best on four threads, and the fastest peer is Blend2D on two.
CROWD = [row("A", peer_ms, peer, threads, peer_threads=peer_threads, diptych_ms=diptych_ms,
             tile_bytes=4.051)
         for threads, diptych_ms in [(1, 2), (4, 0.5), (8, 1)]
         for peer, peer_threads, peer_ms in [("pixman", 1, 9), ("blend2d", 2, 3),
                                             ("blend2d", 0, 5)]]


class Chart(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="diptych-test-")
        self.addCleanup(folder.cleanup)
        self.output = Path(folder.name) / "chart.svg"
        self.page = Path(folder.name) / "page.md"
        self.page.write_text(PAGE.format("? | ? | ? | ? | ?", "? | ? | ? | ? | ?", "old", "?"))

    def call(self, *lines: str, with_page: bool = False) -> subprocess.CompletedProcess[str]:
        options = ["--page", str(self.page)] if with_page else []
        return subprocess.run([CHART, "-o", self.output, *options], input="\n".join(lines),
                              text=True, capture_output=True)

    def draw(self, *lines: str) -> None:
        done = self.call(*lines)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.svg = ElementTree.parse(self.output).getroot()

    def styled(self, style: str) -> list[ElementTree.Element]:
        return [element for element in self.svg if style in element.get("class", "").split()]

    def words(self, style: str) -> list[str | None]:
        return [element.text for element in self.styled(style)]

    def test_bars_start_at_one_and_grow_by_the_logarithm(self) -> None:
        self.draw(row("A", 2), row("B", 8), row("C", 0.5))
        double, eightfold, half = [(float(bar.get("x")), float(bar.get("width")))
                                   for bar in self.styled("ahead") + self.styled("behind")]
        level, unit = double
        self.assertGreater(unit, 50)
        self.assertEqual(level, float(self.styled("level")[0].get("x")) + 0.5)
        self.assertEqual(eightfold, (level, 3 * unit))
        self.assertEqual(half, (level - unit, unit))

    def test_a_workload_is_set_against_its_fastest_peer_with_each_at_its_best(self) -> None:
        self.draw(*CROWD)
        self.assertEqual(self.words("value"), ["6.0×"])
        self.assertIn("Blend2D", self.words("note"))
        self.assertNotIn("pixman", self.words("note"))

    def test_the_page_gets_its_figures_and_keeps_the_rest(self) -> None:
        done = self.call(*CROWD, row("b", None, None, diptych_ms=7, gl_renderer="first"),
                         row("b", None, None, diptych_ms=1205.4, gl_renderer="last"), row("D", 2),
                         with_page=True)
        self.assertEqual(self.page.read_text(), PAGE.format(
            "0.500 | 2.00 | Blend2D | 3.00 | 6.0", "1205 | 1205 |  |  | ", "last", "4.05"))
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stderr, "keep their figures: C\n.*no row on the page: D\n")

    def test_a_missing_measure_is_refused_and_writes_nothing(self) -> None:
        before = self.page.read_text()
        done = self.call(row("A", 2), with_page=True)
        self.assertEqual((done.returncode, self.page.read_text()), (1, before))
        self.assertIn("A have no tile_bytes", done.stderr)
        self.assertFalse(self.output.exists())

    def test_rows_without_another_library_are_left_out(self) -> None:
        self.draw(row("A", None, None), row("B", 1, "smaller"), row("C", 1, "full-redraw"), "",
                  row("D", 2))
        self.assertEqual(self.words("name"), ["D"])

    def test_each_gl_renderer_has_a_section_and_a_later_row_wins(self) -> None:
        self.draw(row("G", 3, gl_renderer="<a> & b"), row("G", 4, gl_renderer="c"),
                  row("G", 5, gl_renderer="c"))
        self.assertEqual(self.words("heading"), ["On GL: <a> & b", "On GL: c"])
        self.assertEqual(self.words("value"), ["3.0×", "5.0×"])

    def test_bad_input_is_refused_and_writes_nothing(self) -> None:
        for line in ["| W1 | 2 |", "[]", "{}", row("B", 0), row("B", None)]:
            with self.subTest(line=line):
                done = self.call(row("A", 2), line)
                self.assertEqual(done.returncode, 1)
                self.assertIn(":2: not a line of diptych-bench --json", done.stderr)
        self.assertIn("no row", self.call().stderr)
        self.assertFalse(self.output.exists())


if __name__ == "__main__":
    unittest.main()
