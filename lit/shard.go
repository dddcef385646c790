package lit

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/conformance/conformance/reports"
)

// Shard keeps share index, counted from 1, of count. Whole batches are dealt out,
// longest first, each to the share with the least work so far.
func (p *Plan) Shard(index, count int) *reports.Shard {
	shard := &reports.Shard{Index: index, Count: count, Total: p.Len()}
	digest := sha256.New()
	all := batches(p.entries, byBatch)
	work := make([]time.Duration, min(count, len(all)))
	p.entries = nil
	for _, b := range all {
		least := slices.Index(work, slices.Min(work))
		work[least] += b.cost
		if least == index-1 {
			p.entries = append(p.entries, b.entries...)
		}
		for _, e := range b.entries {
			fmt.Fprintln(digest, least, byItem(e), e.settled == nil, e.Digest)
		}
	}
	shard.Plan = fmt.Sprintf("%x", digest.Sum(nil)[:12])
	return shard
}
