name: mine
suffixes: [.test]
excludes: ["old-*"]
features: &features [zstd]
known_features: [slow, "tool-*"]
substitutions:
  "%{word}": hello
environment:
  GREETING: "in %{root}"
requires: *features
unsupported: slow
xfail: ["tool-x"]
