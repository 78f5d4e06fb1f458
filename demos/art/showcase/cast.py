"""The characters and the flames, as a sheet with the JSON that Aseprite exports."""

import json
import math

from .pixels import (AMBER, BLUSH, CREAM, FIRE, INK, PINE, SKIN, STONE, WOOD, Pixels, chance,
                     colors, numbered, shade, sheet)

SIDE, COLUMNS = 32, 8  # Everything stands on the point (16, 30) of its frame.
KEY = dict(s=SKIN, b=BLUSH, e=INK, h=WOOD[2], w=WOOD[3], k=WOOD[1], c=CREAM, g=STONE[4],
           d=STONE[3], y=AMBER[4], o=AMBER[3], f=FIRE[4], t=PINE[3])
HERO_KEY = numbered(colors("361c32 7c2440 b83444 e85450 ff8c68"), **KEY)
KEEPER_KEY = numbered(colors("1c1c40 34387c 4c58a8 7084d0 a4b8ec"), **KEY)

HERO = {
    "down": """
        .....43.....
        ...444332...
        ..44333332..
        .4432222332.
        .432hhhhh32.
        .32hhshhhh2.
        .32sessesh2.
        .32sessess2.
        ..2bssssb2..
        ..22yyyo22..
        .4332yo2332.
        .432cccg232.
        .s32cccg22s.
        .332hyhh222.
        .221tttt121.""",
    "up": """
        .....43.....
        ...444332...
        ..44433332..
        .4443333322.
        .4433333322.
        .4333333222.
        .3333332222.
        .2333322221.
        ..22332211..
        ..3112y112..
        .4433333322.
        .4333233322.
        .4332332322.
        .3332332222.
        .2221221211.""",
    "side": """
        ..43........
        ..3444332...
        ..44433333..
        .4443332223.
        .443332hhhh.
        .43332hhshh.
        .33332hsses.
        .23322hsses.
        ..2222sbss..
        ...11yyyo...
        ..443332c...
        ..433432cg..
        .4332332ss..
        .3322222hh..
        2221211ttt..""",
}
FACING_LEGS = ["...hh..hh... ...kk..kk...", "...hh..kk... ...hh....... ...kk.......",
               "...hh..hh... ...kk..kk...", "...kk..hh... .......hh... .......kk..."]
SIDE_LEGS = [".....hh..... .....kkk....", "...hh..hh... ..kk....hh.. ........kkk.",
             ".....hh..... .....kkk....", "....hh.hh... ...hh...kkk. ...kkk......"]
LANTERN = ".k. ooo yfy yfy kkk"

KEEPER = """
    ........32......
    .......332......
    ......4332......
    .....433321.....
    .....yyyooo.....
    ..443333332221..
    .33222222222111.
    ....gbbbbbbg....
    ....gsessesg....
    ....cssbbssg....
    ...3ccccccgg2...
    ..433ccccgg222..
    .4433ccccgg2222.
    .4323ccccg2212s.
    .ss233ccg32211s.
    ...3333c32221...
    ...hhhyyhhkkk...
    ...4332332221...
    ...4332332221...
    ..433323322211..
    ..yyyyyyoooooo..
    ....kk....kk...."""
PORTRAIT = """
    ..............4332..........
    ............443321..........
    ...........4433321..........
    ..........44333322..........
    .........4433333221.........
    ........443333332221........
    ........yyyyffyyoooo........
    .......4yyyyffyooooo1.......
    ..444443333333333322222111..
    4433333333333333222222221111
    .22222111111111111111111111.
    .....dgbbbbbbbbbbbbbbgd.....
    .....gcccccsssssscccccd.....
    .....gcsseesssssseessgd.....
    ....bgssseesssssseessbgb....
    ....bgsbbssssssbsssbbbgb....
    .....gsbbsssbbbbsssbbbg.....
    .....ccsscccbbbbcccsbgg.....
    .....ccccccccccccccccgg.....
    ....2cccggccggggccggcgg1....
    ..443cccccccccccccccggg221..
    .44333ccccccccccccccgg22211.
    4433332cccgcccccgccgg1222211
    43333322cccgccccgcgg11222211
    433233322ccccccccgg112221211
    4332333322gccccggg1122221211"""


def hero(way, step=0, dip=0):
    """On the odd steps of a walk the body rises. At rest it dips, to breathe."""
    rise, picture = step % 2, Pixels(SIDE, SIDE)
    picture.sketch((SIDE_LEGS if way == "side" else FACING_LEGS)[step], HERO_KEY, 10, 28 - rise)
    picture.sketch(HERO[way], HERO_KEY, 10, 13 - rise + dip)
    picture.sketch(LANTERN, HERO_KEY, {"down": 20, "up": 8, "side": 20}[way], 24 - rise + dip)
    return picture.outline().shadow(16, 30, 6.5, 2)


def keeper(dip):
    picture = Pixels(SIDE, SIDE).sketch(KEEPER, KEEPER_KEY, 8, 8)
    if dip:
        head = " ".join(KEEPER.split()[:13])
        picture.dots = {at: color for at, color in picture.dots.items() if at[1] > 20}
        picture.sketch(head, KEEPER_KEY, 8, 9)
    picture.sketch(".www w..w " + "w... " * 19, KEEPER_KEY, 23, 9)
    picture.sketch(LANTERN, KEEPER_KEY, 25, 11)
    return picture.outline().shadow(16, 30, 8, 2)


def portrait(speaking):
    picture = Pixels(SIDE, SIDE).sketch(PORTRAIT, KEEPER_KEY, 2, 6)
    return picture.sketch("kkkk .bb." * speaking, KEEPER_KEY, 14, 25).outline()


def flame(radius, height, phase):
    picture, turn = Pixels(SIDE, SIDE), math.tau * phase
    for y in range(30 - height, 30):
        up = (30 - y - 0.5) / height
        middle = 16 + radius * 0.55 * up * math.sin(turn - 5 * up)
        half = radius * math.sin(math.pi * (0.06 + 0.94 * up)**0.55)
        half *= 1 + 0.35 * up * math.sin(2 * turn - 9 * up)
        for x in range(round(middle - half), round(middle + half)):
            heat = 1 - abs(x + 0.5 - middle) / half
            picture.put(x, y, shade(FIRE, max(1, 1.9 + 3.8 * heat - 2.9 * up + 0.4 * chance(x, y))))
    return picture


def animations():
    """Each name, with the milliseconds of a frame and the frames."""
    for way in HERO:
        yield f"stand {way}", 600, [hero(way), hero(way, dip=1)]
        yield f"walk {way}", 120, [hero(way, step) for step in (1, 2, 3, 0)]
    yield "keeper", 800, [keeper(0), keeper(1)]
    yield "portrait", 1000, [portrait(False)]
    yield "portrait speaking", 130, [portrait(True), portrait(False)]
    yield "flame", 100, [flame(3.6, 13, i / 6) for i in range(6)]
    yield "blaze", 100, [flame(7.5, 26, i / 6) for i in range(6)]


def picture():
    return sheet([frame for _, _, frames in animations() for frame in frames], COLUMNS)


def text():
    size, frames, tags = dict(w=SIDE, h=SIDE), [], []
    for name, milliseconds, pictures in animations():
        first = len(frames)
        tags.append({"name": name, "from": first, "to": first + len(pictures) - 1,
                     "direction": "forward"})
        frames += [dict(filename=f"cast {i}", rotated=False, trimmed=False,
                        frame=dict(x=i % COLUMNS * SIDE, y=i // COLUMNS * SIDE, **size),
                        spriteSourceSize=dict(x=0, y=0, **size), sourceSize=size,
                        duration=milliseconds) for i in range(first, first + len(pictures))]
    whole = dict(w=COLUMNS * SIDE, h=math.ceil(len(frames) / COLUMNS) * SIDE)
    meta = dict(image="cast.png", format="RGBA8888", size=whole, scale="1", frameTags=tags)
    rows = ",\n  ".join(map(json.dumps, frames))
    return f'{{"frames": [\n  {rows}],\n "meta": {json.dumps(meta)}}}\n'
