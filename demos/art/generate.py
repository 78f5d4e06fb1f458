#!/usr/bin/env python3
"""Makes the files in demos/assets: all of them, or those whose names start with an argument.

It needs only Python 3.9, and gives the same files on every run. The build does not run it.
"""

import sys
from pathlib import Path

sys.dont_write_bytecode = True

import harbour
import pond
import regatta
import showcase

ASSETS = Path(__file__).resolve().parent.parent / "assets"

PICTURES = {**harbour.PICTURES, **pond.PICTURES, **showcase.PICTURES}

for name, make in {**PICTURES, **regatta.TEXTS, **showcase.TEXTS}.items():
    if name.startswith(tuple(sys.argv[1:]) or ""):
        if name in PICTURES:
            file = ASSETS / f"{name}.png"
            make().save(file)
        else:
            file = ASSETS / name
            file.write_bytes(make().encode())
        print(f"{file.name}: {file.stat().st_size} bytes", flush=True)
