format: 1
expectations:
  - test: subgroup/ballot_bit_count/uint32/sg8
    device: driver-pocl && runtime-opencl && cpu
    fails: [build]
    reason: 'Not yet explained. First seen as - the build failed: Error(s) while linking: '
  - test: subgroup/ids/uint32/sg8/partial
    device: driver-pocl && runtime-opencl && cpu
    fails: [mismatch]
    cases:
      - 12/12
      - 18/9
      - 28/7
      - 5/1
      - 69/23
    reason: 'Not yet explained. First seen as - ids, type uint32, shape 12/12, the sub-group size in work-group 0, lane 8: expected 4, actual 8'
  - test: mine/sub/fail.test
    device: host
    fails: [mismatch]
    reason: 'Not yet explained. First seen as - t/sub/fail.test:1: the RUN line exited with status 1'
