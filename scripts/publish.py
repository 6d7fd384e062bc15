"""Copy a regenerated report to the folder that is published, unless it shows answers or single rows.

python scripts/publish.py FOLDER SITE
"""

import html
import re
import shlex
import shutil
import sys
from pathlib import Path


def main(folder: Path, site: Path) -> None:
    """Goes by the command that the report prints for making it again."""
    printed = re.search(
        r'<td class="command">(.*?)</td>', (folder / "report.html").read_text(encoding="utf-8")
    )
    if printed is None:
        sys.exit("not published: the report does not say how it was made")
    options = {word.partition("=")[0] for word in shlex.split(html.unescape(printed[1]))}
    if private := sorted(options & {"--answers", "--id"}):
        sys.exit(f"not published: the report was made with {' and '.join(private)}")
    site.mkdir(parents=True)
    shutil.copy(folder / "report.pdf", site / "report.pdf")
    shutil.copy(folder / "report.html", site / "index.html")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
