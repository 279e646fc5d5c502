title: "The two papers' baselines"
description: "Run `spacy project assets` in the folder above first. See docs/papers.md."

vars:
  # A pipeline that gives the Bi-LSTM diagnoser its words and tags.
  tagger: "zh_core_web_sm"
  version: "0.1.0"
  build: "wheel"
  # Parts of the commands below.
  spelling: "--components.spelling_detector.model"
  grammar: "--components.grammar_diagnoser.model"
  hsk: "--paths.corpus corpus/hsk --training.max_steps 2000"

directories: ["corpus", "training", "metrics", "packages"]

workflows:
  paper-fl-lstm-crf: [convert-sighan, fl-lstm-crf]
  paper-fl-lstm-crf-ablations: [convert-sighan, fl-lstm-crf-ablations]
  paper-bilstm: [convert-cged16, bilstm]
  paper-bilstm-variants: [convert-cged16, bilstm-variants]

commands:
  - name: convert-sighan
    help: "Write the SIGHAN split of the fusion lattice paper"
    script:
      - "python -m spacy_cscerr convert-paper fl-lstm-crf ../assets/corpora corpus --project ../project.yml"
    deps: ["../assets/corpora"]
    outputs: ["corpus/sighan"]

  - name: fl-lstm-crf
    help: "Train, score and package the FL-LSTM-CRF"
    script:
      - "python -m spacy train configs/fl_lstm_crf.cfg --output training/fl_lstm_crf"
      - "python -m spacy_cscerr evaluate corpus/sighan/test --model training/fl_lstm_crf/model-best --output metrics/fl_lstm_crf.json"
      - "python -m spacy_cscerr evaluate-sounds corpus/sighan/test/spelling/sighan15.jsonl --model training/fl_lstm_crf/model-best --output metrics/fl_lstm_crf_sounds.json"
      - "python -m spacy package training/fl_lstm_crf/model-best packages --name cscerr_fl_lstm_crf --version ${vars.version} --build ${vars.build} --force"
    deps: ["configs/fl_lstm_crf.cfg", "corpus/sighan"]
    outputs: ["training/fl_lstm_crf", "packages/zh_cscerr_fl_lstm_crf-${vars.version}"]

  - name: fl-lstm-crf-ablations
    help: "Train and score the L-LSTM-CRF and the LSTM-CRF"
    script:
      - "python -m spacy train configs/fl_lstm_crf.cfg --output training/l_lstm_crf ${vars.spelling}.use_pinyin false"
      - "python -m spacy_cscerr evaluate corpus/sighan/test --model training/l_lstm_crf/model-best --output metrics/l_lstm_crf.json"
      - "python -m spacy_cscerr evaluate-sounds corpus/sighan/test/spelling/sighan15.jsonl --model training/l_lstm_crf/model-best --output metrics/l_lstm_crf_sounds.json"
      - "python -m spacy train configs/fl_lstm_crf.cfg --output training/lstm_crf ${vars.spelling}.use_pinyin false ${vars.spelling}.use_words false"
      - "python -m spacy_cscerr evaluate corpus/sighan/test --model training/lstm_crf/model-best --output metrics/lstm_crf.json"
      - "python -m spacy_cscerr evaluate-sounds corpus/sighan/test/spelling/sighan15.jsonl --model training/lstm_crf/model-best --output metrics/lstm_crf_sounds.json"
    deps: ["configs/fl_lstm_crf.cfg", "corpus/sighan"]
    outputs: ["training/l_lstm_crf", "training/lstm_crf", "metrics/lstm_crf_sounds.json"]

  - name: convert-cged16
    help: "Segment and tag the TOCFL and HSK tracks of the Bi-LSTM paper"
    script:
      - 'python -m spacy_cscerr convert-paper bilstm ../assets/corpora corpus --project ../project.yml --tagger "${vars.tagger}"'
    deps: ["../assets/corpora"]
    outputs: ["corpus/tocfl", "corpus/hsk"]

  - name: bilstm
    help: "Train, score and package both tracks' Bi-LSTM diagnosers"
    script:
      - "python -m spacy train configs/bilstm.cfg --output training/tocfl_3"
      - 'python -m spacy_cscerr add-tagger training/tocfl_3/model-last training/tocfl_3/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy_cscerr evaluate corpus/tocfl/test --model training/tocfl_3/pipeline --output metrics/tocfl_3.json"
      - "python -m spacy package training/tocfl_3/pipeline packages --name cscerr_bilstm_tocfl --version ${vars.version} --build ${vars.build} --force"
      - "python -m spacy train configs/bilstm.cfg --output training/hsk_3 ${vars.hsk}"
      - 'python -m spacy_cscerr add-tagger training/hsk_3/model-last training/hsk_3/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy_cscerr evaluate corpus/hsk/test --model training/hsk_3/pipeline --output metrics/hsk_3.json"
      - "python -m spacy package training/hsk_3/pipeline packages --name cscerr_bilstm_hsk --version ${vars.version} --build ${vars.build} --force"
    deps: ["configs/bilstm.cfg", "corpus/tocfl", "corpus/hsk"]
    outputs: ["training/tocfl_3", "training/hsk_3", "packages/zh_cscerr_bilstm_hsk-${vars.version}"]

  - name: bilstm-variants
    help: "Train and score the other positive weights, and a separate tagger for W"
    script:
      - "python -m spacy train configs/bilstm.cfg --output training/tocfl_2 ${vars.grammar}.positive_weight 2"
      - 'python -m spacy_cscerr add-tagger training/tocfl_2/model-last training/tocfl_2/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy_cscerr evaluate corpus/tocfl/test --model training/tocfl_2/pipeline --output metrics/tocfl_2.json"
      - "python -m spacy train configs/bilstm.cfg --output training/tocfl_4 ${vars.grammar}.positive_weight 4"
      - 'python -m spacy_cscerr add-tagger training/tocfl_4/model-last training/tocfl_4/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy_cscerr evaluate corpus/tocfl/test --model training/tocfl_4/pipeline --output metrics/tocfl_4.json"
      - "python -m spacy train configs/bilstm.cfg --output training/tocfl_separate ${vars.grammar}.separate_word_order true"
      - 'python -m spacy_cscerr add-tagger training/tocfl_separate/model-last training/tocfl_separate/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy_cscerr evaluate corpus/tocfl/test --model training/tocfl_separate/pipeline --output metrics/tocfl_separate.json"
      - "python -m spacy train configs/bilstm.cfg --output training/hsk_2 ${vars.hsk} ${vars.grammar}.positive_weight 2"
      - 'python -m spacy_cscerr add-tagger training/hsk_2/model-last training/hsk_2/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy_cscerr evaluate corpus/hsk/test --model training/hsk_2/pipeline --output metrics/hsk_2.json"
      - "python -m spacy train configs/bilstm.cfg --output training/hsk_4 ${vars.hsk} ${vars.grammar}.positive_weight 4"
      - 'python -m spacy_cscerr add-tagger training/hsk_4/model-last training/hsk_4/pipeline --tagger "${vars.tagger}"'
      - "python -m spacy_cscerr evaluate corpus/hsk/test --model training/hsk_4/pipeline --output metrics/hsk_4.json"
    deps: ["configs/bilstm.cfg", "corpus/tocfl", "corpus/hsk"]
    outputs: ["metrics/tocfl_2.json", "metrics/tocfl_4.json", "metrics/tocfl_separate.json", "metrics/hsk_2.json", "metrics/hsk_4.json"]
