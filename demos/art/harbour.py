"""The harbour at dusk: four sheets of a 1280x720 stage, and an atlas of what moves on it."""

import functools
import math
from random import Random

from paint import (Canvas, arc, box, fade, horizontal, mix, noise, oval, path, place, radial, ramp,
                   rgb, rounded, smooth, vertical)

WIDTH, HEIGHT, HORIZON = 1280, 720, 448
SUN = (790, 372)
NIGHT, LAMPLIGHT, EMBER = rgb("14142e"), rgb("ffd98c"), rgb("ff9d57")
SKY = [(0, rgb("1c2152")), (110, rgb("393a7a")), (210, rgb("77558f")), (295, rgb("cf7590")),
       (360, rgb("fba184")), (HORIZON, rgb("ffd39a"))]
WALLS = [rgb(code) for code in ("e9b9a4", "d9858a", "eacb9f", "9fa3c9", "c98fa6", "8fb1b8")]
ROOFS = [rgb(code) for code in ("7a3553", "542f5c", "8f4654", "3c3563")]


def sliver(canvas, x, y, length, thickness, paint):
    canvas.fill(place(path("M-1 0 Q0 -1 1 0 Q0 1 -1 0"), x, y, length, 0, thickness / length),
                paint)


def cloud(canvas, random, x, y, length):
    """A bank of long streaks, lit from below."""
    shade = mix(ramp(SKY, y - 10), rgb("9a649c"), 0.4)
    light = mix(ramp(SKY, y + 95), rgb("ffc9a6"), 0.35)
    streaks = Canvas(length, 80)
    for i in range(9):
        reach, level = length * random.uniform(0.12, 0.3), 22 + i * length / 90
        thickness = reach * random.uniform(0.08, 0.16)
        paint = vertical((level - thickness / 2, fade(shade, 0.6)), (level + thickness / 2, light))
        sliver(streaks, random.uniform(reach, length - reach), level, reach, thickness, paint)
    canvas.draw(streaks.blur(2), x, y - 50, 0.8)


@functools.cache
def sky():
    canvas = Canvas(WIDTH, HORIZON, vertical(*SKY))
    random = Random(3)
    canvas.glow(*SUN, 520, rgb("ffc27d", 0.75), squash=0.5)
    for _ in range(150):
        x, y = random.uniform(0, WIDTH), 230 * random.random()**1.5
        star = rgb("fff3e0", random.uniform(0.3, 1) * (1 - y / 230))
        canvas.fill(oval(x, y, random.uniform(0.6, 1.3)), star)
    canvas.glow(1052, 104, 80, rgb("cfc6ff", 0.25))
    crescent = arc(0, 0, 21, 21, -90, 90) + arc(0, 0, 11, 21, 90, -90)
    canvas.fill(place(crescent, 1056, 100, degrees=140), rgb("fff1d6"))
    canvas.glow(*SUN, 130, rgb("fff0bd", 0.9))
    canvas.fill(oval(*SUN, 35), vertical((SUN[1] - 35, rgb("fffbe6")),
                                         (SUN[1] + 35, rgb("ffe6a8"))))
    for x, y, length in [(-60, 150, 440), (430, 200, 420), (880, 226, 440), (540, 300, 230),
                         (790, 322, 220)]:
        cloud(canvas, random, x, y, length)
    return canvas


def ridge(peaks, roughness):
    """The height of a skyline that passes near these points, as a function of x."""
    stops = [(x, (y,)) for x, y in peaks]
    return lambda x: ramp(stops, x)[0] + sum(
        noise(x / size, peaks[0][1]) * size * roughness for size in (47, 19, 7))


def land(skyline, left=0, right=WIDTH):
    return [(x, skyline(x)) for x in range(left, right + 1, 2)] + [(right, HORIZON),
                                                                   (left, HORIZON)]


def mountains(canvas):
    ranges = [([(0, 250), (120, 205), (260, 270), (420, 236), (560, 318), (640, 338), (780, 402),
                (880, 368), (1010, 290), (1075, 312), (1180, 244),
                (1280, 290)], "80588f", "f3a48f"),
              ([(0, 300), (200, 330), (500, 322), (620, 384), (800, 430), (930, 398), (1060, 372),
                (1160, 330), (1280, 352)], "624a85", "d98a8f")]
    for peaks, top, haze in ranges:
        skyline, sheet = ridge(peaks, 0.11), Canvas(WIDTH, HORIZON)
        sheet.fill(land(skyline), rgb(top))
        for before, (x, y), after in zip(peaks, peaks[1:], peaks[2:]):
            if y < min(before[1], after[1]):
                side = 1 if x < SUN[0] else -1
                spur = [(x + side * (down * 0.25 + noise(down / 15, x) * down**0.6), y + down)
                        for down in range(0, 170, 3)]
                face = [(x, y - 30), *spur, (x + side * 240, y + 170), (x + side * 240, y - 30)]
                sheet.fill(face, radial(x, y, (0, rgb("f7a1a0", 0.5)), (150, rgb("f7a1a0", 0))),
                           True)
        sheet.wash(vertical((280, rgb(haze, 0)), (HORIZON, rgb(haze, 0.85))), atop=True)
        sheet.glow(*SUN, 330, rgb("ffc08c", 0.7), atop=True)
        canvas.draw(sheet)


def pine(canvas, x, y, height, paint):
    tiers = max(3, int(height / 7))
    side = []
    for tier in range(1, tiers + 1):
        share = tier / tiers
        side += [(0.22 * share + 0.02, 0.9 * share - 1), (0.13 * share, 0.9 * share - 1.02)]
    side += [(0.02, -0.12), (0.02, 0.1)]
    canvas.fill(place([(0, -1), *side, *((-u, v) for u, v in reversed(side))], x, y, height), paint)


def tree(canvas, random, x, y, radius):
    for _ in range(7):
        u, v = x + random.uniform(-0.7, 0.7) * radius, y - random.uniform(0.3, 1.2) * radius
        canvas.fill(
            oval(u, v, radius * random.uniform(0.45, 0.65)),
            radial(x + radius, y - 2 * radius, (0, rgb("7a5f7e")), (radius * 2, rgb("27305a"))))


def window(canvas, x, y, lit):
    if lit:
        canvas.glow(x + 2, y + 3, 11, fade(EMBER, 0.55))
    canvas.fill(box(x, y, 4, 6), LAMPLIGHT if lit else rgb("2c2850", 0.8))


def house(canvas, random, x, y, width, height):
    """A gable in shade, and on its right a side that the sun still reaches."""
    wall, roof = random.choice(WALLS), random.choice(ROOFS)
    side, eaves, peak = random.randint(13, 22), y - height, y - height - width * 0.5
    shade = mix(wall, rgb("3a3268"), 0.5)
    canvas.fill(
        box(x, eaves, width + side, height + 8),
        vertical((eaves, mix(wall, rgb("ffb48a"), 0.35)), (y + 8, mix(wall, rgb("4a3870"), 0.65))))
    canvas.fill([(x, y + 8), (x, eaves), (x + width / 2, peak), (x + width, eaves),
                 (x + width, y + 8)], vertical((peak, shade), (y + 8, mix(shade, NIGHT, 0.4))))
    canvas.fill(box(x + width // 2 + side - 7, peak - 5, 4, 8), mix(roof, NIGHT, 0.3))
    canvas.fill([(x + width / 2, peak - 1), (x + width / 2 + side, peak - 1),
                 (x + width + side + 3, eaves + 2), (x + width + 2, eaves + 2)],
                vertical((peak, mix(roof, rgb("ff9c7e"), 0.4)), (eaves, roof)))
    canvas.stroke([(x - 2, eaves + 2), (x + width / 2, peak), (x + width + 2, eaves + 2)],
                  mix(roof, NIGHT, 0.35), 2)
    columns = [x + width // 4 - 1, x + width * 3 // 4 - 3, x + width + side // 2 - 2]
    for row in range(eaves + 5, y - 5, 11):
        for column in columns:
            window(canvas, column, row, random.random() < 0.55)


def church(canvas, x, y):
    canvas.fill(box(x, y - 78, 22, 86), vertical((y - 78, rgb("8f7597")), (y, rgb("4c4070"))))
    canvas.fill(box(x + 15, y - 78, 7, 86), vertical((y - 78, rgb("f2b59f")), (y, rgb("8a6482"))))
    canvas.fill([(x - 3, y - 77), (x + 11, y - 122), (x + 25, y - 77)],
                horizontal((x + 11, rgb("3c3563")), (x + 19, rgb("a8647a"))))
    canvas.glow(x + 8, y - 64, 14, fade(EMBER, 0.6))
    canvas.fill(oval(x + 8, y - 64, 4.5), LAMPLIGHT)
    canvas.stroke([(x + 8, y - 67), (x + 8, y - 64), (x + 10, y - 63)], NIGHT, 0.9)


def windmill(canvas, x, y):
    """The tower, whose sails turn about (x, y)."""
    canvas.fill(place(path("M-10 4 L10 4 L18 70 L-18 70"), x, y),
                horizontal((x - 8, rgb("574a7c")), (x + 16, rgb("e3a594"))))
    canvas.fill(place(path("M-13 6 C-13 -15 13 -15 13 6"), x, y),
                horizontal((x - 4, rgb("3c2a55")), (x + 13, rgb("9a5065"))))
    canvas.stroke([(x - 21, y + 44), (x + 21, y + 44)], rgb("33284f"), 2)
    window(canvas, x - 2, y + 26, True)
    window(canvas, x - 2, y + 52, True)


def village(canvas, random):

    def hill(x):
        return 300 + 146 * smooth(150, 690, x) + 26 * smooth(200, -60, x) + noise(x / 60) * 3

    for x in range(-4, 600, 7):
        if not 165 < x < 280 and random.random() < 0.7:
            pine(canvas, x, hill(x) + 5, random.uniform(18, 40), rgb("463c70"))
    windmill(canvas, 224, 240)
    canvas.fill(land(hill, 0, 660), vertical((300, rgb("453f6e")), (HORIZON, rgb("232650"))))
    for x in (150, 182, 268, 292):
        tree(canvas, random, x, hill(x) + 14, 11)
    church(canvas, 392, 386)
    for y, left, right in [(356, 28, 330), (383, -14, 440), (410, 14, 500), (436, -20, 575)]:
        x = left
        while x < right:
            width = random.randint(24, 33)
            house(canvas, random, x, y - random.randint(0, 5), width, random.choice((19, 21, 30)))
            x += width + random.randint(22, 34)
            tree(canvas, random, x - 6, y + 8, random.uniform(9, 14))
    canvas.fill(box(0, 438, 668, 10), vertical((438, rgb("5e4a73")), (HORIZON, rgb("221f45"))))
    canvas.fill(box(0, 438, 668, 1), rgb("d99a8c", 0.7))
    for x in range(36, 668, 78):
        canvas.stroke([(x, 438), (x, 424)], NIGHT, 1.2)
        canvas.glow(x, 424, 18, fade(EMBER, 0.8))
        canvas.fill(oval(x, 423, 2.2), rgb("fff2c4"))


def lighthouse(canvas, random, x, y):
    point = ridge([(985, 452), (1030, 424), (1110, 416), (1190, 404), (1280, 380)], 0.16)
    for u in range(1135, WIDTH + 8, 8):
        pine(canvas, u, point(u) + 5, random.uniform(22, 40) + (u - 1135) / 7, rgb("393363"))
    tower = Canvas(40, 90)
    tower.fill(path("M12 0 L28 0 L34 90 L6 90"), rgb("ffdcc2"))
    for top in (14, 50):
        tower.fill(box(0, top, 40, 18), rgb("d9566a"), atop=True)
    tower.wash(horizontal((9, rgb("3a3268", 0)), (27, rgb("3a3268", 0.7))), atop=True)
    canvas.draw(tower, x - 20, y + 8)
    canvas.glow(x, y, 56, rgb("ffd08a", 0.75))
    canvas.fill(box(x - 6, y - 6, 12, 12), rgb("fff6d4"))
    canvas.fill([(x - 10, y - 6), (x, y - 17), (x + 10, y - 6)], rgb("542f5c"))
    canvas.fill(box(x - 12, y + 6, 24, 3), rgb("3c2a55"))
    canvas.fill(land(point, 985), vertical((385, rgb("4a3c6e")), (HORIZON, rgb("232650"))))
    for _ in range(16):
        u, size = random.uniform(1000, WIDTH), random.uniform(8, 17)
        canvas.fill(place(path("M-1.3 0 L-0.8 -0.7 L0.1 -1 L0.9 -0.6 L1.4 0"), u, HORIZON, size),
                    horizontal((u - size, rgb("87587c")), (u + size * 0.3, rgb("292850"))))


@functools.cache
def shore():
    canvas, random = Canvas(WIDTH, HORIZON), Random(11)
    mountains(canvas)
    for x in range(600, 1060, 4):
        if abs(x - SUN[0]) > 50:
            height = random.uniform(5, 10) + abs(x - SUN[0]) / 22
            pine(canvas, x, HORIZON + 1, height,
                 mix(rgb("d98f8c"), rgb("6b4c82"), smooth(30, 230, abs(x - SUN[0]))))
    village(canvas, random)
    lighthouse(canvas, random, 1072, 326)
    return canvas


def lake():
    above = Canvas(WIDTH, HORIZON)
    above.draw(sky())
    above.draw(shore())
    above.blur(5)

    def water(x, depth):
        wave = noise(x / (70 + depth), 9 * math.log(depth + 12) + depth / 5)
        mirrored = above.sample(x + wave * (2 + depth / 11), int(HORIZON - depth * 1.12))
        dimmed = mix(mirrored, rgb("1d2757"), 0.2 + 0.5 * smooth(0, 300, depth))
        return mix(dimmed, rgb("ffd9a0"), 0.75 * smooth(0.62, 1, mirrored[1]))

    canvas, random = Canvas(WIDTH, HEIGHT - HORIZON, water), Random(5)
    for _ in range(110):
        depth = 270 * random.random()**1.5
        sliver(canvas, random.uniform(0, WIDTH), depth,
               random.uniform(14, 50) + depth / 4, 0.8 + depth / 170,
               rgb("f0b0b4", random.uniform(0.06, 0.2)))
    for _ in range(130):
        depth = 210 * random.random()**1.6
        x, length = random.gauss(SUN[0], 13 + depth / 6), random.uniform(6, 24) + depth / 12
        sunlight = rgb("ffe4ad", random.uniform(0.4, 0.9) * (1 - depth / 230))
        sliver(canvas, x, depth, length, 1 + depth / 110, sunlight)
    for x in range(36, 668, 78):
        for depth in range(6, 52, 4):
            sliver(canvas, x + random.uniform(-2, 2), depth, random.uniform(3, 8), 1.4,
                   fade(LAMPLIGHT, 0.6 * (1 - depth / 56)))
    canvas.fill(box(0, 0, WIDTH, 1), rgb("ffd0ae", 0.3))
    # Ripples hide the loss of one bit a channel, which makes the file much smaller.
    canvas.rows = [[(*(round(value * 127.5) / 127.5 for value in pixel[:3]), 1) for pixel in row]
                   for row in canvas.rows]
    return canvas


def reeds(canvas, random, left, right, tallest, color):
    for _ in range((right - left) // 3):
        x = random.uniform(left, right)
        height = tallest * random.uniform(0.35, 1) * (1.05 - smooth(left, right * 1.15, x))
        lean, foot = random.uniform(-0.2, 0.35) * height, canvas.height + 4
        stem = path(f"M{x} {foot} Q{x} {foot - height * 0.6} {x + lean} {foot - height}")
        canvas.stroke(stem, color, 3.6, 0.5)
        if height > tallest * 0.55 and random.random() < 0.45:
            canvas.stroke(stem[13:16], color, 6)


def jetty(canvas):
    wood, deck = rgb("1d1938"), 150
    for x in range(950, WIDTH, 74):
        canvas.fill(box(x, deck + 44, 10, 46),
                    vertical((deck + 44, fade(NIGHT, 0.6)), (deck + 90, fade(NIGHT, 0))))
        canvas.stroke(arc(x + 5, deck + 45, 15, 3, -40, 220), rgb("e9a6a6", 0.3), 1)
        canvas.fill(rounded(x, deck - 16, 10, 62, 3), horizontal((x, rgb("6a4560")), (x + 4, wood)))
        canvas.stroke([(x + 6, deck + 12), (x + 78, deck + 36)], wood, 3)
    canvas.fill(box(932, deck, 348, 11), wood)
    canvas.fill(box(932, deck, 348, 2),
                horizontal((932, rgb("a86a70")), (1010, rgb("f0a873")), (1200, rgb("4c3658"))))
    cat = path("M-11 0 C-15 -10 -9 -19 -6 -23 Q-10 -27 -8 -32 L-8 -39 L-3 -35 L2 -35 L7 -39 L7 -32 "
               "Q9 -27 5 -23 C10 -18 15 -9 11 0")
    canvas.fill(place(cat, 1064, deck), rgb("d9906f"))
    canvas.fill(place(cat, 1065, deck + 0.5), NIGHT)
    canvas.stroke(place(path("M8 -2 C20 0 12 16 16 22 Q19 26 23 22"), 1065, deck), NIGHT, 4, 3)
    canvas.stroke(path(f"M1004 {deck} L1004 40 C1004 16 976 16 976 36"), wood, 5, 2)
    canvas.fill(box(968, 45, 16, 20), radial(976, 57, (2, rgb("fffbe0")), (13, rgb("ffb45e"))))
    canvas.stroke(path("M967 45 L969 65 L983 65 L985 45"), wood, 2)
    canvas.fill(path("M963 46 L976 34 L989 46"), wood)


def bank():
    """The foreground, which lies over the lake."""
    canvas, random = Canvas(WIDTH, HEIGHT - HORIZON), Random(8)
    jetty(canvas)
    reeds(canvas, random, -20, 380, 150, rgb("222550"))
    reeds(canvas, random, -20, 300, 190, NIGHT)
    canvas.fill(path("M0 232 C110 226 240 250 400 272 L0 272"), NIGHT)
    return canvas


def reflect(canvas, waterline, strength):
    """Mirrors what is above the waterline into the rows below it."""
    room = canvas.height - waterline
    for depth in range(room):
        share = strength * (1 - depth / room) * (0.8 + 0.2 * math.sin(depth * 1.7))
        source = waterline - 1 - depth * waterline // (room + 8)
        canvas.rows[waterline + depth] = [
            tuple(value * share for value in canvas.sample(x + 1.6 * math.sin(depth * 1.1), source))
            for x in range(canvas.width)
        ]
    return canvas


def sails():
    canvas, timber = Canvas(88, 88), rgb("2c2348")
    for degrees in range(45, 405, 90):
        canvas.fill(place(box(13, 0, 40, 11), 44, 44, 1, degrees - 6), rgb("f8cdb4", 0.9))
        canvas.stroke(place([(0, 0), (54, 0)], 44, 44, 1, degrees - 6), timber, 2.2, 1.6)
        for rung in range(13, 54, 8):
            canvas.stroke(place([(rung, 0), (rung, 11)], 44, 44, 1, degrees - 6), timber, 0.7)
    canvas.fill(oval(44, 44, 3.5), timber)
    return canvas


def boat():
    canvas = Canvas(64, 112)
    canvas.fill(path("M32 4 Q14 30 6 62 Q20 60 32 63"),
                horizontal((6, rgb("b9819b")), (32, rgb("ffe2c0"))))
    canvas.fill(path("M35 12 Q54 36 59 63 Q46 59 36 62 Q40 38 35 12"),
                vertical((12, rgb("f08a7a")), (63, rgb("b8465f"))))
    canvas.stroke([(33, 2), (33, 68)], rgb("2c2348"), 1.5)
    canvas.fill(path("M33 1 L23 3 L33 6"), rgb("d9566a"))
    canvas.fill(path("M4 67 Q34 69 62 65 Q58 73 51 76 L10 76 Q5 73 4 67"), rgb("241d42"))
    canvas.stroke(path("M5 67.5 Q34 69.5 61 65.5"), rgb("e9a58c"), 1)
    canvas.glow(9, 64, 8, EMBER)
    canvas.fill(oval(9, 64, 1.6), LAMPLIGHT)
    return reflect(canvas, 76, 0.55)


def bird(beat):
    canvas, lift = Canvas(24, 16), math.cos(beat * math.tau)
    for side in (-1, 1):
        wing = path(f"M12 9 Q{12 + side * 4} {5 - lift * 3} {12 + side * 10.5} {8 - lift * 5.5}")
        canvas.stroke(wing, rgb("2c2348"), 2.2, 0.5)
    return canvas


def lantern(afloat):
    canvas = Canvas(40, 56)
    canvas.glow(20, 20, 20, fade(EMBER, 0.8))
    paper = "M15 29 C8 14 13 10 20 10 C27 10 32 14 25 29"
    if afloat:
        paper = "M13 13 L27 13 L26 29 L14 29"
    canvas.fill(path(paper), radial(20, 26, (1, rgb("fffbe0")), (8, LAMPLIGHT),
                                    (18, rgb("f2794f"))))
    if not afloat:
        return canvas
    canvas.fill(rounded(11, 29, 18, 3, 1), rgb("33203f"))
    return reflect(canvas, 32, 0.6)


def atlas():
    """bitmap.c names these frames."""
    canvas = Canvas(232, 112)
    canvas.draw(boat(), 0, 0)
    canvas.draw(sails(), 64, 0)
    canvas.draw(lantern(False), 152, 0)
    canvas.draw(lantern(True), 192, 0)
    canvas.glow(172, 76, 20, rgb("ffffff"))
    canvas.glow(200, 64, 8, rgb("d8ff8a", 0.8))
    canvas.fill(oval(200, 64, 1.6), rgb("fbffd9"))
    sliver(canvas, 212, 75, 19, 2.6, rgb("fff0c8"))
    for frame in range(7):
        canvas.draw(bird(frame / 7), 64 + 24 * frame, 96)
    return canvas


PICTURES = {
    "harbour-sky": sky,
    "harbour-shore": shore,
    "harbour-lake": lake,
    "harbour-bank": bank,
    "harbour-atlas": atlas
}
