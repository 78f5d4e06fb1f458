"""tools/chart, on made-up results."""
import json
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

CHART = Path(__file__).resolve().parents[2] / "tools/chart"


def row(workload, ratio, peer="pixman", threads=1, **more):
    return json.dumps(dict(workload=workload, threads=threads, peer=peer, ratio=ratio, **more))


class Chart(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="diptych-test-")
        self.addCleanup(folder.cleanup)
        self.output = Path(folder.name) / "chart.svg"

    def call(self, *lines):
        return subprocess.run([CHART, "-o", self.output], input="\n".join(lines), text=True,
                              capture_output=True)

    def draw(self, *lines):
        done = self.call(*lines)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.svg = ElementTree.parse(self.output).getroot()

    def styled(self, style):
        return [element for element in self.svg if style in element.get("class", "").split()]

    def words(self, style):
        return [element.text for element in self.styled(style)]

    def test_bars_start_at_one_and_grow_by_the_logarithm(self):
        self.draw(row("A", 2), row("B", 8), row("C", 0.5))
        _legend, double, eightfold, half = [
            (float(bar.get("x")), float(bar.get("width"))) for bar in self.styled("single")]
        level, unit = double
        self.assertGreater(unit, 50)
        self.assertEqual(level, float(self.styled("level")[0].get("x")) + 0.5)
        self.assertEqual(eightfold, (level, 3 * unit))
        self.assertEqual(half, (level - unit, unit))

    def test_a_workload_is_set_against_its_fastest_peer(self):
        self.draw(row("A", 9), row("A", 3, "sdl2"), row("A", 15, threads=4), row("A", 5, "sdl2", 4))
        self.assertEqual(self.words("value"), ["5.0×", "3.0×"])
        self.assertIn("sdl2", self.words("note"))
        self.assertNotIn("pixman", self.words("note"))

    def test_rows_without_another_library_are_left_out(self):
        self.draw(row("A", None, None), row("B", 1, "smaller"), row("C", 1, "full-redraw"), "",
                  row("D", 2))
        self.assertEqual(self.words("name"), ["D"])

    def test_each_gl_renderer_has_a_section_and_a_later_row_wins(self):
        self.draw(row("G", 3, gl_renderer="<a> & b"), row("G", 4, gl_renderer="c"),
                  row("G", 5, gl_renderer="c"))
        self.assertEqual(self.words("heading"), ["On GL: <a> & b", "On GL: c"])
        self.assertEqual(self.words("value"), ["3.0×", "5.0×"])

    def test_bad_input_is_refused_and_writes_nothing(self):
        for line in ["| W1 | 2 |", "[]", "{}", row("B", 0), row("B", None)]:
            with self.subTest(line=line):
                done = self.call(row("A", 2), line)
                self.assertEqual(done.returncode, 1)
                self.assertIn(":2: not a line of diptych-bench --json", done.stderr)
        self.assertIn("no row", self.call().stderr)
        self.assertFalse(self.output.exists())


if __name__ == "__main__":
    unittest.main()
