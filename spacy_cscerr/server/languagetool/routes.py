"""The endpoints under /v2. Parameters that mean nothing here are ignored."""

import asyncio
import re
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request

from ...about import __version__
from ...documents.document import Section
from ...documents.text import StringDocument
from ...errors import InputError
from ...rules.catalog import built_in_rules
from ...rules.rule_set import as_names
from ...text.script import is_han, script_leaning
from ...types import Language, TextError
from ..checker import Checker, Job, Options
from ..limits import require_short_enough
from ..replies import Json, while_connected
from .annotations import read_text
from .matches import Matches, category_id, rule_id

SIMPLIFIED, TRADITIONAL, OTHER = "zh-CN", "zh-TW", "zz"
NAMES = {SIMPLIFIED: "Chinese", TRADITIONAL: "Chinese (Traditional)", OTHER: "NoopLanguage"}
SOFTWARE = {
    "name": "spacy-cscerr",
    "version": __version__,
    "buildDate": "",
    "apiVersion": 1,
    "premium": False,
    "status": "",
}
SAMPLE = 20_000  # characters that the language is told from
JAPANESE_SHARE = 0.25  # of kana to Han characters
_KANA = re.compile("[ぁ-ゖァ-ヺ]")

Parameters = dict[str, str]


async def _parameters(request: Request) -> Parameters:
    """Starlette would read as Latin-1 the bytes that older LibreOffice leaves unescaped."""
    body = await request.body()
    if request.headers.get("content-type", "").startswith("multipart/"):
        async with request.form() as form:
            fields = [(name, value) for name, value in form.items() if isinstance(value, str)]
    else:
        try:
            fields = await asyncio.to_thread(
                parse_qsl, body.decode(errors="replace"), True, max_num_fields=1000
            )
        except ValueError as error:
            raise InputError("Too many parameters.") from error
    return dict(request.query_params) | dict(fields)


def _required(parameters: Parameters, name: str) -> str:
    if not parameters.get(name):
        raise InputError(f"Missing '{name}' parameter.")
    return parameters[name]


def _detect(text: str) -> str:
    han = "".join(filter(is_han, text[:SAMPLE]))
    if not han or len(_KANA.findall(text[:SAMPLE])) > JAPANESE_SHARE * len(han):
        return OTHER
    return TRADITIONAL if script_leaning(han) > 0 else SIMPLIFIED


def _language(code: str) -> dict[str, str]:
    return {"name": NAMES.get(code, code), "code": code}


def _enabled(parameters: Parameters) -> tuple[str, ...]:
    asked = [id.lower().replace("_", "-") for id in as_names(parameters.get("enabledRules"))]
    ids = tuple(rule.id for rule in built_in_rules() if rule.id in asked)
    return (*ids, "style") if parameters.get("level") == "picky" else ids


def _wanted(errors: list[TextError], parameters: Parameters) -> list[TextError]:
    def named(state: str) -> set[str]:
        lists = (parameters.get(state + kind, "") for kind in ("Rules", "Categories"))
        return set(as_names(lists))

    enabled, disabled = named("enabled"), named("disabled")
    is_exclusive = parameters.get("enabledOnly") == "true"
    return [
        error
        for error in errors
        if disabled.isdisjoint(ids := (rule_id(error), category_id(error)))
        and not (is_exclusive and enabled.isdisjoint(ids))
    ]


def routes(checker: Checker, lang: Language | None) -> APIRouter:
    router = APIRouter(prefix="/v2")

    @router.api_route("/check", methods=["GET", "POST"])
    async def check(request: Request) -> Json:
        parameters = await _parameters(request)
        asked = _required(parameters, "language")
        source, prose = await asyncio.to_thread(
            read_text, parameters.get("text"), parameters.get("data")
        )
        require_short_enough(max(len(source), len(prose.text)))
        detected = _detect(prose.text)
        code = detected if asked == "auto" else asked
        by_script: Language = "zh-hant" if detected == TRADITIONAL else "zh"
        own_lang = lang or ("en" if parameters.get("motherTongue", "")[:2] == "en" else by_script)
        document = StringDocument(source, lambda _: [prose])
        section = Section(document, source, [prose], 0)
        is_chinese = code[:2].lower() == "zh" or (asked == "auto" and len(prose.text) > SAMPLE)
        # The add-on asks twice, and shows both answers.
        if is_chinese and parameters.get("mode") != "textLevelOnly":
            options = Options(lang=own_lang, enable=_enabled(parameters))
            job = Job([document], len(prose.text))
            [section] = await while_connected(request, checker.check(job, options))

        def reply() -> dict[str, Any]:
            matches = Matches(section, own_lang)
            detection = _language(detected) | {"confidence": 1.0, "source": "script"}
            return {
                "software": SOFTWARE,
                "warnings": {"incompleteResults": False},
                "language": _language(code) | {"detectedLanguage": detection},
                "matches": list(matches.of(_wanted(section.errors, parameters))),
                "sentenceRanges": matches.sentence_ranges(),
            }

        return await Json.made(reply, len(source))

    @router.api_route("/languages", methods=["GET", "POST"])
    async def languages() -> Json:
        codes = SIMPLIFIED, TRADITIONAL
        return Json([{"name": NAMES[code], "code": "zh", "longCode": code} for code in codes])

    @router.get("/words")
    async def words(offset: int = 0, limit: int = 10) -> Json:
        return Json({"words": checker.words.read()[max(0, offset) :][: max(0, limit)]})

    @router.post("/words/add")
    async def add_word(request: Request) -> Json:
        word = _required(await _parameters(request), "word")
        return Json({"added": checker.words.change(add=[word])})

    @router.post("/words/delete")
    async def delete_word(request: Request) -> Json:
        word = _required(await _parameters(request), "word")
        return Json({"deleted": checker.words.change(remove=[word])})

    return router
