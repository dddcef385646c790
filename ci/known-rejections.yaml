# Kernels that a GPU's compiler wrongly rejects. The tests of docs/bundles.md that only compile leave them out.
format: 1
expectations: []
