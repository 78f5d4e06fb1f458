"""tools/gpu-report, and tools/chart on its reports, with stand-ins for the programs."""
import json
import sys
import unittest
from typing import Any
from xml.etree import ElementTree

from test_scripts import TOOLS, InFolder

ODD_NAME = 'Card "9" \\ <b>|\x1b[2J\n\xe9'
DESCRIBER = """
if sys.argv[1] not in {apis!r}:
    sys.exit("no such context")
sys.stdout.buffer.write("\\0".join([{kind!r}, {name!r}, "Maker", "4.60", ""]).encode("latin-1"))
"""
TEST = """
fails = (os.path.basename(sys.argv[0]), os.environ["DIPTYCH_GL_API"]) == {failing!r}
with open(os.environ["CK_XML_LOG_FILE_NAME"], "w") as log:
    log.write('<testsuites xmlns="http://check.sourceforge.net/ns"><suite><test result="%s">'
              "<id>alike</id><iteration>2</iteration><message>%s</message></test></suite>"
              "</testsuites>" % (("failure", "3 pixels differ") if fails else ("success", "")))
sys.exit(fails)
"""
BENCH = """
if sys.argv[1] == "--list-gl":
    print("G1\\nG3")
elif sys.argv[2] == {crashing!r}:
    os.kill(os.getpid(), 9)
else:
    print("a driver's chatter")
    print(json.dumps({{"workload": sys.argv[2], "threads": 1, "diptych_ms": 2,
                      "peer": "sdl2-opengl", "peer_threads": 1, "peer_ms": 9, "ratio": 4.5,
                      "gl_renderer": {name!r}}}))
"""
PAGE = "GL renderer: none\n\n| workload | Diptych ms | ratio |\n|---|--:|--:|\n| G3 | | |\n"


class GpuReport(InFolder):
    def report(self, *flags: str, **changes: Any) -> tuple[int, str]:
        facts = {"apis": ["core", "es"], "kind": "hardware", "name": "Card", "failing": None,
                 "crashing": None} | changes
        for target in self.call(TOOLS / "gpu-report", "--targets")[1].split():
            folder, body = {"describe-gl-driver": ("tests", DESCRIBER),
                            "diptych-bench": ("bin", BENCH)}.get(target, ("tests", TEST))
            program = f"#!{sys.executable} -S\nimport json, os, sys\n{body.format(**facts)}"
            self.write(f"build/{folder}/{target}", program).chmod(0o755)
        return self.call(TOOLS / "gpu-report", "--build", "build", *flags)

    def load(self, name: str = "gpu-report.json") -> Any:
        return json.loads((self.folder / name).read_text())

    def chart(self) -> tuple[str, str]:
        """What the chart printed, and the page."""
        page = self.write("page.md", PAGE)
        status, output = self.call(TOOLS / "chart", "gpu-report.json", "--page", page,
                                   "-o", "a.svg")
        self.assertEqual(status, 0, output)
        ElementTree.parse(self.folder / "a.svg")
        return output, page.read_text("utf-8")

    def test_a_report_has_every_result_and_fills_the_table(self) -> None:
        status, output = self.report()
        self.assertEqual(status, 0, output)
        self.assertNotIn("SOFTWARE", output)
        report = self.load()
        keys = "gl_renderer", "gl_version", "software", "passed"
        self.assertEqual([report[key] for key in keys], ["Card", "4.60", False, True])
        self.assertTrue(report["cpu"])
        self.assertEqual({test["api"] for test in report["tests"]}, {"core", "es"})
        self.assertEqual([row["workload"] for row in report["rows"]], ["G1", "G3"])
        page = self.chart()[1]
        self.assertIn("GL renderer: Card\n", page)
        self.assertIn("| G3 | 2.00 | 4.5 |", page)

        saved = self.folder / "gpu-report.json"
        saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.chart()[1], page)

    def test_a_drivers_strings_stay_text(self) -> None:
        output = self.report(name=ODD_NAME)[1]
        self.assertNotIn("\x1b", output)
        self.assertEqual(self.load()["gl_renderer"], ODD_NAME)
        self.assertIn('GL renderer: Card "9" \\\\ \\<b\\>\\| \\[2J \xe9\n', self.chart()[1])

    def test_a_software_driver_is_called_that(self) -> None:
        self.assertIn("SOFTWARE driver", self.report(kind="software")[1])
        self.assertIs(self.load()["software"], True)
        self.assertIn("software driver", self.chart()[0])

    def test_a_failed_test_and_a_crashed_workload_are_recorded_beside_the_rest(self) -> None:
        status, output = self.report(failing=("test-pictures-scenes", "es"), crashing="G1")
        self.assertEqual(status, 1)
        self.assertIn("pictures/scenes on es: FAILED: alike: 3 pixels differ", output)
        report = self.load()
        self.assertEqual([test["cases"] for test in report["tests"] if not test["passed"]],
                         [[{"name": "alike", "index": 2, "passed": False,
                            "message": "3 pixels differ"}]])
        self.assertIn("signal 9", report["workloads"][0]["error"])
        self.assertEqual([row["workload"] for row in report["rows"]], ["G3"])
        self.assertIn("failed", self.chart()[0])

    def test_one_api_is_enough_and_none_gives_no_report(self) -> None:
        status, output = self.report(apis=[])
        self.assertEqual(status, 1)
        self.assertIn("no such context", output)
        self.assertEqual(list(self.folder.glob("*.json")), [])
        self.assertEqual(self.report(apis=["es"])[0], 0)
        self.assertEqual({test["api"] for test in self.load()["tests"]}, {"es"})

    def test_only_a_file_that_is_named_is_replaced(self) -> None:
        mine = self.write("gpu-report.json", "mine")
        self.assertIn("Wrote gpu-report-2.json", self.report()[1])
        self.assertEqual(self.report("-o", "gpu-report.json", apis=[])[0], 1)
        self.assertEqual(mine.read_text(), "mine")
        self.report("-o", "gpu-report.json")
        self.assertEqual(self.load()["rows"], self.load("gpu-report-2.json")["rows"])

    def test_a_file_that_cannot_be_written_is_refused_before_the_run(self) -> None:
        for name in "missing/a.json", "build":
            self.assertEqual(self.report("-o", name), (1, f"gpu-report: cannot write {name}\n"))


if __name__ == "__main__":
    unittest.main()
