"""The manual's examples give what they show, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import zerosum as zs

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [page for page in PAGES if ">>> " in text_of(page)], ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(page), module_relative=False, globs={"zs": zs})
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_to_files_and_headings(page):
    prose = re.sub(r"```.*?```", "", text_of(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE)
            anchors = {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}
            assert anchor in anchors, (path, anchor)


def test_every_public_name_exists():
    assert [name for name in zs.__all__ if not hasattr(zs, name)] == []
