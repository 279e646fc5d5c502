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
  # A network's folder for `train` to start from; else the bundled weights.
  encoder: ""
  steps: 2000
  # The BERT that teaches in `distil`: a name on the Hugging Face Hub, or a folder.
  bert: "google-bert/bert-base-chinese"
  # The thorough mode's model, for which `release` and `distil` calibrate too; "" for none.
  verifier: "google-bert/bert-base-chinese"
  gpu_id: -1
  # The pipeline installs as zh_NAME.
  name: "cscerr"
  version: "0.1.0"
  build: "wheel"

  # Your correct text, for `adapt`, `pretrain` and `own-text`: a folder or a file, a passage a line.
  my_text: "my_text"
  # Your wrong<TAB>right lines, on which `adapt` only scores.
  my_pairs: ""
  # The adapted pipeline installs as zh_NAME.
  adapt_name: "cscerr_adapted"
  # Pretraining ends after this many positions, or after this many minutes unless that is 0.
  pretrain_positions: 2000000000
  pretrain_minutes: 0
  # More options of `spacy-cscerr train`, such as "--set run.dev=corpus/dev".
  train_options: ""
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
  train: [convert, fine-tune, assemble, evaluate]
  distil: [convert, teach, evaluate]
  release: [convert, refine, evaluate, bundle]
  adapt: [adapt-prepare, adapt-train, adapt-compare, adapt-package]
  pretrain: [pretrain-encoder]
  own-text: [own-tables, own-pretrain, own-train]

# On Windows, Weasel leaves the quotes on an argument. `spacy train` takes off only double ones.
commands:
  - name: convert
    help: "Verify the corpora, convert them and remove what overlaps a dev or test set"
    script:
      - 'python -m spacy_cscerr convert assets/corpora corpus --text "${vars.text}" --pairs "${vars.pairs}"'
    # It is quick, and `deps` can't list inputs that are optional.
    no_skip: true

  - name: fine-tune
    help: "Fine-tune one network for both tasks"
    script:
      - 'python -m spacy train configs/train.cfg --output training/tuned --gpu-id ${vars.gpu_id} --training.max_steps ${vars.steps} --paths.encoder "${vars.encoder}"'
    deps: ["configs/train.cfg", "corpus/train", "corpus/dev"]
    outputs: ["training/tuned/model-last"]

  - name: assemble
    help: "Give it to both components of a pipeline, as int8, and calibrate that"
    script:
      - "python -m spacy_cscerr assemble training/pipeline training/tuned/model-last --name ${vars.name}"
      - "python -m spacy_cscerr calibrate training/pipeline corpus/dev training/pipeline"
    deps: ["training/tuned/model-last", "corpus/dev"]
    outputs: ["training/pipeline"]

  - name: refine
    help: "Train the bundled network on, or resume that, and make a calibrated pipeline of it"
    script:
      - "python -m spacy_cscerr train configs/release.cfg training/release --gpu-id ${vars.gpu_id} ${vars.train_options}"
      - "python -m spacy_cscerr assemble training/pipeline training/release/model --name ${vars.name}"
      - 'python -m spacy_cscerr calibrate training/pipeline corpus/dev training/pipeline --text corpus/train/text --verifier "${vars.verifier}"'

  - name: teach
    help: "The same, but a BERT is trained first, and teaches"
    script:
      - 'python -m spacy_cscerr train configs/release.cfg training/taught --set run.goal=distilled --set "stages.bert.bert=${vars.bert}" --gpu-id ${vars.gpu_id} ${vars.train_options}'
      - "python -m spacy_cscerr assemble training/pipeline training/taught/distilled --name ${vars.name}"
      - 'python -m spacy_cscerr calibrate training/pipeline corpus/dev training/pipeline --text corpus/train/text --verifier "${vars.verifier}"'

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

  # The steps that read `my_text` list no outputs, so that they are never skipped.
  - name: adapt-prepare
    help: "Split your text, hold some out, and copy general data beside it"
    script:
      - 'python -m spacy_cscerr prepare-text "${vars.my_text}" corpus/adapt --general corpus --pairs "${vars.my_pairs}"'

  - name: adapt-train
    help: "Fine-tune the bundled network on your text"
    script:
      - "python -m spacy train configs/train.cfg --output training/adapt/tuned --gpu-id ${vars.gpu_id} --training.max_steps ${vars.steps} --paths.corpus corpus/adapt"
    deps: ["configs/train.cfg", "corpus/adapt/train"]
    outputs: ["training/adapt/tuned/model-last"]

  - name: adapt-compare
    help: "Make a pipeline of it, with your text's n-grams, and score that beside the bundled one"
    script:
      - "python -m spacy_cscerr assemble training/adapt/pipeline training/adapt/tuned/model-last --name ${vars.adapt_name} --text corpus/adapt/train/field.txt"
      - "python -m spacy_cscerr compare corpus/adapt/dev training/adapt/pipeline --output training/adapt/scores.json"
    deps: ["training/adapt/tuned/model-last", "corpus/adapt/dev"]
    outputs: ["training/adapt/pipeline", "training/adapt/scores.json"]

  - name: adapt-package
    help: "Build the adapted pipeline as a wheel"
    script:
      - "python -m spacy package training/adapt/pipeline packages --version ${vars.version} --build ${vars.build} --force"
    deps: ["training/adapt/pipeline"]
    outputs_no_cache: ["packages/zh_${vars.adapt_name}-${vars.version}"]

  - name: pretrain-encoder
    help: "Pretrain a vocabulary, a lexicon and a network on your text, or resume that"
    script:
      - 'python -m spacy_cscerr train configs/pretrain.cfg training/pretrained --set "run.text=${vars.my_text}" --set stages.encoder.positions=${vars.pretrain_positions} --set stages.encoder.minutes=${vars.pretrain_minutes} --gpu-id ${vars.gpu_id} ${vars.train_options}'

  - name: own-tables
    help: "Count error tables from pinyin, shapes and your text alone"
    script:
      - 'python -m spacy_cscerr error-tables "${vars.my_text}" training/own/tables.zip ${vars.own_tables_options}'

  - name: own-pretrain
    help: "Pretrain a new network with those tables, or resume that"
    script:
      - 'python -m spacy_cscerr train configs/pretrain.cfg training/own/pretrained --set "run.text=${vars.my_text}" --set run.tables=training/own/tables.zip --set stages.encoder.positions=${vars.pretrain_positions} --set stages.encoder.minutes=${vars.pretrain_minutes} --gpu-id ${vars.gpu_id} ${vars.train_options}'

  - name: own-train
    help: "Fine-tune it on your text alone, make a pipeline of it, calibrate and score that"
    script:
      - 'python -m spacy_cscerr prepare-text "${vars.my_text}" corpus/own --tables training/own/tables.zip --pairs "${vars.my_pairs}"'
      - "python -m spacy train configs/train.cfg --output training/own/tuned --gpu-id ${vars.gpu_id} --training.max_steps ${vars.own_steps} --paths.corpus corpus/own --paths.encoder training/own/pretrained/encoder --paths.tables training/own/tables.zip"
      - "python -m spacy_cscerr assemble training/own/pipeline training/own/tuned/model-last --name cscerr_own"
      - "python -m spacy_cscerr calibrate training/own/pipeline corpus/own/dev training/own/pipeline --text corpus/own/train/field.txt --tables training/own/tables.zip"
      - "python -m spacy_cscerr evaluate corpus/own/dev --model training/own/pipeline"
