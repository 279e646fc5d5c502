"""The OpenAPI description as a page, with no script and nothing from outside."""

from typing import Any

import jinja2


def reference_page(description: dict[str, Any]) -> str:
    environment = jinja2.Environment(loader=jinja2.PackageLoader(__package__), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return environment.get_template("reference.html").render(description)
