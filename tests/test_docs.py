import re
from dataclasses import fields
from pathlib import Path

import pytest

from spacy_cscerr.corpus.mixture import Source
from spacy_cscerr.training.settings import Run, Stage

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *(ROOT / "docs").glob("*.md"),
    ROOT / "spacy_cscerr/weights/MODEL_CARD.md",
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize("settings", [Run, Stage, Source])
def test_every_training_setting_is_explained(settings):
    page = (ROOT / "docs/training.md").read_text("utf-8")
    assert [f.name for f in fields(settings) if f"`{f.name}`" not in page] in ([], ["stages"])
