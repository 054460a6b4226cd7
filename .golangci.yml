version: "2"

run:
  build-tags: [agents, install, orca]
  allow-parallel-runners: true

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^app\.Context\.(Async|After)$
          pkg: ^github\.com/maxence-charriere/go-app/
          msg: web/live renders nothing until it returns; use a go statement or time.AfterFunc, with Context.Dispatch
    nolintlint:
      require-explanation: true
      require-specific: true
