package suites

// NoteError records a measured error, in units in the last place. A result keeps the
// greatest, so that `conformance diff` can show accuracy getting worse within its limit.
func (t *T) NoteError(ulps float64) { t.verdict.WorstULP = max(t.verdict.WorstULP, ulps) }
