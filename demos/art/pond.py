"""The koi pond, from above: its bed, a branch that hangs over it and an atlas of what swims."""

import math
from random import Random

from paint import (Canvas, arc, fade, horizontal, mix, noise, oval, path, place, radial, ramp, rgb,
                   rounded, smooth)

WHITE, CREAM = rgb("ffffff"), rgb("fff4e4")
WATER = [(0, rgb("1f8585")), (0.45, rgb("13616e")), (0.8, rgb("0c3f56")), (1.2, rgb("092841"))]
PETAL = path("M0 0 C0.2 -0.34 0.7 -0.52 1 -0.12 L0.88 0 L1 0.12 C0.7 0.52 0.2 0.34 0 0")
# Each variety: its ground colour, then its patches as (colour, how little of it they cover).
KOI = [("fff4e4", [("ee4f2b", -0.05)]), ("ffb53d", [("ffe19a", 0.25)]),
       ("fff4e4", [("f2672e", 0.0), ("23283b", 0.42)]), ("f4702c", [("fff4e4", 0.4)])]


def bed():
    """Out of focus, so it is painted small and stretched."""
    width, height = 448, 280
    canvas, random = Canvas(width, height), Random(2)

    def depth(x, y):
        return math.hypot((x - 200) / 230, (y - 120) / 165) + 0.1 * noise(x / 50, y / 50)

    canvas.wash(lambda x, y: ramp(WATER, depth(x, y)))
    for _ in range(900):
        x, y, size = random.uniform(0, width), random.uniform(0, height), random.uniform(2, 7)
        if depth(x, y) + 0.35 * noise(x / 40, y / 40 + 9) < random.uniform(0.55, 1.1):
            continue
        stone = place(oval(0, 0, 1), x, y, size, random.uniform(0, 180), random.uniform(0.6, 0.9))
        water = ramp(WATER, depth(x, y))
        canvas.fill(place(stone, 0.8, 1.2), rgb("04182b", 0.3))
        canvas.fill(
            stone,
            radial(x - size / 2, y - size / 2,
                   (0, mix(water, rgb("7fc0b0"), random.uniform(0.08, 0.24))), (size * 1.6, water)))

    def caustics(x, y):
        u, v = x + 9 * noise(x / 17, y / 17 + 30), y + 9 * noise(x / 17 + 60, y / 17)
        crest = max(1 - abs(noise(u / 19, v / 19)), 1 - abs(noise(u / 15 + 7.5, v / 15 + 3.5)))
        return rgb("9ff0d4", 0.085 * crest**9 * smooth(1, 0.1, depth(x, y)))

    canvas.wash(caustics)
    return canvas.blur(1)


def koi(variety):
    """The body faces right. It is opaque, since gpu.c bends it in slices that overlap."""
    canvas, (ground, patches) = Canvas(160, 56), KOI[variety]
    girth = path("M1 3.5 C36 6 62 22 108 23 C134 23 159 16 159 0")
    canvas.fill(place(girth + [(x, -y) for x, y in reversed(girth)], 0, 28), rgb(ground))
    for i, (color, threshold) in enumerate(patches):

        def patch(x, y):
            row = 17 * variety + 5 * i
            level = noise(x / 21 + 3, y / 19 + row) + 0.25 * noise(x / 7, y / 7 + row)
            return rgb(color, smooth(threshold, threshold + 0.09, level))

        canvas.wash(patch, atop=True)
    for column in range(3, 17):
        for row in range(-3, 4):
            scale = arc(column * 7.4, 28 + row * 8 + column % 2 * 4, 5, 4.2, 100, 260, 8)
            canvas.stroke(scale, rgb("7a3a30", 0.1), 1, atop=True)
    stops = [(x, (y,)) for x, y in girth]

    def roundness(x, y):
        across = (y - 28) / (ramp(stops, x)[0] + 0.5)
        return rgb("17566a", 0.55 * min(1, abs(across))**3)

    canvas.wash(roundness, atop=True)
    canvas.glow(104, 26, 56, fade(WHITE, 0.35), squash=0.18, atop=True)
    canvas.stroke(path("M104 28 Q80 27 52 28"), rgb("8a4034", 0.3), 2.4, 0.6)
    for side in (-1, 1):
        canvas.stroke(place(path("M130 8 Q124 14 127 21"), 0, 28, squash=side), rgb("7a3a30", 0.25),
                      1.2, atop=True)
        canvas.fill(oval(145, 28 + side * 12, 2.8, 2.1), rgb("1a2030"))
    return canvas


def fin(width, height, outline):
    """A translucent fan, rooted in the middle of its right edge."""
    canvas, root = Canvas(width, height), (width - 2, height / 2)
    canvas.fill(path(outline), radial(*root, (4, fade(WHITE, 0.95)), (width, fade(WHITE, 0.3))))
    for degrees in range(140, 221, 8):
        canvas.stroke(place([(0, 0), (width * 1.2, 0)], *root, 1, degrees), rgb("9a8f96", 0.35),
                      0.9, atop=True)
    return canvas


def minnow():
    canvas = Canvas(40, 12)
    canvas.fill(path("M12 6 L1 1.5 Q5 6 1 10.5"), fade(WHITE, 0.55))
    canvas.fill(path("M8 6 C20 2 37 -1 39 6 C37 13 20 10 8 6"),
                horizontal((8, fade(WHITE, 0.6)), (30, WHITE)))
    canvas.stroke([(14, 6), (33, 6)], rgb("3c7890", 0.35), 0.6, 2)
    return canvas


def petal():
    canvas = Canvas(24, 20)
    canvas.fill(place(PETAL, 1, 10, 22), horizontal((1, rgb("f58aae")), (17, rgb("ffe9ef"))))
    return canvas


def shadowed(shape):
    """The shadow falls on every side, since what casts it turns."""
    canvas = Canvas(shape.width, shape.height)
    canvas.draw(shape, opacity=0.75)
    canvas.blur(24).wash(rgb("031626"), atop=True)
    canvas.draw(shape)
    return canvas


def pad():
    canvas = Canvas(144, 144)
    rim = [(72 + (x - 72) * wobble, 72 + (y - 72) * wobble)
           for i, (x, y) in enumerate(arc(72, 72, 63, 63, 9, 351, 96))
           for wobble in [1 + 0.025 * noise(i / 5, 4)]]
    canvas.fill([(77, 72), *rim],
                radial(66, 66, (0, rgb("9ccb72")), (40, rgb("5aa562")), (78, rgb("35825c"))))
    for degrees in range(30, 340, 25):
        vein = place(path("M3 0 Q30 -4 57 0"), 72, 72, 1, degrees)
        canvas.stroke(vein, rgb("d8efa4", 0.35), 1.8, 0.5, atop=True)
    canvas.stroke([(77, 72), *rim, (77, 72)], rgb("c4e494", 0.55), 3.5, atop=True)
    return shadowed(canvas)


def lily():
    canvas = Canvas(112, 112)
    canvas.glow(56, 56, 56, rgb("05283a", 0.9))
    leaf = path("M0 0 C0.3 -0.3 0.75 -0.26 1 0 C0.75 0.26 0.3 0.3 0 0")
    for ring, (count, length, tip) in enumerate([(10, 53, "f48fb1"), (10, 43, "fbb6cc"),
                                                 (7, 30, "ffdde6")]):
        for i in range(count):
            shape = place(leaf, 56, 56, length, 360 * (i + ring / 2) / count)
            canvas.stroke(shape, rgb("9c3d6c", 0.3), 2)
            canvas.fill(shape, radial(56, 56, (length * 0.35, rgb("fff6f0")), (length, rgb(tip))))
    canvas.fill(oval(56, 56, 9), rgb("f5a623"))
    for degrees in range(0, 360, 20):
        canvas.stroke(place([(5, 0), (12, 0)], 56, 56, 1, degrees), rgb("ffd75e"), 2.2)
    return canvas


def ring():
    crests = [(33, 0), (36, 0.4), (38, 0), (42, 0), (45.5, 1), (47.5, 0)]
    return Canvas(96, 96, radial(48, 48, *((radius, fade(WHITE, a)) for radius, a in crests)))


def atlas():
    """gpu.c names these frames."""
    canvas = Canvas(416, 224)
    for variety in range(len(KOI)):
        canvas.draw(koi(variety), 0, 56 * variety)
    canvas.draw(pad(), 160, 0)
    canvas.draw(lily(), 304, 0)
    canvas.draw(ring(), 304, 112)
    canvas.draw(fin(64, 56, "M63 25 C44 22 30 2 2 3 Q8 20 24 28 Q8 36 2 53 C30 54 44 34 63 31"),
                160, 144)
    canvas.draw(fin(40, 28, "M39 12 C26 4 4 -3 2 10 C2 28 26 25 39 16"), 224, 144)
    canvas.draw(minnow(), 224, 172)
    canvas.draw(petal(), 224, 184)
    shadow = Canvas(40, 40,
                    radial(20, 20, *((r, rgb("031626", smooth(19.5, 7, r))) for r in range(21))))
    canvas.draw(shadow, 264, 144)
    return canvas


def blossom(canvas, random, x, y):
    size, turn = random.uniform(10, 15), random.uniform(0, 72)
    tip = mix(rgb("ffc2d4"), rgb("fff3f5"), random.random())
    canvas.glow(x + 1, y + 2, size * 1.5, rgb("6e2850", 0.8), atop=True)
    for i in range(5):
        canvas.fill(place(PETAL, x, y, size, turn + 72 * i, 1.15),
                    radial(x, y, (1, rgb("ec6f9b")), (size * 0.6, tip)))
    canvas.fill(oval(x, y, 1.6), rgb("ffe08a"))


def branch():
    canvas, random = Canvas(440, 280), Random(4)
    limbs = [("M0 50 C110 60 200 130 410 104", 17), ("M90 68 C140 120 150 180 236 232", 9),
             ("M170 94 C220 70 250 44 316 36", 7), ("M0 110 C40 140 50 190 84 244", 10),
             ("M250 110 Q290 140 330 172", 5)]
    for outline, width in limbs:
        canvas.stroke(path(outline), rgb("33202f"), width, 2)
        canvas.stroke(place(path(outline), -1, -width / 5), rgb("6a4550"), width / 3, 0.5,
                      atop=True)
    for outline, width in limbs:
        for x, y in path(outline)[3:]:
            for _ in range(random.choice((0, 1, 1, 2))):
                blossom(canvas, random, x + random.uniform(-13, 13), y + random.uniform(-17, 17))
    return canvas


def border():
    """Lies over the close view."""
    canvas = Canvas(288, 288)
    canvas.stroke(rounded(0, 0, 288, 288, 1), rgb("031626", 0.25), 12)
    canvas.stroke(rounded(0, 0, 288, 288, 1), CREAM, 6)
    return canvas


def marks():
    """Four corners that show, in the wide view, where the close one looks."""
    canvas = Canvas(168, 168)
    for degrees in range(0, 360, 90):
        canvas.stroke(place(path("M82 60 L82 82 L60 82"), 84, 84, 1, degrees), fade(CREAM, 0.8), 2)
    return canvas


PICTURES = {
    "pond-bed": bed,
    "pond-atlas": atlas,
    "pond-branch": branch,
    "pond-border": border,
    "pond-marks": marks,
    "lily": lily
}
