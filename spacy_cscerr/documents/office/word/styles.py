"""Whether Word hides a run of text or strikes it through, directly or by its styles."""

from ..archive import Element
from .package import WordPackage

HIDDEN = "vanish"
_EFFECTS = (HIDDEN, "strike", "dstrike")
OFF = ("0", "false", "off")

Settings = dict[str, bool]


class Styles:
    def __init__(self, package: WordPackage) -> None:
        self._w = w = package.w
        self._effect_of = {w + effect: effect for effect in _EFFECTS}
        self._styles: dict[str | None, Element] = {}
        self._default_styles: dict[str, str] = {}
        self._inherited: dict[str | None, Settings] = {None: {}}
        self._defaults: Settings = {}
        if (root := package.find("styles")) is not None:
            self._defaults = self._settings(root.find(f"{w}docDefaults/{w}rPrDefault/{w}rPr"))
            for style in root.iterchildren(w + "style"):
                self._styles[style.get(w + "styleId")] = style
                if style.get(w + "default", "0") not in OFF:
                    self._default_styles[style.get(w + "type")] = style.get(w + "styleId")

    def of_paragraph(self, properties: Element | None) -> frozenset[str]:
        return self._toggled(properties, "pStyle", "paragraph")

    def of_table(self, properties: Element | None) -> frozenset[str]:
        return self._toggled(properties, "tblStyle", "table")

    def of_run(self, properties: Element | None, around: frozenset[str]) -> set[str]:
        """The effects on a run, given those of its paragraph's and its table's styles."""
        # An effect in two kinds of style cancels out, and direct formatting overrules them all.
        toggled = around ^ self._toggled(properties, "rStyle", "character")
        settings = self._defaults | dict.fromkeys(toggled, True) | self._settings(properties)
        return {effect for effect, is_on in settings.items() if is_on}

    def _toggled(self, properties: Element | None, tag: str, kind: str) -> frozenset[str]:
        settings = self._inherit(self._value(properties, tag) or self._default_styles.get(kind))
        return frozenset(effect for effect, is_on in settings.items() if is_on)

    def _inherit(self, name: str | None) -> Settings:
        chain = []
        while name not in self._inherited:
            self._inherited[name] = {}  # ends a circle of styles
            chain.append(name)
            name = self._value(self._styles.get(name), "basedOn")
        settings = self._inherited[name]
        for name in reversed(chain):
            own = self._settings(child(self._styles.get(name), self._w + "rPr"))
            settings = self._inherited[name] = settings | own
        return settings

    def _value(self, parent: Element | None, tag: str) -> str | None:
        element = child(parent, self._w + tag)
        return None if element is None else element.get(self._w + "val")

    def _settings(self, properties: Element | None) -> Settings:
        return {
            self._effect_of[element.tag]: element.get(self._w + "val") not in OFF
            for element in (() if properties is None else properties)
            if element.tag in self._effect_of
        }


def child(parent: Element | None, *tags: str) -> Element | None:
    """The first that has one of the tags."""
    return None if parent is None else next(parent.iterchildren(*tags), None)
