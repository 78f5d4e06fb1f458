"""A small antialiasing painter that writes PNG files.

A colour is (r, g, b, a), from 0 to 1, with straight alpha. A paint is a colour, or a function of
(x, y) that gives one. A shape is a list of points.
"""

import math
import re
import struct
import zlib

SUBROWS = 8  # Coverage is exact across a row, and sampled this many times down it.
CLEAR = (0.0, 0.0, 0.0, 0.0)


def rgb(code, alpha=1.0):
    return (*(byte / 255 for byte in bytes.fromhex(code)), alpha)


def fade(color, factor):
    return (*color[:3], color[3] * factor)


def mix(a, b, share):
    return tuple(p + (q - p) * share for p, q in zip(a, b))


def clamp(value):
    return min(1.0, max(0.0, value))


def smooth(low, high, value):
    share = clamp((value - low) / (high - low))
    return share * share * (3 - 2 * share)


def ramp(stops, value):
    """The colour at `value` among stops of (place, colour)."""
    for (low, a), (high, b) in zip(stops, stops[1:]):
        if value <= high:
            return mix(a, b, clamp((value - low) / (high - low)))
    return stops[-1][1]


def vertical(*stops):
    return lambda x, y: ramp(stops, y)


def horizontal(*stops):
    return lambda x, y: ramp(stops, x)


def radial(centre_x, centre_y, *stops):
    return lambda x, y: ramp(stops, math.hypot(x - centre_x, y - centre_y))


def lattice(x, y):
    bits = (x * 374761393 + y * 668265263) & 0xFFFFFFFF
    bits = ((bits ^ bits >> 13) * 1274126177) & 0xFFFFFFFF
    return ((bits ^ bits >> 16) & 0xFFFF) / 32767.5 - 1


def noise(x, y=0.0):
    """Smooth noise from -1 to 1, with features one unit apart."""
    column, row = math.floor(x), math.floor(y)
    across, down = smooth(0, 1, x - column), smooth(0, 1, y - row)
    top = lattice(column, row) * (1 - across) + lattice(column + 1, row) * across
    bottom = lattice(column, row + 1) * (1 - across) + lattice(column + 1, row + 1) * across
    return top + (bottom - top) * down


def path(text):
    """The shape of one outline in SVG's notation: absolute M, L, Q and C."""
    points = []
    for _, arguments in re.findall(r"([MLQC])([^MLQC]*)", text):
        numbers = [float(word) for word in arguments.split()]
        controls = list(zip(numbers[::2], numbers[1::2]))
        if len(controls) == 1:
            points += controls
            continue
        controls.insert(0, points[-1])
        for step in range(1, 17):
            level = controls
            while len(level) > 1:
                level = [mix(a, b, step / 16) for a, b in zip(level, level[1:])]
            points += level
    return points


def box(x, y, width, height):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def arc(x, y, radius_x, radius_y, start_degrees, end_degrees, steps=48):
    sweep = end_degrees - start_degrees
    angles = (math.radians(start_degrees + sweep * i / steps) for i in range(steps + 1))
    return [(x + radius_x * math.cos(a), y + radius_y * math.sin(a)) for a in angles]


def oval(x, y, radius_x, radius_y=None):
    return arc(x, y, radius_x, radius_y or radius_x, 0, 360)


def rounded(x, y, width, height, radius):
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
    points = []
    for i, corner in enumerate(corners):
        points += arc(*corner, radius, radius, 90 * i, 90 * i + 90, 8)
    return points + points[:1]


def place(shape, x, y, scale=1.0, degrees=0.0, squash=1.0):
    """Scales a shape (its height by `squash` too), turns it, and moves its origin to (x, y)."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return [(x + u * cos - v * squash * sin, y + u * sin + v * squash * cos) for u, v in shape]


class Canvas:
    """Rows of premultiplied pixels."""

    def __init__(self, width, height, paint=None):
        self.width, self.height = width, height
        self.rows = [[CLEAR] * width for _ in range(height)]
        if paint:
            self.wash(paint)

    def pixels(self, left, top, right, bottom):
        for y in range(max(0, math.floor(top)), min(self.height, math.ceil(bottom))):
            for x in range(max(0, math.floor(left)), min(self.width, math.ceil(right))):
                yield x, y

    def blend(self, x, y, paint, coverage=1.0, atop=False):
        """With `atop`, the paint colours what is there and leaves its alpha alone."""
        r, g, b, a = paint(x + 0.5, y + 0.5) if callable(paint) else paint
        old = self.rows[y][x]
        keep = 1 - a * coverage
        a *= coverage * (old[3] if atop else 1)
        self.rows[y][x] = (r * a + old[0] * keep, g * a + old[1] * keep, b * a + old[2] * keep,
                           a + old[3] * keep)

    def wash(self, paint, atop=False):
        for x, y in self.pixels(0, 0, self.width, self.height):
            if not atop or self.rows[y][x][3]:
                self.blend(x, y, paint, 1, atop)

    def fill(self, shape, paint, atop=False):
        crossings = {}
        for (x0, y0), (x1, y1) in zip(shape, shape[1:] + shape[:1]):
            first, last = sorted(math.ceil(y * SUBROWS - 0.5) for y in (y0, y1))
            for subrow in range(max(first, 0), min(last, self.height * SUBROWS)):
                x = x0 + (x1 - x0) * ((subrow + 0.5) / SUBROWS - y0) / (y1 - y0)
                crossings.setdefault(subrow, []).append(min(max(x, 0), self.width))
        # Each row holds the change in coverage from one pixel to the next.
        changes = {}
        for subrow, places in crossings.items():
            row = changes.setdefault(subrow // SUBROWS, {})
            for i, x in enumerate(sorted(places)):
                weight = (-1 if i % 2 else 1) / SUBROWS
                row[int(x)] = row.get(int(x), 0) + weight * (1 - x % 1)
                row[int(x) + 1] = row.get(int(x) + 1, 0) + weight * (x % 1)
        for y, row in changes.items():
            coverage = 0
            for x in range(min(row), min(max(row), self.width)):
                coverage += row.get(x, 0)
                if coverage > 0.002:
                    self.blend(x, y, paint, min(coverage, 1), atop)

    def stroke(self, shape, paint, width, end_width=None, atop=False):
        """Draws a line with round ends, which tapers to `end_width`."""
        taper = 0 if end_width is None else (end_width - width) / (len(shape) - 1)
        covered = {}
        for i, ((x0, y0), (x1, y1)) in enumerate(zip(shape, shape[1:])):
            dx, dy, reach = x1 - x0, y1 - y0, max(width, end_width or 0) / 2 + 1
            left, top, right, bottom = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
            for x, y in self.pixels(left - reach, top - reach, right + reach, bottom + reach):
                u, v = x + 0.5 - x0, y + 0.5 - y0
                along = clamp((u * dx + v * dy) / (dx * dx + dy * dy or 1))
                here = width + taper * (i + along)
                distance = math.hypot(u - dx * along, v - dy * along)
                coverage = min(clamp(here / 2 + 0.5 - distance), here)
                if coverage > covered.get((x, y), 0):
                    covered[x, y] = coverage
        for (x, y), coverage in covered.items():
            self.blend(x, y, paint, coverage, atop)

    def glow(self, centre_x, centre_y, radius, color, squash=1.0, atop=False):
        """Draws a soft light that fades to nothing at `radius`."""
        for x, y in self.pixels(centre_x - radius, centre_y - radius * squash, centre_x + radius,
                                centre_y + radius * squash):
            distance = math.hypot(x + 0.5 - centre_x, (y + 0.5 - centre_y) / squash) / radius
            if distance < 1:
                self.blend(x, y, color, (1 - distance**2)**2 / (1 + 6 * distance**2), atop)

    def draw(self, source, left=0, top=0, opacity=1.0):
        for x, y in self.pixels(left, top, left + source.width, top + source.height):
            new = source.rows[y - top][x - left]
            if new[3]:
                keep = 1 - new[3] * opacity
                self.rows[y][x] = tuple(n * opacity + o * keep
                                        for n, o in zip(new, self.rows[y][x]))

    def sample(self, x, y):
        """The pixel of row `y` at a fractional column."""
        row = self.rows[min(max(y, 0), self.height - 1)]
        x = min(max(x, 0), self.width - 1.001)
        return mix(row[int(x)], row[int(x) + 1], x % 1)

    def blur(self, passes):
        for _ in range(2):
            for _ in range(passes):
                self.rows = [[
                    tuple((p + q + q + r) / 4 for p, q, r in zip(*neighbours))
                    for neighbours in zip(row[:1] + row, row, row[1:] + row[-1:])
                ] for row in self.rows]
            self.rows = [list(column) for column in zip(*self.rows)]
        return self

    def save(self, file):

        def straight(pixel):
            if pixel[3] < 0.5 / 255:
                return (0, 0, 0, 0)
            return [
                round(255 * clamp(value))
                for value in (*(channel / pixel[3] for channel in pixel[:3]), pixel[3])
            ]

        channels = 3 if all(pixel[3] > 0.999 for row in self.rows for pixel in row) else 4
        rows = [
            bytes(value for pixel in row for value in straight(pixel)[:channels])
            for row in self.rows
        ]
        file.write_bytes(encode_png(self.width, channels, rows))


def encode_png(width, channels, rows):
    """Packs rows of RGB or RGBA bytes with whichever of the Sub, Up and Paeth filters does best."""

    def paeth(left, up, corner):
        guess = left + up - corner
        return min(left, up, corner, key=lambda value: abs(guess - value))

    def pack(kind, predict):
        data = bytearray()
        for above, row in zip([bytes(channels * width)] + rows, rows):
            guesses = map(predict, bytes(channels) + row, above, bytes(channels) + above)
            data += bytes([kind]) + bytes(
                (value - guess) & 255 for value, guess in zip(row, guesses))
        return zlib.compress(data, 9)

    def chunk(name, body):
        checksum = zlib.crc32(name + body)
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", checksum)

    data = min(pack(1, lambda left, up, corner: left), pack(2, lambda left, up, corner: up),
               pack(4, paeth), key=len)
    header = struct.pack(">IIBBBBB", width, len(rows), 8, 2 if channels == 3 else 6, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks
