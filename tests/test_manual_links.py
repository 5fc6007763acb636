"""Every link in the manual, and every mention of one of its pages in the code, leads somewhere."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("optree/**/*.md")]
SOURCES = {".py", ".pyx", ".pxd", ".h", ".js", ".ipynb", ""}


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    targets = (child.attrGet("href") or child.attrGet("src") for child in inline)
    return [target for target in targets if target and "://" not in target]


def anchors(page):
    """A heading's anchor is spelled as GitHub spells it."""
    found = tokens(page)
    headings = (
        found[n + 1].content for n, token in enumerate(found) if token.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_and_anchors_resolve():
    known = {page.resolve(): anchors(page) for page in PAGES}

    def resolves(page, link):
        path, _, anchor = link.partition("#")
        target = (page.parent / path if path else page).resolve()
        return target.exists() and (not anchor or anchor in known.get(target, ()))

    assert [
        (page, link) for page in PAGES for link in links(page) if not resolves(page, link)
    ] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links(ROOT / "README.md")}
    assert set(ROOT.glob("docs/**/*.md")) - linked == set()


def test_pages_that_the_code_names_exist():
    folders = "examples", "ext", "optree", "scripts"
    files = (path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file())
    missing = [
        (path, page)
        for path in files
        if path.suffix in SOURCES
        for page in re.findall(rb"docs/[\w/-]+\.md", path.read_bytes())
        if not (ROOT / page.decode()).exists()
    ]
    assert missing == []
