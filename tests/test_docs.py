"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.pages.harness import open_page, words

ROOT = Path(__file__).parents[1]
DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(doc):
    blocks = re.findall(r"```python\n(.*?)```", doc.read_text("utf-8"), re.DOTALL)
    return [block for block in blocks if not block.startswith("# pages/")]


@pytest.mark.parametrize("doc", [doc for doc in DOCS if examples(doc)], ids=lambda doc: doc.name)
def test_the_examples_run(doc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in examples(doc):
        exec(compile(example, doc.name, "exec"), names)
    assert "lc" in names


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_lead_to_files_and_headings_that_exist(doc):
    for target in re.findall(r"\]\((?!http)([^)]+)\)", doc.read_text("utf-8")):
        path, _, anchor = target.partition("#")
        page = doc.parent / path if path else doc
        assert page.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w\- ]", "", h).lower().replace(" ", "-") for h in headings]
            assert anchor in slugs, target


def test_the_class_plans_links_open():
    plan = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    links = [urlsplit(link) for link in re.findall(r"\((http://localhost:8501[^)]*)\)", plan)]
    assert links
    for link in links:
        app = open_page(link.path.strip("/") or "explore", query=dict(parse_qsl(link.query)))
        assert "damaged" not in words(app), link
        assert not app.error, link
