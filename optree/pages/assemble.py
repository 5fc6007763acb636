"""Joins a page's markup, style, script and data into one HTML file.

The assets are ordinary modules. Each is inlined once, after those that it imports, and so all the
modules of a page share one scope: their top-level names must differ.
"""

import base64
import hashlib
import html
import json
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template

ASSETS = Path(__file__).parent / "assets"

_IMPORT = re.compile(r'^(?:@import|import \{[^}]*\} from) "([^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def assemble(name: str, title: str, data: Mapping[str, object]) -> str:
    """The page in assets/`name`. Its script finds `data` through common/data.js."""
    style, script = inlined(f"{name}/main.css"), inlined(f"{name}/main.js")
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Template(_read(ASSETS / "common/frame.html")).substitute(
        title=html.escape(title.encode(errors="replace").decode()),
        style=style,
        style_hash=_policy_hash(style),
        body=_read(ASSETS / name / "body.html"),
        data=text.replace("<", r"\u003c"),  # so that no word can close the element
        script=script,
        script_hash=_policy_hash(script),
    )


def inlined(asset: str) -> str:
    """A script or style sheet, preceded by all that it imports."""
    sources: dict[Path, str] = {}

    def include(path: Path) -> None:
        source = _read(path)
        for target in _IMPORT.findall(source):
            if (imported := (path.parent / target).resolve()) not in sources:
                include(imported)
        sources[path] = _EXPORT.sub("", _IMPORT.sub("", source))

    include(ASSETS / asset)
    return "\n".join(sources.values())


def digest(*parts: object) -> str:
    """A short name for some JSON values, the same on every machine."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def _policy_hash(source: str) -> str:
    return base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
