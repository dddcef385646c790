package lit

import (
	"context"
	"fmt"
	"slices"

	"github.com/conformance/conformance/reports"
)

// runBatch reports each entry of a batch. A test that runs again does so in the same company,
// since a driver may fail only after the tests before it, and never when the test is alone.
func (r *run) runBatch(ctx context.Context, b *batch) {
	if r.Repeat > 1 {
		r.repeat(ctx, b.entries)
		return
	}
	failed := map[*entry]bool{}
	toRetry := map[*entry]reports.Result{}
	r.execute(ctx, b.entries, func(e *entry, result reports.Result) {
		failed[e] = result.Code.Failing()
		if r.retriesOf(e) > 0 && r.worthRetrying(result) {
			toRetry[e] = result
		} else {
			r.report(e, result)
		}
	})
	for attempt := 2; len(toRetry) > 0; attempt++ {
		again := r.collect(ctx, b.entries)
		// A fault that only moved to another test of the batch has not gone.
		moved := slices.ContainsFunc(b.entries, func(e *entry) bool {
			result, ran := again[e]
			return ran && !failed[e] && result.Code.Failing()
		})
		for e, result := range toRetry {
			latest, ran := again[e]
			if ran {
				result = r.afterRetry(e, result, latest, attempt, moved)
			}
			toRetry[e] = result
			if !ran || !r.worthRetrying(result) || attempt > r.retriesOf(e) {
				delete(toRetry, e)
				r.report(e, result)
			}
		}
	}
}

func (r *run) retriesOf(e *entry) int { return max(r.Retries, e.Retries) }

func (r *run) worthRetrying(result reports.Result) bool {
	if result.Code != reports.Fail && result.Code != reports.Timeout {
		return false
	}
	isExcluded := func(failure reports.Failure) bool { return !slices.Contains(r.RetryOn, failure.Kind) }
	return r.RetryOn == nil || !slices.ContainsFunc(result.AllFailures(), isExcluded)
}

// afterRetry keeps the first failure unless the latest attempt really passed.
func (r *run) afterRetry(e *entry, result, latest reports.Result, attempt int, moved bool) reports.Result {
	result.Attempts = attempt
	result.Seconds += latest.Seconds
	switch {
	case latest.Code == reports.Pass && (!moved || e.Independent):
		result.Code = reports.FlakyPass
		result.Message = fmt.Sprintf("passed on attempt %d, after: %s", attempt, result.Message)
	case latest.Code == reports.Fail, latest.Code == reports.Timeout:
		result = result.And(latest)
	}
	return result
}

// repeat runs a batch several times. A test gets its first failing verdict, and the count of its failures.
func (r *run) repeat(ctx context.Context, entries []*entry) {
	totals := map[*entry]reports.Result{}
	for range r.Repeat {
		for e, latest := range r.collect(ctx, entries) {
			before, total := totals[e], totals[e]
			isWorse := latest.Code.Failing() || latest.Code == reports.XFail
			if before.Code == "" || isWorse && !before.Code.Failing() {
				total = latest
			}
			total.Attempts, total.FailedAttempts, total.Seconds = before.Attempts+1, before.FailedAttempts, before.Seconds+latest.Seconds
			if latest.Kind != "" {
				total.FailedAttempts++
			}
			totals[e] = total
		}
	}
	for _, e := range entries {
		total, ran := totals[e]
		// A test that passed fewer times than were asked for has no verdict.
		if ran && (total.Attempts == r.Repeat || total.Code.Failing()) {
			r.report(e, total)
		}
	}
}

func (r *run) collect(ctx context.Context, entries []*entry) map[*entry]reports.Result {
	results := make(map[*entry]reports.Result, len(entries))
	r.execute(ctx, entries, func(e *entry, result reports.Result) { results[e] = result })
	return results
}
