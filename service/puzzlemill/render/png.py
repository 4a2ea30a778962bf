"""A scene as PNG, drawn from its SVG by typst."""

from puzzlemill.core.errors import InputError
from puzzlemill.core.scene import Scene
from puzzlemill.render.svg import as_svg

# The picture goes in as data, so nothing in it is ever read as typst's markup.
_PAGE = b"""
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.picture), format: "svg")
"""
_PIXELS_AN_INCH = 144


def as_png(scene: Scene) -> bytes:
    try:
        import typst
    except ImportError:
        raise InputError(
            "PNG needs the print extra. In Puzzlemill's folder, run: pip install '.[print]'"
        ) from None
    image = typst.compile(
        _PAGE, format="png", ppi=_PIXELS_AN_INCH, sys_inputs={"picture": as_svg(scene)}
    )
    return image[0] if isinstance(image, list) else image
