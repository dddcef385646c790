name: examples
suffixes: [.cpp, .test, .cl, .cu, .comp]
excludes: [suite, ginkgo]
known_features: [big-endian]
substitutions:
  "%{check}": FileCheck --match-full-lines %s
environment:
  LC_ALL: C
