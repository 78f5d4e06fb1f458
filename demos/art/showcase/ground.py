"""The tileset of the ground. A terrain has a tile for each choice of the corners that it covers."""

import itertools
import math
import random

from paint import noise, smooth

from .pixels import (BLOSSOM, CREAM, EARTH, FIRE, GRASS, LEAF, SHADOW, STONE, WATER, WOOD, Pixels,
                     chance, disc, numbered, shade)
from .tiled import Tileset

CELL = 16
COBBLES = [(2, 2), (8, 3), (13, 1), (4, 8), (10, 8), (15, 6), (1, 13), (7, 13), (13, 12)]


def cover(corners, variant):
    """How far inside the terrain a pixel is: above zero is in. Variants agree along their edges."""

    def depth(x, y):
        u, v = (min(max(value + 0.5, 0), CELL) / CELL for value in (x, y))
        across, down = (u + smooth(0, 1, u)) / 2, (v + smooth(0, 1, v)) / 2
        top = corners[0] + (corners[1] - corners[0]) * across
        bottom = corners[2] + (corners[3] - corners[2]) * across
        wobble = math.sin(math.pi * u) * math.sin(math.pi * v) * noise(x / 5 + 9 * variant, y / 5)
        return top + (bottom - top) * down - 0.5 + 0.2 * wobble * (sum(corners) < 4)

    return depth


def scatter(picture, seed, count, marks, key, where=lambda x, y: True):
    dice = random.Random(seed)
    for _ in range(count):
        x, y, mark = dice.randrange(13), dice.randrange(14), dice.choice(marks)
        if where(x + 1, y + 1):
            picture.sketch(mark, key, x, y)
    return picture


def grass(variant):
    marks = ["4.4 .2.", "4 2", ".4. 242", "2.2", "..4 4.2 2..", "4"]
    return scatter(Pixels(CELL, CELL, GRASS[3]), variant, 2 + variant % 4, marks, numbered(GRASS))


def moss(depth, variant):

    def paint(x, y):
        return GRASS[2] if depth(x, y + 5 * chance(x, 0, 3) - 2.5) + 0.1 * (x % 2) > 0.05 else None

    return scatter(Pixels(CELL, CELL, paint), variant + 20, 5, ["3.3 .1.", "3 1", "1.1", ".3 31"],
                   numbered(GRASS), lambda x, y: depth(x, y) > 0.2)


def path(depth, variant):

    def inside(x, y):
        return depth(x, y) + 0.2 * (chance(x, y % CELL // 2, 5) - 0.5) > 0

    def paint(x, y):
        if not inside(x, y):
            return GRASS[4] if inside(x, y - 1) else GRASS[2] if inside(x, y + 1) else None
        return EARTH[2] if not inside(x, y - 1) or depth(x, y) < 0.1 else EARTH[3]

    return scatter(Pixels(CELL, CELL, paint), variant + 40, 5,
                   ["44", "54 22", "2", "444", "22", "4"], numbered(EARTH),
                   lambda x, y: depth(x, y) > 0.25)


def paving(depth, variant):
    stones = [(x + i, y + j) for x, y in COBBLES for i in (-16, 0, 16) for j in (-16, 0, 16)]

    def stone_at(x, y):
        return min(stones, key=lambda at: abs(at[0] - x)**3 + abs(at[1] - y)**3)

    def paint(x, y):
        stone = stone_at(x, y)
        if depth(*stone) < 0:
            return None
        if stone_at(x, y + 1) != stone or stone_at(x + 1, y) != stone:
            return GRASS[1] if chance(x // 3, y // 3, variant) < 0.3 else STONE[2]
        return STONE[4] if stone_at(x, y - 1) != stone and chance(*stone) < 0.7 else STONE[3]

    return Pixels(CELL, CELL, paint)


def water(depth, variant, phase):

    def paint(x, y):
        if depth(x, y) < 0:
            if depth(x, y + 1) >= 0 or depth(x, y - 1) >= 0:
                return GRASS[4]
            return GRASS[1] if max(depth(x - 1, y), depth(x + 1, y)) >= 0 else None
        below_edge = next((k for k in range(1, 8) if depth(x, y - k) < 0), 9)
        if below_edge <= 4:  # The far bank shows its face.
            earth = EARTH[2 if x % 4 and below_edge < 4 else 1]
            return GRASS[1] if below_edge <= 1 + (x % 3 == 0) else earth
        shore = min(depth(x, y), depth(x, y - 4))
        lap = 0.07 + 0.05 * math.sin(math.tau * (phase / 4 + (x + y) / CELL))
        if shore < lap:
            return WATER[4]
        return WATER[3] if shore < 0.24 + 0.05 * ((x + y) % 2) else WATER[2]

    picture, dice = Pixels(CELL, CELL, paint), random.Random(variant)
    for i in range(3):
        x, y, age = dice.randrange(2, 12), 5 * i + dice.randrange(4), (phase + i + variant) % 4
        if min(depth(x, y), depth(x, y - 5)) > 0.3:
            picture.box(x - age % 2, y, (2, 5, 3, 0)[age], 1, WATER[4 if age == 1 == i else 3])
    return picture


def bridge(row):
    """The deck is two cells deep, and a third holds its piles and its shadow."""
    whole = Pixels(CELL, 3 * CELL)
    whole.box(0, 3, CELL, 27, lambda x, y: shade(
        WOOD, 2 if x % 4 == 3 else 4 - (chance(x, y // 3) < 0.2)))
    whole.box(0, 30, CELL, 3, lambda x, y: WOOD[2 if y == 30 else 1])
    whole.box(0, 33, CELL, 6, SHADOW)
    whole.sketch("210 210 210 110 www", numbered(WOOD, w=WATER[4]), 6, 33)
    return Pixels(CELL, CELL).draw(whole, 0, -CELL * row)


def lily_pads(variant):
    picture = Pixels(CELL, CELL)
    for centre in [(5, 5, 4.2, 2.8), (11, 11, 3.4, 2.4)][variant == 2:]:
        for x, y, u, v in disc(*centre):
            if not (u > 0.1 and abs(v + 0.4 * u) < 0.22):
                picture.put(x, y, LEAF[4 if v < 0.3 else 3])
                picture.put(x, y + 1, WATER[1])
    return picture.sketch("..5.. 45554 .3f3." * (variant == 0), numbered(BLOSSOM, f=FIRE[3]), 2, 2)


def tileset():
    tiles = Tileset("ground", 16)
    for variant in range(8):
        tiles.add("grass", grass(variant))
    for i, petal in enumerate([CREAM, FIRE[3], BLOSSOM[4], WATER[4]] * 2):
        key = numbered(GRASS, p=petal, o=FIRE[2])
        tiles.add("flowers", scatter(Pixels(CELL, CELL), 71 + i, 3,
                                     [".p. pop .p.", "p 1", "p.. 1.p ..1"], key))
    for variant in range(3):
        tiles.add("tufts", scatter(Pixels(CELL, CELL), 80 + variant, 3,
                                   [".5.. 54.5 4344 1211", "5.5 4.4 121"], numbered(GRASS)))
        tiles.add("petals", scatter(Pixels(CELL, CELL), 90 + variant, 6, ["4", "43", "3"],
                                    numbered(BLOSSOM)))
        tiles.add("lily pads", lily_pads(variant))
    for row, floor in enumerate([[(0, 8, 16, 8)], [(0, 0, 16, 12)], []]):
        tiles.add(("bridge", row), bridge(row), floor=floor)

    for terrain in moss, path, paving, water:
        name = terrain.__name__
        for corners in list(itertools.product((0, 1), repeat=4))[1:]:
            for variant in range(4 if all(corners) else 2):
                depth = cover(corners, variant)
                if terrain is water:
                    wet = [(i % 2 * 8, i // 2 * 8, 8, 8) for i in range(4) if corners[i]]
                    number = tiles.add((name, corners),
                                       *(water(depth, variant, phase) for phase in range(4)),
                                       solid=[(0, 0, CELL, CELL)] if all(corners) else wet)
                else:
                    number = tiles.add((name, corners), terrain(depth, variant))
                tiles.terrains.setdefault(name, {})[number] = corners
    return tiles
