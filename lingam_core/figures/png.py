"""A scene as PNG, painted by the Cairo and Pango that come with pygraphviz.

Pango shapes any script, with whichever of the machine's fonts has each character.
"""

import subprocess
import sys

from lingam_core.figures.scene import Scene, Shape, Text, printable

SHARPNESS, LONGEST_SIDE = 3, 4800  # pixels of the file to one of the scene, and in all
_STYLES = {"solid": "solid", "dash": "dashed", "dot": "dotted"}
_PAINT = (
    "import sys, pygraphviz;"
    "graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode());"
    "sys.stdout.buffer.write(graph.draw(format='png:cairo', prog='nop2'))"
)


def scene_png(scene: Scene) -> bytes:
    # Graphviz holds the interpreter lock while it paints, which would stall every other visitor,
    # and its font library writes to the terminal. So it gets a process of its own.
    command = [sys.executable, "-P", "-c", _PAINT]
    return subprocess.run(
        command, input=_dot(scene).encode(), capture_output=True, check=True
    ).stdout


def dot_label(text: str) -> str:
    r"""Quote text for a Graphviz label, which reads backslash escapes and HTML entities.

    >>> print(dot_label('\\N "&lt;"'))
    "\\N \"&amp;lt;\""
    """
    escapes = {"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n", "\r": ""}
    return f'"{printable(text).translate(str.maketrans(escapes))}"'


def _dot(scene: Scene) -> str:
    """Shapes become the graph's background, and each line of text a node. Here y runs upwards."""
    width, height = round(scene.width), round(scene.height)
    marks = [mark for group in scene.groups for mark in group.marks]
    # One string, continued over lines: Graphviz takes quadratic time to join strings with +.
    shapes = " \\\n".join(_shape(mark, height) for mark in marks if isinstance(mark, Shape))
    texts = [_text(mark, width, height) for mark in marks if isinstance(mark, Text)]
    dpi = 72 * min(SHARPNESS, LONGEST_SIDE / max(width, height))
    return "\n".join(
        [
            f'graph {{ dpi={dpi:.2f} pad=0 notranslate=true bb="0,0,{width},{height}"',
            f'viewport="{width},{height},1,{width / 2},{height / 2}" _background="{shapes}"',
            'node [shape=none margin=0 fixedsize=true fontname="Helvetica,Arial,sans-serif"]',
            *(f"{number} [{text}]" for number, text in enumerate(texts)),
            "}",
        ]
    )


def _shape(shape: Shape, height: int) -> str:
    """Drawing operations in Graphviz's xdot notation, where a string follows its length."""
    settings = [
        ("c", shape.colour),
        ("C", shape.fill or shape.colour),
        ("S", f"setlinewidth({shape.width:.1f})"),
        ("S", _STYLES[shape.dash]),
    ]
    points = " ".join(f"{x:.1f} {height - y:.1f}" for x, y in shape.points.tolist())
    pen = " ".join(f"{operation} {len(value)} -{value}" for operation, value in settings)
    return f"{pen} {'b' if shape.fill else 'B'} {len(shape.points)} {points}"


def _text(text: Text, width: int, height: int) -> str:
    # A label that ends in \l starts at its node's left side.
    label = dot_label(text.text) + ("" if text.centred else ' + "\\l"')
    x = text.x if text.centred else text.x + width / 2
    return (
        f'pos="{x:.1f},{height - text.y:.1f}" width={width / 72:.3f} label={label} '
        f'fontsize={text.size:.1f} fontcolor="{text.colour}"'
    )
