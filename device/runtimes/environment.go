package runtimes

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

// loaderVariables decide which library a name stands for, on every runtime.
var loaderVariables = []string{"LD_LIBRARY_PATH", "LD_PRELOAD"}

// secret matches the names of variables that may hold a credential, whatever they start with.
var secret = regexp.MustCompile(`TOKEN|SECRET|PASSW|CREDENTIAL|AUTH|(^|_)KEY(_|$)|LICENSE`)

// Environment lists, as NAME=value, this process's variables that choose or steer the drivers of some runtimes.
// It is fit for a report, since it leaves out what may be a secret.
func Environment(runtimeNames ...string) []string {
	prefixes := slices.Clone(loaderVariables)
	for _, name := range runtimeNames {
		prefixes = append(prefixes, Traits(name).Variables...)
	}
	pairs := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		steers := slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		return !steers || secret.MatchString(name)
	})
	slices.Sort(pairs)
	return pairs
}
