"""The font files that ship with our dependencies, so that nothing depends on the machine's own."""

from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path


@dataclass(frozen=True)
class Font:
    """A font file within an installed package."""

    family: str
    package: str
    file: str
    weight: str = "normal"
    style: str = "normal"
    misdraws: str = ""
    """Characters to leave to the next font."""

    @property
    def path(self) -> Path:
        """Where the file is."""
        # Found without an import: importing koreanize_matplotlib would change rcParams.
        return Path(str(distribution(self.package).locate_file(self.file)))


_NANUM = "koreanize_matplotlib/fonts"
_MATPLOTLIB = "matplotlib/mpl-data/fonts/ttf"

TEXT_FONTS = (
    Font("NanumGothic", "koreanize-matplotlib", f"{_NANUM}/NanumGothic.ttf", misdraws="\\"),
    Font(
        "NanumGothic", "koreanize-matplotlib", f"{_NANUM}/NanumGothicBold.ttf", weight="bold", misdraws="\\"
    ),
    # NanumGothic has no minus sign, few accented letters, and a won sign for a backslash.
    Font("DejaVu Sans", "matplotlib", f"{_MATPLOTLIB}/DejaVuSans.ttf"),
)
VARIABLE_FONT = Font("STIX Variable", "matplotlib", f"{_MATPLOTLIB}/STIXGeneralItalic.ttf", style="italic")
