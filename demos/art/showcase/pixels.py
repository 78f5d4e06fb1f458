"""Pixel art: the palette, and a picture that is drawn one pixel at a time.

The colours are those of daylight, since the demo multiplies them by its own light. Each ramp runs
from dark to light.
"""

import math

from paint import encode_png, lattice


def colors(codes):
    return [tuple(bytes.fromhex(code + "ff"))[:4] for code in codes.split()]


GRASS = colors("30484e 426456 567a5c 6e9060 8ea868 b8c67c")
LEAF = colors("16283a 1f4348 2b6352 43865a 6cac64 a8d47c")
PINE = colors("121f33 193746 225356 347464 559a78 8cc490")
BLOSSOM = colors("42264c 7d3c6c b85a88 e68aa6 fbbcc0 ffe8e0")
AMBER = colors("42222f 86383a c2583a e8893f f8bd5c ffe79a")
WOOD = colors("2a1c2c 4a2e36 70463e 996444 c08c58 e0b87c")
EARTH = colors("45323c 6a4c46 957058 b8926a d0ae7e e8cc9c")
STONE = colors("262840 484a64 6e7088 9898a8 c0bec4 e8e4dc")
WATER = colors("2c4c68 38667e 467e96 62a0b0 a4d4d8 e0f8f4")
ROOF = colors("361c32 682a3c 9c3e40 c85c48 e88a5c f8b880")
FIRE = colors("b8302c f0642c ffa030 ffd858 fff4b0 ffffff")
INK, CREAM, SKIN, BLUSH = colors("1a1428 fbeedd f8c8a0 e0907c")
CLEAR, SHADOW = (0, 0, 0, 0), (16, 20, 48, 88)


def shade(ramp, level):
    return ramp[min(max(math.floor(level), 0), len(ramp) - 1)]


def chance(x, y, seed=0):
    """A number from 0 to 1 that depends only on the arguments."""
    return (lattice(x + 131 * seed, y - 57 * seed) + 1) / 2


def disc(centre_x, centre_y, radius_x, radius_y=None):
    """The pixels of an ellipse, each with its place in it from -1 to 1."""
    radius_y = radius_y or radius_x
    for y in range(math.floor(centre_y - radius_y), math.ceil(centre_y + radius_y)):
        for x in range(math.floor(centre_x - radius_x), math.ceil(centre_x + radius_x)):
            u, v = (x + 0.5 - centre_x) / radius_x, (y + 0.5 - centre_y) / radius_y
            if u * u + v * v < 1:
                yield x, y, u, v


class Pixels:
    """Straight R, G, B, A. Drawing replaces pixels, and what falls outside is dropped."""

    def __init__(self, width, height, paint=None):
        self.width, self.height, self.dots = width, height, {}
        if paint:
            self.box(0, 0, width, height, paint)

    def put(self, x, y, paint):
        color = paint(x, y) if callable(paint) else paint
        if color and 0 <= x < self.width and 0 <= y < self.height:
            self.dots[x, y] = color

    def box(self, left, top, width, height, paint):
        for y in range(top, top + height):
            for x in range(left, left + width):
                self.put(x, y, paint)

    def sketch(self, text, key, left=0, top=0):
        """Draws rows of letters, which `key` turns into colours. A dot is no pixel."""
        for y, row in enumerate(text.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    self.put(left + x, top + y, key[letter])
        return self

    def draw(self, source, left=0, top=0):
        for (x, y), color in source.dots.items():
            self.put(left + x, top + y, color)
        return self

    def outline(self, color=INK):
        for x, y in list(self.dots):
            for beside in (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1):
                if beside not in self.dots:
                    self.put(*beside, color)
        return self

    def shadow(self, *ellipse):
        for x, y, _, _ in disc(*ellipse):
            if (x, y) not in self.dots:
                self.put(x, y, SHADOW)
        return self

    def save(self, file):
        rows = [
            bytes(value for x in range(self.width) for value in self.dots.get((x, y), CLEAR))
            for y in range(self.height)
        ]
        file.write_bytes(encode_png(self.width, 4, rows))


def sheet(pictures, columns):
    """Pictures of one size, row by row."""
    width, height = pictures[0].width, pictures[0].height
    whole = Pixels(width * columns, height * math.ceil(len(pictures) / columns))
    for i, picture in enumerate(pictures):
        whole.draw(picture, i % columns * width, i // columns * height)
    return whole


def numbered(ramp, **others):
    """A key for sketch(), in which digits are a ramp's colours."""
    return {**{str(i): color for i, color in enumerate(ramp)}, **others}
