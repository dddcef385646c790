// Package kernelgen is the typed tree of a generated kernel. Its sub-packages each do one thing with a tree:
//
//   - generate builds one from a seed;
//   - interpret runs it, and rejects it if it has a race or undefined behaviour;
//   - printer writes it in a kernel language;
//   - reduce shrinks it for as long as a failure remains.
//
// Expressions have no side effects, so their order of evaluation never matters. Whatever writes to
// memory or involves other work-items is a statement. Every name in a program is unique.
package kernelgen
