"""Building SVG. ElementTree does the escaping, so text from users stays text."""

from xml.etree.ElementTree import Element, SubElement, tostring

FONT = "-apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"


def document(width: float, height: float, description: str) -> Element:
    """Start a picture. It has no styles or ids, which would leak into a notebook's other cells."""
    attributes = _attributes(
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width:g} {height:g}",
        role="img",
        aria_label=description,
        font_family=FONT,
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return Element("svg", attributes)


def add(parent: Element, tag: str, **attributes: str | float) -> Element:
    """Append an element. An underscore in an attribute's name stands for a hyphen."""
    return SubElement(parent, tag, _attributes(**attributes))


def write(parent: Element, x: float, y: float, text: str, **attributes: str | float) -> None:
    """Append text that is centred on a point."""
    add(parent, "text", x=x, y=y, dy="0.35em", **attributes).text = text


def markup(root: Element) -> str:
    return tostring(root, encoding="unicode")


def _attributes(**attributes: str | float) -> dict[str, str]:
    return {
        name.replace("_", "-"): value if isinstance(value, str) else f"{round(value, 2):g}"
        for name, value in attributes.items()
    }
