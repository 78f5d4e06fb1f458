"""The tilesets of what stands on the ground: trees, smaller props and the cottage."""

import math
import random

from paint import noise

from .pixels import (AMBER, BLOSSOM, CREAM, EARTH, FIRE, GRASS, INK, LEAF, PINE, ROOF, STONE, WATER,
                     WOOD, Pixels, chance, disc, numbered, shade)
from .tiled import Tileset


def foliage(picture, ramp, lobes, seed):
    """Each lobe is lit as a ball from the top left, one sprig of leaves at a time."""
    dice = random.Random(seed)
    top, bottom = min(y - r for _, y, r in lobes), max(y + r for _, y, r in lobes)
    for centre_x, centre_y, radius in lobes:
        for x, y, _, _ in disc(centre_x, centre_y + 1, radius, radius * 0.85):
            picture.put(x, y, ramp[1])
        sprigs = [(x + dice.uniform(-1, 1), y + dice.uniform(-1, 1), u, v)
                  for x, y, u, v in disc(centre_x, centre_y, radius - 1, radius * 0.85 - 1)
                  if y % 3 == 0 and (x + y // 3 * 2) % 4 == 0]
        for at_x, at_y, u, v in reversed(sprigs):
            level = 3.7 - 0.6 * u - 1.1 * v - 1.5 * (at_y - top) / (bottom - top)
            level += dice.uniform(-0.4, 0.4)
            for x, y, p, q in disc(at_x, at_y, 2.9, 2.4):
                picture.put(x, y, shade(ramp, max(1, level + 0.3 - 0.7 * q - 0.3 * p)))
    return picture


def trunk(picture, top):
    for y in range(top, 74):
        half = 3.2 + max(0, y - 66)**2 / 14
        for x in range(round(32 - half), round(32 + half)):
            if y < 72 or (x + 1) % 5 > 1:
                level = 2.7 - (x - 32) / half + 0.7 * noise(x, y / 4) - (y < 61)
                picture.put(x, y, shade(WOOD, max(1, level)))
    return picture.outline(WOOD[0])


def broadleaf(ramp, seed):
    dice = random.Random(seed)
    lobes = [(26, 21, 11), (37, 18, 10), (20, 28, 11), (44, 28, 11), (14, 41, 10), (50, 41, 10),
             (32, 34, 13), (23, 47, 10), (41, 47, 10)]
    lobes = [(x + dice.uniform(-2, 2), y + dice.uniform(-2, 2), r) for x, y, r in lobes]
    crown = foliage(Pixels(64, 80), ramp, lobes, seed).outline(ramp[0])
    return trunk(Pixels(64, 80), 50).draw(crown).shadow(33, 71, 22, 8)


def pine(tiers, seed):
    crown = Pixels(64, 80)
    for tier in range(tiers):
        hem, reach = 62 - 10 * tier, 4 + 3.3 * (tiers - tier)
        for x in range(round(32 - reach), round(32 + reach)):
            across = (x + 0.5 - 32) / reach
            first = round(hem - 17 + 14 * abs(across)**0.85)
            last = round(hem + 2 - 3 * across**2 - (0, 1, 3, 1)[(x + tier + seed) % 4])
            for y in range(first, last + 1):
                needles = 0.7 * noise((x - across * (y - hem)) / 1.4, y / 5 + seed)
                crown.put(x, y, shade(PINE, max(1, 3.5 - 1.2 * across + (y - hem) / 7 + needles)))
            for y in last + 1, last + 2:
                if (x, y) in crown.dots:
                    crown.put(x, y, PINE[1])
    return trunk(Pixels(64, 80), 58).draw(crown.outline(PINE[0])).shadow(33, 71, 18, 7)


def trees():
    tiles, solid = Tileset("trees", 4, foot=8), [(26, 66, 12, 7)]
    kinds = [("oak", LEAF)] * 3 + [("cherry", BLOSSOM), ("maple", AMBER)]
    for seed, (name, ramp) in enumerate(kinds):
        tiles.add(name, broadleaf(ramp, seed), solid=solid)
    for seed, tiers in enumerate((5, 5, 4)):
        tiles.add("pine", pine(tiers, seed), solid=solid)
    return tiles


# Props are 32x40, and stand on the point (16, 36).


def prop(text, key, shadow=6):
    rows = text.split()
    picture = Pixels(32, 40).sketch(text, key, 16 - len(rows[0]) // 2, 36 - len(rows))
    return picture.outline().shadow(16, 36, shadow, 2.5)


def bush(seed, berry):
    lobes = [(13, 26, 6), (20, 27, 6), (9, 32, 5), (23, 32, 5), (16, 32, 6)]
    picture = foliage(Pixels(32, 40), LEAF, lobes, seed)
    for x, y in list(picture.dots):
        if berry and chance(x, y, seed) < 0.045 and y < 33:
            picture.box(x, y, 2, 1, berry)
    return picture.outline(LEAF[0]).shadow(16, 36, 13, 4)


def stone(half_width, height, seed, rune=""):
    picture = Pixels(32, 40)
    for x, y, u, v in disc(16, 34, half_width * 1.5, height * 1.1):
        edge = 1 + 0.3 * noise(x / 4, y / 4 + seed)
        if y < 37 - abs(u) * 3 and abs(u * 1.5)**3 + abs(v * 1.1)**3 < edge:
            level = 2.5 - 1.7 * u - 1.5 * v + 0.7 * noise(x / 3 + seed, y / 3)
            mossy = noise(x / 3 - seed, y / 2.5) + v > 0.1
            picture.put(x, y, shade(GRASS if mossy else STONE, min(max(level, 1), 4)))
    picture.sketch(rune, {"#": WATER[5]}, 14, 20)
    return picture.outline(STONE[0]).shadow(17, 36, half_width + 3, 3)


def reeds(sway):
    picture = Pixels(32, 40)
    for root, height, lean in (11, 9, -2), (14, 15, -1), (16, 11, 0), (18, 17, 1), (21, 10, 3):
        for i in range(height):
            x = root + round((lean + sway) * (i / height)**2)
            head = height > 12 and i >= height - 4
            picture.box(x, 36 - i, 1 + head, 1, WOOD[3] if head else shade(GRASS, 1 + i / 2.5))
    return picture


def fence():
    picture = Pixels(32, 40)
    picture.box(8, 28, 16, 4, lambda x, y: WOOD[(1, 5, 3, 0)[y - 28]])
    post = Pixels(32, 40).sketch("55 " + "43 " * 8 + "32", numbered(WOOD), 15, 26)
    return picture.draw(post.outline(WOOD[0]))


def boat():
    picture = Pixels(32, 40)
    for drop, level in (3, 1), (2, 2), (1, 3), (0, 5):
        for x, y, u, v in disc(16, 29, 14, 6):
            if abs(v) < 1 - abs(u)**2.5:
                hollow = drop == 0 and abs(v) < 0.72 - abs(u)**2.5
                seat = x in (10, 11, 19, 20, 21)
                picture.put(x, y + drop, WOOD[(4 if seat else 1 + (v > -0.2)) if hollow else level])
    return picture.outline(WOOD[0]).shadow(16, 35, 14, 4)


TORCH = "d.dd.d cdccdb cbbbba .bbaa. ..43.. ..32.. ..43.. ..cb.. " + "..43.. " * 6 + ".d43b. dccbba"
BEACON = """
    ..5..0101001010..4.. .555501001100104443. .554444444444443332. ..4333333333332221..
    ...33232232232211... .....2221111111..... .......443321....... .......433221.......
    .......4fe221....... .......4ee221....... .......433221....... .......4332g1.......
    .....5544444332..... .....4333332gg1..... ..5544444444444332.. ..4433333333333321..
    ..3g22122221222111.. ..gg22122221222gg1.."""
BARREL = """..444444.. .43222234. .44333344. .34444432. .cbbbbaaa. 3434332321 3434332321 3434332321
            .cbbbbaaa. .34332321. ..222211.."""
SIGN = """.....43..... 5555555554.. 43131131334. 433333333333 43113131332. 2222222222.. .....21.....
          .....43..... .....43..... .....43..... .....32....."""
RUNES = [".#. #.# .#. .#. ##.", "#.# .#. #.# ... .#.", "##. #.# ##. #.. #.#"]
STUMP = "..555555.. .54433445. .45444453. .33555532. .34232321. 3342323211 32.232..11"
TOADSTOOLS = "..554...... .55443..... 4544333.... ..cc....54. ..cc...4433 ..cc....c.. ..cc....c.."


def props():
    tiles = Tileset("props", 8, foot=4)
    wood = numbered(WOOD, a=STONE[1], b=STONE[2], c=STONE[3], d=STONE[4])
    tiles.add("torch", prop(TORCH, wood), solid=[(14, 33, 4, 3)], kind="fire")
    tiles.add("beacon", prop(BEACON, numbered(STONE, e=AMBER[3], f=AMBER[4], g=GRASS[3]), 12),
              solid=[(8, 29, 16, 7)], kind="fire")
    for seed, berry in enumerate((None, None, BLOSSOM[4], CREAM)):
        tiles.add("bush", bush(seed, berry), solid=[(7, 30, 18, 6)])
    for seed, (half_width, height) in enumerate([(7, 8), (5, 5), (8, 11)]):
        tiles.add("rock", stone(half_width, height, seed),
                  solid=[(16 - half_width, 31, 2 * half_width, 5)])
    for seed, rune in enumerate(RUNES):
        tiles.add("menhir", stone(5.5, 21 + seed, seed + 5, rune), solid=[(11, 31, 10, 5)])
    tiles.add("reeds", *map(reeds, (0, 1, 2, 1)), milliseconds=520)
    tiles.add("fence", fence(), solid=[(8, 33, 16, 3)])
    tiles.add("boat", boat())
    for name, text in ("barrel", BARREL), ("sign", SIGN), ("stump", STUMP):
        tiles.add(name, prop(text, wood), solid=[(12, 32, 8, 4)])
    tiles.add("toadstools", prop(TOADSTOOLS, numbered(WATER, c=CREAM)))
    return tiles


# The cottage is 112x104, and stands on the point (56, 96).


def masonry(x, y):
    along = x + y // 4 % 2 * 3
    if y % 4 == 3 or along % 7 == 6:
        return STONE[1]
    return shade(STONE, 2.3 + chance(along // 7, y // 4) + 0.8 * (y % 4 == 0))


def shingles(x, y):
    row, down = divmod(y - 22, 5)
    column, across = divmod(x + row % 2 * 3, 6)
    level = 3.9 - row / 9 - x / 150 + 0.9 * chance(column, row, 4)
    gap = down == 4 or (down == 3 and across in (0, 5))
    return shade(ROOF, level - (1.6 if gap else 0.8 if across == 0 or down == 0 else 0.3))


def door(x, y):
    return PINE[2 if x % 4 == 0 or y in (79, 90) else 3]


def window(picture, left, top):
    picture.box(left - 4, top, 20, 11, lambda x, y: PINE[3 if y % 3 else 2])
    picture.box(left - 1, top - 1, 14, 13, WOOD[1])
    picture.box(left, top, 12, 11, lambda x, y: WOOD[2] if x - left in (5, 6) or y - top == 4 else
                shade(FIRE, 2.7 + (y - top) / 5))
    picture.box(left - 2, top + 12, 16, 3, lambda x, y: WOOD[3 if y == top + 12 else 2])
    picture.box(left - 2, top + 10, 16, 2,
                lambda x, y: (LEAF[3], BLOSSOM[3], LEAF[2], CREAM)[math.floor(3.4 * chance(x, y))])


def house():
    picture = Pixels(112, 104)
    picture.box(14, 60, 84, 28, lambda x, y: EARTH[3] if y < 67 else
                EARTH[4] if noise(x / 4, y / 2) > 0.5 else EARTH[5])
    picture.box(14, 88, 84, 8, masonry)
    picture.box(14, 86, 84, 2, WOOD[2])
    for left in 14, 43, 66, 95:
        picture.box(left, 60, 3, 27, lambda x, y, left=left: WOOD[3 if x == left else 2])
    for y in range(22, 62):
        inset = round(12 * ((61 - y) / 40)**0.8)
        picture.box(8 + inset, y, 96 - 2 * inset, 1, shingles)
    picture.box(19, 20, 74, 3, lambda x, y: ROOF[(5, 4, 1)[y - 20] - (x % 6 == 0)])
    picture.box(8, 62, 96, 2, lambda x, y: WOOD[65 - y - (y == 63)])
    picture.box(75, 11, 11, 21, masonry)
    picture.box(74, 8, 13, 4, lambda x, y: STONE[3 if y == 11 else 4])
    picture.box(76, 9, 9, 1, INK)
    picture.box(76, 32, 12, 2, ROOF[1])

    for x in range(36, 76):  # A gable over the door.
        edge = 38 + round(abs(x - 55.5) * 1.25)
        picture.box(x, edge, 1, 67 - edge if 42 < x < 69 else 64 - edge,
                    lambda x, y, edge=edge: EARTH[3 if y < edge + 5 else 5])
        key = numbered(WOOD, a=ROOF[1], b=ROOF[5 - (x > 55)], c=ROOF[3])
        picture.sketch("a b c 4 2", key, x, edge - 3)
    for x, y, u, v in disc(56, 56, 5):
        picture.put(x, y, WOOD[1] if u * u + v * v > 0.6 else FIRE[3 + (v > 0)])
    for radius, paint in (9, WOOD[1]), (7, door):
        for x, y, _, _ in disc(56, 78, radius):
            picture.box(x, y, 1, 96 - y, paint)
    picture.sketch("4 2", numbered(FIRE), 60, 85)
    window(picture, 24, 70)
    window(picture, 76, 70)
    foliage(picture, LEAF, [(13, 66, 5), (15, 75, 5), (13, 84, 6), (17, 91, 6)], 3)
    picture.box(46, 96, 20, 4, lambda x, y: STONE[(3, 4, 4, 2)[y - 96]])
    return picture.outline().shadow(58, 95, 52, 7)


def cottage():
    tiles = Tileset("cottage", 1, foot=8)
    tiles.add("cottage", house(), solid=[(12, 56, 88, 42)])
    return tiles
