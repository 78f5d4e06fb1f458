#!/usr/bin/env python3
"""Paints the PNG files in demos/assets: all of them, or those whose names start with an argument.

It needs only Python 3.9, and gives the same pictures on every run. The build does not run it.
"""

import sys
from pathlib import Path

sys.dont_write_bytecode = True

import harbour
import legend
import pond

ASSETS = Path(__file__).resolve().parent.parent / "assets"

for name, picture in {**harbour.PICTURES, **pond.PICTURES, **legend.PICTURES}.items():
    if name.startswith(tuple(sys.argv[1:]) or ""):
        file = ASSETS / f"{name}.png"
        picture().save(file)
        print(f"{file.name}: {file.stat().st_size} bytes", flush=True)
