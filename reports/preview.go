package reports

import (
	"bufio"
	"fmt"
	"io"

	"github.com/conformance/conformance/internal/text"
)

// WritePreview lists a plan: the results that have no Code would run, and the others say why not.
func WritePreview(w io.Writer, run *Run) error {
	out := bufio.NewWriter(w)
	running := 0
	for _, result := range run.Results {
		if result.Code == "" {
			running++
			fmt.Fprintf(out, "%-11s %s %s\n", "RUN", result.Device, text.OneLine(result.Test))
		} else {
			fmt.Fprintf(out, "%-11s %s %s: %s\n", result.Code, result.Device, text.OneLine(result.Test), text.OneLine(result.Message))
		}
	}
	for _, warning := range run.Warnings {
		fmt.Fprintln(out, "warning:", text.OneLine(warning))
	}
	fmt.Fprintf(out, "%d would run, %d would not\n", running, len(run.Results)-running)
	return out.Flush()
}
