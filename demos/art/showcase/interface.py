"""The pixel font, as a BMFont in text form, the nine-slice frame and a firefly."""

from .pixels import AMBER, INK, WOOD, Pixels, colors, sheet

# Each block is a line of characters, and then their glyphs side by side. Row 7 is the baseline.
GLYPHS = r"""
ABCDEFGHIJKLM
.##. ###. .##. ###. #### #### .##. #..# ### ...# #..# #... #...#
#..# #..# #..# #..# #... #... #..# #..# .#. ...# #..# #... ##.##
#..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... #.#.#
#### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.#
#..# #..# #... #..# #... #... #..# #..# .#. ...# #.#. #... #...#
#..# #..# #..# #..# #... #... #..# #..# .#. #..# #..# #... #...#
#..# ###. .##. ###. #### #... .### #..# ### .##. #..# #### #...#

NOPQRSTUVWXYZ
#...# .###. ###. .###. ###. .### ##### #..# #...# #...# #...# #...# ####
##..# #...# #..# #...# #..# #... ..#.. #..# #...# #...# #...# #...# ...#
##..# #...# #..# #...# #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ..#.
#.#.# #...# ###. #...# ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .#..
#..## #...# #... #.#.# #.#. ...# ..#.. #..# .#.#. #.#.# .#.#. ..#.. #...
#..## #...# #... #..#. #..# ...# ..#.. #..# .#.#. ##.## #...# ..#.. #...
#...# .###. #... .##.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. ####

abcdefghijklm
.... #... ... ...# .... .## .... #... # .# #... #. .....
.... #... ... ...# .... #.. .... #... . .. #... #. .....
.##. ###. .## .### .##. ### .### ###. # .# #..# #. ####.
...# #..# #.. #..# #..# #.. #..# #..# # .# #.#. #. #.#.#
.### #..# #.. #..# #### #.. #..# #..# # .# ##.. #. #.#.#
#..# #..# #.. #..# #... #.. #..# #..# # .# #.#. #. #.#.#
.### ###. .## .### .### #.. .### #..# # .# #..# .# #.#.#
.... .... ... .... .... ... ...# .... . .# .... .. .....
.... .... ... .... .... ... .##. .... . #. .... .. .....

nopqrstuvwxyz
.... .... .... .... ... .... ... .... ..... ..... ..... .... ....
.... .... .... .... ... .... .#. .... ..... ..... ..... .... ....
###. .##. ###. .### #.# .### ### #..# #...# #...# #...# #..# ####
#..# #..# #..# #..# ##. #... .#. #..# #...# #.#.# .#.#. #..# ...#
#..# #..# #..# #..# #.. .##. .#. #..# .#.#. #.#.# ..#.. #..# .##.
#..# #..# #..# #..# #.. ...# .#. #..# .#.#. #.#.# .#.#. #..# #...
#..# .##. ###. .### #.. ###. ..# .### ..#.. .#.#. #...# .### ####
.... .... #... ...# ... .... ... .... ..... ..... ..... ...# ....
.... .... #... ...# ... .... ... .... ..... ..... ..... .##. ....

0123456789
.##. .#. .##. ###. ..#. #### .##. #### .##. .##.
#..# ##. #..# ...# .##. #... #... ...# #..# #..#
#..# .#. ...# ...# #.#. ###. ###. ...# #..# #..#
#..# .#. ..#. .##. #.#. ...# #..# ..#. .##. .###
#..# .#. .#.. ...# #### ...# #..# .#.. #..# ...#
#..# .#. #... ...# ..#. #..# #..# .#.. #..# ...#
.##. ### #### ###. ..#. .##. .##. .#.. .##. .##.

.,:;!?'"-+/()
. .. . .. # .##. # #.# ... ..... ..# .# #.
. .. . .. # #..# # #.# ... ..#.. ..# #. .#
. .. . .. # ...# . ... ... ..#.. .#. #. .#
. .. # .# # ..#. . ... ... ##### .#. #. .#
. .. . .. # .#.. . ... ### ..#.. .#. #. .#
. .. . .. . .... . ... ... ..#.. #.. #. .#
# .# # .# # .#.. . ... ... ..... #.. #. .#
. #. . #. . .... . ... ... ..... ... .# #.
"""
WIDTH, HEIGHT, COLUMNS = 6, 10, 16
WHITE = (255, 255, 255, 255)

# The top left quarter of the frame, which is mirrored for the rest.
CORNER = """
    .eeeee..
    eyyyoeee
    eyeeowww
    eyeykkkk
    eookeeee
    eewkennn
    .ewkennn
    .ewkennn"""


def glyphs():
    yield " ", [".."]
    for block in GLYPHS.strip().split("\n\n"):
        characters, *rows = block.splitlines()
        yield from zip(characters, zip(*map(str.split, rows)))


def font_picture():
    texts = (" ".join(rows) for _, rows in glyphs())
    return sheet([Pixels(WIDTH, HEIGHT).sketch(text, {"#": WHITE}) for text in texts], COLUMNS)


def font_text():
    page = font_picture()
    characters = [
        f"char id={ord(character)} x={i % COLUMNS * WIDTH} y={i // COLUMNS * HEIGHT} "
        f"width={len(rows[0])} height={len(rows)} xoffset=0 yoffset=1 "
        f"xadvance={len(rows[0]) + 1} page=0 chnl=15\n"
        for i, (character, rows) in enumerate(glyphs())
    ]
    return ('info face="Hollow" size=11 bold=0 italic=0 charset="" unicode=1 stretchH=100 smooth=0 '
            "aa=1 padding=0,0,0,0 spacing=1,1\n"
            f"common lineHeight=11 base=8 scaleW={page.width} scaleH={page.height} "
            "pages=1 packed=0\n"
            f'page id=0 file="font.png"\nchars count={len(characters)}\n' + "".join(characters))


def frame():
    rows = [row + row[::-1] for row in CORNER.split()]
    key = dict(e=INK, y=AMBER[5], o=AMBER[4], w=WOOD[4], k=WOOD[2], n=colors("201c3c")[0])
    return Pixels(16, 16).sketch(" ".join(rows + rows[::-1]), key)


def mote():
    key = {str(i): (255, 255, 255, alpha) for i, alpha in enumerate((14, 36, 70, 140, 255))}
    rows = "..000.. .01210. 0123210 0234320 0123210 .01210. ..000.."
    return Pixels(7, 7).sketch(rows, key)
