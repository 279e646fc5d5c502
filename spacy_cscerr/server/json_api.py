"""Texts in, findings out. The descriptions here become the OpenAPI document."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel, ConfigDict, Field

from ..about import __version__
from ..documents.file_types import TextType
from ..documents.text import StringDocument, prose_finder
from ..types import Component, Language, ProfileSetting, Severity
from .checker import Checker, Job, Options
from .limits import MAX_CHARACTERS, MAX_TEXTS, require_short_enough
from .replies import Json, while_connected

EXAMPLE = {"texts": ["我己经吃过饭了。"], "profile": "learner", "ignore": ["同屋"]}


class _Described(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class CheckRequest(_Described):
    """What is left out is as the server was started. Lists add to the server's own."""

    model_config = ConfigDict(json_schema_extra={"examples": [EXAMPLE]})  # type: ignore[list-item]

    texts: list[str]
    """Each is judged as a document of its own."""
    type: TextType = "text"
    """How to read them. Offsets count the markup too."""
    profile: ProfileSetting | None = None
    """Whose writing it is."""
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    """The lowest score to report, from 0 to 1."""
    thorough: bool | None = None
    """Find more, slowly. Its first use downloads 412 MB."""
    only: Component | None = None
    """Just this kind of check."""
    ignore: list[str] = []
    """Terms never to flag."""
    replacements: dict[str, str] = {}
    """Wrong forms always to flag, with their right ones."""
    disable: list[str] = []
    """Ids and groups of rules to switch off."""
    enable: list[str] = []
    """And to switch on."""
    lang: Language | None = None
    """Of the messages."""


class Finding(_Described):
    start_char: int
    """The offset of its first code point."""
    end_char: int
    """The offset past its last one; equal to start_char for a missing word."""
    label: str
    """spelling, one of the grammar types M, R, S and W, or a rule's group."""
    score: float
    """From 0 to 1."""
    suggestions: list[str]
    """Replacements for the range, best first; an empty one deletes it."""
    confident: bool
    """Whether the first suggestion is sure enough to apply unseen."""
    rule: str
    """The id by which it can be switched off."""
    message: str
    """One line that explains it."""
    severity: Severity
    """How much it matters."""


class CheckReply(_Described):
    findings: list[list[Finding]]
    """For each text, in text order."""


class Words(_Described):
    words: list[str]
    """Never flagged, in any request."""


class WordChange(_Described):
    add: list[str] = []
    """Words to put on the list."""
    remove: list[str] = []
    """Words to take off it."""


class Health(_Described):
    status: Literal["ok"]
    """The models are loaded."""
    version: str
    """Of spacy-cscerr."""


class Failure(_Described):
    detail: str
    """What was wrong."""


def _failures(*statuses: int) -> dict[int | str, dict[str, Any]]:
    reasons = {
        400: "A setting can't be used, such as an unknown rule",
        413: f"More than {MAX_CHARACTERS:,} characters or {MAX_TEXTS:,} texts",
        422: "The body doesn't fit the schema",
        503: "Too many requests are waiting",
    }
    return {status: {"model": Failure, "description": reasons[status]} for status in statuses}


def routes(checker: Checker) -> APIRouter:
    router = APIRouter()

    @router.post("/api/check", response_model=CheckReply, responses=_failures(400, 413, 422, 503))
    async def check(body: CheckRequest, request: Request) -> Json:
        """Find the errors of each text."""
        require_short_enough(n_characters := sum(map(len, body.texts)))
        if len(body.texts) > MAX_TEXTS:
            raise HTTPException(413, f"The limit is {MAX_TEXTS:,} texts; send fewer at a time.")
        options = Options(
            **body.model_dump(include={"profile", "threshold", "thorough", "only", "lang"}),
            ignore=tuple(body.ignore),
            replacements=tuple(body.replacements.items()),
            disable=tuple(body.disable),
            enable=tuple(body.enable),
        )
        find_prose = prose_finder(body.type)
        job = Job([StringDocument(text, find_prose) for text in body.texts], n_characters)
        sections = await while_connected(request, checker.check(job, options))
        return await Json.made(
            lambda: {"findings": [[error.to_dict() for error in own.errors] for own in sections]},
            n_characters,
        )

    @router.get("/api/words")
    async def words() -> Words:
        """The ignore list, which the page and LanguageTool's clients share."""
        return Words(words=list(checker.words.read()))

    @router.patch("/api/words", responses=_failures(400, 422))
    async def change_words(body: WordChange) -> Words:
        """Change the ignore list, and get the new one."""
        checker.words.change(body.add, body.remove)
        return await words()

    @router.get("/health")
    async def health() -> Health:
        """Whether the server is up. It needs no token."""
        return Health(status="ok", version=__version__)

    return router
