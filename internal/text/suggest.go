package text

import (
	"fmt"

	"github.com/agnivade/levenshtein"
)

// Closest returns the candidate that word is most likely a slip for, or nothing.
func Closest(word string, candidates []string) string {
	best, limit := "", max(2, len(word)/3)+1
	for _, candidate := range candidates {
		if len(word)-len(candidate) >= limit {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, candidate); distance < limit {
			best, limit = candidate, distance
		}
	}
	return best
}

// DidYouMean ends a message with a suggestion, if there is one.
func DidYouMean(suggestion string) string {
	if suggestion == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", suggestion)
}
