package repro

import (
	"fmt"
	"slices"

	"github.com/conformance/conformance/reports"
)

// UseRun takes from the results of a run the failure that the reproducer should show.
func (j *Job) UseRun(run *reports.Run) error {
	at := slices.IndexFunc(run.Results, func(r reports.Result) bool { return r.Test == j.Test.ID && r.Device == j.Device.ID })
	if at < 0 || run.Results[at].Kind == "" {
		return fmt.Errorf("the results have no failure of %s on %s", j.Test.ID, j.Device.ID)
	}
	j.earlier = &run.Results[at]
	return nil
}

// otherFailure says how a failure of the test alone differs from what the run met. It is empty if the run met it too.
func otherFailure(earlier *reports.Result, kind reports.Kind, subCase string) string {
	if earlier == nil {
		return ""
	}
	same := earlier.Kind == kind
	if len(earlier.Failures) > 0 {
		same = slices.ContainsFunc(earlier.Failures, func(f reports.Failure) bool { return f.Kind == kind && f.Case == subCase })
	}
	if same {
		return ""
	}
	return fmt.Sprintf("This is another failure than the run met, which was (%s): %s", earlier.Kind, headline(earlier.Message))
}
