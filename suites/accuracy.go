package suites

// NoteError records a measured error and its limit, in units in the last place. A result keeps the
// greatest error, so that `conformance diff` can show accuracy getting worse within its limit.
func (t *T) NoteError(ulps, limit float64) {
	if ulps > t.verdict.WorstULP {
		t.verdict.WorstULP, t.verdict.LimitULP = ulps, limit
	}
}
