"""Write the table behind the typos' explanations: python scripts/build_readings.py

The readings are pypinyin's (MIT licence), and the look-alikes those of the bundled weights.
"""

import lzma

from pypinyin.constants import PHRASES_DICT, PINYIN_DICT

from spacy_cscerr.detection.engine import bundled_detector
from spacy_cscerr.explanations.readings import MAX_WORD, TABLE
from spacy_cscerr.text.script import is_han, script_leaning


def main() -> None:
    words = {
        word: [own[0] for own in readings]
        for word, readings in PHRASES_DICT.items()
        if 1 < len(word) == len(readings) <= MAX_WORD
    }
    # Dictionaries also list ancient readings, by which nearly any two characters sound alike.
    in_use = {pair for word, own in words.items() for pair in zip(word, own, strict=True)}
    chars = {}
    for point, listed in PINYIN_DICT.items():
        char, (usual, *others) = chr(point), listed.split(",")
        if is_han(char) and (script_leaning(char) or char.encode("gb2312", "ignore")):
            chars[char] = [usual, *(other for other in others if (char, other) in in_use)]
    table = chars | {
        word: own for word, own in words.items() if own != [chars.get(c, [""])[0] for c in word]
    }
    shapes = bundled_detector().statistics.similar_shapes
    lines = [f"{key}\t{' '.join(own)}" for key, own in table.items()]
    lines += [f"~{char}\t{others}" for char, others in shapes.items()]
    TABLE.write_bytes(lzma.compress("\n".join(["", *sorted(lines), ""]).encode(), preset=1))


if __name__ == "__main__":
    main()
