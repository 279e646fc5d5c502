"""The components' factories.

spaCy imports this for every pipeline, Chinese or not, so the rest waits until one is added.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from .tokens import extensions  # noqa: F401  (registers the attributes)
from .types import IgnoreSetting, ReplacementsSetting, Task


def _register(name: str, task: Task, assigns: list[str], weights: dict[str, Any]) -> Any:
    def make_component(
        nlp: Language,
        name: str,
        model: Model,
        threshold: float | None,
        profile: str,
        verifier: str | None,
        scorer: Callable | None,
        ignore: IgnoreSetting,
        replacements: ReplacementsSetting,
        disable: list[str] | str | None,
        lang: str,
    ) -> Any:
        from .pipeline.components import COMPONENTS
        from .pipeline.tokenizer import speed_up_tokenizer

        speed_up_tokenizer(nlp)
        return COMPONENTS[task](
            nlp.vocab,
            model,
            name,
            threshold=threshold,
            profile=profile,  # type: ignore[arg-type]
            verifier=verifier,
            scorer=scorer,
            ignore=ignore,
            replacements=replacements,
            disable=disable,
            lang=lang,  # type: ignore[arg-type]
        )

    config = {
        "threshold": None,
        "profile": "auto",
        "verifier": None,
        "ignore": None,
        "replacements": None,
        "disable": None,
        "lang": "en",
        "model": {"@architectures": f"spacy_cscerr.Lattice{task.title()}.v1"},
        "scorer": {"@scorers": f"spacy_cscerr.{task.title()}Scorer.v1"},
    }
    assigns = ["doc.spans", f"doc._.{task}_errors", *assigns]
    return Language.factory(
        name, assigns=assigns, default_config=config, default_score_weights=weights
    )(make_component)


make_spelling_detector = _register(
    "spelling_detector",
    "spelling",
    ["token._.is_error"],
    {"spelling_char_f": 1.0, "spelling_char_p": 0.0, "spelling_char_r": 0.0, "spelling_fpr": 0.0},
)
make_grammar_diagnoser = _register(
    "grammar_diagnoser",
    "grammar",
    [],
    {"cged_position_f": 1.0, "cged_identification_f": 0.0, "cged_fpr": 0.0},
)


@Language.factory(
    "rule_checker",
    assigns=["doc.spans", "doc._.rule_errors"],
    default_config={"disable": None, "enable": None, "rules": None, "ignore": None, "lang": "en"},
)
def make_rule_checker(
    nlp: Language,
    name: str,
    disable: list[str] | str | None,
    enable: list[str] | str | None,
    rules: list[str] | str | None,
    ignore: IgnoreSetting,
    lang: str,
) -> Any:
    from .pipeline.rule_checker import RuleChecker
    from .pipeline.tokenizer import speed_up_tokenizer

    speed_up_tokenizer(nlp)
    return RuleChecker(
        name,
        disable=disable,
        enable=enable,
        rules=rules,
        ignore=ignore,
        lang=lang,  # type: ignore[arg-type]
    )
