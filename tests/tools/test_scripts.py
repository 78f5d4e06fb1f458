"""The scripts in tools/, on planted faults and on a mock package manager."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "tools"


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="diptych-test-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, text=""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def call(self, *command, **options):
        """The exit status, and all that was printed."""
        done = subprocess.run(command, cwd=self.folder, text=True, capture_output=True, **options)
        return done.returncode, done.stdout + done.stderr


class CheckIncludes(InFolder):
    def check(self, source, include):
        for module in ("core/base", "core/scene", "core/assets", "bitmap", "gpu", "present"):
            self.write(f"src/{module}/a.h")
        self.write("include/diptych/a.h")
        self.write("tests/support/a.h")
        planted = self.write(source, f"/* A file. */\n# include {include}\n")
        outcome = self.call(TOOLS / "check-includes", self.folder)
        planted.unlink()
        return outcome

    def test_includes_that_point_the_right_way_pass(self):
        for source, include in [
            ("src/core/scene/b.c", '"core/base/a.h"'),
            ("src/bitmap/b.c", '"core/assets/a.h"'),
            ("src/bitmap/b.c", "<immintrin.h>"),
            ("src/gpu/b.c", "<glad/gl.h>"),
            ("src/present/backend.c", '"gpu/a.h"'),
            ("src/present/hosts/sdl/b.c", "<SDL.h>"),
            ("demos/b.c", "<diptych/a.h>"),
        ]:
            with self.subTest(source=source, include=include):
                self.assertEqual(self.check(source, include), (0, ""))

    def test_each_planted_fault_is_named(self):
        for source, include, fault in [
            ("src/core/base/b.c", '"core/scene/a.h"', "may not include src/core/scene"),
            ("src/core/frame/b.h", '"../assets/a.h"', "may not include src/core/assets"),
            ("src/core/assets/b.c", '"present/a.h"', "may not include src/present"),
            ("src/core/scene/b.c", "<glad/gl.h>", "no GL header"),
            ("src/core/scene/b.c", "<SDL2/SDL.h>", "no SDL header"),
            ("src/core/scene/b.c", "<arm_neon.h>", "no SIMD header"),
            ("src/bitmap/b.c", '"gpu/a.h"', "may not include src/gpu"),
            ("src/gpu/b.c", "<bitmap/a.h>", "may not include src/bitmap"),
            ("src/present/hosts/sdl/b.c", '"gpu/a.h"', "only src/present/backend.c"),
            ("include/diptych/b.h", '"core/base/a.h"', "may not include src/core/base"),
            ("demos/gpu/b.c", '"../../src/core/base/a.h"', "may not include src/core/base"),
            ("bench/b.c", '"support/a.h"', "may not include tests/support/a.h"),
        ]:
            with self.subTest(source=source, include=include):
                status, output = self.check(source, include)
                self.assertEqual(status, 1)
                self.assertIn(f"{source}:2: ", output)
                self.assertIn(fault, output)

    def test_a_folder_with_no_rule_is_a_fault(self):
        self.assertIn("in no module", self.check("src/extras/b.c", "<stdio.h>")[1])

    def test_a_name_for_two_types_is_a_fault(self):
        self.write("src/bitmap/job.h", "typedef struct Job {\n    int band;\n} Job;\n")
        self.write("src/gpu/job.h", "typedef struct Job Job;\n")
        self.assertEqual(self.check("src/gpu/b.c", "<stdio.h>"), (0, ""))
        self.write("src/gpu/job.h", "/* A file. */\nenum Job {\n    UPLOAD\n};\n")
        status, output = self.check("src/gpu/b.c", "<stdio.h>")
        self.assertEqual(status, 1)
        self.assertIn("src/gpu/job.h:2: Job already names a type in src/bitmap/job.h", output)


class CheckSymbols(InFolder):
    def check(self, code):
        self.write("a.c", code)
        self.assertEqual(self.call("cc", "-fPIC", "-c", "a.c"), (0, ""))
        self.assertEqual(self.call("ar", "rc", "a.a", "a.o"), (0, ""))
        return self.call(TOOLS / "check-symbols", "a.a")

    def test_prefixed_functions_and_constant_tables_pass(self):
        code = 'static const char *const words[] = {"a"}; const void *dip_f(void) { return words; }'
        self.assertEqual(self.check(code), (0, ""))

    def test_each_planted_fault_is_named(self):
        for code, fault in [
            ("void helper(void) {}", "a.o: helper is external"),
            ("const int limit = 1;", "a.o: limit is external"),
            ("int dip_count = 1;", "a.o: dip_count is a writable global"),
            ("int dip_f(void) { static int calls; return ++calls; }", "is a writable global"),
            ("_Thread_local int dip_count;", "is a writable global"),
            ("", "no symbols"),
        ]:
            with self.subTest(code=code):
                status, output = self.check(code)
                self.assertEqual(status, 1)
                self.assertIn(fault, output)


class CheckApi(InFolder):
    HEADER = """#include <stddef.h>
#define DIP_API
#define DIP_MOST 8
typedef enum dip_kind {
    DIP_KIND_A = 0
} dip_kind;
typedef struct dip_thing {
    int x, y;
} dip_thing;
DIP_API int dip_use(const dip_thing *thing);
"""

    def setUp(self):
        super().setUp()
        for name in "symbols", "values", "types":
            self.write(f"tests/api/{name}.txt")
        self.assertEqual(self.check("", "", "--add"), (0, ""))

    def check(self, old, new, *flags):
        self.write("include/diptych/a.h", self.HEADER.replace(old, new))
        return self.call(TOOLS / "check-api", *flags, self.folder)

    def test_a_parameter_may_be_renamed(self):
        self.assertEqual(self.check("*thing", "*other"), (0, ""))

    def test_what_is_new_fails_until_it_is_listed(self):
        grown = "DIP_KIND_A = 0", "DIP_KIND_A = 0,\n    DIP_KIND_B = 1"
        self.assertIn("not yet listed by tools/check-api --add: DIP_KIND_B", self.check(*grown)[1])
        self.assertEqual(self.check(*grown, "--add"), (0, ""))
        self.assertEqual(self.check(*grown), (0, ""))

    def test_each_planted_break_is_named_and_cannot_be_added(self):
        for old, new, line in [
            ("dip_use", "dip_employ", "dip_use"),
            ("const dip_thing", "dip_thing", "dip_use: int (const dip_thing *)"),
            ("A = 0", "A = 1", "DIP_KIND_A = 0"),
            ("MOST 8", "MOST 4", "DIP_MOST = 8"),
            ("x, y", "y, x", "dip_thing.x: int at 0"),
            ("x, y", "x, y, z", "dip_thing: size 8"),
        ]:
            with self.subTest(new=new):
                status, output = self.check(old, new, "--add")
                self.assertEqual(status, 1)
                self.assertIn(f"removed or changed: {line}\n", output)


class Require(InFolder):
    """Runs with nothing on PATH but a shell and the mocks."""

    def require(self, *groups, **mocks):
        for name, body in mocks.items():
            self.write(name.replace("_", "-"), f"#!/bin/sh\n{body}\n").chmod(0o755)
        for name in ("bash", "env"):
            (self.folder / name).symlink_to(shutil.which(name))
        return self.call(TOOLS / "require", *groups, env={"PATH": str(self.folder)})

    def on_debian(self, *groups, lacking="", user=0, **mocks):
        query = f'case " {lacking} " in *" $4 "*) exit 1 ;; esac; echo installed'
        return self.require(*groups, dpkg_query=query, apt_get='echo "apt-get $*"',
                            id=f"echo {user}", **mocks)

    def test_nothing_happens_when_nothing_is_missing(self):
        self.assertEqual(self.on_debian("build", "test"), (0, ""))

    def test_only_what_the_groups_lack_is_installed_after_an_update(self):
        status, output = self.on_debian("build", "gl", lacking="cmake libegl1 weston")
        self.assertEqual(status, 0)
        self.assertRegex(output, r"^Installing .*: cmake libegl1\n"
                                 r"apt-get .* update\napt-get .* install .* cmake libegl1\n$")

    def test_an_ordinary_user_goes_through_sudo(self):
        _, output = self.on_debian("build", lacking="cmake", user=1000, sudo='echo "sudo $*"')
        self.assertRegex(output, r"\nsudo .* update\nsudo .* cmake\n$")

    def test_without_sudo_the_command_for_root_is_given(self):
        status, output = self.on_debian("build", lacking="cmake", user=1000)
        self.assertEqual(status, 1)
        self.assertIn("apt-get install cmake", output)

    def test_another_system_is_told_what_to_install(self):
        status, output = self.require("format", "window", "gl", Xvfb="", xauth="", xdotool="")
        self.assertEqual(status, 1)
        self.assertEqual([line.split()[2] for line in output.splitlines()[1:]],
                         ["weston", "clang-format"])

    def test_another_system_leaves_libraries_compilers_and_fonts_to_cmake(self):
        self.assertEqual(self.require("build", "gl", "bench", cmake=""), (0, ""))

    def test_a_header_counts_though_it_needs_a_search_path_of_its_own(self):
        self.write("include/freetype2/ft2build.h", "#include <freetype/config/ftheader.h>\n")
        compiler = (f'PATH="{os.environ["PATH"]}" '
                    f'exec cc -nostdinc -I "{self.folder}/include" "$@"')
        _, output = self.on_debian("build", lacking="libfreetype-dev libthai-dev", cc=compiler)
        self.assertRegex(output, r"^Installing .*: libthai-dev\n")


if __name__ == "__main__":
    unittest.main()
