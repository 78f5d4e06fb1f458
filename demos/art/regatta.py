"""regatta.svg: a hillside town at sunset, with boats and balloons. The benchmark draws it."""

from __future__ import annotations

from collections.abc import Iterator
from math import cos, pi, sin
from random import Random

WIDTH, HEIGHT, HORIZON, QUAY = 1920, 1080, 640, 790

WALLS = ["#ffe3b8", "#f9b98a", "#f2937f", "#fff3dd", "#f6cf74", "#c9d9d2", "#e9a5a8"]
ROOFS = ["#b5483f", "#97404a", "#cf6844", "#58507c"]
BRIGHTS = ["#ef5b5b", "#ffc857", "#2ec4b6", "#fff3dd", "#7a6ff0", "#ff8fab"]
GREENS = ["#2f6d62", "#3f8a68", "#27555a", "#5c9c66"]

Point = tuple[float, float]


def number(value: float) -> str:
    return f"{round(value, 2 if abs(value) < 4 else 1):g}"


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """An underscore in an attribute's name stands for a hyphen."""
    pairs = "".join(f' {key.replace("_", "-")}="{each if isinstance(each, str) else number(each)}"'
                    for key, each in attributes.items())
    inside = "\n".join(children)
    return f"<{name}{pairs}>\n{inside}\n</{name}>" if children else f"<{name}{pairs}/>"


def path(*data: str | float, **attributes: str | float) -> str:
    words = (each if isinstance(each, str) else number(each) for each in data)
    return tag("path", d=" ".join(words), **attributes)


def rect(x: float, y: float, width: float, height: float, **attributes: str | float) -> str:
    return tag("rect", x=x, y=y, width=width, height=height, **attributes)


def disc(x: float, y: float, radius: float, **attributes: str | float) -> str:
    return tag("circle", cx=x, cy=y, r=radius, **attributes)


def place(x: float, y: float, scale: float = 1, degrees: float = 0) -> str:
    turn = f" rotate({number(degrees)})" if degrees else ""
    return f"translate({number(x)} {number(y)}) scale({number(scale)}){turn}"


def use(name: str, x: float, y: float, scale: float = 1, degrees: float = 0, **more: str) -> str:
    return tag("use", href=f"#{name}", transform=place(x, y, scale, degrees), **more)


def stops(*colors: str) -> Iterator[str]:
    """Evenly spaced. A colour may have an opacity after a slash."""
    for index, each in enumerate(colors):
        color, _, opacity = each.partition("/")
        yield tag("stop", offset=index / (len(colors) - 1), stop_color=color,
                  stop_opacity=opacity or "1")


def downwards(name: str, *colors: str) -> str:
    return tag("linearGradient", *stops(*colors), id=name, x2=0, y2=1)


def curve(points: list[Point]) -> Iterator[str | float]:
    """Smooth path data from the first point to the last, drawn towards those between."""
    yield from ("M", *points[0])
    for (x, y), (next_x, next_y) in zip(points[1:], points[2:]):
        yield from ("Q", x, y, (x + next_x) / 2, (y + next_y) / 2)
    yield from ("L", *points[-1])


ENVELOPE = "M-16 118C-40 84-92 48-92-12A92 92 0 0 1 92-12C92 48 40 84 16 118Z"
TOWER = "M-27 0L-17-170H17L27 0Z"


def paints() -> Iterator[str]:
    yield downwards("sky", "#2d3577", "#6a559b", "#d5799a", "#ffab85", "#ffe1a1")
    yield downwards("sea", "#f5b592", "#8f7fae", "#3c5b96", "#1b3564")
    yield downwards("far", "#9d74a6", "#eba39a")
    yield downwards("near", "#6c5a98", "#bd86a0")
    yield downwards("hill", "#4d8a6c", "#23454f")
    yield downwards("vapour", "#f2a9b4", "#ffe6c4")
    yield downwards("lamp", "#fff2b0", "#ffb347")
    yield downwards("sail", "#fffaf0", "#ffcfae")
    yield tag("linearGradient", *stops("#fff2b0/0", "#fff2b0/.7"), id="beam")
    yield tag("radialGradient", *stops("#fff6cf", "#ffd98f/.45", "#ffb487/0"), id="glow")
    yield tag("radialGradient", *stops("#fff/.35", "#fff/0", "#2a1c55/.5"), id="round",
              cx=0.62, cy=0.36, r=0.7)
    for index, wall in enumerate(WALLS):
        yield downwards(f"wall{index}", wall, wall, "#b9808c")
    yield tag("clipPath", path(ENVELOPE), id="envelope")
    yield tag("clipPath", path(TOWER), id="tower")


def parts() -> Iterator[str]:
    """What the picture uses many times."""
    for name, glass in ("lit", "url(#lamp)"), ("dark", "#4a4a78"):
        yield tag("g", path("M-4 6V-3a4 4 0 0 1 8 0V6Z", fill=glass),
                  path("M0-7V6M-4 0H4M-5.5 6.5h11", fill="none", stroke="#6b3f4a",
                       stroke_width=0.9), id=name)
    yield tag("g", path("M0 0V-16", stroke="#3d3040", stroke_width=3),
              path("M-14-12c-12-6-7-21 2-21c0-16 23-17 25-1c12 2 12 19 1 22c-8 4-20 4-28 0Z",
                   fill="currentColor"),
              path("M1-38q9 0 9 9q8 3 5 10q-14-2-14-19Z", fill="#ffe08a", fill_opacity=0.3),
              id="tree")
    yield path("M0 0C-13-6-7-38 0-58C7-38 13-6 0 0Z", id="cypress", fill="currentColor")
    yield path("M-12-2Q-5-8 0 0Q5-9 13-4", id="gull", fill="none", stroke="#3a2f5c",
               stroke_width=1.8, stroke_linecap="round", stroke_linejoin="round")
    yield tag("g", path("M-44 16h84M-32 24h66M-20 32h36", stroke="#1d2c5a", stroke_opacity=0.35,
                        stroke_width=4, stroke_linecap="round", stroke_dasharray="22 7 9 7"),
              path("M-3-12V-128Q-22-60-52-14Z", fill="url(#sail)"),
              path("M3-116Q62-74 50-14Q28-24 3-12Z", fill="currentColor"),
              path("M-3-40H-36M-3-66H-24M-3-92H-14", stroke="#c98f86", stroke_dasharray="3 2"),
              path("M0-4V-134M0-10H-54", stroke="#4a3348", stroke_width=2.4, fill="none"),
              path("M0-134l-17 4l17 5Z", fill="currentColor"),
              path("M-56-5H60Q48 13 30 13H-42Q-54 8-56-5Z", fill="#33305e"),
              path("M-53 0H54", stroke="#fff3dd", stroke_width=2), id="boat")
    petals = (tag("ellipse", cy=-8, rx=3.6, ry=7, transform=f"rotate({turn})")
              for turn in range(0, 360, 60))
    yield tag("g", *petals, disc(0, 0, 3.6, fill="#ffb62e"), id="flower", fill="currentColor")


def sky(random: Random) -> Iterator[str]:
    yield rect(0, 0, WIDTH, HORIZON + 2, fill="url(#sky)")
    for _ in range(90):
        y = random.uniform(8, 230)
        yield disc(random.uniform(8, WIDTH - 8), y, random.uniform(0.8, 2), fill="#fff",
                   fill_opacity=1 - y / 250)
    yield disc(1240, 540, 330, fill="url(#glow)")
    yield disc(1240, 540, 66, fill="#fff8dc")
    for x, y, size in (250, 190, 1.1), (860, 330, 0.9), (1640, 400, 1.2), (1130, 130, 0.7):
        puffs = (rect(random.uniform(-170, -60) + 14 * row, -17 * row, 280 - 62 * row, 26, rx=13)
                 for row in range(4))
        yield tag("g", *puffs, fill="url(#vapour)", opacity=0.55, transform=place(x, y, size))
    for paint, height in ("far", 130), ("near", 70):
        ridge = [(x, HORIZON - height * random.uniform(0.45, 1) * min(abs(x - 1240) / 420, 1.3))
                 for x in range(0, WIDTH + 1, 60)]
        yield path(*curve(ridge), "V", HORIZON + 2, "H0Z", fill=f"url(#{paint})")
    for _ in range(22):
        yield use("gull", random.uniform(880, 1560), random.uniform(330, 520),
                  random.uniform(0.5, 1.2), random.uniform(-20, 20))


def balloon(x: float, y: float, scale: float, first: str, second: str) -> str:
    gores = (path("M0-104C", -width, -104, -width * 1.15, 20, -width / 8, 120, "H", width / 8, "C",
                  width * 1.15, 20, width, -104, "0-104Z", fill=(second, first)[index % 2])
             for index, width in enumerate((92, 58, 20)))
    band = path("M-96 22Q0 58 96 22", fill="none", stroke="#fff8e6", stroke_width=7,
                stroke_dasharray="0 13", stroke_linecap="round")
    return tag("g", path("M-15 118l4 26M15 118l-4 26M0 118v26", stroke="#43304f", stroke_width=1.4),
               tag("g", path(ENVELOPE, fill=first), *gores, band, clip_path="url(#envelope)"),
               path(ENVELOPE, fill="url(#round)"), disc(0, 126, 16, fill="url(#glow)"),
               rect(-13, 142, 26, 20, rx=4, fill="#8a5440"),
               path("M-12 148h24M-12 155h24", stroke="#d9a066", stroke_width=2,
                    stroke_dasharray="3 2"), transform=place(x, y, scale))


def sea(random: Random) -> Iterator[str]:
    yield rect(0, HORIZON, WIDTH, HEIGHT - HORIZON, fill="url(#sea)")
    for _ in range(220):
        depth = random.random()
        step = 8 + 16 * depth
        yield path("M", random.uniform(4, WIDTH - 110), HORIZON + 10 + 415 * depth, "q", step / 2,
                   -step / 5, step, "0t", step, 0, step, 0, step, 0, fill="none", stroke="#ffe9dc",
                   stroke_opacity=random.uniform(0.12, 0.4), stroke_width=0.8 + 1.6 * depth,
                   stroke_linecap="round")
    for row in range(30):
        reach = random.uniform(40, 70) + 4.5 * row
        dashes = " ".join(number(random.uniform(9, most)) for most in (70, 20, 30, 16))
        yield path("M", 1240 - reach, HORIZON + 5 + row * (5 + row / 5), "h", 2 * reach,
                   stroke="#fff0c2", stroke_opacity=0.9 - row / 38, stroke_width=2 + row / 12,
                   stroke_linecap="round", stroke_dasharray=dashes)


def hill_top(x: float) -> float:
    return QUAY - 430 * (0.5 + 0.5 * cos(pi * min(abs(x - 190) / 900, 1)))


def house(random: Random, x: float, y: float, width: float) -> str:
    floors, columns = random.choice((2, 2, 3)), int(width // 17)
    height, half = 20 * floors + 10, width / 2
    ridge = random.choice((0, half - 10))
    windows = (use("lit" if random.random() < 0.55 else "dark", 16 * (column - (columns - 1) / 2),
                   14 + 20 * floor - height)
               for floor in range(floors) for column in range(columns))
    return tag("g", rect(-half, -height, width, height + 14,
                         fill=f"url(#wall{random.randrange(len(WALLS))})"),
               rect(half - 15, -height - 21, 6, 16, fill="#7d4a52"),
               path("M", -half - 4, -height, "L", -ridge, -height - 18, "H", ridge, "L", half + 4,
                    -height, "Z", fill=random.choice(ROOFS)),
               path("M", -half - 2, -height, "h", width + 5, stroke="#5e2f40", stroke_width=2.5,
                    stroke_dasharray="4 1.5"), *windows, transform=place(x, y))


def town(random: Random) -> Iterator[str]:
    yield path(*curve([(x, hill_top(x)) for x in range(0, 1081, 40)]), "V", QUAY, "H0Z",
               fill="url(#hill)")
    for y in range(400, QUAY - 13, 47):
        x = random.uniform(34, 60)
        while x < 1000:
            width = random.uniform(38, 62)
            if y > hill_top(x) + 24 and random.random() < 0.75:
                yield house(random, x, y, width)
            elif y > hill_top(x):
                for shift in -14, 0, 15:
                    yield use(random.choice(("tree", "cypress")), x + shift,
                              y + random.uniform(4, 12), random.uniform(0.7, 1.05),
                              color=random.choice(GREENS))
            x += width + random.uniform(6, 16)
    yield rect(0, QUAY - 4, 1090, 34, fill="#8b6a83")
    yield path("M0", QUAY - 3, "H1094", stroke="#f1c9a8", stroke_width=5)
    for x in range(28, 1080, 47):
        yield path("M", x - 14, QUAY + 30, "v-9a14 14 0 0 1 28 0v9", fill="#37335f",
                   stroke="#c79f9c", stroke_width=3, stroke_dasharray="5 1.5")
    streaks = (path("M", x, QUAY + 35, "v", random.uniform(30, 95), stroke=random.choice(WALLS),
                    stroke_width=random.uniform(12, 30), stroke_dasharray="3 5 2 7")
               for x in range(20, 1070, 22))
    yield tag("g", *streaks, opacity=0.4)
    for left in range(20, 1000, 150):
        yield path("M", left, QUAY - 5, "v-40q75 36 150 0v40", fill="none", stroke="#3d3040",
                   stroke_width=1.5)
        yield disc(left + 150, QUAY - 47, 14, fill="url(#glow)")
        for flag in range(1, 10):
            sag = 72 * flag / 10 * (1 - flag / 10)
            yield path("M", left + 15 * flag - 5, QUAY - 45 + sag, "h10l-5 12Z",
                       fill=BRIGHTS[flag % len(BRIGHTS)])


def lighthouse(random: Random) -> str:
    stripes = (path("M-30", y, "l60-16v-24l-60 16Z", fill="#e04f55") for y in range(0, -170, -50))
    rocks = (tag("ellipse", cx=x, cy=random.uniform(4, 18), rx=random.uniform(20, 34),
                 ry=random.uniform(11, 22), fill=random.choice(("#4b416f", "#5f5080", "#3b3762")))
             for x in range(-96, 97, 16))
    return tag("g", path("M0-188L-380-240V-140Z", fill="url(#beam)"),
               tag("g", path(TOWER, fill="#fff3dd"), *stripes,
                   rect(6, -170, 24, 170, fill="#3b2c66", fill_opacity=0.25),
                   clip_path="url(#tower)"),
               use("lit", 0, -70), use("lit", 0, -122), disc(0, -188, 54, fill="url(#glow)"),
               rect(-12, -202, 24, 30, fill="url(#lamp)", stroke="#43304f", stroke_width=2),
               path("M-18-202Q0-228 18-202ZM-25-174h50v6h-50Z", fill="#43304f"),
               path("M-24-179h49", stroke="#43304f", stroke_width=11, stroke_dasharray="1.5 5.2"),
               *rocks, transform=place(1730, 730))


def meadow(random: Random) -> Iterator[str]:
    def top(x: float) -> float:
        return HEIGHT - 70 + 46 * sin(pi * x / 1300 - 0.9)

    yield path(*curve([(x, top(x)) for x in range(0, WIDTH + 1, 80)]), "V", HEIGHT, "H0Z",
               fill="#17303f")
    for index in range(330):
        x = random.uniform(40, WIDTH - 40)
        y = random.uniform(top(x) + 4, HEIGHT - 3)
        lean, height = random.uniform(-22, 22), random.uniform(24, 62)
        yield path("M", x, y, "q0", -height / 2, lean, -height, "q", 4 - lean, height / 2, 5 - lean,
                   height, "Z", fill=random.choice(GREENS))
        if index % 5 == 0:
            yield use("flower", x + lean, y - height, random.uniform(0.5, 1), random.uniform(0, 60),
                      color=random.choice(BRIGHTS))


def text() -> str:
    random = Random(7)
    fleet = [(1130, 690, 0.3), (1400, 676, 0.24), (1490, 716, 0.42), (1190, 770, 0.56),
             (1560, 850, 0.85), (1340, 900, 1.1), (430, 920, 0.7), (760, 950, 0.95),
             (1040, 985, 1.3)]
    return tag("svg", tag("title", "Regatta"), tag("defs", *paints(), *parts()), *sky(random),
               balloon(1460, 190, 1.15, "#ef5b5b", "#ffe3b8"),
               balloon(960, 190, 0.62, "#2ec4b6", "#fff3dd"),
               balloon(1740, 250, 0.45, "#ffc857", "#7a6ff0"),
               balloon(690, 300, 0.34, "#ff8fab", "#fff3dd"),
               *sea(random), *town(random), lighthouse(random),
               *(use("boat", *spot, color=BRIGHTS[index % len(BRIGHTS)])
                 for index, spot in enumerate(fleet)),
               *meadow(random), xmlns="http://www.w3.org/2000/svg", width=WIDTH, height=HEIGHT,
               viewBox=f"0 0 {WIDTH} {HEIGHT}") + "\n"


TEXTS = {"regatta.svg": text}
