from spacy_cscerr.text.script import fold_script


def test_folding_gives_one_form_of_a_word_in_both_scripts():
    assert fold_script("什麼怎么幺") == "什么怎么幺"
