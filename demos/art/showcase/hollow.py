"""The map: a cottage and a ring of stones, either side of a stream in a forest. In pixels."""

import math
import random

from paint import noise, path

from .ground import CELL
from .pixels import chance
from .tiled import add, add_properties, document, text_of

COLUMNS, ROWS = 40, 26
STREAM = path("M352 -16 C370 50 290 70 304 130 C310 160 320 170 320 200 L320 230 "
              "C320 300 350 330 300 440")
PATHS = [
    path("M-16 250 C60 256 110 236 160 216 C200 204 240 208 288 208"),
    path("M192 170 L192 208"),
    path("M352 208 C390 208 410 204 440 196"),
    path("M180 216 C180 250 186 266 208 274"),
    path("M448 210 C448 230 468 246 460 264 L448 272"),
]
BRIDGE = [(x, 12) for x in range(18, 22)]

PLACED = {
    "cottage": [(192, 164)],
    "cherry": [(266, 156), (508, 290), (136, 322)],
    "maple": [(372, 148), (108, 196)],
    "oak": [(546, 226), (236, 372), (420, 380)],
    "pine": [(126, 140), (252, 100), (412, 112), (530, 160)],
    "menhir": [(406, 172), (432, 152), (466, 152), (492, 172), (496, 212)],
    "fence": [(136, 192), (152, 192), *((x, y) for x in range(296, 345, 16) for y in (199, 222))],
    "barrel": [(243, 166), (252, 173)],
    "sign": [(150, 246)],
    "stump": [(232, 296), (500, 318)],
    "boat": [(372, 268)],
    "bush": [(140, 172), (366, 176), (96, 296), (478, 232), (396, 238), (190, 322),
             (476, 330), (84, 226)],
    "rock": [(250, 240), (410, 318), (344, 128), (104, 274), (262, 330), (516, 196)],
    "reeds": [(270, 262), (280, 252), (258, 290), (404, 264), (412, 292), (342, 176), (294, 172),
              (388, 322), (284, 326)],
}
TOADSTOOLS = [(112, 214), (212, 232), (478, 292), (390, 164), (164, 268), (478, 124)]
FIREFLIES = [(334, 280, 200, 110), (120, 270, 150, 130), (500, 250, 130, 170), (320, 130, 160, 80)]
# Each torch, and the middle of its reflection if it stands by the water.
TORCHES = {"pond": ((222, 266), None), "west": ((280, 230), (304, 252)),
           "east": ((362, 230), (336, 252)), "reed": ((430, 266), (390, 284))}


def distance(points, x, y):

    def to_segment(a, b):
        dx, dy = b[0] - a[0], b[1] - a[1]
        along = min(max(((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy), 0), 1)
        return math.hypot(x - a[0] - dx * along, y - a[1] - dy * along)

    return min(map(to_segment, points, points[1:]))


def is_water(x, y, margin=0):
    pond = math.hypot((x - 334) / (80 + margin), (y - 284) / (44 + margin)) < 1
    return pond or distance(STREAM, x, y) < 21 + margin


def is_path(x, y, margin=0):
    return any(distance(points, x, y) < 13 + margin for points in PATHS)


def is_paving(x, y):
    return math.hypot((x - 448) / 46, (y - 188) / 36) < 1


def wildness(x, y):
    """Above 1 is the forest."""
    across, down = abs(x - 320) / 262, abs(y - 226) / 146
    return (across**3 + down**3)**(1 / 3) + 0.07 * noise(x / 50, y / 50)


def is_moss(x, y):
    return wildness(x, y) + 0.42 * noise(x / 38 + 7, y / 30) > 0.74


def terrain(name, covers):
    return lambda x, y: (name, tuple(
        int(covers((x + i % 2) * CELL, (y + i // 2) * CELL)) for i in range(4)))


def detail(column, row):
    x, y, luck = (column + 0.5) * CELL, (row + 0.5) * CELL, chance(column, row, 9)
    for bridge_row in range(3):
        if (column, row - bridge_row) in BRIDGE:
            return "bridge", bridge_row
    if is_water(x, y, -14):
        return "lily pads" if luck < 0.3 and y > 262 else None
    if is_water(x, y, 12) or is_path(x, y, 5) or is_paving(x, y):
        return None
    if any(math.hypot(x - tree_x, y - tree_y) < 34 for tree_x, tree_y in PLACED["cherry"]):
        return "petals"
    if luck < 0.2 + 0.4 * noise(x / 40, y / 40):
        return "flowers"
    return "tufts" if luck > 0.8 else None


def forest():
    dice = random.Random(4)
    for row in range(ROWS * CELL // 24 + 3):
        for column in range(COLUMNS * CELL // 34 + 2):
            x = 34 * column - 17 * (row % 2) + dice.randint(-6, 6)
            y = 24 * row + dice.randint(-5, 5)
            # A tree hides what is north of it, so those in the south stand further back.
            if min(wildness(x, y), wildness(x, y - 30 * (y > 300))) > 1:
                if not is_water(x, y, 10) and not is_path(x, y, 8) and not is_path(x, y - 24):
                    evergreen = noise(x / 70, y / 70 + 3) + dice.uniform(-0.5, 0.5) > -0.1
                    yield "pine" if evergreen else "oak", x, y


class Map:

    def __init__(self, tilesets):
        self.root = document("map", orientation="orthogonal", renderorder="right-down",
                             width=COLUMNS, height=ROWS, tilewidth=CELL, tileheight=CELL,
                             infinite=0)
        self.tiles, self.layers, self.objects, first = {}, 0, 0, 1
        for tileset in tilesets:
            add(self.root, "tileset", firstgid=first, source=f"{tileset.name}.tsx")
            for name, numbers in tileset.names.items():
                self.tiles[name] = [(first + number, tileset.pictures[0]) for number in numbers]
            first += math.ceil(len(tileset.pictures) / tileset.columns) * tileset.columns

    def variant(self, name, x, y):
        variants = self.tiles.get(name, [(0, None)])
        return variants[math.floor(chance(x, y, 2) * 1000) % len(variants)]

    def layer(self, tag, name, **attributes):
        self.layers += 1
        self.root.set("nextlayerid", str(self.layers + 1))
        return add(self.root, tag, id=self.layers, name=name, **attributes)

    def tile_layer(self, name, tile_at):
        data = add(self.layer("layer", name, width=COLUMNS, height=ROWS), "data", encoding="csv")
        rows = (",".join(str(self.variant(tile_at(x, y), x, y)[0]) for x in range(COLUMNS))
                for y in range(ROWS))
        data.text = "\n" + ",\n".join(rows) + "\n"

    def object(self, layer, properties=None, **attributes):
        self.objects += 1
        self.root.set("nextobjectid", str(self.objects + 1))
        element = add(layer, "object", id=self.objects, **attributes)
        add_properties(element, properties)
        return element

    def thing(self, layer, tile, x, y, properties=None, **attributes):
        number, picture = self.variant(tile, x, y)
        self.object(layer, properties, **attributes, gid=number, x=x, y=y, width=picture.width,
                    height=picture.height)

    def area(self, layer, kind, x, y, width, height, **properties):
        """An ellipse about a point."""
        element = self.object(layer, properties, type=kind, x=x - width // 2, y=y - height // 2,
                              width=width, height=height)
        add(element, "ellipse")
        return element


def text(tilesets):
    hollow = Map(tilesets)
    hollow.tile_layer("grass", lambda x, y: "grass")
    for name, covers in dict(moss=is_moss, path=is_path, paving=is_paving, water=is_water).items():
        hollow.tile_layer(name, terrain(name, covers))
    hollow.tile_layer("details", detail)

    things, marks = hollow.layer("objectgroup", "things"), hollow.layer("objectgroup", "marks")
    for tile, x, y in [*forest(), *((tile, *at) for tile in PLACED for at in PLACED[tile])]:
        hollow.thing(things, tile, x, y)
    for x, y in TOADSTOOLS:
        hollow.thing(things, "toadstools", x, y)
        hollow.area(marks, "light", x, y - 4, 40, 34, color="#5010b0ff", strength=0.75)
    for name, (at, mirrored) in TORCHES.items():
        properties = dict(height=15, reach=76)
        if mirrored:
            properties["reflection"] = hollow.area(marks, "reflection", *mirrored, 9, 26)
        hollow.thing(things, "torch", *at, properties, name=f"{name} torch")
    hollow.thing(things, "beacon", 448, 190, dict(height=16, reach=150, great=True), name="beacon")

    for x, y in (166, 143), (218, 143), (192, 124):
        hollow.area(marks, "light", x, y, 44, 42, color="#58ff6000", strength=0.85)
    hollow.area(marks, "light", 192, 168, 180, 120, color="#70ff5000", strength=0.45)
    for area in FIREFLIES:
        hollow.area(marks, "fireflies", *area)
    for x, y in PLACED["cherry"]:
        hollow.area(marks, "petals", x, y - 28, 44, 24)
    for x, y in PLACED["cherry"] + PLACED["maple"]:  # The last of the sun is in their crowns.
        hollow.area(marks, "light", x - 6, y - 44, 84, 76, color="#28ff6020", strength=0.45)
    hollow.area(marks, "smoke", 216, 74, 4, 2)
    hollow.area(marks, "light", 228, 176, 70, 62, color="#30ff7010", strength=0.5)
    hollow.object(marks, name="keeper", type="solid", x=217, y=186, width=10, height=4)
    add(hollow.object(marks, name="start", x=150, y=222), "point")
    return text_of(hollow.root)
