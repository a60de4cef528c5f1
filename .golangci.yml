version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gochecknoinits
    - gocritic
    - nilerr
    - nolintlint
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # After a commit, a deferred rollback always fails.
        - (*database/sql.Tx).Rollback
        - (*github.com/jmoiron/sqlx.Tx).Rollback
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        json:
          deny:
            - { pkg: encoding/json$, desc: use github.com/go-json-experiment/json }
        engine:
          files: ["**/engine/**", "!$test"]
          deny:
            - { pkg: github.com/labstack/echo, desc: the engine knows no HTTP framework }
            - { pkg: database/sql, desc: the engine knows no SQL }
            - { pkg: github.com/jmoiron/sqlx, desc: the engine knows no SQL }
            - { pkg: github.com/lib/pq, desc: the engine knows no SQL }
            - { pkg: usher/store, desc: the engine declares the interfaces it needs }
            - { pkg: usher/handlers, desc: the engine imports only its own packages }
            - { pkg: usher/views, desc: the engine imports only its own packages }
            - { pkg: usher/web, desc: the engine imports only its own packages }
        store:
          files: ["**/store/**", "!$test"]
          deny:
            - { pkg: github.com/labstack/echo, desc: the store knows no HTTP }
            - { pkg: usher/handlers, desc: the store imports only engine types and migrations }
            - { pkg: usher/views, desc: the store imports only engine types and migrations }
            - { pkg: usher/web, desc: the store imports only engine types and migrations }
        views:
          files: ["**/views/**", "!$test"]
          deny:
            - { pkg: github.com/labstack/echo, desc: views render typed structs }
            - { pkg: usher/store, desc: views render typed structs }
            - { pkg: usher/handlers, desc: views render typed structs }
            - { pkg: usher/web, desc: views render typed structs }
        handlers:
          files: ["**/handlers/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: SQL belongs in the store }
            - { pkg: github.com/jmoiron/sqlx, desc: SQL belongs in the store }
            - { pkg: github.com/lib/pq, desc: SQL belongs in the store }
            - { pkg: usher/web, desc: web imports handlers }
  exclusions:
    generated: strict
    presets:
      - std-error-handling
    rules:
      # Messages are read by people, and many begin with a name or end in a full stop.
      - linters: [staticcheck]
        text: "ST1005:"
      # staticcheck does not know this option of json/v2 yet.
      - linters: [staticcheck]
        text: "SA5008: .*embed"

formatters:
  enable:
    - gofmt
  exclusions:
    generated: strict

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-serial-runners: true
