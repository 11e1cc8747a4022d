version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocritic:
      disabled-checks:
        - appendAssign # searches extend a path into a reused buffer on purpose
  exclusions:
    presets:
      - std-error-handling
    rules:
      # avo is made to be dot-imported, so that a generator reads like assembly.
      - text: dot-imports
        source: mmcloughlin/avo/
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
