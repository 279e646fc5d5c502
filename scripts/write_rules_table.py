"""Write the table in docs/rules.md from the rules' data: python scripts/write_rules_table.py"""

import csv
import re
from pathlib import Path

from spacy_cscerr.rules.catalog import built_in_rules
from spacy_cscerr.rules.rule_set import RuleSet

ROOT = Path(__file__).parents[1]
PAGE, FIGURES = ROOT / "docs/rules.md", ROOT / "benchmarks/rule_precision.tsv"
HEAD = "| Id | Severity | Example | Message | Hits | Right |\n|---|---|---|---|--:|--:|"


def table() -> str:
    rows = csv.DictReader(FIGURES.read_text("utf-8").splitlines(), delimiter="\t")
    figures, lines, group = {row["id"]: row for row in rows}, [], ""
    for rule in built_in_rules():
        if rule.group != group:
            group = rule.group
            lines += [f"\n### `{group}`{'' if rule.default else ', off by default'}\n", HEAD]
        example, own = rule.wrong[0], figures[rule.id]
        error = next(e for e in RuleSet(enable=rule.id).find(example) if e.rule == rule.id)
        cells = (
            f"`{rule.id}`",
            rule.severity + ", fixed" * rule.confident,
            example.replace("\n", "↵"),
            error.message,
            f"{int(own['hits']) / float(own['millions']) * 10:,.1f}".removesuffix(".0"),
            f"{own['right']} of {own['read']}{own['note']}" if int(own["read"]) else "no hit",
        )
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)


def with_table(page: str) -> str:
    return re.sub(r"(?s)(?<=<!-- table -->\n).*(?=\n\n<!-- end -->)", lambda _: table(), page)


if __name__ == "__main__":
    PAGE.write_text(with_table(PAGE.read_text("utf-8")), "utf-8")
