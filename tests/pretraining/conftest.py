from itertools import product

import pytest

WHO = ["我们", "老师", "医生", "我的朋友", "这些学生", "他的父母", "经理", "那个孩子"]
WHEN = ["今天", "昨天下午", "每个星期", "经常", "已经", "明年春天"]
WHAT = [
    "在图书馆认真地看书",
    "去医院检查身体",
    "在办公室讨论复杂的问题",
    "坐火车到北京旅行",
    "参加学校的运动会",
    "给家里人写信",
]


@pytest.fixture(scope="session")
def lines():
    return ["".join(parts) + "。" for parts in product(WHO, WHEN, WHAT)]


@pytest.fixture(scope="session")
def text(lines, tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    (folder / "sentences.txt").write_bytes("\r\n".join(lines).encode("gbk"))
    return folder
