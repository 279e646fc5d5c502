import ast
from importlib.metadata import distribution
from pathlib import Path

import pytest

import spacy_cscerr

PACKAGE = Path(spacy_cscerr.__file__).parent
BASE = {"errors", "messages", "types", "text"}
HEAVY = {"spacy", "thinc", "torch"}
ENGINE = BASE | {"detection", "runtime"}
CHECKS = ENGINE | {"verifiers", "explanations", "rules"}
MAY_IMPORT = {
    "nn": {"types", "torch"},
    "text": BASE,
    "messages": BASE,
    "metrics": BASE,
    "noise": BASE,
    "documents": BASE,
    "guards": BASE,
    "runtime": BASE | {"torch"},
    "detection": BASE | {"guards", "runtime"},
    "explanations": BASE,
    "rules": BASE | {"explanations"},
    "tokens": BASE | {"explanations", "rules", "spacy"},
    "reports": BASE | {"documents", "explanations", "tokens", "spacy"},
    "corpus": BASE | {"noise", "tokens", "spacy"},
    "models": ENGINE | HEAVY | {"nn", "noise", "training", "verifiers"},
    "verifiers": ENGINE | {"models", "nn", "torch"},
    "training": ENGINE | {"corpus", "metrics", "models", "nn", "noise", "torch"},
    "pipeline": CHECKS | HEAVY | {"corpus", "guards", "metrics", "models", "noise", "tokens"},
    "filtering": BASE | {"documents", "proofreading", "reports"},
    "baselines": ENGINE | HEAVY | {"corpus", "metrics", "models", "tokens"},
    "server": CHECKS | {"about", "documents", "project", "proofreading", "reports"},
    "proofreading": CHECKS | {"documents", "guards", "pipeline", "reports", "tokens", "torch"},
}
MAY_IMPORT["project"] = BASE | {"documents", "rules"}
MAY_IMPORT["cache"] = BASE | {"about", "detection", "documents"}
MAY_IMPORT["language_server"] = CHECKS | {
    "about",
    "documents",
    "project",
    "proofreading",
    "reports",
}
MAY_IMPORT["proofreading"] |= {"cache", "project"}
MAY_IMPORT["reports"] |= {"about"}


def imports_of(path):
    depth = len(path.relative_to(PACKAGE).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level == depth:
            yield node.module.split(".")[0]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from {node.module.split(".")[0]} & HEAVY
        elif isinstance(node, ast.Import):
            yield from {alias.name.split(".")[0] for alias in node.names} & HEAVY


@pytest.mark.parametrize(
    "part", [p.parent.name for p in PACKAGE.glob("*/__init__.py") if p.parent.name != "cli"]
)
def test_a_part_imports_only_what_it_may(part):
    for path in (PACKAGE / part).rglob("*.py"):
        assert set(imports_of(path)) <= MAY_IMPORT[part], path


def test_every_entry_point_loads():
    entry_points = distribution("spacy-cscerr").entry_points
    assert len(entry_points) > 8
    assert all(callable(entry_point.load()) for entry_point in entry_points)


def test_other_pipelines_pay_nothing_for_the_plugin(run_python):
    heavy = {"onnxruntime", "opencc", "pypinyin", "rapidfuzz", "rjieba"}
    code = f"""
import sys, spacy, torch
n_threads = torch.get_num_threads()
assert spacy.blank("en").has_factory("spelling_detector")
print(sorted({heavy} & sys.modules.keys()), torch.get_num_threads() == n_threads)
print(sum(name.startswith("spacy_cscerr") for name in sys.modules))
"""
    costs, n_modules = run_python("-c", code).splitlines()
    assert costs == "[] True" and int(n_modules) <= 15
