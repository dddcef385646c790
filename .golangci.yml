version: "2"
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, forbidigo, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    forbidigo:
      forbid:
        - pattern: '^math\.(Exp|Exp2|Expm1|Log|Log2|Log10|Log1p|Pow|Sincos|A?(Sin|Cos|Tan|sin|cos|tan)h?|Atan2|Cbrt|Hypot|Erf.*|Gamma|Lgamma)$|\.(Norm|Exp)Float64$'
          msg: its last bits depend on the processor; use internal/reference or internal/inputs
    misspell:
      ignore-rules: [cancelled]
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      dot-import-whitelist: [github.com/onsi/gomega, github.com/onsi/ginkgo/v2]
    revive:
      enable-default-rules: true
      rules:
        - name: dot-imports
          arguments: [{allowed-packages: [github.com/onsi/gomega, github.com/onsi/ginkgo/v2]}]
    # The import table of docs/architecture.md.
    depguard:
      rules:
        device:
          list-mode: lax
          files: ["${base-path}/device/**", "!$test"]
          allow: [github.com/conformance/conformance/device, github.com/conformance/conformance/internal]
          deny: &ours [{pkg: github.com/conformance/conformance, desc: see the import table in docs/architecture.md}]
        reports:
          list-mode: lax
          files: ["${base-path}/reports/**", "!$test"]
          allow: [github.com/conformance/conformance/reports, github.com/conformance/conformance/internal]
          deny: *ours
        requirements:
          list-mode: lax
          files: ["${base-path}/requirements/**", "!$test"]
          allow: [github.com/conformance/conformance/requirements, github.com/conformance/conformance/internal]
          deny: *ours
        internal:
          list-mode: lax
          files: ["${base-path}/internal/**", "!${base-path}/internal/{builtin,fault,fuzz,harness,repro,selfcheck,trial}/**", "!$test"]
          allow: [github.com/conformance/conformance/internal, github.com/conformance/conformance/device$]
          deny: *ours
        lit:
          list-mode: lax
          files: ["${base-path}/lit/**", "!$test"]
          allow:
            - github.com/conformance/conformance/lit
            - github.com/conformance/conformance/requirements
            - github.com/conformance/conformance/reports
            - github.com/conformance/conformance/internal
            - github.com/conformance/conformance/device
          deny: *ours
        suites:
          list-mode: lax
          files: ["${base-path}/suites/**", "!$test"]
          allow:
            - github.com/conformance/conformance/suites
            - github.com/conformance/conformance/reports
            - github.com/conformance/conformance/requirements
            - github.com/conformance/conformance/device
            - github.com/conformance/conformance/internal
          deny: *ours
  exclusions:
    rules:
      - {linters: [forbidigo], path: _test\.go}
formatters:
  enable: [gofmt, goimports]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
