# Copy into .gitlab-ci.yml, or include it from there.
variables:
  # Pin a release, so that new tests arrive when you choose.
  CONFORMANCE_VERSION: latest

conformance-tool:
  image: golang:1.26
  script:
    - CGO_ENABLED=0 GOBIN="$PWD/bin" go install "github.com/conformance/conformance/cmd/conformance@$CONFORMANCE_VERSION"
  artifacts:
    paths: [bin/conformance]

conformance-shard:
  image: debian:12
  needs: [conformance-tool]
  parallel: 4
  timeout: 1h
  # Replace these lines with ones that build or fetch your driver.
  before_script:
    - apt-get update
    - apt-get install --yes pocl-opencl-icd
    - export OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd
  script:
    - >
      bin/conformance run --shard "${CI_NODE_INDEX:-1}/$CI_NODE_TOTAL" --expect known-defects.yaml
      --max-time 50m --json "shards/${CI_NODE_INDEX:-1}.json" --junit junit.xml
  artifacts:
    when: always
    paths: [shards/]
    # GitLab takes at most 30 MB of JUnit in one file, so each shard reports its own. Raise parallel if one nears that.
    reports:
      junit: junit.xml

conformance-gate:
  image: debian:12
  needs: [conformance-tool, conformance-shard]
  when: always
  script:
    - bin/conformance merge shards/* --json out/results.json --junit out/results.xml --html out/report.html
  artifacts:
    when: always
    paths: [out/]
