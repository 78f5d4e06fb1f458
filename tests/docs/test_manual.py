"""The README, the manual and the headers' comments, held to the library that they describe.

The arguments are the command that compiles C, with the folders of all the headers that they use.
"""
import re
import subprocess
import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
HEADERS = sorted(ROOT.glob("include/diptych/*.h"))
COMPILER = sys.argv[1:]

# What cannot stand in a function: an include, a type, or a function whose brace begins a line.
DEFINITION = re.compile(r"^(?:#include|typedef).*\n|^\w(?:.*,\n)*.*\)\n\{\n(?:.*\n)*?\}", re.M)
QUOTE = re.compile(r"/\* From (demos/examples/\S+) \*/\n(.+)", re.S)
LINK = re.compile(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)')


def snippets(page):
    """Yields the first line's number and the text of each block of C."""
    text = page.read_text()
    for block in re.finditer(r"^```c\n(.*?)^```", text, re.M | re.S):
        yield text.count("\n", 0, block.start(1)) + 1, block[1]


def as_program(page):
    """A page as one C file. What follows a snippet's last definition goes in a function."""
    source = f'#include "{HERE / "context.h"}"\n'
    for line, code in snippets(page):
        cut = max((definition.end() for definition in DEFINITION.finditer(code)), default=0)
        source += f'#line {line} "{page}"\n{code[:cut]} bool snippet_{line}(void) {{ {code[cut:]}'
        source += "return true; }\n"
    return source


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_every_snippet_compiles(self):
        flags = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wno-unused",
                 "-Wno-unused-parameter", "-fsyntax-only", "-x", "c", "-"]
        pages = [page for page in PAGES if any(snippets(page))]
        self.assertGreater(len(pages), 10)
        for page in pages:
            with self.subTest(page=page.name):
                done = subprocess.run(COMPILER + flags, input=as_program(page), text=True,
                                      capture_output=True)
                self.assertEqual(done.returncode, 0, done.stderr)

    def test_the_readme_has_the_first_program_as_it_is_built(self):
        self.assertIn((ROOT / "demos/first.c").read_text(),
                      [code for _, code in snippets(ROOT / "README.md")])

    def test_every_example_is_quoted_as_it_is_built(self):
        quoted = set()
        for page in PAGES:
            for line, code in snippets(page):
                if quote := QUOTE.fullmatch(code):
                    quoted.add(ROOT / quote[1])
                    with self.subTest(page=page.name, line=line):
                        self.assertIn(quote[2], (ROOT / quote[1]).read_text())
        self.assertEqual(quoted, set(ROOT.glob("demos/examples/*.c")))

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in LINK.findall(prose(page)):
                with self.subTest(page=page.name, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_leads_to_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"](docs/{page.name})", prose(PAGES[0]))

    def test_every_name_that_is_mentioned_exists(self):
        text = "".join(header.read_text() for header in HEADERS)
        code = re.sub(r"/\*.*?\*/", "", text, flags=re.S)
        for shader in ("custom.glsl", "quad_fragment.glsl"):
            code += (ROOT / "src/gpu/shaders" / shader).read_text()
        known = set(re.findall(r"\w+", code))
        for file in PAGES + HEADERS:
            # A name that ends with an underscore stands for all that begin so.
            mentioned = set(re.findall(r"\b(?:dip|DIP)_\w*[^\W_]\b", file.read_text()))
            with self.subTest(file=file.name):
                self.assertEqual(mentioned - known, set())

    def test_every_function_states_its_failures_ownership_and_thread(self):
        text = "".join(header.read_text() for header in HEADERS)
        functions = re.findall(r"(/\*\*(?:(?!\*/).)*\*/\n)?^DIP_API [^(]*?(\w+)\(", text,
                               re.M | re.S)
        self.assertEqual(sorted(name for _, name in functions),
                         (ROOT / "tests/api/symbols.txt").read_text().split())
        for comment, name in functions:
            with self.subTest(function=name):
                self.assertRegex(comment, r"(?s)^/\*\* [^@]+@fails .+@ownership .+@thread .")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
