package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// singleFlags have one value, and a second would silently switch off what the first asked for.
var singleFlags = []string{
	"rerun-failed", "shard", "run-shard", "num-shards", "level", "seed", "launcher", "sycl-compiler",
	"health-command", "repeat", "via", "case", "profile", "expect", "label-filter", "pair", "logs", "bundle",
}

// guardedValue refuses an empty value, as from an unset variable in a script, and for a single flag a second one.
type guardedValue struct {
	pflag.Value
	single bool
	given  []string
}

func (g *guardedValue) Set(value string) error {
	switch {
	case value == "":
		return errors.New("it is empty; leave the flag out instead")
	case g.single && len(g.given) > 0 && g.given[0] != value:
		return fmt.Errorf("the flag takes one value, and has %q already", g.given[0])
	}
	g.given = append(g.given, value)
	return g.Value.Set(value)
}

func guardFlags(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Value.Type() == "bool" {
			return
		}
		_, isList := flag.Value.(pflag.SliceValue)
		flag.Value = &guardedValue{Value: flag.Value, single: !isList && slices.Contains(singleFlags, flag.Name)}
		// The help would otherwise show an empty default.
		if flag.DefValue == "[]" || flag.DefValue == "0" {
			flag.DefValue = ""
		}
	})
}

// givenFlags spells those of the named flags that the user gave, as --name=value.
func givenFlags(command *cobra.Command, names ...string) []string {
	var words []string
	for _, name := range names {
		flag := command.Flags().Lookup(name)
		if flag == nil || !flag.Changed {
			continue
		}
		guarded, hasValues := flag.Value.(*guardedValue)
		if !hasValues {
			words = append(words, "--"+name+"="+flag.Value.String())
			continue
		}
		for _, value := range guarded.given {
			words = append(words, "--"+name+"="+value)
		}
	}
	return words
}
