"""A drawing as SVG. It has no style sheet and no ids, so any number of them can share a page."""

from html import escape

from exactdt.reports.pictures.drawing import PAPER, Box, Drawing, Label, Line, Shape, number
from exactdt.reports.text import visible

_FONTS = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif"


def to_svg(drawing: Drawing) -> str:
    """The picture brings its own paper, and so can be read on a dark page too."""
    width, height = number(drawing.width), number(drawing.height)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{escape(visible(drawing.description))}" '
        f'font-family="{_FONTS}" text-anchor="middle" stroke-linejoin="round">',
        f'<rect width="{width}" height="{height}" rx="6" fill="#{PAPER}"/>',
        *map(_shape, drawing.shapes),
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _shape(shape: Shape) -> str:
    match shape:
        case Line():
            return _line(shape)
        case Box():
            return _box(shape)
        case _:
            return _label(shape)


def _line(line: Line) -> str:
    first, *rest = (f"{number(x)},{number(y)}" for x, y in line.points)
    path = f"M{first} {'C' if line.curved else 'L'}{' '.join(rest)}{'Z' if line.fill else ''}"
    dashes = ' stroke-dasharray="4 3"' if line.dashed else ""
    fill = f"#{line.fill}" if line.fill else "none"
    return f'<path d="{path}" fill="{fill}" stroke="#{line.colour}" stroke-width="{line.width}"{dashes}/>'


def _box(box: Box) -> str:
    x, y = box.centre[0] - box.width / 2, box.centre[1] - box.height / 2
    tag = f'<rect x="{number(x)}" y="{number(y)}" width="{number(box.width)}" height="{number(box.height)}"'
    tag += f' rx="{number(box.radius)}" fill="#{box.fill}"'
    if box.border:
        tag += f' stroke="#{box.border}" stroke-width="{box.border_width}"'
    return f"{tag}><title>{_text(box.tip)}</title></rect>" if box.tip else f"{tag}/>"


def _label(label: Label) -> str:
    x, y = map(number, label.baseline)
    # The pointer passes through a label to the tip of the box behind it.
    tag = f'<text x="{x}" y="{y}" font-size="{label.size}" fill="#{label.colour}" pointer-events="none"'
    if label.anchor != "middle":
        tag += f' text-anchor="{label.anchor}"'
    if label.bold:
        tag += ' font-weight="bold"'
    if label.upwards:
        tag += f' transform="rotate(-90 {x} {y})"'
    if "  " in f" {label.text} ":
        tag += ' xml:space="preserve"'
    return f"{tag}>{_text(label.text)}</text>"


def _text(text: str) -> str:
    return escape(visible(text), quote=False)
