import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")([^)" :]+)[)"]', page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("recipe", sorted(ROOT.glob("deploy/compose*.yaml")), ids=lambda p: p.name)
def test_compose_gives_redis_the_manuals_settings_and_time_to_load(recipe):
    manual = (ROOT / "docs/storage.md").read_text(encoding="utf-8")
    text = recipe.read_text(encoding="utf-8")
    assert re.search(r"^redis-server .+", manual, re.MULTILINE)[0] in text
    assert text.count("start_period:") == text.count("healthcheck:") > 0
