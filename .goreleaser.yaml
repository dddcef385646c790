version: 2
project_name: conformance

builds:
  - main: ./cmd/conformance
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, linux_arm64, windows_amd64]
    flags: [-trimpath]
    # With the v, as in a binary from go install, so that the shards of both merge.
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    wrap_in_directory: true
    files: [README*, LICENSE*, CHANGELOG*, docs/*, suites/CATALOGUE.md, ci/*.yaml, ci/templates/*]

checksum:
  name_template: checksums.txt
