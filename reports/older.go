package reports

// Older is the first run of a comparison. It keeps only the verdict of a plain pass or skip, as most results
// are, so that two large runs need not be in memory at once.
type Older struct {
	// run has only the results that are kept whole.
	run     Run
	results map[item]*Result
}

// NewOlder copies what Diff needs of a run.
func NewOlder(run *Run) *Older {
	o := &Older{run: *run, results: make(map[item]*Result, len(run.Results))}
	o.run.Results = nil
	verdicts := map[Code]*Result{Pass: {Code: Pass}, Unsupported: {Code: Unsupported}}
	for i := range run.Results {
		result := &run.Results[i]
		if verdict := verdicts[result.Code]; verdict != nil && result.isPlain() {
			o.results[result.item()] = verdict
		} else {
			o.run.Results = append(o.run.Results, *result)
		}
	}
	for i := range o.run.Results {
		o.results[o.run.Results[i].item()] = &o.run.Results[i]
	}
	return o
}

func (r *Result) isPlain() bool {
	return !r.Flaky && r.WorstULP == 0 && r.Build == nil && !IsDriverCheck(r.Test)
}
