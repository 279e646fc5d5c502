title: "spacy_cscerr"
description: "Train, score and package the spelling detector and the grammar diagnoser."

# Write paths with forward slashes, on Windows too: Weasel reads a backslash as an escape.
vars:
  # A web address or a local folder, laid out as <owner>/<repo>/<commit>/<path>.
  mirror: "https://raw.githubusercontent.com"
  # A folder of correct text, a passage a line. It brings false alarms down.
  text: ""
  # A file of your own wrong<TAB>right lines, or JSON lines, to train on too.
  pairs: ""
  encoder: "assets/encoder"
  # The BERT that teaches in `release` and `distil`: a name on the Hugging Face Hub, or a folder.
  bert: "google-bert/bert-base-chinese"
  gpu_id: -1
  # The pipeline installs as zh_NAME.
  name: "cscerr"
  version: "0.1.0"
  build: "wheel"

  # A pipeline that gives the Bi-LSTM diagnoser its words and tags.
  tagger: "zh_core_web_sm"

  # Your correct text, for `adapt`, `pretrain` and `own-text`: a folder or a file, a passage a line.
  my_text: "my_text"
  # Your wrong<TAB>right lines, on which `adapt` only scores.
  my_pairs: ""
  # The adapted pipeline installs as zh_NAME.
  adapt_name: "cscerr_adapted"
  adapt_spelling_steps: 1400
  adapt_grammar_steps: 200
  # Pretraining ends after this many positions, or after this many minutes unless that is 0.
  pretrain_positions: 2000000000
  pretrain_minutes: 0
  # An encoder to continue from, such as assets/encoder.
  pretrain_start: ""
  # More options of `spacy-cscerr pretrain`, such as "--dev corpus/dev/spelling".
  pretrain_options: ""
  # For look-alike typos in `own-text`; "" does without them.
  own_tables_options: "--strokes assets/corpora/resources/strokes.txt"
  own_steps: 4000

directories: ["assets", "corpus", "training", "metrics", "packages"]

assets:
  - dest: "assets/corpora/sighan13/sample_wrong.txt"
    description: "SIGHAN13 sample set, texts with a typo"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan7csc_release1.0/SampleSet/Bakeoff2013_SampleSet_WithError_00001-00350.txt"
    checksum: "5b674709138fcc4f10e2fc7fb4ac7f99"
  - dest: "assets/corpora/sighan13/sample_correct.txt"
    description: "SIGHAN13 sample set, correct texts"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan7csc_release1.0/SampleSet/Bakeoff2013_SampleSet_WithoutError_10001-10350.txt"
    checksum: "a2619313b672328f36e8cf6fd0cccd45"
  - dest: "assets/corpora/sighan13/subtask1_input.txt"
    description: "SIGHAN13 subtask 1 input (train)"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan7csc_release1.0/FinalTest/FinalTest_SubTask1.txt"
    checksum: "918159b507fc94a9b9a8081eb64b8f38"
  - dest: "assets/corpora/sighan13/subtask1_truth.txt"
    description: "SIGHAN13 subtask 1 truth (train)"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan7csc_release1.0/FinalTest/FinalTest_SubTask1_Truth.txt"
    checksum: "72f33a53719e20e86e40eeeeca2c59d2"
  - dest: "assets/corpora/sighan13/subtask2_input.txt"
    description: "SIGHAN13 subtask 2 input (train)"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan7csc_release1.0/FinalTest/FinalTest_SubTask2.txt"
    checksum: "c704f130bea38a387b9294faf5404933"
  - dest: "assets/corpora/sighan13/subtask2_truth.txt"
    description: "SIGHAN13 subtask 2 truth (train)"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan7csc_release1.0/FinalTest/FinalTest_SubTask2_Truth.txt"
    checksum: "7959e59cc40384848cd53b1df2078b7a"
  - dest: "assets/corpora/sighan14/train_b1.sgml"
    description: "SIGHAN14 training, level B1"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/clp14csc_release1.1/Training/B1_training.sgml"
    checksum: "5e3f5250b4ad43caed5300ee64dcc21a"
  - dest: "assets/corpora/sighan14/train_c1.sgml"
    description: "SIGHAN14 training, level C1"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/clp14csc_release1.1/Training/C1_training.sgml"
    checksum: "a29e0594673f47c3784f85489e3798bb"
  - dest: "assets/corpora/sighan14/test_input.txt"
    description: "SIGHAN14 test input (dev)"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/clp14csc_release1.1/Test/CLP14_CSC_TestInput.txt"
    checksum: "c511152dbf9fc8e350b5e610e0641ad7"
  - dest: "assets/corpora/sighan14/test_truth.txt"
    description: "SIGHAN14 test truth (dev)"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/clp14csc_release1.1/Test/CLP14_CSC_TestTruth.txt"
    checksum: "3c87ac55ec34901fa222245fcdc6b75c"
  - dest: "assets/corpora/sighan15/train_a2.sgml"
    description: "SIGHAN15 training, level A2"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan8csc_release1.0/Training/SIGHAN15_CSC_A2_Training.sgml"
    checksum: "3a37e74526bff0e85276304b633a8d68"
  - dest: "assets/corpora/sighan15/train_b2.sgml"
    description: "SIGHAN15 training, level B2"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan8csc_release1.0/Training/SIGHAN15_CSC_B2_Training.sgml"
    checksum: "0ca5c7ce4b5b480ec9968de1d4384967"
  - dest: "assets/corpora/sighan15/test_input.txt"
    description: "SIGHAN15 test input"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan8csc_release1.0/Test/SIGHAN15_CSC_TestInput.txt"
    checksum: "af8269e5e0aaa72cbd098abfc03aaecb"
  - dest: "assets/corpora/sighan15/test_truth.txt"
    description: "SIGHAN15 test truth"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan8csc_release1.0/Test/SIGHAN15_CSC_TestTruth.txt"
    checksum: "b5119f4ad415ec1dd488c1e08d61960d"
  - dest: "assets/corpora/cscd_ns/dev.jsonl"
    description: "CSCD-NS dev (the first 1,000 rows are dev, the rest train)"
    url: "${vars.mirror}/zejunwang1/CTCDataset/a98f11bf8a0250ea24b6032692d8b727dce25201/cscd-ns/dev.jsonl"
    checksum: "e771656b39a5e68634a4aa6fe12adfde"
  - dest: "assets/corpora/cscd_ns/test.jsonl"
    description: "CSCD-NS test"
    url: "${vars.mirror}/zejunwang1/CTCDataset/a98f11bf8a0250ea24b6032692d8b727dce25201/cscd-ns/test.jsonl"
    checksum: "f6cba0760454fe5f4e77517b8547e374"
  - dest: "assets/corpora/ecspell/law.txt"
    description: "ECSpell training, law"
    url: "${vars.mirror}/aopolin-lv/ECSpell/025bf43f1ea5d84a3f0163d1eb79c79e00ff0a74/Data/domains_data/law.train"
    checksum: "bdf55a90fae0f8c85ef9c94c2cc024e1"
  - dest: "assets/corpora/ecspell/med.txt"
    description: "ECSpell training, medicine"
    url: "${vars.mirror}/aopolin-lv/ECSpell/025bf43f1ea5d84a3f0163d1eb79c79e00ff0a74/Data/domains_data/med.train"
    checksum: "8af6a3cea9da6846305748624ab9d8ac"
  - dest: "assets/corpora/ecspell/odw.txt"
    description: "ECSpell training, official documents"
    url: "${vars.mirror}/aopolin-lv/ECSpell/025bf43f1ea5d84a3f0163d1eb79c79e00ff0a74/Data/domains_data/odw.train"
    checksum: "9889d9201f3218de0d74fed62fca9e14"
  - dest: "assets/corpora/native/cctc.jsonl"
    description: "CCTC training"
    url: "${vars.mirror}/zejunwang1/CTCDataset/a98f11bf8a0250ea24b6032692d8b727dce25201/CCTC/cctc_train.jsonl"
    checksum: "328bdc3b793097b0e512582e0ed19a28"
  - dest: "assets/corpora/native/ctc2021.jsonl"
    description: "CTC 2021 validation (train)"
    url: "${vars.mirror}/zejunwang1/CTCDataset/a98f11bf8a0250ea24b6032692d8b727dce25201/CTC2021/val.jsonl"
    checksum: "395469850f28c970e9808a23bf1235df"
  - dest: "assets/corpora/native/midu2022_train.jsonl"
    description: "Midu CTC 2022 extended training"
    url: "${vars.mirror}/zejunwang1/CTCDataset/a98f11bf8a0250ea24b6032692d8b727dce25201/midu2022/preliminary_extend_train.jsonl"
    checksum: "3c81d8c42b7286e6786c4f5f30658d3e"
  - dest: "assets/corpora/native/midu2022_val.jsonl"
    description: "Midu CTC 2022 validation (train)"
    url: "${vars.mirror}/zejunwang1/CTCDataset/a98f11bf8a0250ea24b6032692d8b727dce25201/midu2022/preliminary_val.jsonl"
    checksum: "24da7b0aec7dea76a6967450c8cc4472"
  - dest: "assets/corpora/native/midu2022_final.jsonl"
    description: "Midu CTC 2022 final (train)"
    url: "${vars.mirror}/zejunwang1/CTCDataset/a98f11bf8a0250ea24b6032692d8b727dce25201/midu2022/final.jsonl"
    checksum: "fec88dd605a8e34fffcfdb3a5d9933d6"
  - dest: "assets/corpora/native/nlpcc2023.txt"
    description: "NLPCC 2023 task 8 (train)"
    url: "${vars.mirror}/Arvid-pku/NLPCC2023_Shared_Task8/84e65a1a92973128f29c6867ec008ba08386c089/data/data.txt"
    checksum: "b3ae09bf66eec58e3ffadf500028fce5"
  - dest: "assets/corpora/cged14/train_a2.sgml"
    description: "CGED14 training, level A2"
    url: "${vars.mirror}/NYCU-NLP/NLPTEA-CGED/d61117e4e04b5ef8a995e0c82afa25b569504055/nlptea14cfl_release1.1/Training/A2_CFL_training.sgml"
    checksum: "62b076e18fad945b0c72ab91a46c396b"
  - dest: "assets/corpora/cged14/train_b1.sgml"
    description: "CGED14 training, level B1"
    url: "${vars.mirror}/NYCU-NLP/NLPTEA-CGED/d61117e4e04b5ef8a995e0c82afa25b569504055/nlptea14cfl_release1.1/Training/B1_CFL_training.sgml"
    checksum: "d43767d1b2d08750a58ebc1585bb8c0f"
  - dest: "assets/corpora/cged14/train_b2.sgml"
    description: "CGED14 training, level B2"
    url: "${vars.mirror}/NYCU-NLP/NLPTEA-CGED/d61117e4e04b5ef8a995e0c82afa25b569504055/nlptea14cfl_release1.1/Training/B2_CFL_training.sgml"
    checksum: "aed6573c5d78446529e52324d3d66209"
  - dest: "assets/corpora/cged14/train_c1.sgml"
    description: "CGED14 training, level C1"
    url: "${vars.mirror}/NYCU-NLP/NLPTEA-CGED/d61117e4e04b5ef8a995e0c82afa25b569504055/nlptea14cfl_release1.1/Training/C1_CFL_training.sgml"
    checksum: "3a71451d035693623d3178cf88771e37"
  - dest: "assets/corpora/cged15/train.sgml"
    description: "CGED15 training"
    url: "${vars.mirror}/NYCU-NLP/NLPTEA-CGED/d61117e4e04b5ef8a995e0c82afa25b569504055/nlptea15cged_release1.0/Training/NLPTEA15_CGED_Training.sgml"
    checksum: "6d11980b658cb11297a5256a3b13b8d1"
  - dest: "assets/corpora/cged16/train.zip"
    description: "CGED16 training, HSK and TOCFL tracks"
    url: "${vars.mirror}/wangjin0818/CGED_2016/19a67e34e114499d5efaf59ff6e260c3ed245293/data/CGED16_TrainingData.zip"
    checksum: "64bff286161890096e5abeb2f8421d4c"
  - dest: "assets/corpora/cged16/hsk_test_input.txt"
    description: "CGED16 HSK test input"
    url: "${vars.mirror}/NYCU-NLP/NLPTEA-CGED/d61117e4e04b5ef8a995e0c82afa25b569504055/nlptea16cged_release1.0/Test/CGED16_HSK_Test_Input.txt"
    checksum: "2417065eedf4fcfebce2cc5f756ef4f4"
  - dest: "assets/corpora/cged16/hsk_test_truth.txt"
    description: "CGED16 HSK test truth"
    url: "${vars.mirror}/NYCU-NLP/NLPTEA-CGED/d61117e4e04b5ef8a995e0c82afa25b569504055/nlptea16cged_release1.0/Test/CGED16_HSK_Test_Truth.txt"
    checksum: "04bc2e567219e557278424af27fbf677"
  - dest: "assets/corpora/cged16/tocfl_test_input.txt"
    description: "CGED16 TOCFL test input"
    url: "${vars.mirror}/NYCU-NLP/NLPTEA-CGED/d61117e4e04b5ef8a995e0c82afa25b569504055/nlptea16cged_release1.0/Test/CGED16_TOCFL_Test_Input.txt"
    checksum: "f1e79633f3323983b96154c8c9d3f69b"
  - dest: "assets/corpora/cged16/tocfl_test_truth.txt"
    description: "CGED16 TOCFL test truth"
    url: "${vars.mirror}/NYCU-NLP/NLPTEA-CGED/d61117e4e04b5ef8a995e0c82afa25b569504055/nlptea16cged_release1.0/Test/CGED16_TOCFL_Test_Truth.txt"
    checksum: "ef07c0f511f827799251b1a934fb065e"
  - dest: "assets/corpora/cged17/test_input.txt"
    description: "CGED17 test input (every third unit is dev, the rest train)"
    url: "${vars.mirror}/blcuicall/cged_datasets/15720b84409bda58f434d04103f6aff9b734c1b2/cged2017/test.HSK.Input.txt"
    checksum: "c7123f0521623893674993fcdbe42455"
  - dest: "assets/corpora/cged17/test_truth.txt"
    description: "CGED17 test truth (dev and train)"
    url: "${vars.mirror}/blcuicall/cged_datasets/15720b84409bda58f434d04103f6aff9b734c1b2/cged2017/test.truth.txt"
    checksum: "1d3ec1e6e0c7b55e7072d84648428540"
  - dest: "assets/corpora/cged18/train.sgml"
    description: "CGED18 training"
    url: "${vars.mirror}/blcuicall/cged_datasets/15720b84409bda58f434d04103f6aff9b734c1b2/cged2018/train_CGED2018.xml"
    checksum: "0c4132f43a8aa98a8ce4b769d00a8cf4"
  - dest: "assets/corpora/cged18/test_input.txt"
    description: "CGED18 test input"
    url: "${vars.mirror}/blcuicall/cged_datasets/15720b84409bda58f434d04103f6aff9b734c1b2/cged2018/test_CGED2018.xml"
    checksum: "52a0b82720359409c89f324e53ea2ef4"
  - dest: "assets/corpora/cged18/test_truth.txt"
    description: "CGED18 test truth"
    url: "${vars.mirror}/blcuicall/cged_datasets/15720b84409bda58f434d04103f6aff9b734c1b2/cged2018/test_truth0.txt"
    checksum: "f3057627870a0ca5ec6867087bd909cf"
  - dest: "assets/corpora/cged20/test_input.txt"
    description: "CGED20 test input"
    url: "${vars.mirror}/blcuicall/cged_datasets/15720b84409bda58f434d04103f6aff9b734c1b2/cged2020/test_2020-m.txt"
    checksum: "982427fee31b4e3ebba5a5bf56cf757d"
  - dest: "assets/corpora/cged20/test_truth.txt"
    description: "CGED20 test truth"
    url: "${vars.mirror}/blcuicall/cged_datasets/15720b84409bda58f434d04103f6aff9b734c1b2/cged2020/truth_2020-m.txt"
    checksum: "13e64b0c75e51cb412bb3a34ed58d30e"
  - dest: "assets/corpora/tocfl/a2.sgml"
    description: "TOCFL learner corpus, level A2 (train)"
    url: "${vars.mirror}/NYCU-NLP/TOCFL/411218480a1d0768d8352cfa38fcc730884c2d7b/TOCFL-Grammar-A2.sgml"
    checksum: "3c4b47e9acd44d2eac0ebad83f016d66"
  - dest: "assets/corpora/tocfl/b1.sgml"
    description: "TOCFL learner corpus, level B1 (train)"
    url: "${vars.mirror}/NYCU-NLP/TOCFL/411218480a1d0768d8352cfa38fcc730884c2d7b/TOCFL-Grammar-B1.sgml"
    checksum: "46c7b3ab9bb6394db47a835b18fd1c5f"
  - dest: "assets/corpora/tocfl/b2.sgml"
    description: "TOCFL learner corpus, level B2 (train)"
    url: "${vars.mirror}/NYCU-NLP/TOCFL/411218480a1d0768d8352cfa38fcc730884c2d7b/TOCFL-Grammar-B2.sgml"
    checksum: "237dc7137dfffb3b7ccacc1da236588c"
  - dest: "assets/corpora/tocfl/c1.sgml"
    description: "TOCFL learner corpus, level C1 (train)"
    url: "${vars.mirror}/NYCU-NLP/TOCFL/411218480a1d0768d8352cfa38fcc730884c2d7b/TOCFL-Grammar-C1.sgml"
    checksum: "de7fd1fe269e66fd3094bd10fde54fef"
  - dest: "assets/corpora/yaclc/dev.txt"
    description: "YACLC minimal edits, dev (train)"
    url: "${vars.mirror}/blcuicall/CCL2022-CLTC/483480c16886cd5464d96c467643caf82867ed6d/datasets/track3/dev/yaclc-minimal_dev.para"
    checksum: "48b3f0235c53c569f82decb6bb48347f"
  - dest: "assets/corpora/flacgec/dev.json"
    description: "FlaCGEC dev (train)"
    url: "${vars.mirror}/hyDududu/FlaCGEC/79850e3fe3b6ce8893345790d1e114a2a7b25e31/data/dev.json"
    checksum: "7e8318ee1f973fff16b054a712a7215b"
  - dest: "assets/corpora/flacgec/test.json"
    description: "FlaCGEC test (train)"
    url: "${vars.mirror}/hyDududu/FlaCGEC/79850e3fe3b6ce8893345790d1e114a2a7b25e31/data/test.json"
    checksum: "b6541d715d5d92d6aa95ff1af173c3d0"
  - dest: "assets/corpora/nlpcc2018/gold.m2"
    description: "NLPCC 2018 task 2 test (train)"
    url: "${vars.mirror}/YingyWang/NLPCC_2018_TASK2_GEC/3a56f94f0293906b142deafa6dea44cfb4460784/CS2S+BPE+Emb/data/gold.01"
    checksum: "25b0b8d9782333dc84be997e1227b264"
  - dest: "assets/corpora/edited/sentences.json"
    description: "Published sentences, to count false alarms (dev and test)"
    url: "${vars.mirror}/yongzhuo/macro-correct/abdf4068ce2bf1d8d3550cfc3fdc83f96b25fa89/macro_correct/corpus/text_correction/public/acc_xxqg.tet.json"
    checksum: "fb6fe3240ef4ee44dfc9be0463137b7d"
  - dest: "assets/corpora/mcsc/valid.txt"
    description: "MCSC medical queries, for adaptation only"
    url: "${vars.mirror}/yzhihao/MCSCSet/634959500b4c580d9955832ed6d3909c9616145a/data/mcsc_benchmark_dataset/valid.txt"
    checksum: "8991343d46c3223f4eb44b7e9aee13cf"
  - dest: "assets/corpora/mcsc/test.txt"
    description: "MCSC medical queries, to test adaptation"
    url: "${vars.mirror}/yzhihao/MCSCSet/634959500b4c580d9955832ed6d3909c9616145a/data/mcsc_benchmark_dataset/test.txt"
    checksum: "27d2b370dc4bbf1d819635c4f2f5a580"
  - dest: "assets/corpora/resources/strokes.txt"
    description: "Stroke sequences of characters, from PLOME"
    url: "${vars.mirror}/liushulinle/PLOME/8fff6dad75ba8eae78892633210bc30322ab6e56/pre_train_src/stroke_data/zi_sk.txt"
    checksum: "05265dfe5fbe4adfb5a417894cc26452"
  - dest: "assets/corpora/resources/similar_shapes.txt"
    description: "SIGHAN13 sets of look-alike characters"
    url: "${vars.mirror}/NYCU-NLP/SIGHAN-CSC/d4596e2ea5e1bf997a8ac65379103618d6a476cd/sighan7csc_release1.0/ConfusionSet/Bakeoff2013_CharacterSet_SimilarShape.txt"
    checksum: "b55bd9e0b668ea5b830b23954369897b"

workflows:
  train:
    - convert
    - train-spelling
    - train-grammar
    - assemble
    - evaluate
  release:
    - convert
    - train-spelling
    - train-grammar
    - hard-examples
    - refine-spelling
    - refine-grammar
    - average
    - harden-spelling
    - harden-grammar
    - teach-grammar
    - assemble-release
    - evaluate
    - bundle
  distil:
    - pretrain-teacher
    - distil-spelling
    - distil-grammar
    - assemble-distilled
    - evaluate
  paper-fl-lstm-crf:
    - convert-fl-lstm-crf
    - train-fl-lstm-crf
    - evaluate-fl-lstm-crf
    - package-fl-lstm-crf
  paper-fl-lstm-crf-ablations:
    - convert-fl-lstm-crf
    - train-fl-lstm-crf-ablations
    - evaluate-fl-lstm-crf-ablations
  paper-bilstm:
    - convert-bilstm
    - train-bilstm
    - evaluate-bilstm
    - package-bilstm
  paper-bilstm-variants:
    - convert-bilstm
    - train-bilstm-variants
    - evaluate-bilstm-variants
  adapt:
    - adapt-prepare
    - adapt-spelling
    - adapt-grammar
    - adapt-compare
    - adapt-package
  pretrain:
    - pretrain-encoder
  own-text:
    - own-tables
    - own-pretrain
    - own-train

# On Windows, Weasel leaves the quotes on an argument. `spacy train` takes off only double ones.
commands:
  - name: convert
    help: "Verify the corpora, convert them and remove what overlaps a dev or test set"
    script:
      - 'python -m spacy_cscerr convert assets/corpora corpus --text "${vars.text}" --pairs "${vars.pairs}"'
    # It is quick, and `deps` can't list inputs that are optional.
    no_skip: true

  - name: train-spelling
    help: "Fine-tune the spelling model from the pretrained encoder"
    script:
      - 'python -m spacy train configs/spelling.cfg --output training/spelling --gpu-id ${vars.gpu_id} --paths.encoder "${vars.encoder}"'
    deps: ["configs/spelling.cfg", "corpus/train", "corpus/dev/spelling", "${vars.encoder}"]
    outputs: ["training/spelling/model-last"]

  - name: train-grammar
    help: "Fine-tune the grammar model from the pretrained encoder"
    script:
      - 'python -m spacy train configs/grammar.cfg --output training/grammar --gpu-id ${vars.gpu_id} --paths.encoder "${vars.encoder}"'
    deps: ["configs/grammar.cfg", "corpus/train", "corpus/dev/grammar", "${vars.encoder}"]
    outputs: ["training/grammar/model-last"]

  - name: assemble
    help: "Join both components into one pipeline with int8 weights, and calibrate it"
    script:
      - "python -m spacy_cscerr assemble training/pipeline training/spelling/model-last training/grammar/model-last --name ${vars.name}"
      - "python -m spacy_cscerr calibrate training/pipeline corpus/dev training/pipeline"
    deps: ["training/spelling/model-last", "training/grammar/model-last", "corpus/dev"]
    outputs: ["training/pipeline"]

  - name: hard-examples
    help: "Collect each model's false alarms in the correct text; convert with `text` first"
    script:
      - "python -m spacy_cscerr hard-examples corpus/train/text corpus/hard/spelling.txt --model training/spelling/model-last"
      - "python -m spacy_cscerr hard-examples corpus/train/text corpus/hard/grammar.txt --model training/grammar/model-last"
    deps: ["training/spelling/model-last", "training/grammar/model-last", "corpus/train/text"]
    outputs: ["corpus/hard"]

  - name: refine-spelling
    help: "Train the spelling model on, with its false alarms and informal text"
    script:
      - "python -m spacy train configs/refine_spelling.cfg --output training/refined_spelling --gpu-id ${vars.gpu_id}"
    deps: ["configs/refine_spelling.cfg", "training/spelling/model-last", "corpus/train", "corpus/hard"]
    outputs: ["training/refined_spelling/model-last"]

  - name: refine-grammar
    help: "Train the grammar model on, with its false alarms and informal text"
    script:
      - "python -m spacy train configs/refine_grammar.cfg --output training/refined_grammar --gpu-id ${vars.gpu_id}"
    deps: ["configs/refine_grammar.cfg", "training/grammar/model-last", "corpus/train", "corpus/hard"]
    outputs: ["training/refined_grammar/model-last"]

  - name: average
    help: "Average each model's weights from before and after refining"
    script:
      - "python -m spacy_cscerr assemble training/averaged training/spelling/model-last training/refined_spelling/model-last training/grammar/model-last training/refined_grammar/model-last --average"
    deps: ["training/spelling/model-last", "training/refined_spelling/model-last", "training/grammar/model-last", "training/refined_grammar/model-last"]
    outputs: ["training/averaged"]

  - name: harden-spelling
    help: "Train the averaged spelling model on, adversarially"
    script:
      - "python -m spacy train configs/harden_spelling.cfg --output training/hardened_spelling --gpu-id ${vars.gpu_id}"
    deps: ["configs/harden_spelling.cfg", "training/averaged", "corpus/train", "corpus/hard"]
    outputs: ["training/hardened_spelling/model-last"]

  - name: harden-grammar
    help: "Train the averaged grammar model on, adversarially"
    script:
      - "python -m spacy train configs/harden_grammar.cfg --output training/hardened_grammar --gpu-id ${vars.gpu_id}"
    deps: ["configs/harden_grammar.cfg", "training/averaged", "corpus/train", "corpus/hard"]
    outputs: ["training/hardened_grammar/model-last"]

  - name: teach-grammar
    help: "Fine-tune a BERT for grammar, and train the hardened model on its answers"
    script:
      - "python -m spacy_cscerr assemble training/start_grammar training/hardened_grammar/model-last"
      - "python -m spacy_cscerr calibrate training/start_grammar corpus/dev training/start_grammar --text corpus/train/text"
      - "python -m spacy_cscerr hard-examples corpus/train/text corpus/still_hard/grammar.txt --model training/start_grammar --lines 120000"
      - 'python -m spacy_cscerr tune-teacher configs/teach_grammar.cfg "${vars.encoder}" training/short_teacher --bert "${vars.bert}" --gpu-id ${vars.gpu_id}'
      - "python -m spacy_cscerr distil configs/teach_grammar.cfg training/short_teacher training/taught_grammar --start training/start_grammar --partner training/start_grammar --gpu-id ${vars.gpu_id}"
    deps: ["configs/teach_grammar.cfg", "training/hardened_grammar/model-last", "corpus/train", "corpus/dev"]
    outputs: ["training/start_grammar", "training/taught_grammar"]

  - name: assemble-release
    help: "Average the grammar model from before and after teaching, add spelling, and calibrate"
    script:
      - "python -m spacy_cscerr assemble training/pipeline training/hardened_spelling/model-last training/start_grammar training/taught_grammar --average --name ${vars.name}"
      - "python -m spacy_cscerr calibrate training/pipeline corpus/dev training/pipeline --text corpus/train/text"
    deps: ["training/hardened_spelling/model-last", "training/start_grammar", "training/taught_grammar", "corpus/dev"]
    outputs: ["training/pipeline"]

  - name: pretrain-teacher
    help: "Put a BERT on the encoder, and train it on made errors"
    script:
      - 'python -m spacy_cscerr pretrain-teacher corpus/train/text training/teacher --encoder "${vars.encoder}" --bert "${vars.bert}" --gpu-id ${vars.gpu_id}'
    deps: ["corpus/train/text", "${vars.encoder}"]
    outputs: ["training/teacher"]

  - name: distil-spelling
    help: "Fine-tune the teacher for spelling, and distil it with the hardened model"
    script:
      - "python -m spacy_cscerr tune-teacher configs/distil_spelling.cfg training/teacher training/teacher_spelling --gpu-id ${vars.gpu_id}"
      - "python -m spacy_cscerr distil configs/distil_spelling.cfg training/teacher_spelling training/distilled_spelling --partner training/hardened_spelling/model-last --gpu-id ${vars.gpu_id}"
    deps: ["configs/distil_spelling.cfg", "training/teacher", "training/hardened_spelling/model-last", "corpus/train", "corpus/hard"]
    outputs: ["training/distilled_spelling"]

  - name: distil-grammar
    help: "Fine-tune the teacher for grammar, and distil it with the hardened model"
    script:
      - "python -m spacy_cscerr tune-teacher configs/distil_grammar.cfg training/teacher training/teacher_grammar --gpu-id ${vars.gpu_id}"
      - "python -m spacy_cscerr distil configs/distil_grammar.cfg training/teacher_grammar training/distilled_grammar --partner training/hardened_grammar/model-last --gpu-id ${vars.gpu_id}"
    deps: ["configs/distil_grammar.cfg", "training/teacher", "training/hardened_grammar/model-last", "corpus/train", "corpus/hard"]
    outputs: ["training/distilled_grammar"]

  - name: assemble-distilled
    help: "Join the distilled components into one pipeline with int8 weights, and calibrate it"
    script:
      - "python -m spacy_cscerr assemble training/pipeline training/distilled_spelling training/distilled_grammar --name ${vars.name}"
      - "python -m spacy_cscerr calibrate training/pipeline corpus/dev training/pipeline --text corpus/train/text"
    deps: ["training/distilled_spelling", "training/distilled_grammar", "corpus/dev"]
    outputs: ["training/pipeline"]

  - name: evaluate
    help: "Score that pipeline on the test sets"
    script:
      - "python -m spacy_cscerr evaluate corpus/test --model training/pipeline --output metrics/test.json"
    deps: ["training/pipeline", "corpus/test"]
    outputs: ["metrics/test.json"]

  - name: package
    help: "Build that pipeline as an installable spaCy model"
    script:
      - "python -m spacy package training/pipeline packages --version ${vars.version} --build ${vars.build} --force"
    deps: ["training/pipeline"]
    outputs_no_cache: ["packages/zh_${vars.name}-${vars.version}"]

  - name: bundle
    help: "Make that pipeline's weights the ones that ship with spacy_cscerr"
    script:
      - "python -m spacy_cscerr bundle training/pipeline spacy_cscerr/weights"
    deps: ["training/pipeline"]
    no_skip: true

  - name: error-tables
    help: "Count the error tables that ship with spacy_cscerr; convert with `text` first"
    script:
      - "python -m spacy_cscerr error-tables corpus/train/text spacy_cscerr/noise/error_tables.zip --learner corpus/train/spelling/sighan.jsonl --learner corpus/train/grammar/hsk.jsonl --learner corpus/train/grammar/learner.jsonl --learner corpus/train/grammar/tocfl.jsonl --learner corpus/train/grammar/tocfl_essays.jsonl --native corpus/train/spelling/cscd_ns.jsonl --native corpus/train/spelling/ecspell.jsonl --native corpus/train/spelling/native.jsonl --native corpus/train/grammar/native.jsonl --strokes assets/corpora/resources/strokes.txt --shapes assets/corpora/resources/similar_shapes.txt"
    deps: ["corpus/train"]
    no_skip: true

  - name: "convert-fl-lstm-crf"
    help: "Write the SIGHAN split of the fusion lattice paper"
    script:
      - "python -m spacy_cscerr convert-paper fl-lstm-crf assets/corpora corpus/papers"
    deps:
      - "assets/corpora"
    outputs:
      - "corpus/papers/sighan"

  - name: "train-fl-lstm-crf"
    help: "Train the FL-LSTM-CRF from scratch"
    script:
      - "python -m spacy train configs/paper_fl_lstm_crf.cfg --output training/papers/fl_lstm_crf"
    deps:
      - "configs/paper_fl_lstm_crf.cfg"
      - "corpus/papers/sighan"
    outputs:
      - "training/papers/fl_lstm_crf/model-best"

  - name: "evaluate-fl-lstm-crf"
    help: "Score the FL-LSTM-CRF on SIGHAN15, and by kind of typo"
    script:
      - "python -m spacy_cscerr evaluate corpus/papers/sighan/test --model training/papers/fl_lstm_crf/model-best --output metrics/papers/fl_lstm_crf.json"
      - "python -m spacy_cscerr evaluate-sounds corpus/papers/sighan/test/spelling/sighan15.jsonl --model training/papers/fl_lstm_crf/model-best --output metrics/papers/fl_lstm_crf_sounds.json"
    deps:
      - "corpus/papers/sighan"
      - "training/papers/fl_lstm_crf/model-best"
    outputs:
      - "metrics/papers/fl_lstm_crf.json"
      - "metrics/papers/fl_lstm_crf_sounds.json"

  - name: "package-fl-lstm-crf"
    help: "Build the wheel zh_cscerr_fl_lstm_crf"
    script:
      - "python -m spacy package training/papers/fl_lstm_crf/model-best packages --name cscerr_fl_lstm_crf --version ${vars.version} --build ${vars.build} --force"
    deps:
      - "training/papers/fl_lstm_crf/model-best"
    outputs:
      - "packages/zh_cscerr_fl_lstm_crf-${vars.version}"

  - name: "train-fl-lstm-crf-ablations"
    help: "Train the L-LSTM-CRF and the LSTM-CRF from scratch"
    script:
      - "python -m spacy train configs/paper_fl_lstm_crf.cfg --output training/papers/l_lstm_crf --components.spelling_detector.model.use_pinyin false"
      - "python -m spacy train configs/paper_fl_lstm_crf.cfg --output training/papers/lstm_crf --components.spelling_detector.model.use_pinyin false --components.spelling_detector.model.use_words false"
    deps:
      - "configs/paper_fl_lstm_crf.cfg"
      - "corpus/papers/sighan"
    outputs:
      - "training/papers/l_lstm_crf/model-best"
      - "training/papers/lstm_crf/model-best"

  - name: "evaluate-fl-lstm-crf-ablations"
    help: "Score the L-LSTM-CRF and the LSTM-CRF on SIGHAN15, and by kind of typo"
    script:
      - "python -m spacy_cscerr evaluate corpus/papers/sighan/test --model training/papers/l_lstm_crf/model-best --output metrics/papers/l_lstm_crf.json"
      - "python -m spacy_cscerr evaluate-sounds corpus/papers/sighan/test/spelling/sighan15.jsonl --model training/papers/l_lstm_crf/model-best --output metrics/papers/l_lstm_crf_sounds.json"
      - "python -m spacy_cscerr evaluate corpus/papers/sighan/test --model training/papers/lstm_crf/model-best --output metrics/papers/lstm_crf.json"
      - "python -m spacy_cscerr evaluate-sounds corpus/papers/sighan/test/spelling/sighan15.jsonl --model training/papers/lstm_crf/model-best --output metrics/papers/lstm_crf_sounds.json"
    deps:
      - "corpus/papers/sighan"
      - "training/papers/l_lstm_crf/model-best"
      - "training/papers/lstm_crf/model-best"
    outputs:
      - "metrics/papers/l_lstm_crf.json"
      - "metrics/papers/l_lstm_crf_sounds.json"
      - "metrics/papers/lstm_crf.json"
      - "metrics/papers/lstm_crf_sounds.json"

  - name: "convert-bilstm"
    help: "Segment and tag the TOCFL and HSK tracks of the Bi-LSTM paper"
    script:
      - 'python -m spacy_cscerr convert-paper bilstm assets/corpora corpus/papers --tagger "${vars.tagger}"'
    deps:
      - "assets/corpora"
    outputs:
      - "corpus/papers/tocfl"
      - "corpus/papers/hsk"

  - name: "train-bilstm"
    help: "Train both tracks' Bi-LSTM diagnosers from scratch"
    script:
      - "python -m spacy train configs/paper_bilstm.cfg --output training/papers/tocfl_3"
      - 'python -m spacy_cscerr add-tagger training/papers/tocfl_3/model-last training/papers/tocfl_3/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy train configs/paper_bilstm.cfg --output training/papers/hsk_3 --paths.corpus corpus/papers/hsk --training.max_steps 2000"
      - 'python -m spacy_cscerr add-tagger training/papers/hsk_3/model-last training/papers/hsk_3/pipeline --tagger "${vars.tagger}"'
    deps:
      - "configs/paper_bilstm.cfg"
      - "corpus/papers/tocfl"
      - "corpus/papers/hsk"
    outputs:
      - "training/papers/tocfl_3/pipeline"
      - "training/papers/hsk_3/pipeline"

  - name: "evaluate-bilstm"
    help: "Score both tracks' Bi-LSTM diagnosers on CGED16"
    script:
      - "python -m spacy_cscerr evaluate corpus/papers/tocfl/test --model training/papers/tocfl_3/pipeline --output metrics/papers/tocfl_3.json"
      - "python -m spacy_cscerr evaluate corpus/papers/hsk/test --model training/papers/hsk_3/pipeline --output metrics/papers/hsk_3.json"
    deps:
      - "corpus/papers/tocfl"
      - "corpus/papers/hsk"
      - "training/papers/tocfl_3/pipeline"
      - "training/papers/hsk_3/pipeline"
    outputs:
      - "metrics/papers/tocfl_3.json"
      - "metrics/papers/hsk_3.json"

  - name: "package-bilstm"
    help: "Build the wheels zh_cscerr_bilstm_tocfl and zh_cscerr_bilstm_hsk"
    script:
      - "python -m spacy package training/papers/tocfl_3/pipeline packages --name cscerr_bilstm_tocfl --version ${vars.version} --build ${vars.build} --force"
      - "python -m spacy package training/papers/hsk_3/pipeline packages --name cscerr_bilstm_hsk --version ${vars.version} --build ${vars.build} --force"
    deps:
      - "training/papers/tocfl_3/pipeline"
      - "training/papers/hsk_3/pipeline"
    outputs:
      - "packages/zh_cscerr_bilstm_tocfl-${vars.version}"
      - "packages/zh_cscerr_bilstm_hsk-${vars.version}"

  - name: "train-bilstm-variants"
    help: "Train the other positive weights and a separate W tagger from scratch"
    script:
      - "python -m spacy train configs/paper_bilstm.cfg --output training/papers/tocfl_2 --components.grammar_diagnoser.model.positive_weight 2"
      - 'python -m spacy_cscerr add-tagger training/papers/tocfl_2/model-last training/papers/tocfl_2/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy train configs/paper_bilstm.cfg --output training/papers/tocfl_4 --components.grammar_diagnoser.model.positive_weight 4"
      - 'python -m spacy_cscerr add-tagger training/papers/tocfl_4/model-last training/papers/tocfl_4/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy train configs/paper_bilstm.cfg --output training/papers/tocfl_separate --components.grammar_diagnoser.model.separate_word_order true"
      - 'python -m spacy_cscerr add-tagger training/papers/tocfl_separate/model-last training/papers/tocfl_separate/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy train configs/paper_bilstm.cfg --output training/papers/hsk_2 --paths.corpus corpus/papers/hsk --training.max_steps 2000 --components.grammar_diagnoser.model.positive_weight 2"
      - 'python -m spacy_cscerr add-tagger training/papers/hsk_2/model-last training/papers/hsk_2/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy train configs/paper_bilstm.cfg --output training/papers/hsk_4 --paths.corpus corpus/papers/hsk --training.max_steps 2000 --components.grammar_diagnoser.model.positive_weight 4"
      - 'python -m spacy_cscerr add-tagger training/papers/hsk_4/model-last training/papers/hsk_4/pipeline --tagger "${vars.tagger}"'
    deps:
      - "configs/paper_bilstm.cfg"
      - "corpus/papers/tocfl"
      - "corpus/papers/hsk"
    outputs:
      - "training/papers/tocfl_2/pipeline"
      - "training/papers/tocfl_4/pipeline"
      - "training/papers/tocfl_separate/pipeline"
      - "training/papers/hsk_2/pipeline"
      - "training/papers/hsk_4/pipeline"

  - name: "evaluate-bilstm-variants"
    help: "Score the other positive weights and a separate W tagger on CGED16"
    script:
      - "python -m spacy_cscerr evaluate corpus/papers/tocfl/test --model training/papers/tocfl_2/pipeline --output metrics/papers/tocfl_2.json"
      - "python -m spacy_cscerr evaluate corpus/papers/tocfl/test --model training/papers/tocfl_4/pipeline --output metrics/papers/tocfl_4.json"
      - "python -m spacy_cscerr evaluate corpus/papers/tocfl/test --model training/papers/tocfl_separate/pipeline --output metrics/papers/tocfl_separate.json"
      - "python -m spacy_cscerr evaluate corpus/papers/hsk/test --model training/papers/hsk_2/pipeline --output metrics/papers/hsk_2.json"
      - "python -m spacy_cscerr evaluate corpus/papers/hsk/test --model training/papers/hsk_4/pipeline --output metrics/papers/hsk_4.json"
    deps:
      - "corpus/papers/tocfl"
      - "corpus/papers/hsk"
      - "training/papers/tocfl_2/pipeline"
      - "training/papers/tocfl_4/pipeline"
      - "training/papers/tocfl_separate/pipeline"
      - "training/papers/hsk_2/pipeline"
      - "training/papers/hsk_4/pipeline"
    outputs:
      - "metrics/papers/tocfl_2.json"
      - "metrics/papers/tocfl_4.json"
      - "metrics/papers/tocfl_separate.json"
      - "metrics/papers/hsk_2.json"
      - "metrics/papers/hsk_4.json"

  # The steps that read `my_text` list no outputs, so that they are never skipped.
  - name: adapt-prepare
    help: "Split your text, hold some out, and copy general data beside it"
    script:
      - 'python -m spacy_cscerr prepare-text "${vars.my_text}" corpus/adapt --general corpus --pairs "${vars.my_pairs}"'

  - name: adapt-spelling
    help: "Fine-tune the bundled spelling model on your text"
    script:
      - "python -m spacy train configs/adapt_spelling.cfg --output training/adapt/spelling --gpu-id ${vars.gpu_id} --training.max_steps ${vars.adapt_spelling_steps}"
    deps: ["configs/adapt_spelling.cfg", "corpus/adapt/train"]
    outputs: ["training/adapt/spelling/model-last"]

  - name: adapt-grammar
    help: "Fine-tune the bundled grammar model on your text"
    script:
      - "python -m spacy train configs/adapt_grammar.cfg --output training/adapt/grammar --gpu-id ${vars.gpu_id} --training.max_steps ${vars.adapt_grammar_steps}"
    deps: ["configs/adapt_grammar.cfg", "corpus/adapt/train"]
    outputs: ["training/adapt/grammar/model-last"]

  - name: adapt-compare
    help: "Join both adapted models, and score them beside the bundled ones"
    script:
      - "python -m spacy_cscerr assemble training/adapt/pipeline training/adapt/spelling/model-last training/adapt/grammar/model-last --name ${vars.adapt_name}"
      - "python -m spacy_cscerr compare corpus/adapt/dev training/adapt/pipeline --output training/adapt/scores.json"
    deps: ["training/adapt/spelling/model-last", "training/adapt/grammar/model-last", "corpus/adapt/dev"]
    outputs: ["training/adapt/pipeline", "training/adapt/scores.json"]

  - name: adapt-package
    help: "Build the adapted pipeline as a wheel"
    script:
      - "python -m spacy package training/adapt/pipeline packages --version ${vars.version} --build ${vars.build} --force"
    deps: ["training/adapt/pipeline"]
    outputs_no_cache: ["packages/zh_${vars.adapt_name}-${vars.version}"]

  - name: pretrain-encoder
    help: "Pretrain a vocabulary, a lexicon and an encoder on your text, or resume that"
    script:
      - 'python -m spacy_cscerr pretrain "${vars.my_text}" training/encoder --start "${vars.pretrain_start}" --positions ${vars.pretrain_positions} --minutes ${vars.pretrain_minutes} --gpu-id ${vars.gpu_id} ${vars.pretrain_options}'

  - name: own-tables
    help: "Count error tables from pinyin, shapes and your text alone"
    script:
      - 'python -m spacy_cscerr error-tables "${vars.my_text}" training/own/tables.zip ${vars.own_tables_options}'

  - name: own-pretrain
    help: "Pretrain a new encoder with those tables, or resume that"
    script:
      - 'python -m spacy_cscerr pretrain "${vars.my_text}" training/own/encoder --tables training/own/tables.zip --positions ${vars.pretrain_positions} --minutes ${vars.pretrain_minutes} --gpu-id ${vars.gpu_id} ${vars.pretrain_options}'

  - name: own-train
    help: "Train both components from that encoder on your text alone, join and score them"
    script:
      - 'python -m spacy_cscerr prepare-text "${vars.my_text}" corpus/own --tables training/own/tables.zip --pairs "${vars.my_pairs}"'
      - "python -m spacy train configs/adapt_spelling.cfg --output training/own/spelling --components.spelling_detector.threshold 0.45 --gpu-id ${vars.gpu_id} --paths.corpus corpus/own --paths.encoder training/own/encoder --paths.tables training/own/tables.zip --training.max_steps ${vars.own_steps}"
      - "python -m spacy train configs/adapt_grammar.cfg --output training/own/grammar --gpu-id ${vars.gpu_id} --paths.corpus corpus/own --paths.encoder training/own/encoder --paths.tables training/own/tables.zip --training.max_steps ${vars.own_steps}"
      - "python -m spacy_cscerr assemble training/own/pipeline training/own/spelling/model-last training/own/grammar/model-last --name cscerr_own"
      - "python -m spacy_cscerr evaluate corpus/own/dev --model training/own/pipeline"
