"""Several tagged PDFs as one, with its links, bookmarks and structure tree whole."""

import io
from dataclasses import dataclass
from typing import Any

import pikepdf

LINK = "reportgen:"
"""Before an anchor's name, the address of a link that may lead into another part."""


@dataclass(frozen=True)
class Leaf:
    """What is on one page. A place is its height in points from the foot."""

    anchors: dict[str, float]
    bookmarks: list[tuple[int, str, float]]
    """(level, label, place)"""


@dataclass(frozen=True)
class Part:
    """Some pages as a PDF of their own."""

    pdf: bytes
    leaves: list[Leaf]


def bind(frame: Part, parts: list[Part]) -> bytes:
    """The frame, with the parts' pages in place of its stand-ins."""
    inner = [leaf for part in parts for leaf in part.leaves]
    first = next(at for at, leaf in enumerate(frame.leaves) if inner[0].anchors.keys() & leaf.anchors.keys())
    book = pikepdf.open(io.BytesIO(frame.pdf))
    sources = [pikepdf.open(io.BytesIO(part.pdf)) for part in parts]
    tags = _Tags(book)
    stand_ins = list(book.pages)[first : first + len(inner)]
    tags.add(book, list(book.pages)[:first])
    at = first
    for source in sources:
        for page in source.pages:
            book.pages.insert(at, page)
            _adopt(book.pages[at], stand_ins[at - first], book)
            at += 1
        tags.add(source, list(book.pages)[at - len(source.pages) : at])
    del book.pages[at : at + len(inner)]
    tags.add(book, list(book.pages)[at:])
    tags.finish()
    _point_to(book, [*frame.leaves[:first], *inner, *frame.leaves[at:]])
    buffer = io.BytesIO()
    book.save(
        buffer,
        deterministic_id=True,
        fix_metadata_version=False,
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
    )
    return buffer.getvalue()


def _adopt(page: Any, stand_in: Any, book: Any) -> None:
    """Give a part's page the stand-in's margins, as an artifact, and links that stay within the file."""
    steps = [
        step
        for step in pikepdf.parse_content_stream(stand_in)
        if str(step.operator) not in ("BDC", "BMC", "EMC")
    ]
    margins = book.make_stream(
        pikepdf.unparse_content_stream(steps),
        Type=pikepdf.Name.XObject,
        Subtype=pikepdf.Name.Form,
        BBox=stand_in.MediaBox,
        Resources=stand_in.Resources,
    )
    # All pages of a part share one dictionary of resources.
    name = page.add_resource(margins, pikepdf.Name.XObject, pikepdf.Name(f"/Margins{page.index}"))
    page.contents_add(f"/Artifact BMC q {name} Do Q EMC\n".encode(), prepend=True)
    for link in page.get("/Annots", ()):
        if (target := str(link.A.URI)).startswith(LINK):
            link.Dest = link.Contents = target.removeprefix(LINK)
            del link.A


class _Tags:
    """The book's structure tree, gathered page by page from those of the frame and the parts."""

    def __init__(self, book: Any) -> None:
        self.book = book
        self.root = book.Root.StructTreeRoot
        self.elements: list[Any] = []
        self.parents: list[Any] = []

    def add(self, source: Any, pages: list[Any]) -> None:
        """The tags of these pages of the book, which came from `source`."""
        root = source.Root.StructTreeRoot
        own = root if source is self.book else self.book.copy_foreign(root)
        numbers = list(own.ParentTree.Nums)
        parents = dict(zip(numbers[::2], numbers[1::2], strict=True))
        wanted = {page.objgen for page in pages}
        self.elements += [element for element in own.K[0].K if element.Pg.objgen in wanted]
        for page in pages:
            for holder, key in (
                (page, "/StructParents"),
                *((each, "/StructParent") for each in page.get("/Annots", ())),
            ):
                self.parents.append(parents[holder[key]])
                holder[key] = len(self.parents) - 1

    def finish(self) -> None:
        """Put them in place of the frame's own."""
        document = self.root.K[0]
        document.K = self.elements
        for element in self.elements:
            element.P = document
        self.root.ParentTree.Nums = [each for pair in enumerate(self.parents) for each in pair]


def _point_to(book: Any, leaves: list[Leaf]) -> None:
    """The named destinations and the bookmarks of all pages."""
    names = pikepdf.NameTree.new(book)
    with book.open_outline() as outline:
        outline.root.clear()
        for page, leaf in zip(book.pages, leaves, strict=True):
            for name, top in leaf.anchors.items():
                if name not in names:
                    names[name] = pikepdf.Array([page.obj, pikepdf.Name.XYZ, 0, top, 0])
            for level, label, top in leaf.bookmarks:
                item = pikepdf.OutlineItem(label, pikepdf.Array([page.obj, pikepdf.Name.XYZ, 0, top, 0]))
                (outline.root[-1].children if level > 1 and outline.root else outline.root).append(item)
    book.Root.Names.Dests = names.obj
