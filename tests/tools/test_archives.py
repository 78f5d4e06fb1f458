"""Getting and unpacking pinned archives, with a library made here and mocks of apt and curl."""
import hashlib
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class WithLibrary(unittest.TestCase):
    """A copy of the scripts, whose table has one library: upstream's archive and Debian's."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="diptych test-"))
        self.addCleanup(shutil.rmtree, self.folder)
        for name in "tools/get-archives", "cmake/upstream/Upstream.cmake":
            shutil.copy(ROOT / name, self.write(name))
        self.upstream, self.debian = self.pack("a-1.tar.gz"), self.pack("a_1.orig.tar.gz")
        self.pin((self.folder / "absent.tar.gz").as_uri())
        self.archives = self.folder / "archives"
        self.archives.mkdir()

    def write(self, name: str, text: str = "") -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def pack(self, name: str) -> Path:
        self.write("a-1/lib/a.c", f"old; /* {name} */")
        self.write("a-1/docs/a.txt")
        with tarfile.open(self.write(f"origin/{name}"), "w:gz") as archive:
            archive.add(self.folder / "a-1", "a-1")
        return self.folder / "origin" / name

    def hash(self, path: Path) -> str:
        return hashlib.sha256(path.read_bytes()).hexdigest()

    def pin(self, origin: str) -> None:
        self.write("cmake/upstream/archives.txt",
                   f"a {self.upstream.name} {self.hash(self.upstream)} {origin}\n"
                   f"a {self.debian.name}  {self.hash(self.debian)} debian:a\n")

    def call(self, *command: str, **options: object) -> tuple[int, str]:
        """The exit status, and all that was printed, on one line."""
        done = subprocess.run(command, cwd=self.folder, text=True, capture_output=True, **options)
        return done.returncode, " ".join((done.stdout + done.stderr).split())


class GetArchives(WithLibrary):
    def get(self, name: str = "a", in_apt: str = "", curl: str = "exit 22") -> tuple[int, str]:
        """Apt lists two revisions with the hash `in_apt`, and only the second can be downloaded."""
        self.write("etc/sources.list", "deb file:///origin stable main\n")
        mocks = {
            "apt-config": f"echo \"list='{self.folder}/etc/sources.list' parts=/nowhere/\"",
            "apt-cache": f"printf 'Version: 1-%s\\n {in_apt} 1 file\\n' 2 1",
            "apt-get": f'case "$*" in *update) ;; *a=1-1) cp "{self.debian}" . ;; *) exit 1 ;; esac',
            "curl": curl,
        }
        for program, body in mocks.items():
            self.write(f"mocks/{program}", f"#!/bin/bash\n{body}\n").chmod(0o755)
        return self.call("bash", "-c", f'PATH=$PWD/mocks:$PATH bash tools/get-archives archives {name}')

    def assert_folder_has(self, *archives: Path) -> None:
        self.assertEqual({file.name: file.read_bytes() for file in self.archives.iterdir()},
                         {file.name: file.read_bytes() for file in archives})

    def test_apt_comes_first_and_a_second_run_gets_nothing(self) -> None:
        self.assertEqual(self.get(in_apt=self.hash(self.debian))[0], 0)
        self.assert_folder_has(self.debian)
        self.assertEqual(self.get(), (0, ""))

    def test_upstream_serves_when_apt_has_another_version_and_replaces_a_damaged_file(self) -> None:
        self.write(f"archives/{self.debian.name}", "cut short")
        self.assertEqual(self.get(in_apt="0" * 64, curl=f'cp "{self.upstream}" "$6"')[0], 0)
        self.assert_folder_has(self.upstream)

    def test_a_download_with_a_wrong_hash_is_not_kept(self) -> None:
        status, output = self.get(curl='echo other >"$6"')
        self.assertEqual(status, 1)
        self.assertIn("a-1.tar.gz does not have the pinned SHA-256", output)
        self.assert_folder_has()

    def test_an_unknown_library_is_named(self) -> None:
        status, output = self.get("b")
        self.assertEqual(status, 1)
        self.assertIn("no library named 'b'", output)


class Unpacking(WithLibrary):
    def configure(self, *options: str) -> tuple[int, str]:
        self.write("CMakeLists.txt", """cmake_minimum_required(VERSION 3.21)
            project(user NONE)
            include(cmake/upstream/Upstream.cmake)
            diptych_upstream_source(a PATHS lib AMEND lib/a.c old "new; newer")
            file(READ ${source}/lib/a.c text)
            message("${text}")""")
        return self.call("cmake", "-B", "build", *options)

    def assert_refused(self, words: str, *options: str) -> None:
        status, output = self.configure(*options)
        self.assertEqual(status, 1)
        self.assertIn(words, output)

    def test_by_default_the_archive_is_downloaded_unpacked_and_amended_once(self) -> None:
        self.pin(self.upstream.as_uri())
        self.assertIn("new; newer; /* a-1.tar.gz */", self.configure()[1])
        self.assertFalse((self.folder / "build/upstream/a/docs").exists())
        self.upstream.unlink()
        self.write("build/upstream/a/lib/a.c", "as it was left")
        self.assertIn("as it was left", self.configure()[1])

    def test_a_named_folder_may_have_debians_archive(self) -> None:
        shutil.copy(self.debian, self.archives)
        self.assertIn("/* a_1.orig.tar.gz */", self.configure("-DDIPTYCH_ARCHIVES=archives")[1])

    def test_a_named_tree_is_used_as_it_is(self) -> None:
        self.assertIn("old; /*", self.configure("-DDIPTYCH_a_SOURCE=a-1")[1])

    def test_a_failed_download_names_the_other_ways(self) -> None:
        self.assert_refused("Set DIPTYCH_ARCHIVES to a folder that has a-1.tar.gz")

    def test_a_missing_archive_is_named_and_not_downloaded(self) -> None:
        self.pin(self.upstream.as_uri())
        self.assert_refused("has no a-1.tar.gz or a_1.orig.tar.gz", "-DDIPTYCH_ARCHIVES=archives")

    def test_a_wrong_hash_is_refused(self) -> None:
        shutil.copy(self.debian, self.archives / self.upstream.name)
        self.assert_refused(f"SHA-256 {self.hash(self.debian)}, but the pinned one is "
                            f"{self.hash(self.upstream)}", "-DDIPTYCH_ARCHIVES=archives")

    def test_a_tree_of_something_else_is_refused(self) -> None:
        self.assert_refused("not a source tree of a: it has no lib", "-DDIPTYCH_a_SOURCE=origin")


if __name__ == "__main__":
    unittest.main()
