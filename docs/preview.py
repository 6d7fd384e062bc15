"""The README's picture: python docs/preview.py REPORT.pdf PICTURE.png (needs pdftoppm)."""

import io
import subprocess
import sys

from PIL import Image

PAGES = (1, 3, 23, 30, 33, 39)
COLUMNS = 3
GAP = 14


def page(pdf: str, number: int) -> Image.Image:
    arguments = ["pdftoppm", "-png", "-r", "64", "-f", str(number), "-l", str(number), pdf]
    return Image.open(io.BytesIO(subprocess.run(arguments, capture_output=True, check=True).stdout))


if __name__ == "__main__":
    pages = [page(sys.argv[1], number) for number in PAGES]
    width, height = pages[0].width + GAP, pages[0].height + GAP
    sheet = Image.new("RGB", (COLUMNS * width + GAP, len(pages) // COLUMNS * height + GAP), "#d5dae0")
    for at, each in enumerate(pages):
        sheet.paste(each, (at % COLUMNS * width + GAP, at // COLUMNS * height + GAP))
    sheet.save(sys.argv[2], optimize=True)
