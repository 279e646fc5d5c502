import ast
from importlib.metadata import distribution
from pathlib import Path

import pytest

import spacy_cscerr

PACKAGE = Path(spacy_cscerr.__file__).parent
BASE = {"errors", "types", "text"}
MAY_IMPORT = {
    "nn": {"torch"},
    "text": BASE,
    "metrics": BASE,
    "noise": BASE,
    "documents": BASE,
    "guards": BASE,
    "tokens": BASE | {"spacy"},
    "reports": BASE | {"documents", "spacy"},
    "models": BASE | {"guards", "nn", "noise", "torch", "spacy"},
    "corpus": BASE | {"noise", "tokens", "spacy"},
    "pipeline": BASE | {"guards", "metrics", "models", "tokens", "spacy"},
    "pretraining": BASE | {"corpus", "metrics", "models", "nn", "noise", "torch"},
    "distillation": BASE | {"corpus", "models", "nn", "noise", "pipeline", "pretraining", "torch"},
    "proofreading": BASE | {"documents", "guards", "pipeline", "reports", "spacy", "torch"},
}


def imports_of(path):
    depth = len(path.relative_to(PACKAGE).parts)
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level == depth:
            yield node.module.split(".")[0]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from {node.module.split(".")[0]} & {"spacy", "torch"}
        elif isinstance(node, ast.Import):
            yield from {alias.name.split(".")[0] for alias in node.names} & {"spacy", "torch"}


@pytest.mark.parametrize(
    "part", [p.parent.name for p in PACKAGE.glob("*/__init__.py") if p.parent.name != "cli"]
)
def test_imports_go_one_way(part):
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
"""
    assert run_python("-c", code).strip() == "[] True"
