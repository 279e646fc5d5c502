import pytest

from spacy_cscerr.text.edits import apply_edits
from spacy_cscerr.text.terms import Terms
from spacy_cscerr.types import TextError

WRAPPED = "这一行写得很长很长，到了页边他{}\r\n\u3000{}走了。"


def apply(terms, text, errors, label):
    return terms.merge(text, errors, terms.find(text, label))


@pytest.mark.parametrize(
    ("pairs", "text", "corrected"),
    [
        ({"己经": "已经"}, "己经己经，己經", "已经已经，已經"),
        ({"按裝": "安裝"}, "按装软件", "安装软件"),
        ({"必需": "必须"}, "我們必需走", "我們必須走"),
        ({"必需": "必須"}, "我们必需走", "我们必须走"),
        ({"苔北": "台北"}, "我們去苔北", "我們去台北"),
        ({"软件": "程序", "軟件": "軟體"}, "软件，軟件", "程序，軟體"),
        ({"头发廊": "理发店"}, "頭髮廊", "理髮店"),
        ({"頭發": "頭髮"}, "頭發，頭髮，头发", "頭髮，頭髮，头发"),
        ({"这里": "此处"}, "這裡，這裏", "此處，此處"),
        ({"甲乙": "一", "甲乙丙": "二", "丙丁": "三"}, "甲乙丙丁甲乙", "二丁一"),
        ({"人工智": "人工智能"}, "人工智，人工智能", "人工智能，人工智能"),
        ({"git hub": "GitHub"}, "用git  hub，git hubs", "用GitHub，git hubs"),
        ({"己经": "已经"}, WRAPPED.format("己", "经"), WRAPPED.format("已", "经")),
        ({"己经": "已经"}, "自己\n\n经过", "自己\n\n经过"),
        ({"𠮷😀": ""}, "好𠮷😀\ud800", "好\ud800"),
        ({"帐号": "账号", "账号": "账户"}, "帐号，账号", "账户，账户"),
        ({"相同": "相同"}, "相同", "相同"),
    ],
)
def test_replacements(pairs, text, corrected):
    errors = apply(Terms(replacements=pairs), text, [], "spelling")
    assert apply_edits(text, errors) == corrected and bool(errors) == (text != corrected)


@pytest.mark.parametrize(
    ("start", "end", "is_kept"),
    [(0, 1, True), (1, 1, True), (0, 2, False), (2, 2, False), (3, 4, False), (4, 4, True)],
)
def test_nothing_that_touches_the_inside_of_an_ignored_term_is_kept(start, end, is_kept):
    errors = [TextError(start, end, "S")]
    assert apply(Terms(["张 伟国", ""]), "和張偉國去", errors, "S") == (errors if is_kept else [])


def test_an_ignored_term_shields_a_wrong_form_inside_it():
    errors = apply(Terms(["登陆艇"], {"登陆": "登录"}), "登陆艇，登陆", [], "spelling")
    assert [error.start_char for error in errors] == [4]


def test_replacements_that_undo_each_other_are_not_confident():
    found = Terms(replacements={"帐号": "账号", "账号": "帐号"}).find("帐号，账号", "spelling")
    assert [error.confident for error in found] == [False, False]


def test_a_replacement_overrules_the_model():
    model = [TextError(0, 1, "spelling", 0.9, ["几"], True), TextError(2, 3, "spelling")]
    errors = apply(Terms(replacements={"己经": "已经"}), "己经走", model, "spelling")
    assert errors == [TextError(0, 2, "spelling", 1.0, ["已经"], True), model[1]]


@pytest.mark.parametrize("invisible", ["\u200b", "\u202a", "\ufe0f", "\u2066", "\x1f", "\xad"])
def test_an_ignored_term_may_have_invisible_characters_inside(invisible):
    text, error = f"他叫张{invisible}己经。", TextError(4, 5, "spelling")
    assert Terms(["张己经"]).merge(text, [error], []) == []
    assert Terms([f"张己{invisible}经"]).merge(text, [error], []) == []


def test_a_model_cannot_undo_a_replacement():
    error = TextError(3, 4, "spelling", 0.9, ["账"], True)
    assert Terms(replacements={"账号": "帐号"}).merge("请输入帐号。", [error], []) == []


def test_a_replacement_follows_the_script_of_its_quotation():
    text = "他們說：「这个项目己完成，以后再谈。」我們以后都沒有再問過這個問題。"
    found = Terms(replacements={"以后": "以後"}).find(text, "spelling")
    assert [error.start_char for error in found] == [text.rindex("以后")]
