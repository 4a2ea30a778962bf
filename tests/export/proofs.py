"""Measuring a PDF as a printer would, with pdfminer and pdfium, neither of which wrote it."""

import re
from functools import cached_property
from itertools import combinations, groupby

import pdfplumber
import pypdf
import pypdfium2
from PIL import ImageChops

INCH = 72


def squeezed(text):
    return re.sub(r"[\s\u200f\u2066-\u2069]", "", text)


class Proof:
    def __init__(self, path):
        self.path, self.reader = path, pypdf.PdfReader(path)
        self.texts = [page.extract_text() for page in self.reader.pages]
        self.text = "\n".join(self.texts)

    @cached_property
    def pages(self):
        with pdfplumber.open(self.path) as pdf:
            return [Sheet(page) for page in pdf.pages]

    def has(self, words, page=None):
        return squeezed(words) in squeezed(self.texts[page - 1] if page else self.text)

    def images(self):
        document = pypdfium2.PdfDocument(self.path)
        return [page.render(scale=1).to_pil().convert("RGB") for page in document]

    def inked_boxes(self):
        """The left, top, right and bottom of the ink on each page, or None for a blank one."""
        return [ImageChops.invert(image).getbbox() for image in self.images()]

    def levels(self):
        """Every colour that is used, as its components from 0 to 1."""
        return {colour for page in self.pages for colour in page.colours}


class Sheet:
    def __init__(self, page):
        self.width, self.height = page.width, page.height
        self.chars = [char for char in page.chars if squeezed(char["text"])]
        self.paths = [*page.lines, *page.rects, *page.curves]
        self.line_widths = {each["linewidth"] for each in self.paths if each["stroke"]}
        colours = [each["stroking_color"] for each in self.paths if each["stroke"]]
        colours += [each["non_stroking_color"] for each in self.paths if each["fill"]]
        colours += [each["non_stroking_color"] for each in self.chars]
        self.colours = {each if isinstance(each, tuple) else (each,) for each in colours}

    def lines(self):
        """Each line of text, with its characters from left to right."""
        ordered = sorted(self.chars, key=lambda char: (round(char["matrix"][5]), char["x0"]))
        rows = groupby(ordered, lambda char: round(char["matrix"][5]))
        return [squeezed("".join(char["text"] for char in row)) for _, row in rows]

    def overlaps(self):
        """Pairs of characters of which one is printed over the middle of the other."""

        def is_over(one, other):
            across = abs(one["x0"] + one["x1"] - other["x0"] - other["x1"]) / 2
            down = abs(one["matrix"][5] - other["matrix"][5])
            size, width = min(one["size"], other["size"]), min(one["width"], other["width"])
            return down < 0.7 * size and across < 0.6 * width

        bands = {}
        for char in self.chars:
            for band in {int(char["x0"] // 12), int(char["x1"] // 12)}:
                bands.setdefault(band, []).append(char)
        pairs = (pair for band in bands.values() for pair in combinations(band, 2))
        return [(one["text"], other["text"]) for one, other in pairs if is_over(one, other)]


def assert_fit_to_print(proof):
    """The limits of Amazon KDP on type, lines, fonts and features."""
    for number, page in enumerate(proof.pages, 1):
        assert min((char["size"] for char in page.chars), default=7) >= 7 - 1e-6, number
        assert min(page.line_widths, default=1) >= 0.75 - 1e-6, number
        assert not page.overlaps(), number
    assert not proof.reader.outline
    for page in proof.reader.pages:
        assert not page.images
        assert "/Annots" not in page
        for font in page["/Resources"].get("/Font", {}).values():
            descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
            assert {"/FontFile2", "/FontFile3"} & descriptor.keys()
    assert not re.search(rb"/SMask|/Transparency|/ca 0|/CA 0", proof.path.read_bytes())


def assert_black_ink(proof):
    for colour in proof.levels():
        assert len(set(colour)) == 1
        assert colour[0] <= 0.9 or colour[0] == 1
