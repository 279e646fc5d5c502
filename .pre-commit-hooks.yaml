# require_serial: one process loads the models once and uses every core itself.
- id: spacy-cscerr
  name: Check Chinese spelling and grammar
  description: Fails on errors and warnings. Give --fail-on hint to fail on hints too.
  entry: spacy-cscerr check
  language: python
  files: (?i)\.(txt|md|markdown|mdx|html?|xhtml|rst|pot?|ipynb|srt|vtt|ass|ssa|docx|odt|pdf)$
  require_serial: true
- id: spacy-cscerr-fix
  name: Fix Chinese spelling
  entry: spacy-cscerr check --only spelling --fix
  language: python
  files: (?i)\.(txt|md|markdown|mdx|html?|xhtml|rst|pot?|ipynb|srt|vtt|ass|ssa)$
  require_serial: true
