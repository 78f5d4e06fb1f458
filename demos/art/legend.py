"""The strip that lists the demos' keys, in a line font that has only the letters it needs."""

from paint import Canvas, path, place, rgb, rounded

# Outlines on a grid 10 high, parted by commas.
LETTERS = {
    "A": "M0 10 L3.5 0 L7 10, M1.2 7 L5.8 7",
    "B": "M0 0 L0 10 L3 10 C7 10 7 4.7 3 4.7 L0 4.7, M0 0 L2.6 0 C6.2 0 6.2 4.7 2.6 4.7",
    "C": "M6.6 1.2 C4 -1.4 0 0.4 0 5 C0 9.6 4 11.4 6.6 8.8",
    "D": "M0 0 L0 10 L2.4 10 C8.2 10 8.2 0 2.4 0 L0 0",
    "E": "M5.4 0 L0 0 L0 10 L5.4 10, M0 5 L4.6 5",
    "F": "M5.4 0 L0 0 L0 10, M0 5 L4.6 5",
    "I": "M0 0 L0 10",
    "K": "M0 0 L0 10, M5.8 0 L0 6, M2 4.2 L6 10",
    "L": "M0 0 L0 10 L5.2 10",
    "N": "M0 10 L0 0 L6.6 10 L6.6 0",
    "P": "M0 10 L0 0 L2.8 0 C7 0 7 5.6 2.8 5.6 L0 5.6",
    "Q": "M4 0 C-1.3 0 -1.3 10 4 10 C9.3 10 9.3 0 4 0, M4.8 7.4 L7.8 10.8",
    "R": "M0 10 L0 0 L2.8 0 C7 0 7 5.4 2.8 5.4 L0 5.4, M3 5.4 L6 10",
    "S": "M5.6 1 C2 -1.6 -2.4 2.8 3 4.9 C8.6 7 4 11.8 0 8.9",
    "T": "M0 0 L6.6 0, M3.3 0 L3.3 10",
    "U": "M0 0 L0 6.4 C0 11.2 6.6 11.2 6.6 6.4 L6.6 0",
    "Y": "M0 0 L3.3 5.4 L6.6 0, M3.3 5.4 L3.3 10",
    "1": "M0 2 L2.6 0 L2.6 10",
}
KEYS = [("B", "BACKEND"), ("F", "FILTER"), ("D", "DIRTY"), ("F11", "FULLSCREEN"),
        ("SPACE", "PAUSE"), ("ESC", "QUIT"), ("CLICK", "PLAY")]
SCALE = 1.8  # Drawn at twice the size at which it shows on a 1280x720 stage.


def letter(word, left):
    """The word's lines, and the x at which it ends."""
    lines = []
    for character in word:
        outlines = [place(path(text), left, 19, SCALE) for text in LETTERS[character].split(",")]
        lines += outlines
        left = max(x for outline in outlines for x, _ in outline) + 6
    return lines, left - 6


def legend():
    marks, left = Canvas(1600, 56), 28
    for key, action in KEYS:
        lines, right = letter(key, left + 11)
        marks.fill(rounded(left, 11, right + 11 - left, 34, 8), rgb("fbeedd", 0.92))
        for line in lines:
            marks.stroke(line, rgb("1a1c38"), 3)
        lines, right = letter(action, right + 24)
        for line in lines:
            marks.stroke(line, rgb("fbeedd"), 2.4)
        left = right + 32
    canvas = Canvas(4 * round(left / 4), 56)
    canvas.fill(rounded(0, 0, canvas.width, 56, 28), rgb("0c0e22", 0.6))
    canvas.draw(marks)
    return canvas


PICTURES = {"legend": legend}
