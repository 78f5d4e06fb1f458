"""Tilesets and maps, in the XML that the Tiled editor saves."""

from xml.etree import ElementTree

from .pixels import sheet


def add(parent, tag, **attributes):
    return ElementTree.SubElement(parent, tag, {k: str(v) for k, v in attributes.items()})


def document(tag, **attributes):
    return add(ElementTree.Element(""), tag, version="1.8", **attributes)


def text_of(root):
    ElementTree.indent(root, " ")
    return ElementTree.tostring(root, "UTF-8", xml_declaration=True).decode() + "\n"


def add_properties(parent, properties):
    """A string is a colour, and an element is a reference to that object."""
    if not properties:
        return
    group = add(parent, "properties")
    for name, value in properties.items():
        if ElementTree.iselement(value):
            add(group, "property", name=name, type="object", value=value.get("id"))
        else:
            kind = {str: "color", int: "int", float: "float", bool: "bool"}[type(value)]
            add(group, "property", name=name, type=kind, value=str(value).lower())


class Tileset:
    """With a `foot`, the tiles are objects that stand on a point that far above their bottom."""

    def __init__(self, name, columns, foot=None):
        self.name, self.columns, self.foot = name, columns, foot
        self.pictures, self.notes, self.names, self.terrains = [], [], {}, {}

    def add(self, name, *frames, solid=(), floor=(), kind=None, milliseconds=260):
        """Adds a tile, which several frames animate. Tiles of one name are variants."""
        number = len(self.pictures)
        self.names.setdefault(name, []).append(number)
        self.pictures += frames
        note = ElementTree.Element("tile", id=str(number), **({"type": kind} if kind else {}))
        shapes = [(box, "solid") for box in solid] + [(box, "floor") for box in floor]
        group = add(note, "objectgroup", draworder="index") if shapes else None
        for i, ((x, y, width, height), role) in enumerate(shapes):
            add(group, "object", id=i + 1, type=role, x=x, y=y, width=width, height=height)
        if len(frames) > 1:
            animation = add(note, "animation")
            for i in range(len(frames)):
                add(animation, "frame", tileid=number + i, duration=milliseconds)
        if len(note) or kind:
            self.notes.append(note)
        return number

    def picture(self):
        return sheet(self.pictures, self.columns)

    def text(self):
        tile, whole = self.pictures[0], self.picture()
        count = whole.height // tile.height * self.columns
        root = document("tileset", name=self.name, tilewidth=tile.width, tileheight=tile.height,
                        tilecount=count, columns=self.columns)
        if self.foot is not None:
            root.set("objectalignment", "bottom")
            add(root, "tileoffset", x=0, y=self.foot)
        add(root, "image", source=f"{self.name}.png", width=whole.width, height=whole.height)
        root.extend(self.notes)
        sets = add(root, "wangsets") if self.terrains else None
        for name, tiles in self.terrains.items():
            wang = add(sets, "wangset", name=name, type="corner", tile=-1)
            add(wang, "wangcolor", name=name, color="#ff0000", tile=-1, probability=1)
            for number, (top_left, top_right, bottom_left, bottom_right) in tiles.items():
                add(wang, "wangtile", tileid=number,
                    wangid=f"0,{top_right},0,{bottom_right},0,{bottom_left},0,{top_left}")
        return text_of(root)
