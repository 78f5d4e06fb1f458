"""The files of the showcase demo."""

from functools import cache

from . import cast, ground, hollow, interface, scenery

TILESETS = {"ground": cache(ground.tileset), "trees": cache(scenery.trees),
            "props": cache(scenery.props), "cottage": cache(scenery.cottage)}

PICTURES = {
    **{f"showcase/{name}": lambda make=make: make().picture() for name, make in TILESETS.items()},
    "showcase/cast": cast.picture,
    "showcase/font": interface.font_picture,
    "showcase/frame": interface.frame,
    "showcase/mote": interface.mote,
}
TEXTS = {
    **{f"showcase/{name}.tsx": lambda make=make: make().text() for name, make in TILESETS.items()},
    "showcase/cast.json": cast.text,
    "showcase/font.fnt": interface.font_text,
    "showcase/hollow.tmx": lambda: hollow.text(make() for make in TILESETS.values()),
}
