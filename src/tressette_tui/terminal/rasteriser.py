"""A program that turns drawings into pictures for a terminal, so that the game never stops for one.

It reads a line of JSON for each, and answers with a line of base64. It imports nothing of the game.
"""

import base64
import io
import json
import re
import sys
from collections import Counter

import resvg_py
from PIL import Image, ImageChops

_BAND = 6  # rows of pixels in a line of sixels
_SIXEL_COLOURS = 16  # all that a VT340 has, and xterm when it acts as one
_RUN = re.compile(rb"(.)\1{3,}")
_PRINTABLE = bytes((63 + bits) % 256 for bits in range(256))


def draw(svg: str, protocol: str) -> bytes:
    image = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)))
    if protocol == "sixel":
        return sixels(image.convert("RGB"))
    image.quantize(128, Image.Quantize.FASTOCTREE).save(png := io.BytesIO(), "PNG")
    return base64.b64encode(png.getvalue())


def sixels(image: Image.Image) -> bytes:
    """A line that defines the colours, and then a line for each band."""
    indexed = image.quantize(_SIXEL_COLOURS - 1, Image.Quantize.MAXCOVERAGE, kmeans=1)
    # The corner's colour must match the cells around it, so it has the last place to itself.
    palette, corner = indexed.getpalette() or [], image.crop((0, 0, 1, 1))
    distance = ImageChops.difference(image, corner.resize(image.size)).convert("L")
    indexed.paste(len(palette) // 3, mask=distance.point([255] + [0] * 255))
    palette += corner.tobytes()
    pixels, step = indexed.tobytes(), _BAND * image.width
    percents = [round(level * 100 / 255) for level in palette]
    colours = (b"#%d;2;%d;%d;%d" % (n, *percents[3 * n : 3 * n + 3]) for n in sorted(set(pixels)))
    bands = (_band(pixels[at : at + step], image.width) for at in range(0, len(pixels), step))
    return b"\n".join((b"".join(colours), *bands))


def _band(pixels: bytes, width: int) -> bytes:
    """The commonest colour is laid all over, and the others on top of it."""
    ground, *others = (colour for colour, _count in Counter(pixels).most_common())
    height = len(pixels) // width
    layers = [b"#%d!%d%c" % (ground, width, 62 + 2**height)]
    for colour in others:
        mask = pixels.translate(bytes(colour) + b"\1" + bytes(255 - colour))
        # Each row is one long number, so that all the columns get their bit in one addition.
        bits = sum(int.from_bytes(mask[y * width : (y + 1) * width]) << y for y in range(height))
        line = bits.to_bytes(width).rstrip(b"\0").translate(_PRINTABLE)
        line = _RUN.sub(lambda run: b"!%d%b" % (len(run[0]), run[1]), line)
        layers.append(b"#%d%b" % (colour, line))
    return b"$".join(layers)


if __name__ == "__main__":
    for order in sys.stdin:
        print(base64.b64encode(draw(*json.loads(order))).decode(), flush=True)
